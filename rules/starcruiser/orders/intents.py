"""Turning a standing intent into a ship's next move."""

import re
from collections.abc import Sequence

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hex_bounds import require_on_map
from rules.battle.maps.hexes import Hex, ahead, shown
from rules.battle.objectives.goals import goal_at
from rules.battle.objectives.objective import OUTWARD
from rules.battle.orders.calls import SavedOrder
from rules.battle.orders.events import IntentEnded
from rules.battle.orders.intents import Intent
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Audience
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.starcruiser.movement import Route
from rules.starcruiser.orders.helmsman import HexHelmsman
from rules.starcruiser.orders.model import StarCruiserOrder, landing_on, move_end, move_limits, order_of
from rules.starcruiser.records import Blip, Contact, HexPosition, blip_name, contacts_of
from rules.starcruiser.ship import StarCruiserShip

FAR_SIDE, CENTRE, START = PLACES = "the far side", "the centre", "the start"
USUAL_START = 14
"""Hexes from the centre."""
WELL_PAST = 20
"""Hexes beyond an edge to steer for, so that a ship does not slow down to leave."""
HEX = r"\(?(?P<x>-?[0-9]{1,6})[ ,]+(?P<y>-?[0-9]{1,6})\)?"


def read_hex(match: re.Match[str]) -> Hex:
    at = int(match["x"]), int(match["y"])
    require_on_map(at)
    return at


def place_named(typed: str) -> str:
    """As an intent spells it."""
    if match := re.fullmatch(rf"(?:hex )?{HEX}", typed):
        return shown(read_hex(match))
    if (name := "the " + typed.removeprefix("the ").replace("center", "centre")) in PLACES:
        return name
    places = listed((f"`{place}`" for place in PLACES), "or")
    raise Refusal(f"There is no place {quoted(typed)}. Name a hex, such as `4, -2`, or {places}.")


def blip_number(typed: str) -> int | None:
    match = re.fullmatch(r"blip ?#?([1-9][0-9]{0,5})", typed.strip('" ').lower())
    return int(match[1]) if match else None


def blip_on_plot(own: Campaign, ship: Ship, number: int) -> Blip | Contact:
    """The blip, or the ship that it turned out to be; or a refusal."""
    plot = contacts_of(own, ship.battle or 0, ship.side)
    if (found := plot.numbered(number)) is None:
        others = f" It has {listed((blip.name for blip in plot.blips), most=8)}." if plot.blips else ""
        raise Refusal(f"{blip_name(number)} is not on your plot.{others}")
    return found


def place_or_goal(own: Campaign, ship: Ship, typed: str) -> str:
    """With blips, and the places that the battle's objective names."""
    if goal := goal_at(own, ship, typed):
        return goal.place
    return blip_name(number) if (number := blip_number(typed)) else place_named(typed)


def hex_of(position: HexPosition, place: str) -> Hex:
    """The far side is across the centre from where the ship began. Where the enemy began is not known."""
    if match := re.fullmatch(HEX, name := place_named(place)):
        return read_hex(match)
    x, y = position.start or (-USUAL_START if position.at[0] < 0 else USUAL_START, 0)
    return {FAR_SIDE: (-x, -y) if x or y else (USUAL_START, 0), CENTRE: (0, 0), START: (x, y)}[name]


def enemies_known(own: Campaign, ship: Ship) -> list[Contact]:
    """The enemy ships that its side sees now, or has seen."""
    contacts = contacts_of(own, ship.battle or 0, ship.side).contacts
    return [contact for contact in contacts if contact.ship and own.get(Ship, contact.ship).active]


def helmsman_of(own: Campaign, ship: Ship) -> HexHelmsman:
    position = own.get(HexPosition, ship.id)
    return HexHelmsman(
        move_limits(own, ship), position.at, position.course, own.get(StarCruiserShip, ship.id).design.gun
    )


