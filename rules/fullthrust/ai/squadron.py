"""How the admiral steers: a squadron's moves chosen together, against each thing that the enemy may do.

An enemy fires at the best target that it has. So a ship costs nothing more by going where its friends are under fire
already, and much by going first or alone. That keeps a squadron together, with its cripples behind.
"""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from heapq import nsmallest
from math import atan2, cos, dist, hypot, inf, radians
from operator import mul
from statistics import fmean
from typing import NamedTuple

from rules.battle.maps.map_view import Point
from rules.fullthrust import phases
from rules.fullthrust.ai.forecast import forecasts
from rules.fullthrust.ai.guns import FURTHEST, SECTORS, SECTORS_TO_A_RADIAN, FireTable
from rules.fullthrust.ai.hazards import DISASTER, Hazards
from rules.fullthrust.ai.mission import DELAY, is_met, progress
from rules.fullthrust.ai.narrow_arcs import allowing_for_stray
from rules.fullthrust.ai.situation import Situation
from rules.fullthrust.ai.strength import firepower, through, toughness
from rules.fullthrust.ai.vector import ways_on, worth_weighing
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.geometry import ahead, bearing, course_to, in_the_way
from rules.fullthrust.table.movement import FlownMove, Motion, Move, Movement, move_of
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.vector_movement import VectorMovement

LARGEST_SQUADRON = 10
ENEMIES_WATCHED = 8
ENEMIES_WATCHED_LATER = 3
FASTEST = 14
FOCUS = 1.25
"""How much more it is worth to have a shot at the one ship that the whole squadron is after."""
SPARED = 0.2
"""How far a whole ship's own frailty keeps it back. It grows to 1 as the ship is shot away."""
LATER = 0.6
"""What the second move counts for, beside the first."""
LATER_BLUR = 3
FIGHTING_RANGE, CARRIERS_RANGE = 24, 36
EAGERNESS = 0.01
"""In turns of a ship's fire, for each MU beyond its fighting range."""
HASTE = 0.06
"""Likewise, for each MU of velocity that it could not shed in one move."""
BOW_ON = 0.15
"""Likewise, for pointing at the enemy."""
COMPANY = 0.015
"""Likewise, for each MU from the rest of the squadron."""


class _Option(NamedTuple):
    move: Move
    at: Point
    worth: float
    """In points, apart from the fire that it draws next turn."""
    draws: Sequence[float]
    """What each enemy would gain by firing at it, in each forecast, by that forecast's chance."""


class _Contact(NamedTuple):
    """An enemy in one forecast, as one of our ships must reckon with it."""

    x: float
    y: float
    astern: int
    """The sector that it points away from."""
    ours: FireTable
    theirs: FireTable
    gain: float
    loss: float
    """Points for a box, dealt and taken."""


_Flights = list[tuple[Move, FlownMove, list[FlownMove]]]


def _vector_flights(helm: VectorMovement, here: Motion, goal: Point, hurry: bool) -> _Flights:
    """Like `_flights`, for a ship whose business is at this goal."""
    start, goal, flights = here._replace(at=(0, 0)), (goal[0] - here.at[0], goal[1] - here.at[1]), []
    then = replace(helm, locked=None)
    for move in worth_weighing(helm):
        first = helm.fly(start, move)
        if hurry or first.end.velocity <= max(FASTEST, helm.velocity):
            way = course_to(first.end.at if hurry else first.end.holding_on(), goal)
            seconds = dict.fromkeys(ways_on(then, first.end, way, hurry))
            flights.append((move, first, [helm.fly(first.end, second) for second in seconds]))
    return flights


