"""What a move may cost apart from the enemy's fire: the table's edge, bodies, clouds and mines."""

from collections.abc import Sequence

from rules.battle.maps.map_view import Point
from rules.battle.teams import team_of
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.movement.collisions import avoiding_number, struck
from rules.fullthrust.movement.meteors_and_dust import dice_against
from rules.fullthrust.table.geometry import in_the_way, passes_within
from rules.fullthrust.table.positions import table_of_ship
from rules.fullthrust.weapons.stats import weapon_stats

DISASTER = 30


class Hazards:
    def __init__(self, view: View, ship: Ship) -> None:
        table = table_of_ship(view, ship)
        self.edges, self.bodies = table.edges, table.bodies
        self._clouds = [body for body in table.bodies if not body.solid]
        team = team_of(view, table.id, ship.side)
        self._mines = [mine.at for mine in craft_in(view, table.id, "mine") if mine.side not in team]
        self.open_space = not (self.bodies or self._mines)

    def on(self, path: Sequence[Point], velocity: int, thrust: int, leaves: bool = False) -> float:
        """In boxes of damage. `leaves` says that the ship is meant to go over the edge."""
        cost: float = 0 if leaves or self.edges.hold(path[-1]) else DISASTER
        if self.bodies:
            steers = avoiding_number(velocity, thrust) > 1
            cost += DISASTER * bool(struck(self.bodies, path) if steers else in_the_way(self.bodies, path[-1:]))
        for body in self._clouds:
            cost += dice_against(body, path, velocity) * (3.5 if body.sort == "swarm" else 1)
        for mine in self._mines:
            cost += passes_within(path, mine, weapon_stats("mine")["reach"])
        return cost
