"""`/umpire set` on a ship's hull and armour."""

from typing import Literal

from rules.battle.unseen_repairs import UnseenRepairs
from rules.core.draft import Draft
from rules.core.events import Audience, Event, Ref
from rules.core.names import whole_number
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.ship import FullThrustShip, Scan

FIELDS = ("damage", "hull", "armour")
MOST_TYPED = 100_000


class HiddenShipCorrected(Event):
    """For its own side. It has either the ship's new condition, or the refusal that the umpire may not read."""

    kind: Literal["hidden-ship-corrected"] = "hidden-ship-corrected"
    ship: Ref
    condition: str | None = None
    refusal: str | None = None


def values(view: View, ship: Ship) -> dict[str, object]:
    ft_ship = view.find(FullThrustShip, ship.id)
    if ft_ship is None or ft_ship.known < Scan.DAMAGE:
        return {}
    return {"damage": ft_ship.damage, "hull": ft_ship.hull_left, "armour": ft_ship.design.armour - ft_ship.armour_lost}


def correct(draft: Draft, ship: Ship, field: str, typed: str) -> str | None:
    was = draft.get(FullThrustShip, ship.id)
    if draft.dice.hidden_for:
        now = _set(draft, ship, field, typed)
        boxes = was.damage - now.damage + (was.unseen.boxes if was.unseen else 0)
        return draft.update(now, unseen=UnseenRepairs(side=ship.side, boxes=boxes)).condition
    if was.hidden_sheet:
        _correct_hidden(draft, ship, field, typed)
        return None
    now = _set(draft, ship, field, typed)
    if was.unseen and field == "armour":
        # Its hull has been repaired unseen, which stays sealed.
        now = draft.update(now, unseen=was.unseen).shown_to(None)
    return now.condition


def _correct_hidden(draft: Draft, ship: Ship, field: str, typed: str) -> None:
    """Its condition is sealed, and so is the size of its hull, which a refusal would tell."""
    whole_number(typed, field, 0, MOST_TYPED)
    told = HiddenShipCorrected(ship=ship.ref, audience=Audience(sides=(ship.side,)))
    try:
        draft.emit(told.replace(condition=_set(draft, ship, field, typed).condition))
    except Refusal as refusal:
        if field in values(draft.view(), ship):
            raise
        draft.emit(told.replace(refusal=str(refusal)))


def _set(draft: Draft, ship: Ship, field: str, typed: str) -> FullThrustShip:
    ft_ship = draft.get(FullThrustShip, ship.id).replace(unseen=None)
    hull, armour = ft_ship.design.hull, ft_ship.design.armour
    if field == "armour":
        lost = armour - whole_number(typed, "armour left", 0, armour)
        return draft.put(ft_ship.replace(armour_lost=lost, layers_lost=()))
    ft_ship = ft_ship.replace(consumed=0)
    if field == "hull":
        ft_ship = ft_ship.replace(damage=hull - whole_number(typed, "hull left", 1, hull))
    else:
        ft_ship = ft_ship.replace(damage=whole_number(typed, "damage", 0, hull - 1))
    made = tuple(check for check in ft_ship.checks_made if check <= ft_ship.rows_filled)
    return draft.put(ft_ship.replace(checks_made=made))