@lru_cache(maxsize=512)
def _flights(helm: Movement, facing: int, course: float, hurry: bool) -> _Flights:
    """From the origin: the moves worth weighing, each with a few ways of going on. Slow ones differ most."""
    start, flights = Motion((0, 0), facing, course, helm.velocity), []
    for move in sorted(helm.moves(), key=lambda move: abs(move.turn) + abs(move.change)):
        first = helm.fly(start, move)
        velocity, flat_out = first.end.velocity, abs(move.turn) + abs(move.change) == helm.thrust
        if (velocity > max(FASTEST, helm.velocity) and not hurry) or (
            velocity > 3 and move.change % 2 and not flat_out
        ):
            continue
        then, hard = replace(helm, velocity=velocity, locked=None), helm.hard_over
        wishes = [(0, -velocity), (0, helm.thrust // 2), (-hard, -velocity), (hard, -velocity)]
        wishes += [] if velocity else [(6, 0), (-hard, helm.thrust), (hard, helm.thrust), (0, helm.thrust)]
        wishes += [(turn, helm.thrust) for turn in (-1, 0, 1)] if hurry else []
        seconds = dict.fromkeys(then.nearest(move_of(*wish)) for wish in wishes)
        flights.append((move, first, [helm.fly(first.end, second) for second in seconds]))
    return flights


def squadrons(solvers: Sequence[FireSolver]) -> list[Sequence[FireSolver]]:
    """A large fleet is halved across its length, again and again."""
    if len(solvers) <= LARGEST_SQUADRON:
        return [solvers] if solvers else []
    axes = list(zip(*(solver.position.at for solver in solvers), strict=True))
    axis = max((0, 1), key=lambda n: max(axes[n]) - min(axes[n]))
    ordered, half = sorted(solvers, key=lambda solver: solver.position.at[axis]), len(solvers) // 2
    return [*squadrons(ordered[:half]), *squadrons(ordered[half:])]


class SquadronHelm:
    def __init__(
        self, situation: Situation, solvers: Sequence[FireSolver], doomed: Mapping[int, float], caution: float
    ) -> None:
        """`doomed` is each enemy's chance of destruction before it moves. `caution` weighs a loss against a gain."""
        self._situation, self._gunners, self._caution = situation, list(solvers), caution
        self._enemies = nsmallest(
            ENEMIES_WATCHED,
            situation.enemies,
            key=lambda enemy: min(dist(enemy.position.at, own.position.at) for own in solvers),
        )
        self._alive = [1 - doomed.get(enemy.ship.id, 0) for enemy in self._enemies]
        self._prizes = [solver for solver in solvers if situation.mission.stakes[solver.ship.id]] or self._gunners
        """Those that the enemy will make for."""
        self._forecasts = forecasts(self._enemies, self._prizes, moved=situation.call.asks == phases.LATE_MOVES)
        self._gains = self._worths_of_boxes()
        self._hazards = Hazards(situation.view, solvers[0].ship)
        self._solid = [body for body in self._hazards.bodies if body.solid]
        self._punch = {solver.ship.id: self._turn_of_fire(solver) for solver in solvers}

    def moves(self) -> dict[int, Move]:
        """From a bold start and from a wary one, each ship in turn does what is best given the others."""
        options = [self._options(solver) for solver in self._gunners]
        share = 1 / len(options)
        starts = (
            [max(own, key=lambda option: option.worth - fear * sum(option.draws)) for own in options]
            for fear in dict.fromkeys((0, share, min(1, 2.5 * share)))
        )
        best = max((self._settled(options, start) for start in starts), key=self._worth)
        return {solver.ship.id: option.move for solver, option in zip(self._gunners, best, strict=True)}

    def _settled(self, options: Sequence[Sequence[_Option]], chosen: list[_Option]) -> list[_Option]:
        for _ in range(2 if len(chosen) > 1 else 0):
            before = list(chosen)
            for n, solver in enumerate(self._gunners):
                others = chosen[:n] + chosen[n + 1 :]
                drawn, centre = _heaviest(others), _centre(others)
                apart = COMPANY * self._punch[solver.ship.id]
                worths = [
                    option.worth
                    - sum([own - was for own, was in zip(option.draws, drawn, strict=True) if own > was])
                    - apart * dist(option.at, centre)
                    for option in options[n]
                ]
                chosen[n] = options[n][worths.index(max(worths))]
            if chosen == before:
                break
        return chosen

    def _worth(self, chosen: Sequence[_Option]) -> float:
        centre = _centre(chosen)
        apart = sum(map(mul, self._punch.values(), (dist(option.at, centre) for option in chosen)))
        return sum(option.worth for option in chosen) - sum(_heaviest(chosen)) - COMPANY * apart

    def _worths_of_boxes(self) -> list[float]:
        boxes = [self._situation.worth_of_a_box(enemy) for enemy in self._enemies]
        appeals = [
            box
            * alive
            * through(enemy.ft_ship.screens)
            / (1 + fmean(enemy.distance(own.ship) for own in self._gunners))
            for enemy, box, alive in zip(self._enemies, boxes, self._alive, strict=True)
        ]
        focus = appeals.index(max(appeals)) if appeals else None
        return [box * FOCUS ** (0.5 if n == focus else -0.5) for n, box in enumerate(boxes)]

    def _turn_of_fire(self, solver: FireSolver) -> float:
        """Roughly, in points."""
        box = max(map(self._situation.worth_of_a_box, self._enemies), default=10)
        return max(0.5, firepower(solver)) * min(box, 20) * 0.7

    def _cost_of_a_box(self, solver: FireSolver) -> float:
        """Guns that hang back are worth nothing, so a frail ship that is whole takes its chance with the rest."""
        situation, ft_ship = self._situation, solver.ft_ship
        own = situation.worth_of_a_box(solver)
        if situation.mission.stakes[solver.ship.id] or not solver.batteries:
            return own
        usual = sum(situation.worths[each.ship.id] for each in self._gunners) / sum(map(toughness, self._gunners))
        spared = SPARED + (1 - SPARED) * (ft_ship.damage / ft_ship.design.hull) ** 2
        return float(own**spared * (usual / through(ft_ship.standing_screens)) ** (1 - spared))

    def _contacts(self, solver: FireSolver, later: bool) -> list[list[_Contact]]:
        situation, lists = self._situation, []
        loss = self._caution * self._cost_of_a_box(solver)
        pairs = [
            (situation.guns(solver, enemy), situation.guns(enemy, solver), gain)
            for enemy, gain in zip(self._enemies, self._gains, strict=True)
        ]
        for forecast in self._forecasts:
            blur = max(1, min(LATER_BLUR, 2 * forecast.blur)) if later else forecast.blur
            lists.append(
                [
                    _Contact(
                        *there.at,
                        2 * there.facing + SECTORS // 2,
                        allowing_for_stray(ours.table(blur)),
                        allowing_for_stray(theirs.table(blur)),
                        gain * alive * forecast.chance,
                        loss * alive * forecast.chance,
                    )
                    for there, (ours, theirs, gain), alive in zip(
                        forecast.motions[later], pairs, self._alive, strict=True
                    )
                ]
            )
        return lists

    def _exchange(self, x: float, y: float, facing: int, contacts: Sequence[_Contact], draws: list[float]) -> float:
        """The best that a ship there could do to any one of them. Adds to `draws` what each could do to it."""
        best, bow, solid = 0.0, 2 * facing, self._solid
        for their_x, their_y, astern, ours, theirs, gain, loss in contacts:
            east, north = their_x - x, their_y - y
            away = int(hypot(east, north))
            if away >= FURTHEST or (solid and in_the_way(solid, ((x, y), (their_x, their_y)))):
                draws.append(0)
                continue
            sector = int(atan2(east, north) * SECTORS_TO_A_RADIAN + SECTORS)
            if (dealt := ours[(sector - bow) % SECTORS][away] * gain) > best:
                best = dealt
            draws.append(theirs[(sector - astern) % SECTORS][away] * loss)
        return best

    def _options(self, solver: FireSolver) -> list[_Option]:
        situation, here = self._situation, solver.position
        helm, (x, y) = move_limits(situation.view, solver.ship), here.at
        soon, later = self._contacts(solver, later=False), self._contacts(solver, later=True)
        coming = here.motion.holding_on()
        later = [
            nsmallest(ENEMIES_WATCHED_LATER, each, key=lambda c: dist((c.x, c.y), coming) / (c.gain + 0.01) ** 0.3)
            for each in later
        ]
        # Its part of the fire that the squadron will draw after the second move.
        share = self._punch[solver.ship.id] / sum(self._punch.values())
        share = max(share, 1 / len(self._prizes)) if solver in self._prizes and self._prizes != self._gunners else share
        share *= max(1, len(self._enemies) / ENEMIES_WATCHED_LATER)
        box, foe, left = situation.worth_of_a_box(solver), self._foe(later), situation.turns_left
        pulls = [situation.mission.pulls(solver, n) if left >= n else () for n in (0, 1)]
        errand = situation.mission.errand(solver.ship)
        reward = situation.mission.reward(solver.ship, errand) if errand else 0
        leaving = errand if errand and errand.do == "leave" else None
        options = []
        if isinstance(helm, VectorMovement):
            flights = _vector_flights(helm, here.motion, errand.aim_from(here.at) if errand else foe, bool(errand))
        else:
            flights = _flights(helm, here.facing, here.course, errand is not None)
        for move, first, seconds in flights:
            at = x + first.end.at[0], y + first.end.at[1]
            gone = leaving is not None and is_met(leaving, at, first.end)
            worth = sum(pull(at, first.end) for pull in pulls[0]) - box * self._hazard(here.at, first, helm, gone)
            if gone:
                options.append(_Option(move, at, worth + reward, [0] * sum(map(len, soon))))
                continue
            draws: list[float] = []
            worth += sum([self._exchange(*at, first.end.facing, contacts, draws) for contacts in soon])
            met = errand is not None and is_met(errand, at, first.end)
            ends = []
            for second in seconds:
                end = x + second.end.at[0], y + second.end.at[1]
                gone = leaving is not None and is_met(leaving, end, second.end)
                base = sum(pull(end, second.end) for pull in pulls[1])
                base -= box * LATER * self._hazard(here.at, second, helm, gone)
                if errand:
                    base += reward * (1 if met else progress(errand, helm, end, second.end, left - 1) - DELAY)
                if not leaving:
                    base += self._outlook(solver, helm, end, second.end, None if errand else foe)
                ends.append((*end, second.end.facing, base, 0 if gone or left < 2 else LATER))
            for forecast, contacts in zip(self._forecasts, later, strict=True):
                best = -inf
                for east, north, facing, base, weight in ends:
                    taken: list[float] = []
                    dealt = self._exchange(east, north, facing, contacts, taken)
                    best = max(best, weight * (dealt - share * sum(taken)) + base * forecast.chance)
                worth += best
            options.append(_Option(move, at, worth - (reward if errand and not left and not met else 0), draws))
        return options

    @staticmethod
    def _foe(later: Sequence[Sequence[_Contact]]) -> Point:
        """Where the enemies that matter to a ship are likely to be. With none in sight, the middle of the table."""
        contacts = [contact for each in later for contact in each]
        total = sum(contact.gain for contact in contacts) or 1
        return sum(c.x * c.gain for c in contacts) / total, sum(c.y * c.gain for c in contacts) / total

    def _hazard(self, origin: Point, flight: FlownMove, helm: Movement, leaves: bool) -> float:
        (x, y), hazards = origin, self._hazards
        if hazards.open_space:
            return 0 if leaves or hazards.edges.hold((x + flight.end.at[0], y + flight.end.at[1])) else DISASTER
        return hazards.on(
            [(x + east, y + north) for east, north in flight.path], flight.end.velocity, helm.thrust, leaves
        )

    def _outlook(self, solver: FireSolver, helm: Movement, at: Point, end: Motion, foe: Point | None) -> float:
        """What it is worth to be so placed after both moves."""
        excess, cost = max(0, end.velocity - helm.thrust), 0.0
        if excess:
            stops = ahead(at, end.course, min(excess**2 / (2 * max(1, helm.thrust)) + excess / 2, 2 * end.velocity))
            cost = HASTE * excess + 0.05 * self._hazards.on((at, stops), excess + helm.thrust, helm.thrust)
        if foe:
            far = max(0, dist(at, foe) - (FIGHTING_RANGE if solver.batteries else CARRIERS_RANGE))
            cost += EAGERNESS * far / self._caution**3 - BOW_ON * cos(radians(bearing(at, end.facing, foe)))
        return -cost * self._punch[solver.ship.id]


def _heaviest(options: Sequence[_Option]) -> list[float]:
    return [max(each) for each in zip(*(option.draws for option in options), strict=True)]


def _centre(options: Sequence[_Option]) -> Point:
    return sum(each.at[0] for each in options) / len(options), sum(each.at[1] for each in options) / len(options)