def route_for(own: Campaign, ship: Ship, intent: Intent, helmsman: HexHelmsman) -> Route:
    """From what the ship's side knows; or a refusal."""
    intent.require_complete()
    if intent.goal == "go-to" and (goal := goal_at(own, ship, intent.place or "")):
        x, y = goal.aim_from(own.get(HexPosition, ship.id).at)
        out_x, out_y = OUTWARD[goal.edge] if goal.edge and ship.id in goal.ships else (0, 0)
        return helmsman.go_to((round(x + out_x * WELL_PAST), round(y + out_y * WELL_PAST)))
    if intent.goal == "go-to" and (number := blip_number(intent.place or "")):
        found = blip_on_plot(own, ship, number)
        return helmsman.close_on(found.at, found.speed if isinstance(found, Contact) else 0)
    if intent.goal == "go-to":
        return helmsman.go_to(hex_of(own.get(HexPosition, ship.id), intent.place or ""))
    if intent.goal == "break-off":
        blips = contacts_of(own, ship.battle or 0, ship.side).blips
        if not (enemies := [*(enemy.at for enemy in enemies_known(own, ship)), *(blip.at for blip in blips)]):
            raise Refusal("No enemy has been detected.")
        return helmsman.break_off(enemies)
    if carrier := own.find(Ship, landing_on(own, ship, intent)):
        if aboard := own.find(Ship, own.get(HexPosition, ship.id).aboard):
            raise Refusal(f"{ship.name} is aboard {aboard.name}.")
        return helmsman.go_alongside(move_end(own, carrier, order_of(own, carrier))[0])
    other = _seen(own, ship, intent.ship)
    if intent.goal == "keep-from":
        return helmsman.keep_from(other.at, intent.distance or 0)
    if intent.goal == "close-on":
        return helmsman.close_on(other.at, other.speed)
    moves_with_it = isinstance(other, HexPosition)
    return helmsman.follow(ahead(other.at, other.course, other.speed * moves_with_it), other.course, other.speed)


def _seen(own: Campaign, ship: Ship, id: int | None) -> HexPosition | Contact:
    other = own.find(Ship, id)
    if other is None or other.battle != ship.battle or not other.active:
        raise Refusal(f"{other.name if other else 'That ship'} is not in this fight.")
    if other.id == ship.id:
        raise Refusal(f"Name a ship other than {ship.name}.")
    if other.side == ship.side:
        return own.get(HexPosition, other.id)
    plot = contacts_of(own, ship.battle or 0, ship.side)
    if (contact := plot.contact(id)) is None:
        raise Refusal(f"{other.name} has not been {'identified' if plot.blips else 'detected'}.")
    if contact.lost_on:
        raise Refusal(f"Contact with {other.name} is lost. It was last seen at {shown(contact.at)}.")
    return contact


def steered(own: Campaign, ship: Ship, order: StarCruiserOrder) -> StarCruiserOrder:
    """The order with the move that its intent comes to; or a refusal. It closes on what its blip turned out to be."""
    if order.intent is None:
        return order
    intent, plot = order.intent, contacts_of(own, ship.battle or 0, ship.side)
    found = plot.numbered(blip_number(intent.place)) if intent.place else None
    if isinstance(found, Contact):
        intent = Intent(goal="close-on", ship=found.ship)
    return order.replace(intent=intent, move=route_for(own, ship, intent, helmsman_of(own, ship)).move)


def plot_intents(draft: Draft, battle: Battle, called: Sequence[Ship]) -> None:
    """Each intent becomes an exact move. One that a called ship cannot meet ends, and its side is told."""
    ending = {ship.id for ship in called}
    for ship in ships_in(draft, battle):
        if not ship.active or (order := order_of(draft, ship)).intent is None:
            continue
        saved = draft.get(SavedOrder, ship.id)
        try:
            draft.update(saved, order=steered(View(draft, 0, ship.side), ship, order))
        except Refusal as refusal:
            if ship.id not in ending:
                draft.update(saved, order=order.replace(move=None))
                continue
            draft.emit(IntentEnded(ship=ship.ref, cause=str(refusal), audience=Audience(sides=(ship.side,))))
            if (rest := order.replace(intent=None, move=None)) == StarCruiserOrder():
                draft.drop(SavedOrder, ship.id)
            else:
                draft.update(saved, order=rest)
