"""The Kinshaya Energy Dampening Torpedo (EDT)."""

from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fasa.damage import ShieldHit, absorb
from rules.fasa.events import DrainHit, PowerDrained
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip


def _has_power(fasa_ship: FasaShip, power: Power) -> bool:
    return fasa_ship.warp > power.warp_drained or fasa_ship.impulse > power.impulse_drained or bool(power.charges)


def drain(draft: Draft, hit: ShieldHit) -> None:
    """Only the target's side learns where the drain fell, which would give away its shield and its charges.

    An EDT cannot find a ship with no power. That is sealed too, so it is fired like any other, and drains nothing.
    """
    ship, fasa_ship = draft.get(Ship, hit.ship), draft.get(FasaShip, hit.ship)
    found = _has_power(fasa_ship, draft.get(Power, ship.id))
    shield = absorb(draft, ship.id, hit.side, hit.points) if found else 0
    taken: dict[str, int] = {}
    power = draft.get(Power, ship.id)

    def take(name: str, there: int) -> int:
        taken[name] = max(0, min(there, hit.points - shield - sum(taken.values())))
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
        DrainHit(ship=ship.ref, cause=hit.cause, side=hit.side, points=hit.points),
        PowerDrained(audience=own, ship=ship.ref, side=hit.side, shield=shield, others=others),
    )
