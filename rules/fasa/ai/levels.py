"""The three levels of computer. A captain and an admiral try several moves, and share out power for each."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from rules.battle.maps.hexes import off_the_bow
from rules.battle.orders.intents import Intent
from rules.core.refusal import Refusal
from rules.fasa.ai.exchange import FRONT, Exchange
from rules.fasa.ai.fire_orders import fire_orders, scan_order, search_order
from rules.fasa.ai.power import PowerShares
from rules.fasa.ai.situation import CRUISING, FasaSituation
from rules.fasa.arcs import SIDES
from rules.fasa.movement.geometry import Pose
from rules.fasa.movement.helm import CLOSE, Waypoint, steer, waypoint_for
from rules.fasa.movement.plot import AHEAD, EMERGENCY, has_emergency, in_phases, path_of
from rules.fasa.movement.stress import stress_of
from rules.fasa.order import FasaFireOrder, FasaOrder
from rules.fasa.phases import ALLOCATION
from rules.fasa.power import allocation
from rules.fasa.power.charges import KEPT_ARMED
from rules.fasa.power.state import PowerOrder

# What a move's end is worth, in points of damage.
A_HEX_OF_RANGE = 0.6
A_HEX_IF_URGENT = 2.5
A_HEX_AHEAD = 2
A_HEX_TO_THE_GOAL = 5
A_HEXSIDE_ASTRAY = 1.5
A_POINT_OF_STRESS = 2
IN_COMPANY = 0.6
"""What a ship in company counts of its expected loss, since fire that it avoids may fall on a friend."""
CLOAKED = 0.25
"""What is left of the enemy's fire at a cloaked ship that is alone. In company the rest may fall on a friend."""


class TrialMove(NamedTuple):
    speed: int
    """Movement points for the whole turn."""
    intent: Intent | None = None
    plot: str = ""
    cloak: bool = False


class Outcome(NamedTuple):
    worth: float
    move: TrialMove
    exchange: Exchange
    shares: PowerShares | None


