"""What a battle's objective asks of each ship, in the points that ships cost."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from math import cos, dist, radians, sqrt

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.map_view import Point
from rules.battle.objectives.goals import goals_for
from rules.battle.objectives.objective import Goal
from rules.battle.objectives.score import FLEET_WORTH, shares
from rules.battle.teams import team_of
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.geometry import bearing
from rules.fullthrust.table.movement import Motion, Move, Movement

ONCE = ("leave", "land")
WITHIN = 1.5
"""MU by which a ship aims inside a zone."""
DECISIVE = 1.5
"""How much more a goal counts for if it can win the battle at once."""
STRIKING_RANGE = 10
PURSUIT = 0.02
"""The share of an enemy's stake that it is worth to be 1 MU nearer it."""
DELAY, TOO_LATE = 0.08, 0.6
"""The share of an errand's worth that is lost for each turn that it takes, and for each turn past the last."""
Pull = Callable[[Point, Motion], float]
"""What it is worth to a ship to end a turn at a point, and moving so."""


class Mission:
    def __init__(self, view: View, battle: Battle, ships: Mapping[int, FireSolver]) -> None:
        """`ships` are those in sight."""
        self._view, self._ships = view, ships
        cost = sum(max(1, ship.points) for ship in ships_in(view, battle))
        self._rate = cost / FLEET_WORTH / len(battle.sides)
        goals = {side: goals_for(view, battle, side) for side in battle.sides}
        team = team_of(view, battle.id, view.side or 0)
        self._ours = [goal for side in goals if side in team for goal in goals[side]]
        self._theirs = [goal for side in goals if side not in team for goal in goals[side]]
        self.stakes: dict[int, float] = defaultdict(float)
        """By ship, what its loss would swing the score by, beyond its own worth."""
        for goal in (*self._ours, *self._theirs):
            for id, share in shares(view.each(Ship, goal.ships)).items() if goal.do not in ("hold", "bombard") else ():
                self.stakes[id] += share * self._worth(goal)
        self._friends = [each for each in ships.values() if each.ship.side in team]
        enemies = [each for each in ships.values() if each.ship.side not in team]
        self.quarry = [each for each in enemies if self.stakes.get(each.ship.id)]

    def _worth(self, goal: Goal) -> float:
        return goal.worth * self._rate * (DECISIVE if goal.wins else 1)

    def errand(self, ship: Ship) -> Goal | None:
        """The goal that this ship meets by getting somewhere once."""
        goals = (goal for goal in self._ours if goal.do in ONCE and ship.id in goal.ships)
        return max(goals, key=lambda goal: goal.worth, default=None)

    def reward(self, ship: Ship, errand: Goal) -> float:
        """This ship's part."""
        return self._worth(errand) * shares(self._view.each(Ship, errand.ships))[ship.id]

    def destination(self, ship: Ship) -> Goal | None:
        """Its errand, or else a zone in which it scores each turn or keeps the enemy from scoring."""
        return self.errand(ship) or next((goal for goal, _ in self._stations(ship)), None)

    def _stations(self, ship: Ship) -> list[tuple[Goal, float]]:
        """Each with what the ship earns there in a turn."""
        ours = [goal for goal in self._ours if goal.do in ("hold", "bombard") and ship.id in goal.ships]
        fleet = sum(max(1, each.ship.points) for each in self._friends) or 1
        share = max(1, ship.points) / fleet
        return [
            (
                goal,
                self._worth(goal)
                * (share if goal.do == "hold" else shares(self._view.each(Ship, goal.ships))[ship.id]),
            )
            for goal in (*ours, *(goal for goal in self._theirs if goal.do == "hold"))
        ]

    def pulls(self, solver: FireSolver, turn: int) -> Sequence[Pull]:
        """For the end of the move so many turns from now."""
        thrust = max(1, solver.ft_ship.thrust)
        pulls = [_to_station(goal, worth, thrust) for goal, worth in self._stations(solver.ship)]
        if self.quarry and solver.batteries:
            quarry = max(self.quarry, key=lambda each: self.stakes[each.ship.id] / (12 + solver.distance(each.ship)))
            there = quarry.position.motion.holding_on(turn + 1)
            worth = PURSUIT * self.stakes[quarry.ship.id] / max(1, len(self._friends))
            pulls.append(lambda at, _: -worth * max(0, dist(at, there) - STRIKING_RANGE))
        return pulls


def _to_station(goal: Goal, worth: float, thrust: int) -> Pull:
    """Being there; less a little for each turn that it would take to get there, or to come back after overshooting."""

    def pull(at: Point, motion: Motion) -> float:
        gap, off = goal.gap(at), bearing(at, motion.course, goal.at)
        closing = motion.velocity * cos(radians(off))
        overshoot = motion.velocity**2 / (2 * thrust) - goal.radius - dist(at, goal.at) * cos(radians(off))
        turns = max(0, overshoot) / (2 * thrust)
        if gap > 0:
            turns += (sqrt(closing**2 + thrust * gap) - closing) * 2 / thrust
        return worth * ((gap <= 0) - turns / 2)

    return pull


def is_met(errand: Goal, at: Point, motion: Motion) -> bool:
    return errand.gap(at) <= 0 and (errand.do == "leave" or motion.velocity <= errand.speed)


def progress(errand: Goal, helm: Movement, at: Point, motion: Motion, moves_left: int) -> float:
    """1 once it is met. Less for each turn that it will take, and much less if there are too few left."""
    if is_met(errand, at, motion):
        return 1
    thrust, gap = max(1, helm.thrust), max(0, errand.gap(at))
    off = abs(bearing(at, motion.course, errand.aim_from(at)))
    closing = motion.velocity * cos(radians(off))
    turns = (sqrt((closing + thrust / 2) ** 2 + 2 * thrust * gap) - closing - thrust / 2) / thrust
    turns += off / 60 / max(1, helm.turn_limit)
    if errand.do == "land":
        excess = max(0, closing - errand.speed)
        turns += (max(0, excess + thrust * turns - thrust) / thrust) ** 2 / 8 / max(1, turns)
        turns += max(0, excess * (closing + errand.speed) / (2 * thrust) - gap - errand.radius) / thrust
    return 0.9 - DELAY * turns - TOO_LATE * max(0, turns + 0.4 - moves_left)


def move_for(goal: Goal, helmsman: Helmsman) -> Move:
    return helmsman.leave_by(goal.edge) if goal.edge else helmsman.go_near(goal.at, max(0, goal.radius - WITHIN))
