"""Sharing out power, each point where it is worth most against the fire that is foreseen."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.fasa.ai.exchange import FRONT, SHORT_RANGE, Exchange
from rules.fasa.ai.weapons import RatedWeapon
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
"""The worth of a point of power in a missile that stays armed."""
NEXT_TURN = 0.4
"""The part of a weapon's best shot that a double charge is reckoned to cost, by locking it."""
EPB_MARGIN = 1
"""Hexes of range to spare."""
ESSENTIAL = 100.0
"""The worth of a use that comes before all others."""


class PowerUse(NamedTuple):
    worth: float
    """For each point."""
    cost: int
    sides: tuple[int, ...] = ()
    weapon: RatedWeapon | None = None
    damage: float = 0
    second: bool = False
    """It is the second half of a double charge."""


class PowerShares:
    """`budget` is what movement and any cloak leave, and `weapons` are those that can be armed."""

    def __init__(self, exchange: Exchange, weapons: list[RatedWeapon], budget: int) -> None:
        self.exchange, self.situation, self.budget = exchange, exchange.situation, budget
        self.shields = dict.fromkeys(SIDES, 0)
        self.armed: dict[RatedWeapon, int] = {}
        self.doubled: set[RatedWeapon] = set()
        self.damage = 0.0
        uses = [*self._shield_uses(), *self._weapon_uses(weapons)]
        for use in sorted(uses, key=lambda use: -use.worth):
            if budget > 0:
                budget -= self._spend(use, budget)

    def _spend(self, use: PowerUse, budget: int) -> int:
        weapon, spent = use.weapon, min(use.cost, budget)
        divides = weapon and weapon.mount.takes_any_power and weapon.mount.module != "epb" and not use.second
        if (spent < use.cost and not divides) or (weapon and use.second and self.armed.get(weapon) != use.cost):
            return 0
        for side in use.sides:
            self.shields[side] += 1
        if weapon and use.second:
            self.doubled.add(weapon)
        elif weapon:
            self.armed[weapon] = spent
        self.damage += use.damage * spent / use.cost
        return spent

    def _shield_uses(self) -> Iterator[PowerUse]:
        """A globe must give its flanks a point each, and a picket keeps a quarter of its power for the primary."""
        own, threats = self.situation.own, self.exchange.threats
        design = own.fasa_ship.design
        lots = [(FRONT,), flanks(FRONT)] if own.globe else [(side,) for side in SIDES if own.fasa_ship.can_raise(side)]
        for sides in lots:
            live = [threats[side] for side in sides if threats[side].likely or threats[side].possible]
            was = sum(threat.through(0) for threat in live)
            for power in range(1, design.most_shield_power + 1):
                now = sum(threat.through(design.shield_points(power)) for threat in live) if live else 0
                worth = self.exchange.danger * (was - now) / len(sides) + JUST_IN_CASE / power * (1 + (sides[0] <= 3))
                least = 1 if len(sides) > 1 else self.budget // 4 * (self.situation.tactic == "picket" and bool(live))
                yield PowerUse(ESSENTIAL + len(sides) if power <= least else worth, len(sides), sides)
                was = now

    def _weapon_uses(self, weapons: list[RatedWeapon]) -> Iterator[PowerUse]:
        exchange, tactic = self.exchange, self.situation.tactic
        volley = sum(damage for weapon, (damage, _) in exchange.shots.items() if weapon.rule != "edt")
        rate = exchange.worth_of(volley + 1) / (volley + 1)
        for weapon in weapons:
            damage, seen = exchange.shots[weapon]
            cost = weapon.cost_at(max(each.distance for each in exchange.sights) + EPB_MARGIN)
            worth = rate * damage / cost
            if weapon.rule == "edt" and damage and tactic == "picket":
                worth = ESSENTIAL / 2
            elif weapon.rule in KEPT_ARMED:
                worth = max(worth, KEPT * (not weapon.mount.is_plasma or seen.distance > weapon.reach))
            elif not damage and seen.distance <= weapon.reach + SHORT_RANGE and not weapon.mount.is_plasma:
                near = seen.distance <= SHORT_RANGE
                worth = JUST_IN_CASE * (2 * weapon.bears(seen) + 4 * near * weapon.at(seen.distance) / cost)
            if worth:
                yield PowerUse(worth, cost, weapon=weapon, damage=damage)
            if weapon.rule in ("spiral_wave", "pulse_disruptor") and (gain := damage - NEXT_TURN * weapon.at(1)) > 0:
                yield PowerUse(rate * gain / cost, cost, weapon=weapon, damage=gain, second=True)

    def plan(self, movement: int, cloak: int) -> Allocation:
        situation, primary, shields = self.situation, None, by_side(self.shields.values())
        if situation.own.globe:
            primary = self.exchange.primary
            shields = primary_and_flanks(primary, self.shields[flanks(FRONT)[0]], self.shields[FRONT])
        armed = (weapon for weapon in situation.own.weapons if weapon in self.armed)
        weapons = tuple(
            Arming(tag=weapon.mount.tag, power=self.armed[weapon], mode=self._mode(weapon)) for weapon in armed
        )
        plan = Allocation(movement=movement, shields=shields, primary=primary, cloak=cloak, weapons=weapons)
        plan = allocation.workable(
            situation.view.options, situation.own.fasa_ship, situation.power, plan, situation.phases
        )
        return plan if any(plan.shields) else plan.replace(primary=None)

    def _mode(self, weapon: RatedWeapon) -> Mode:
        """Fire that would not pass the facing shield is spread to the weaker flanks. A pulse torpedo is spread, for
        three rolls on the damage table, unless shields refill between them or one hit could finish the target."""
        situation, exchange = self.situation, self.exchange
        modes = allocation.modes_of(situation.view.options, weapon.mount)
        if weapon in self.doubled:
            return "double"
        if weapon.rule in ("plasma_disruptor", "disruptor_missile"):
            fired_now = weapon.rule == "plasma_disruptor" or exchange.shots[weapon][0] >= weapon.at(1) / 2
            stopped = fired_now and situation.friends_fire + self.damage < exchange.shield
            return "spread" if stopped and not situation.target.globe else "normal"
        if weapon.rule == "pulse_torpedo":
            survives = situation.target.fasa_ship.superstructure > weapon.mount.damage - exchange.shield
            return (
                "spread" if survives and situation.view.options.of(FasaOptions).shield_refresh == "turn" else "normal"
            )
        return next((mode for mode in modes if mode == exchange.shots[weapon][1].arc), modes[0])
