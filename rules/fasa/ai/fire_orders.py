"""When each armed weapon is to fire, and what the sensors are to do."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from rules.core.grouping import grouped
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.ai.exchange import NEAR, Exchange
from rules.fasa.ai.guns import RatedWeapon
from rules.fasa.ai.stance import Stance
from rules.fasa.arcs import SIDES
from rules.fasa.fire import called_shots
from rules.fasa.options import FasaOptions
from rules.fasa.order import ARC_WORDS, Arc, FasaFireOrder, ScanOrder, When
from rules.fasa.phases import PHASES
from rules.fasa.power.charges import KEPT_ARMED

WORTH_A_MISSILE = 0.5
"""The least chance for which one that would keep is fired."""
Condition = tuple[When, int | None]


def fire_orders(exchange: Exchange, guns: Sequence[RatedWeapon], times_fire: bool) -> tuple[FasaFireOrder, ...]:
    """At the target, and failing that at will. Weapons that are not named hold their fire."""
    stance, aim = exchange.stance, _aim(exchange.stance)
    conditions = dict(_conditions(exchange, guns, times_fire))
    orders = [
        FasaFireOrder(target=stance.target.id, weapons=_tags(lot), when=when, number=number, aim=aim)
        for (when, number), lot in grouped(guns, conditions.__getitem__).items()
    ]
    spare = [gun for gun in guns if conditions[gun][0] != "within"]
    return (*orders, *[FasaFireOrder(weapons=_tags(spare))] * bool(spare))


def _tags(guns: Sequence[RatedWeapon]) -> tuple[str, ...]:
    return tuple(gun.mount.tag for gun in guns)


def _conditions(
    exchange: Exchange, guns: Sequence[RatedWeapon], times_fire: bool
) -> Iterator[tuple[RatedWeapon, Condition]]:
    """EDTs go first, and a bank of EPBs in each phase, since each phase's hits leave their own plasma."""
    stance = exchange.stance
    done, best = stance.phases.phase, stance.phases.phase + exchange.best + 1
    banks = list(dict.fromkeys(gun.mount.bank for gun in guns if gun.rule == "epb" and exchange.shots[gun][0]))
    early = dict(zip(banks, (phase for phase in range(done + 1, PHASES + 1) if phase != best), strict=False))
    early = dict(list(early.items())[: len(banks) - 1])
    for gun in guns:
        damage, seen = exchange.shots[gun]
        if stance.target.position.hidden or gun.rule == "edt":
            yield gun, ("first", None)
        elif gun.rule == "epb":
            yield gun, ("phase", early.get(gun.mount.bank, best))
        elif gun.rule in KEPT_ARMED and not (damage and gun.chances[seen.distance] >= WORTH_A_MISSILE):
            yield gun, ("within", max(1, sum(chance >= WORTH_A_MISSILE for chance in gun.chances[1:])))
        elif times_fire and gun.rule != "spiral_wave":
            yield gun, ("phase", best)
        else:
            yield gun, ("best", None)


def _aim(stance: Stance) -> str | None:
    """At the superstructure, where that is allowed and cannot spoil the shot."""
    if stance.view.options.of(FasaOptions).targeting not in ("off", "opposed"):
        with suppress(Refusal):
            target = stance.view.get(Ship, stance.target.id)
            called_shots.require_called_shots(stance.view, stance.ship, stance.own.fasa_ship)
            called_shots.aim_through_any_side(stance.view, target, "superstructure", SIDES)
            return "superstructure"
    return None


def scan_order(stance: Stance) -> ScanOrder | None:
    """A globe that stands off watches for armed weapons. Other ships keep their sensors for the cloaked."""
    watches = stance.tactic == "stand-off" and not stance.target.position.hidden
    return ScanOrder(target=stance.target.id, question="weapons") if watches else None


def search_order(stance: Stance) -> Arc | None:
    """Once it is where its quarry was last seen, it tries each arc in turn."""
    if not stance.target.position.hidden or stance.gap > NEAR or stance.own.fasa_ship.lock:
        return None
    return list(ARC_WORDS)[(stance.phases.turn + stance.phases.phase + stance.ship.id) % len(ARC_WORDS)]
