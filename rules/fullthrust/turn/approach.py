"""Deployment on the table, and the turns in which nobody can shoot."""

from collections.abc import Sequence
from math import dist

from rules.battle.approach.approach import Approach
from rules.battle.approach.deployment import Deployable, Deployment, Speed
from rules.battle.battle import Battle, battle_of, ships_in
from rules.battle.events import MapShown
from rules.battle.maps.map_view import MapView
from rules.battle.orders.calls import CallForOrders
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.deployment import deployed, starting_velocity
from rules.fullthrust.devices import ALL
from rules.fullthrust.devices.landing_advice import is_transport
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.orders.intents import plot_intents
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import BattleTable, Position, on_the_table, table_of_ship

NEAR_A_PLANET = 12
"""MU from its surface, within which a transport may be about to orbit or land."""
OUTRANGED_BY = 6
"""MU of mean reach, at which the computer changes its starting speed."""


class FullThrustApproach(Approach):
    def deployable(self, view: View, ship: Ship) -> Deployable | None:
        position = view.find(Position, ship.id)
        return position.deployable if position and ship.active else None

    def starting_speed(self, view: View, ship: Ship, speed: Speed) -> int:
        place = self.deployable(view, ship)
        return starting_velocity(place, speed) if place else 0

    def deploy(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship], deployment: Deployment) -> None:
        for ship in ships:
            draft.put(deployed(draft.get(Position, ship.id), deployment, table_of_ship(draft, ship)))
        plot_intents(draft, call.replace(ships=tuple(ship.id for ship in ships)))

    def computers_deployment(self, view: View, ships: Sequence[Ship]) -> Deployment:
        """Fast if the enemy's guns reach further and slow if its own do, by a line that it need not swerve from."""
        if view.options.computer == "cadet":
            return self.usual
        seen = on_the_table(view, battle_of(view, ships[0]))
        enemies = [other for other in seen if is_enemy(view, ships[0], other.side)]
        ours, theirs = _mean_reach(view, ships), _mean_reach(view, enemies)
        lead = ours - theirs if ours and theirs else 0
        speed: Speed = "slow" if lead >= OUTRANGED_BY else "fast" if lead <= -OUTRANGED_BY else "cruising"
        lines = [Deployment(speed=speed, flank=flank) for flank in ("centre", "port", "starboard")]
        positions, table = view.each(Position, (ship.id for ship in ships)), table_of_ship(view, ships[0])

        def swerves(line: Deployment) -> int:
            return sum(
                deployed(each, line, table).facing != each.deployable.start.course
                for each in positions
                if each.deployable
            )

        return min(lines, key=swerves)

    def end_deployment(self, draft: Draft, call: CallForOrders) -> None:
        for position in draft.each(Position, draft.get(Battle, call.battle).ships):
            if position.deployable:
                draft.update(position, deployable=None)

    def needs_steering(self, campaign: Campaign, ship: Ship) -> bool:
        return not (campaign.get(FullThrustShip, ship.id).design.base or campaign.get(Position, ship.id).towed_by)

    def is_quiet(self, draft: Draft, call: CallForOrders) -> bool:
        """Never while a ship's place or sheet is hidden, which everyone knows: the answer would tell of its range."""
        battle, view = draft.get(Battle, call.battle), View(draft, 0, None)
        active = (ship.id for ship in ships_in(draft, battle) if ship.active)
        if any(draft.get(Position, id).hidden_by or draft.get(FullThrustShip, id).hidden_sheet for id in active):
            return False
        if craft_in(view, battle.id, "fighters", "missile", "salvo", "blast"):
            return False
        ships = on_the_table(view, battle)
        solvers = (FireSolver(view, ship) for ship in ships)
        return not any(_can_attack(solver, ships) or _can_land(solver) for solver in solvers)

    def join_pictures(self, draft: Draft) -> None:
        """Trails run on from turn to turn, and the first turn's fire and wrecks stay."""
        ends = [(n, event) for n, event in enumerate(draft.events) if isinstance(event, MapShown) and event.ends_turn]
        if ends[1:]:
            chart = ends[0][1].chart
            for _, event in ends[1:]:
                chart = _joined(chart, event.chart)
            draft.events[ends[-1][0]] = ends[-1][1].replace(chart=chart)


def _joined(earlier: MapView, later: MapView) -> MapView:
    before = {mark.ship.id: mark for mark in earlier.marks}
    marks = [
        mark.replace(trail=(*was.trail, *mark.trail)) if (was := before.pop(mark.ship.id, None)) else mark
        for mark in later.marks
    ]
    wrecks = (mark for mark in before.values() if not mark.hull)
    return later.replace(marks=(*marks, *wrecks), fire=(*earlier.fire, *later.fire))


def _mean_reach(view: View, ships: Sequence[Ship]) -> float:
    """Of those that are known to be armed."""
    reaches = [reach for ship in ships if (reach := FireSolver(view, ship).reach)]
    return sum(reaches) / len(reaches) if reaches else 0


def _can_attack(solver: FireSolver, ships: Sequence[Ship]) -> bool:
    enemies = [ship for ship in ships if is_enemy(solver.campaign, solver.ship, ship.side)]
    if any(solver.shots(enemy) and not solver.why_unseen(enemy) for enemy in enemies):
        return True
    aboard = (device for device in ALL if solver.ft_ship.working(*device.types) or not device.types)
    weapons = (device for device in aboard if device.fired or device.target == "enemy")
    return any(any(device.advise(solver, enemies, FullThrustOrder())) for device in weapons)


def _can_land(solver: FireSolver) -> bool:
    if not is_transport(solver.ft_ship) or solver.position.surface:
        return False
    bodies = solver.campaign.get(BattleTable, solver.ship.battle or 0).bodies
    planets = (body for body in bodies if body.sort == "planet")
    return any(dist(solver.position.at, planet.at) - planet.diameter / 2 <= NEAR_A_PLANET for planet in planets)
