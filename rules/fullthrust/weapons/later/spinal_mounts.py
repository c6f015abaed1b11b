"""Spinal mounts: aimed at a ship close to the bow, and felt by all in a strip through it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import product
from math import dist, prod

from rules.battle.battle import battle_of
from rules.battle.maps.map_view import Point
from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import TOLERANCE, in_the_way, within
from rules.fullthrust.table.positions import Position, on_the_table, table_of_ship
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.later.plasma_cannon import plasma_score
from rules.fullthrust.weapons.later.steady_beam import SteadyBeam
from rules.fullthrust.weapons.weapon import FACES, Die, Score, ShotConditions, Weapon

RECHARGING = "spinal-mount"
MASS_FOR_A_DIE = 50
MOST_DAMAGE_DICE = 6


class SpinalBeam(SteadyBeam):
    cone = 30
    weighs_each_target = True
    ignores_holofields = True

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon | None:
        return None if any(effect.system == system.tag for effect in ft_ship.active(RECHARGING)) else self

    def holds_back(self, campaign: Campaign, ship: Ship, target: int) -> bool:
        """While a friend is in the strip, or while the ship would run into something with its helm locked."""
        here, table = campaign.get(Position, ship.id), table_of_ship(campaign, ship)
        bound = here.motion.holding_on(2)
        free = not (here.surface or here.orbit)
        if free and here.velocity and (not table.edges.hold(bound) or in_the_way(table.bodies, (here.at, bound))):
            return True
        return any(not is_enemy(campaign, ship, other.side) for other in self.swept(campaign, ship, target))

    def swept(self, campaign: Campaign, ship: Ship, target: int) -> Iterator[Ship]:
        """The other ships in the strip."""
        for other in on_the_table(campaign, battle_of(campaign, ship)):
            if other.id not in (ship.id, target) and self.covers(
                campaign, ship, target, campaign.get(Position, other.id).at
            ):
                yield other

    def covers(self, campaign: Campaign, ship: Ship, target: int, point: Point) -> bool:
        start, through = campaign.get(Position, ship.id).at, campaign.get(Position, target).at
        if (length := dist(start, through)) < TOLERANCE:
            return False
        (dx, dy), (x, y) = ((end[0] - start[0], end[1] - start[1]) for end in (through, point))
        along, aside = (x * dx + y * dy) / length, abs(x * dy - y * dx) / length
        inside = along > TOLERANCE and within(along, self.numbers["reach"]) and within(aside, self.numbers["width"] / 2)
        return inside and not in_the_way(table_of_ship(campaign, ship).bodies, (start, point))

    def kills(self, score: Score) -> int:
        """Of small craft."""
        return score.damage


class SpinalPlasma(SpinalBeam):
    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return plasma_score(aim, face)


class Singularity(SpinalBeam):
    screened = False
    pure_energy = False

    def reads(self, campaign: Campaign, target: Ship) -> int:
        """The damage dice of a hit."""
        return min(MOST_DAMAGE_DICE, target.mass // MASS_FOR_A_DIE)

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        hits = (sum(die() for _ in range(max(1, aim.reading))) for _ in range(_hits(aim, face)))
        return Score(piercing=tuple(hits))

    def outcomes(self, aim: ShotConditions, face: int) -> Iterable[tuple[float, Score]]:
        """Twelve dice have too many runs to try each."""
        return _piercing(_hits(aim, face), max(1, aim.reading))

    def kills(self, score: Score) -> int:
        return len(score.piercing)


def _hits(aim: ShotConditions, face: int) -> int:
    return beam_score(aim._replace(screens=0), face).soft


@cache
def _piercing(hits: int, dice: int) -> list[tuple[float, Score]]:
    totals = Counter(map(sum, product(FACES, repeat=dice)))
    return [
        (prod(totals[hit] / 6**dice for hit in each), Score(piercing=each)) for each in product(totals, repeat=hits)
    ]
