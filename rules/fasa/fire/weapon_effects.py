"""What a hit from each sort of weapon does: at once, on the flanks, and in later phases."""

from dataclasses import replace

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fasa.arcs import flanks
from rules.fasa.damage import ShieldHit, absorb, damage_superstructure, resolve_hit
from rules.fasa.events import DamageDelayed, Harm, Struck
from rules.fasa.fire.edt import drain
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.phases import Delayed, DelayedDamage, current_phase, delay_damage

LINGERING = (3, 1)


def strike(draft: Draft, hit: ShieldHit, effect: str | None) -> None:
    """`effect` is epb, edt, or the module of a weapon that is set to spread."""
    if effect == "edt":
        drain(draft, hit)
    elif effect == "pulse_torpedo":
        first, *later = SPREADS[effect](hit.points)
        resolve_hit(draft, replace(hit, points=first))
        _delay(draft, hit, later, "pulse torpedo")
    elif effect in SPREADS:
        _spread(draft, hit, effect)
    else:
        resolve_hit(draft, hit)
        if effect == "epb" and not _has_fresh_plasma(draft, hit.ship):
            _delay(draft, hit, list(LINGERING), "lingering plasma")


def _has_fresh_plasma(draft: Draft, ship: int) -> bool:
    """Whether an EPB has already hit it in this phase. Only that phase's chain reaches two ticks on."""
    last = (ship, "lingering plasma", current_phase(draft).tick + len(LINGERING))
    return any((due.ship, due.what, due.tick) == last for due in current_phase(draft).pending)


def _delay(draft: Draft, hit: ShieldHit, amounts: list[int], what: Delayed) -> None:
    ship = draft.get(Ship, hit.ship)
    dues = [
        DelayedDamage(tick=tick, ship=ship.id, by=hit.by, side=hit.side, points=points, what=what)
        for tick, points in enumerate(amounts, current_phase(draft).tick + 1)
        if points
    ]
    if ship.active and dues:
        delay_damage(draft, *dues)
        due = tuple((each.tick, each.points) for each in dues)
        draft.emit(DamageDelayed(ship=ship.ref, side=hit.side, what=what, due=due))


def _spread(draft: Draft, hit: ShieldHit, module: str) -> None:
    flank, middle, _ = SPREADS[module](hit.points)
    resolve_hit(draft, replace(hit, points=middle))
    for side in flanks(hit.side):
        share = replace(hit, side=side, points=flank, aim=None)
        (_hit_plasma_flank if module == "plasma_missile" else resolve_hit)(draft, share)


def _hit_plasma_flank(draft: Draft, hit: ShieldHit) -> None:
    """A flank with any shield at all stops a plasma missile's whole share. One without lets it straight in."""
    ship = draft.get(Ship, hit.ship)
    if ship.active and hit.points:
        stopped = hit.points if absorb(draft, ship.id, hit.side, hit.points) else 0
        harm = () if stopped else (Harm(what="flank", points=hit.points),)
        draft.emit(Struck(ship=ship.ref, cause=hit.cause, side=hit.side, points=hit.points, shield=stopped, harm=harm))
        damage_superstructure(draft, ship, hit.points - stopped, hit.by)
