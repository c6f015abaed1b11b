"""How the computer steers: it flies each legal move and a few ways of going on, and takes the best prospect."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import dist

from rules.battle.chart import Point
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.referee.craft.blasts import dice_on
from rules.fullthrust.referee.craft.craft import craft_in
from rules.fullthrust.referee.geometry import ahead, arc_of, bearing, in_the_way, passes_within, turned
from rules.fullthrust.referee.gunnery import Gunner, expected_of_a_die
from rules.fullthrust.referee.movement import Helm, Move, path_of
from rules.fullthrust.referee.perils import avoiding_number, struck
from rules.fullthrust.referee.theatre import Theatre, is_dug_in
from rules.fullthrust.referee.weapons.weapon import Aim, numbers
from rules.fullthrust.referee.weather import dice_against
from rules.fullthrust.vessel import Alert, Vessel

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


class Guns:
    """The damage that a ship may expect to do to another, by arc and distance."""

    def __init__(self, gunner: Gunner, target: Vessel) -> None:
        self._edition = edition = gunner.vessel.design.edition
        aims = [
            Aim(edition, distance, target.screens, buried=is_dug_in(gunner.campaign, target))
            for distance in range(STEP, int(gunner.reach) + 1, STEP)
        ]
        batteries = gunner.batteries if gunner.firecons and gunner.vessel.alert is not Alert.WHITE else []
        each = [[b.weapon.dice(aim, b.grade) * expected_of_a_die(b.weapon, aim) for aim in aims] for b in batteries]
        self._table = {
            arc: [
                sum(row[n] for b, row in zip(batteries, each, strict=True) if arc in b.arcs) for n in range(len(aims))
            ]
            for arc in edition.arcs
        }
        self._bands = len(aims)
        self.most = max((row[0] for row in self._table.values() if row), default=0)

    def __call__(self, at: Point, course: int, target: Point, distance: float) -> float:
        band = int(distance // STEP)
        return self._table[arc_of(bearing(at, course, target), self._edition)][band] if band < self._bands else 0


@dataclass(frozen=True)
class _Foe:
    course: int
    places: Sequence[Point]
    """Where it will be after each coming move, if it holds on."""
    ours: Guns
    theirs: Guns

    @property
    def fear(self) -> float:
        """A small ship that weighed a big one's fire at its full worth would never come into range at all."""
        return min(1, self.ours.most / self.theirs.most) if self.ours.most and self.theirs.most else 1


class Helmsman:
    def __init__(self, view: View, gunner: Gunner, enemies: Sequence[Ship], moved: bool) -> None:
        """`moved` says that the enemy has already made this turn's move."""
        self._gunner = gunner
        self._theatre = view.get(Theatre, gunner.ship.battle or 0)
        self._mines = [mine.at for mine in craft_in(view, self._theatre.id, "mine") if mine.side != gunner.ship.side]
        self._blasts = {system.type for system in gunner.vessel.working("nova-cannon", "wave-gun")}
        self._foes = []
        for other in (Gunner(view, enemy) for enemy in sorted(enemies, key=gunner.distance)[:ENEMIES_WATCHED]):
            there = other.position
            places = [ahead(there.at, there.course, there.velocity * (n + 1 - moved)) for n in range(TURNS_AHEAD)]
            guns = Guns(gunner, other.vessel), Guns(other, gunner.vessel)
            self._foes.append(_Foe(there.course, places, *guns))

    def best(self, helm: Helm) -> Move:
        hard_over = sorted({-helm.turn_limit, 0, helm.turn_limit})
        return max(helm.moves(), key=lambda move: max(self._prospect(helm, move, then) for then in hard_over))

    def _prospect(self, helm: Helm, move: Move, then: int) -> float:
        """What comes of this move, followed by a steady turn and a return to an easy speed."""
        position = self._gunner.position
        at, course, velocity, turn = position.at, position.course, position.velocity + move.change, move.turn
        total = 0.0
        for n in range(TURNS_AHEAD):
            path = path_of(at, course, velocity, turn)
            at, course = path[-1], turned(course, turn)
            total += DISCOUNT**n * (self._advantage(at, course, n) - self._hazard(path, velocity, helm.thrust))
            turn = then
            velocity -= max(0, min(helm.thrust - abs(turn), velocity - CRUISING_VELOCITY))
        return total - 0.02 * max(0, position.velocity + move.change - CRUISING_VELOCITY) ** 2

    def _advantage(self, at: Point, course: int, n: int) -> float:
        dealt = taken = 0.0
        nearest = 0.0
        for foe in self._foes:
            there = foe.places[n]
            distance = dist(at, there)
            nearest = min(nearest or distance, distance)
            if self._theatre.bodies and in_the_way(self._theatre.bodies, (at, there)):
                continue
            blasts = (WORTH_OF_A_BLAST_DIE * dice_on(at, course, type, 0, there) for type in self._blasts)
            dealt = max(dealt, foe.ours(at, course, there, distance), *blasts)
            taken += foe.theirs(there, foe.course, at, distance) * foe.fear / len(self._foes)
        return dealt - CAUTION * taken - (EAGERNESS if self._gunner.batteries or self._blasts else -EAGERNESS) * nearest

    def _hazard(self, path: Sequence[Point], velocity: int, thrust: int) -> float:
        bodies, need = self._theatre.bodies, avoiding_number(velocity, thrust)
        crashes = bool(bodies) and bool(struck(bodies, path) if need > 1 else in_the_way(bodies, path[-1:]))
        weather = sum(dice_against(body, path, velocity) * (3.5 if body.sort == "swarm" else 1) for body in bodies)
        mines = sum(passes_within(path, mine, numbers("mine")["reach"]) for mine in self._mines)
        return DISASTER * (crashes + (not self._theatre.edges.hold(path[-1]))) + weather + mines
