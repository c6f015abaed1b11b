"""How the computer steers: it flies each legal move and a few ways of going on, and takes the best prospect."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import dist

from rules.battle.map_view import Point
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.craft.blasts import dice_on
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.fire.solutions import Battery, FireSolver, expected_of_a_die
from rules.fullthrust.movement.collisions import avoiding_number, struck
from rules.fullthrust.movement.meteors_and_dust import dice_against
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.geometry import arc_of, bearing, in_the_way, passes_within
from rules.fullthrust.table.movement import Motion, Move, Movement, move_of
from rules.fullthrust.table.positions import is_dug_in, table_of_ship
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import ShotConditions

ENEMIES_WATCHED = 3
TURNS_AHEAD = 3
DISCOUNT = 0.7
CAUTION = 0.8
"""How much a box of damage taken weighs against one dealt."""
EAGERNESS = 0.04
"""What each MU nearer the enemy is worth, so that a ship out of range still closes."""
CRUISING_VELOCITY = 8
DISASTER = 30
STEP = 3
"""Every range band is a whole number of these."""
WORTH_OF_A_BLAST_DIE = 2
"""Less than a die does, since a wave gun must charge, and a target may not hold on."""


@lru_cache(maxsize=256)
def _by_arc_and_band(batteries: tuple[Battery, ...], aim: ShotConditions, reach: int) -> Mapping[str, Sequence[float]]:
    aims = [aim._replace(distance=distance) for distance in range(STEP, reach + 1, STEP)]
    each = [[b.weapon.dice(aim, b.grade) * expected_of_a_die(b.weapon, aim) for aim in aims] for b in batteries]
    return {
        arc: [sum(row[n] for b, row in zip(batteries, each, strict=True) if arc in b.arcs) for n in range(len(aims))]
        for arc in aim.edition.arcs
    }


class Guns:
    """The damage that a ship may expect to do to another, by arc and distance."""

    def __init__(self, gunner: FireSolver, target: FullThrustShip) -> None:
        self._edition = edition = gunner.ft_ship.design.edition
        aim = ShotConditions(edition, 0, target.screens, buried=is_dug_in(gunner.campaign, target))
        batteries = gunner.batteries if gunner.firecons and gunner.ft_ship.alert is not Alert.WHITE else []
        self._table = _by_arc_and_band(tuple(batteries), aim, int(gunner.reach))
        self._bands = int(gunner.reach) // STEP
        self.most = max((row[0] for row in self._table.values() if row), default=0)

    def __call__(self, at: Point, facing: int, target: Point, distance: float) -> float:
        band = int(distance // STEP)
        return self._table[arc_of(bearing(at, facing, target), self._edition)][band] if band < self._bands else 0


@dataclass(frozen=True)
class _Enemy:
    facing: int
    places: Sequence[Point]
    """Where it will be after each coming move, if it holds on."""
    ours: Guns
    theirs: Guns

    @cached_property
    def threat_weight(self) -> float:
        """A small ship that weighed a big one's fire at its full worth would never come into range at all."""
        return min(1, self.ours.most / self.theirs.most) if self.ours.most and self.theirs.most else 1


class MovementAI:
    def __init__(self, view: View, gunner: FireSolver, enemies: Sequence[Ship], moved: bool) -> None:
        """`moved` says that the enemy has already made this turn's move."""
        self._gunner = gunner
        self._battle_table = table_of_ship(view, gunner.ship)
        self._clouds = [body for body in self._battle_table.bodies if not body.solid]
        self._mines = [
            mine.at for mine in craft_in(view, self._battle_table.id, "mine") if mine.side != gunner.ship.side
        ]
        self._blasts = {system.type for system in gunner.ft_ship.working("nova-cannon", "wave-gun")}
        self._enemies = []
        for other in (FireSolver(view, enemy) for enemy in sorted(enemies, key=gunner.distance)[:ENEMIES_WATCHED]):
            there = other.position
            places = [there.motion.holding_on(n + 1 - moved) for n in range(TURNS_AHEAD)]
            guns = Guns(gunner, other.ft_ship), Guns(other, gunner.ft_ship)
            self._enemies.append(_Enemy(there.facing, places, *guns))

    def best(self, helm: Movement) -> Move:
        hard_over = sorted({-helm.turn_limit, 0, helm.turn_limit})
        return max(helm.moves(), key=lambda move: self._prospect(helm, move, hard_over))

    def _prospect(self, helm: Movement, move: Move, turns: Sequence[int]) -> float:
        """What comes of this move, followed by the best of these steady turns and a return to an easy speed."""
        first, worth = self._fly(helm, self._gunner.position.motion, move, 0)
        totals = []
        for turn in turns:
            motion, total = first, worth
            for n in range(1, TURNS_AHEAD):
                braking = max(0, min(helm.thrust - abs(turn), motion.velocity - CRUISING_VELOCITY))
                motion, more = self._fly(helm, motion, move_of(turn, -braking), n)
                total += more
            totals.append(total)
        return max(totals) - 0.02 * max(0, first.velocity - CRUISING_VELOCITY) ** 2

    def _fly(self, helm: Movement, start: Motion, move: Move, n: int) -> tuple[Motion, float]:
        """How the move `n` turns from now ends, and what it is worth today."""
        path, end = helm.fly(start, move)
        worth = self._advantage(end.at, end.facing, n) - self._hazard(path, end.velocity, helm.thrust)
        return end, DISCOUNT**n * worth

    def _advantage(self, at: Point, facing: int, n: int) -> float:
        dealt = taken = 0.0
        nearest, bodies = 0.0, self._battle_table.bodies
        for enemy in self._enemies:
            there = enemy.places[n]
            distance = dist(at, there)
            if distance < nearest or not nearest:
                nearest = distance
            ours, theirs = enemy.ours(at, facing, there, distance), enemy.theirs(there, enemy.facing, at, distance)
            for type in self._blasts:
                ours = max(ours, WORTH_OF_A_BLAST_DIE * dice_on(at, facing, type, 0, there))
            if (theirs or ours > dealt) and not (bodies and in_the_way(bodies, (at, there))):
                dealt = max(dealt, ours)
                taken += theirs * enemy.threat_weight / len(self._enemies)
        return dealt - CAUTION * taken - (EAGERNESS if self._gunner.batteries or self._blasts else -EAGERNESS) * nearest

    def _hazard(self, path: Sequence[Point], velocity: int, thrust: int) -> float:
        bodies, disasters = self._battle_table.bodies, int(not self._battle_table.edges.hold(path[-1]))
        if bodies:
            steers = avoiding_number(velocity, thrust) > 1
            disasters += bool(struck(bodies, path) if steers else in_the_way(bodies, path[-1:]))
        cloud_damage = 0.0
        for body in self._clouds:
            cloud_damage += dice_against(body, path, velocity) * (3.5 if body.sort == "swarm" else 1)
        mines = (
            sum(passes_within(path, mine, weapon_stats("mine")["reach"]) for mine in self._mines) if self._mines else 0
        )
        return DISASTER * disasters + cloud_damage + mines
