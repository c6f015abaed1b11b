"""What a hit from each sort of weapon does, now and later."""

from dataclasses import replace

from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fasa.arcs import flanks
from rules.fasa.damage import ShieldHit, absorb, land, weaken
from rules.fasa.events import DamageDelayed, DrainHit, Harm, PowerDrained, Struck
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.phases import Delayed, DelayedDamage, current_phase, delay_damage
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip

LINGERING = (3, 1)


def strike(draft: Draft, blow: ShieldHit, effect: str | None) -> None:
    """`effect` is epb, edt, or the module of a weapon that is set to spread."""
    if effect == "edt":
        _drain(draft, blow)
    elif effect == "pulse_torpedo":
        first, *later = SPREADS[effect](blow.points)
        land(draft, replace(blow, points=first))
        _delay(draft, blow, later, "pulse torpedo")
    elif effect in SPREADS:
        _spread(draft, blow, effect)
    else:
        land(draft, blow)
        if effect == "epb" and not _has_fresh_plasma(draft, blow.ship):
            _delay(draft, blow, list(LINGERING), "lingering plasma")


def _has_fresh_plasma(draft: Draft, ship: int) -> bool:
    """Whether an EPB has already hit it in this phase. Only that phase's chain reaches two ticks on."""
    last = (ship, "lingering plasma", current_phase(draft).tick + len(LINGERING))
    return any((due.ship, due.what, due.tick) == last for due in current_phase(draft).pending)


def _delay(draft: Draft, blow: ShieldHit, amounts: list[int], what: Delayed) -> None:
    ship = draft.get(Ship, blow.ship)
    dues = [
        DelayedDamage(tick=tick, ship=ship.id, by=blow.by, side=blow.side, points=points, what=what)
        for tick, points in enumerate(amounts, current_phase(draft).tick + 1)
        if points
    ]
    if ship.active and dues:
        delay_damage(draft, *dues)
        due = tuple((each.tick, each.points) for each in dues)
        draft.emit(DamageDelayed(ship=ship.ref, side=blow.side, what=what, due=due))


def _spread(draft: Draft, blow: ShieldHit, module: str) -> None:
    flank, middle, _ = SPREADS[module](blow.points)
    land(draft, replace(blow, points=middle))
    for side in flanks(blow.side):
        share = replace(blow, side=side, points=flank, aim=None)
        (_land_plasma_flank if module == "plasma_missile" else land)(draft, share)


def _land_plasma_flank(draft: Draft, blow: ShieldHit) -> None:
    """A flank with any shield at all stops a plasma missile's whole share. One without lets it straight in."""
    ship = draft.get(Ship, blow.ship)
    if ship.active and blow.points:
        stopped = blow.points if absorb(draft, ship.id, blow.side, blow.points) else 0
        harm = () if stopped else (Harm(what="flank", points=blow.points),)
        draft.emit(
            Struck(ship=ship.ref, cause=blow.cause, side=blow.side, points=blow.points, shield=stopped, harm=harm)
        )
        weaken(draft, ship, blow.points - stopped, blow.by)


def has_power(fasa_ship: FasaShip, power: Power) -> bool:
    return fasa_ship.warp > power.warp_drained or fasa_ship.impulse > power.impulse_drained or bool(power.charges)


def _drain(draft: Draft, blow: ShieldHit) -> None:
    """Only the target's side learns where the drain fell, which would give away its shield and its charges."""
    ship, fasa_ship = draft.get(Ship, blow.ship), draft.get(FasaShip, blow.ship)
    shield = absorb(draft, ship.id, blow.side, blow.points)
    taken: dict[str, int] = {}
    power = draft.get(Power, ship.id)

    def take(name: str, there: int) -> int:
        taken[name] = max(0, min(there, blow.points - shield - sum(taken.values())))
        return taken[name]

    power = power.replace(warp_drained=power.warp_drained + take("warp", fasa_ship.warp - power.warp_drained))
    power = power.replace(
        impulse_drained=power.impulse_drained + take("impulse", fasa_ship.impulse - power.impulse_drained)
    )
    for charge in power.charges:
        power = power.with_charge(charge.replace(left=charge.left - take(charge.tag, charge.left)))
    draft.put(power)
    others, own = tuple((name, points) for name, points in taken.items() if points), Audience(sides=(ship.side,))
    draft.emit(
        DrainHit(ship=ship.ref, cause=blow.cause, side=blow.side, points=blow.points),
        PowerDrained(audience=own, ship=ship.ref, side=blow.side, shield=shield, others=others),
    )
