"""When each armed weapon is to fire, and what the sensors are to do."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.grouping import grouped
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.ai.exchange import SHORT_RANGE, Exchange
from rules.fasa.ai.situation import FasaSituation
from rules.fasa.ai.weapons import RatedWeapon
from rules.fasa.arcs import SIDES
from rules.fasa.fire import called_shots
from rules.fasa.options import FasaOptions
from rules.fasa.order import ARC_WORDS, Arc, FasaFireOrder, ScanOrder, When
from rules.fasa.phases import PHASES
from rules.fasa.power.charges import KEPT_ARMED

WORTH_A_MISSILE = 0.5
"""The least chance to hit for which a missile that would stay armed is fired."""
Condition = tuple[When, int | None]


def fire_orders(exchange: Exchange, weapons: Sequence[RatedWeapon], times_fire: bool) -> tuple[FasaFireOrder, ...]:
    """At the target, and failing that at will. Weapons that are not named hold their fire."""
    situation, aim = exchange.situation, _aim(exchange.situation)
    conditions = dict(_conditions(exchange, weapons, times_fire))
    orders = [
        FasaFireOrder(target=situation.target.id, weapons=_tags(lot), when=when, number=number, aim=aim)
        for (when, number), lot in grouped(weapons, conditions.__getitem__).items()
    ]
    spare = [weapon for weapon in weapons if conditions[weapon][0] != "within"]
    return (*orders, *[FasaFireOrder(weapons=_tags(spare))] * bool(spare))


def _tags(weapons: Sequence[RatedWeapon]) -> tuple[str, ...]:
    return tuple(weapon.mount.tag for weapon in weapons)


def _conditions(
    exchange: Exchange, weapons: Sequence[RatedWeapon], times_fire: bool
) -> Iterator[tuple[RatedWeapon, Condition]]:
    """EDTs go first, and a bank of EPBs in each phase, since each phase's hits leave their own plasma."""
    situation = exchange.situation
    done, best = situation.phases.phase, situation.phases.phase + exchange.best + 1
    banks = list(
        dict.fromkeys(weapon.mount.bank for weapon in weapons if weapon.rule == "epb" and exchange.shots[weapon][0])
    )
    early = dict(zip(banks, (phase for phase in range(done + 1, PHASES + 1) if phase != best), strict=False))
    early = dict(list(early.items())[: len(banks) - 1])
    for weapon in weapons:
        damage, seen = exchange.shots[weapon]
        if situation.target.position.hidden or weapon.rule == "edt":
            yield weapon, ("first", None)
        elif weapon.rule == "epb":
            yield weapon, ("phase", early.get(weapon.mount.bank, best))
        elif weapon.rule in KEPT_ARMED and not (damage and weapon.chances[seen.distance] >= WORTH_A_MISSILE):
            yield weapon, ("within", max(1, sum(chance >= WORTH_A_MISSILE for chance in weapon.chances[1:])))
        elif times_fire and weapon.rule != "spiral_wave":
            yield weapon, ("phase", best)
        else:
            yield weapon, ("best", None)


def _aim(situation: FasaSituation) -> str | None:
    """At the superstructure, where that is allowed and cannot spoil the shot."""
    if situation.view.options.of(FasaOptions).targeting not in ("off", "opposed"):
        with suppress(Refusal):
            target = situation.view.get(Ship, situation.target.id)
            called_shots.require_called_shots(situation.view, situation.ship, situation.own.fasa_ship)
            called_shots.aim_through_any_side(situation.view, target, "superstructure", SIDES)
            return "superstructure"
    return None


def scan_order(situation: FasaSituation) -> ScanOrder | None:
    """A globe that stands off watches for armed weapons. Other ships keep their sensors for the cloaked."""
    watches = situation.tactic == "stand-off" and not situation.target.position.hidden
    return ScanOrder(target=situation.target.id, question="weapons") if watches else None


def search_order(situation: FasaSituation) -> Arc | None:
    """Once it is where its target was last seen, it tries each arc in turn."""
    if not situation.target.position.hidden or situation.gap > SHORT_RANGE or situation.own.fasa_ship.lock:
        return None
    return list(ARC_WORDS)[(situation.phases.turn + situation.phases.phase + situation.ship.id) % len(ARC_WORDS)]
