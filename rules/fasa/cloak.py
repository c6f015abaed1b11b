"""Cloaking and decloaking, which follow the turn's allocation. `sensors` has the search for a cloaked ship."""

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fasa.events import CloakSwitched
from rules.fasa.ship import FasaShip


def set_cloak(draft: Draft, ship: Ship, cloaked: bool) -> None:
    """Cloaking breaks every sensor lock on the ship."""
    fasa_ship = draft.get(FasaShip, ship.id)
    if cloaked == fasa_ship.cloaked:
        return
    draft.update(fasa_ship, cloaked=cloaked)
    draft.emit(CloakSwitched(ship=ship.ref, cloaked=cloaked))
    for other in draft.all(FasaShip):
        if cloaked and other.lock and other.lock.target == ship.id:
            draft.update(other, lock=None)
