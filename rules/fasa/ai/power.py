"""Sharing out power, each point where it is worth most against the fire that is foreseen."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.fasa.ai.exchange import FRONT, NEAR, Exchange
from rules.fasa.ai.guns import RatedWeapon
from rules.fasa.arcs import SIDES, flanks
from rules.fasa.options import FasaOptions
from rules.fasa.power import allocation
from rules.fasa.power.charges import KEPT_ARMED
from rules.fasa.power.state import Allocation, Arming, Mode
from rules.fasa.shields import primary_and_flanks
from rules.fasa.ship import by_side

JUST_IN_CASE = 0.02
"""The worth of a point of power for which no use is foreseen."""
KEPT = 0.3
"""The same in a missile that will keep."""
NEXT_TURN = 0.4
"""The part of a weapon's best shot that a double charge is reckoned to cost, by locking it."""
EPB_MARGIN = 1
"""Hexes of range to spare."""
FIRST_CALL = 100.0


class Use(NamedTuple):
    worth: float
    """For each point."""
    cost: int
    sides: tuple[int, ...] = ()
    gun: RatedWeapon | None = None
    damage: float = 0
    second: bool = False
    """It is the second half of a double charge."""


class PowerShares:
    """`budget` is what movement and any cloak leave, and `guns` are those that can be armed."""

    def __init__(self, exchange: Exchange, guns: list[RatedWeapon], budget: int) -> None:
        self.exchange, self.stance, self.budget = exchange, exchange.stance, budget
        self.shields = dict.fromkeys(SIDES, 0)
        self.armed: dict[RatedWeapon, int] = {}
        self.doubled: set[RatedWeapon] = set()
        self.damage = 0.0
        uses = [*self._shield_uses(), *self._weapon_uses(guns)]
        for use in sorted(uses, key=lambda use: -use.worth):
            if budget > 0:
                budget -= self._spend(use, budget)

    def _spend(self, use: Use, budget: int) -> int:
        gun, spent = use.gun, min(use.cost, budget)
        divides = gun and gun.mount.takes_any_power and gun.mount.module != "epb" and not use.second
        if (spent < use.cost and not divides) or (gun and use.second and self.armed.get(gun) != use.cost):
            return 0
        for side in use.sides:
            self.shields[side] += 1
        if gun and use.second:
            self.doubled.add(gun)
        elif gun:
            self.armed[gun] = spent
        self.damage += use.damage * spent / use.cost
        return spent

    def _shield_uses(self) -> Iterator[Use]:
        """A globe must give its flanks a point each, and a picket keeps a quarter of its power for the primary."""
        own, threats = self.stance.own, self.exchange.threats
        design = own.fasa_ship.design
        lots = [(FRONT,), flanks(FRONT)] if own.globe else [(side,) for side in SIDES if own.fasa_ship.can_raise(side)]
        for sides in lots:
            live = [threats[side] for side in sides if threats[side].likely or threats[side].possible]
            was = sum(threat.through(0) for threat in live)
            for power in range(1, design.most_shield_power + 1):
                now = sum(threat.through(design.shield_points(power)) for threat in live) if live else 0
                worth = self.exchange.danger * (was - now) / len(sides) + JUST_IN_CASE / power * (1 + (sides[0] <= 3))
                least = 1 if len(sides) > 1 else self.budget // 4 * (self.stance.tactic == "picket" and bool(live))
                yield Use(FIRST_CALL + len(sides) if power <= least else worth, len(sides), sides)
                was = now

    def _weapon_uses(self, guns: list[RatedWeapon]) -> Iterator[Use]:
        exchange, tactic = self.exchange, self.stance.tactic
        volley = sum(damage for gun, (damage, _) in exchange.shots.items() if gun.rule != "edt")
        rate = exchange.worth_of(volley + 1) / (volley + 1)
        for gun in guns:
            damage, seen = exchange.shots[gun]
            cost = gun.cost_at(max(each.distance for each in exchange.sights) + EPB_MARGIN)
            worth = rate * damage / cost
            if gun.rule == "edt" and damage and tactic == "picket":
                worth = FIRST_CALL / 2
            elif gun.rule in KEPT_ARMED:
                worth = max(worth, KEPT * (not gun.mount.is_plasma or seen.distance > gun.reach))
            elif not damage and seen.distance <= gun.reach + NEAR and not gun.mount.is_plasma:
                near = seen.distance <= NEAR
                worth = JUST_IN_CASE * (2 * gun.bears(seen) + 4 * near * gun.at(seen.distance) / cost)
            if worth:
                yield Use(worth, cost, gun=gun, damage=damage)
            if gun.rule in ("spiral_wave", "pulse_disruptor") and (gain := damage - NEXT_TURN * gun.at(1)) > 0:
                yield Use(rate * gain / cost, cost, gun=gun, damage=gain, second=True)

    def plan(self, movement: int, cloak: int) -> Allocation:
        stance, primary, shields = self.stance, None, by_side(self.shields.values())
        if stance.own.globe:
            primary = self.exchange.primary
            shields = primary_and_flanks(primary, self.shields[flanks(FRONT)[0]], self.shields[FRONT])
        armed = (gun for gun in stance.own.guns if gun in self.armed)
        weapons = tuple(Arming(tag=gun.mount.tag, power=self.armed[gun], mode=self._mode(gun)) for gun in armed)
        plan = Allocation(movement=movement, shields=shields, primary=primary, cloak=cloak, weapons=weapons)
        plan = allocation.workable(stance.view.options, stance.own.fasa_ship, stance.power, plan, stance.phases)
        return plan if any(plan.shields) else plan.replace(primary=None)

    def _mode(self, gun: RatedWeapon) -> Mode:
        """Fire that would not pass the facing shield is spread to the weaker flanks. A pulse torpedo is spread, for
        three rolls on the damage table, unless shields refill between them or one hit could finish the target."""
        stance, exchange = self.stance, self.exchange
        modes = allocation.modes_of(stance.view.options, gun.mount)
        if gun in self.doubled:
            return "double"
        if gun.rule in ("plasma_disruptor", "disruptor_missile"):
            fired_now = gun.rule == "plasma_disruptor" or exchange.shots[gun][0] >= gun.at(1) / 2
            stopped = fired_now and stance.help + self.damage < exchange.shield
            return "spread" if stopped and not stance.target.globe else "normal"
        if gun.rule == "pulse_torpedo":
            survives = stance.target.fasa_ship.superstructure > gun.mount.damage - exchange.shield
            return "spread" if survives and stance.view.options.of(FasaOptions).shield_refresh == "turn" else "normal"
        return next((mode for mode in modes if mode == exchange.shots[gun][1].arc), modes[0])