def cadets_order(situation: FasaSituation) -> FasaOrder:
    """It closes with half its power in movement, leaves the rest to a preset, and fires as soon as it can hit."""
    runs = situation.withdraws or (situation.goal and situation.goal.do == "leave")
    budget, power = allocation.available(situation.own.fasa_ship, situation.power), None
    if situation.phases.phase == ALLOCATION:
        mobile = situation.own.fasa_ship.can_manoeuvre
        power = PowerOrder(preset="run") if runs else PowerOrder(movement=budget // 2 * mobile)
    plain = not (situation.withdraws or situation.goal or situation.tactic)
    return FasaOrder(
        intent=situation.keeping(CLOSE) if plain else situation.intent, power=power, fire=(FasaFireOrder(when="first"),)
    )


class FasaCaptain:
    """Steers straight for its goal or its range, at whichever speed serves best."""

    times_fire = False
    speeds: tuple[int, ...] = (2, 4)

    def __init__(self, situation: FasaSituation) -> None:
        self.situation, self.own, self.design = situation, situation.own, situation.own.fasa_ship.design
        self.allocating = situation.phases.phase == ALLOCATION
        self.budget = allocation.available(self.own.fasa_ship, situation.power)
        idle = (situation.view.options, self.own.fasa_ship, situation.power, situation.phases)
        self.charged = [weapon for weapon in self.own.weapons if situation.power.charge(weapon.mount.tag)]
        self.to_arm = [
            weapon for weapon in self.own.weapons if self.allocating and not allocation.why_idle(*idle, weapon.mount)
        ]
        power = self.budget if self.allocating else situation.power.spent.movement
        self.mobile = self.own.fasa_ship.can_manoeuvre
        self.top_speed = sum(self.design.movement_by_phase(power)) * self.mobile

    def order(self) -> FasaOrder:
        moves = dict.fromkeys(move._replace(speed=self._feasible(move)) for move in self.moves())
        _, move, exchange, shares = max(filter(None, map(self._outcome, moves)), key=lambda outcome: outcome.worth)
        power, armed = None, self.charged
        if shares:
            plan = shares.plan(self._power_for(move.speed), self.design.cloak * move.cloak)
            power, armed = PowerOrder.exactly(plan), [*self.charged, *shares.armed]
        return FasaOrder(
            intent=move.intent,
            plot=move.plot,
            power=power,
            fire=fire_orders(exchange, armed, self.times_fire),
            hold_fire=True,
            scan=scan_order(self.situation),
            search=search_order(self.situation),
        )

    def moves(self) -> Iterator[TrialMove]:
        situation = self.situation
        if situation.withdraws:
            yield TrialMove(self.top_speed * 3 // 4, situation.intent, cloak=self._may_cloak())
            return
        usual = FasaCaptain.speeds if situation.tactic == "picket" else self.speeds
        for speed in (*usual, *[3, CRUISING, CRUISING + 2] * bool(situation.goal or situation.hurries)):
            yield TrialMove(speed, situation.intent)
        if situation.goal:
            yield TrialMove(self.speeds[0], situation.keeping(min(situation.gap, situation.range) or 1))
        if self._may_cloak():
            yield TrialMove(CRUISING, situation.intent, cloak=True)
        if situation.tactic == "picket":
            yield from (TrialMove(speed, plot=turn + AHEAD) for turn in EMERGENCY for speed in usual)

    def _may_cloak(self) -> bool:
        """On its way in or out, or with nothing to fire. A cloaked ship does nothing at a place."""
        situation = self.situation
        if not self.allocating or not 0 < self.design.cloak <= self.budget:
            return False
        if situation.goal:
            return situation.goal.do == "leave" or situation.gap_allowed > 0
        unarmed = not self.charged and not self.to_arm
        return (
            situation.withdraws
            or unarmed
            or (situation.gap > situation.range + CLOSE and not situation.target.position.hidden)
        )

    def _feasible(self, move: TrialMove) -> int:
        if not self.allocating:
            return self.top_speed
        most = sum(self.design.movement_by_phase(self.budget - self.design.cloak * move.cloak))
        return min(move.speed, self.top_speed, most)

    def _power_for(self, speed: int) -> int:
        cost, points = self.design.movement_ratio
        return -(-speed * cost // points)

    def _outcome(self, move: TrialMove) -> Outcome | None:
        """None for a plot that cannot be flown."""
        situation, movement = self.situation, self._power_for(move.speed)
        points = self.design.movement_by_phase(movement)[situation.phases.phase :]
        poses, stress = self._poses(move, points), self._stress(move)
        if poses is None or stress is None:
            return None
        cloaked = move.cloak or (not self.allocating and self.own.fasa_ship.cloaked)
        exchange, shares = Exchange(situation, [*self.charged, *self.to_arm], poses), None
        exchange.danger *= (CLOAKED if len(situation.fleet.friends) == 1 else 2 * CLOAKED) if cloaked else 1
        damage, shields = sum(exchange.shots[weapon][0] for weapon in self.charged), list(situation.power.shields)
        if self.allocating:
            weapons = [weapon for weapon in self.to_arm if not move.cloak or weapon.rule in KEPT_ARMED]
            shares = PowerShares(exchange, weapons, self.budget - movement - self.design.cloak * move.cloak)
            damage, shields = damage + shares.damage, [self.design.shield_points(shares.shields[s]) for s in SIDES]
        elif primary := situation.power.primary:
            shields = [shields[(side - FRONT + primary - 1) % 6] for side in SIDES]
        damage *= (not cloaked) * (0.95 if has_emergency(move.plot) else 1)
        loss = exchange.loss(shields) * self._caution() + A_POINT_OF_STRESS * stress
        return Outcome(exchange.worth_of(damage) - loss - self._shortfall(exchange), move, exchange, shares)

    def _caution(self) -> float:
        if self.situation.tactic == "picket":
            return IN_COMPANY / 3
        return 2 if self.situation.shelters else IN_COMPANY if len(self.situation.fleet.friends) > 1 else 1

    def _poses(self, move: TrialMove, points: Sequence[int]) -> list[Pose] | None:
        situation, poses = self.situation, [self.own.position.pose]
        legs, flown = in_phases(move.plot, points)
        if not flown or (move.plot and not self.mobile):
            return None
        fixed = (
            waypoint_for(situation.view, situation.ship, move.intent) if move.intent and not move.intent.ship else None
        )
        for leg, each, theirs in zip(legs, points, situation.fleet.tracks[situation.target.id], strict=True):
            if move.intent:
                leg = steer(poses[-1], each, fixed or Waypoint(theirs.at, move.intent.distance or CLOSE))
            poses.append(path_of(poses[-1], leg)[-1])
        return poses[1:]

    def _stress(self, move: TrialMove) -> int | None:
        """None if there is no chart for it, or it would wreck the ship."""
        if not has_emergency(move.plot):
            return 0
        with suppress(Refusal):
            warp, superstructure = stress_of(self.situation.view, self.own.fasa_ship, move.speed)
            return warp + superstructure if superstructure < self.own.fasa_ship.superstructure else None
        return None

    def _shortfall(self, exchange: Exchange) -> float:
        """How badly the move's end is placed for the turns to come. A ship out in front draws all the fire."""
        situation, (at, course), hexes = self.situation, exchange.poses[-1], exchange.sights[-1].distance
        astray = max(0, abs(off_the_bow(at, course, situation.fleet.tracks[situation.target.id][-1].at)) - 30) / 60
        if goal := situation.goal:
            gap = max(0, goal.gap(at))
            late = A_HEX_TO_THE_GOAL * max(0, gap - situation.gap_allowed) + A_HEX_OF_RANGE * gap
            return late + (0 if gap else A_HEXSIDE_ASTRAY * astray)
        urgent = situation.hurries or situation.tactic in ("charge", "picket", "stand-off")
        a_hex = A_HEX_IF_URGENT if urgent else A_HEX_OF_RANGE * (not situation.shelters)
        in_line = len(situation.fleet.friends) > 1 and not situation.hurries and situation.tactic != "picket"
        ahead = max(0, situation.fleet.line[situation.target.id] - CLOSE - hexes) if in_line else 0
        return a_hex * abs(hexes - situation.range) + A_HEXSIDE_ASTRAY * astray + A_HEX_AHEAD * ahead


class FasaAdmiral(FasaCaptain):
    """Also stands still, gives ground, turns a fresh shield or runs past to a weak one, and picks the phase to fire."""

    times_fire = True
    speeds = (2, 3, 4, 6)

    def moves(self) -> Iterator[TrialMove]:
        yield from super().moves()
        situation = self.situation
        if situation.withdraws or (
            situation.tactic in ("charge", "picket") and situation.gap > CRUISING and not situation.goal
        ):
            return
        yield from (TrialMove(0), TrialMove(1, situation.intent))
        if not any(
            enemy.fire_at(max(0, situation.gap - CRUISING)) for enemy in situation.fleet.near[situation.ship.id]
        ):
            return
        yield from (
            TrialMove(len(plot), plot=plot) for plot in ("P", "S", *["BB"] * (situation.gap <= situation.range + 1))
        )
        if not self.own.fasa_ship.can_raise(FRONT) or abs(self._bearing()) > 60:
            yield from (TrialMove(len(plot) - 1, plot=plot) for plot in ("<", ">", "<P", ">S"))
        if situation.gap <= CRUISING:
            yield from (TrialMove(len(plot), plot=plot) for plot in ("PFFS", "SFFP", "PFSFS", "SFPFP"))

    def _bearing(self) -> float:
        return off_the_bow(*self.own.position.pose, self.situation.target.position.at)
