"""The cloaking device and field, which go up for a stated number of turns."""

from typing import Any

from rules.core.draft import Draft
from rules.core.english import count
from rules.core.ships import Ship
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.sensors.events import CloakChanged
from rules.fullthrust.ship import CLOAK, Effect, FullThrustShip
from rules.fullthrust.table.positions import Position

DEVICE, FIELD = TIMED_CLOAKS = ("cloaking-device", "cloaking-field")
TIMER = "cloak-timer"


def cloak_numbers() -> dict[str, Any]:
    return catalogue()[DEVICE].numbers


def best_timed(ft_ship: FullThrustShip) -> str | None:
    """A field that has lost a box works as a device."""
    cloaks = ft_ship.working(*TIMED_CLOAKS)
    whole = any(cloak.type == FIELD and cloak.tag not in ft_ship.lost for cloak in cloaks)
    return FIELD if whole else DEVICE if cloaks else None


def raised(ft_ship: FullThrustShip) -> str | None:
    """Which of the two it is under, if either."""
    return next((effect.system for effect in ft_ship.active(CLOAK)), None)


def raise_for(draft: Draft, ship: Ship, turns: int) -> None:
    """Only its own side knows for how long."""
    ft_ship = draft.get(FullThrustShip, ship.id)
    cloak = Effect(id=CLOAK, text="Cloaked: it cannot fire, jump or use its screens", system=best_timed(ft_ship))
    timer = Effect(id=TIMER, text=f"Cloak set for {count(turns, 'turn')}", turns=turns + 1, secret_to=ship.side)
    draft.put(ft_ship.without(TIMER).having(cloak).having(timer))
    if cloak.system == FIELD:
        draft.update(draft.get(Position, ship.id), hidden_by=ship.side, detected_by=())
    draft.emit(CloakChanged(ship=ship.ref, what="cloaks"))
