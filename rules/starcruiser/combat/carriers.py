"""Fighters in their carriers. One that is aboard is off the map, and shares its carrier's hex and fate."""

from rules.battle.awards import take_out_of_fight, wreck
from rules.battle.battle import Battle, battle_of, ships_in
from rules.battle.maps.hexes import distance
from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship, State
from rules.core.state import Campaign
from rules.starcruiser.events import FighterMoved
from rules.starcruiser.orders.model import can_land_on, move_limits
from rules.starcruiser.records import HexPosition
from rules.starcruiser.ship import StarCruiserShip

LANDS_WITHIN = 1


def fighters_aboard(campaign: Campaign, carrier: Ship) -> list[Ship]:
    if not campaign.get(StarCruiserShip, carrier.id).design.bays or not carrier.battle:
        return []
    positions = campaign.each(HexPosition, battle_of(campaign, carrier).ships)
    fighters = campaign.each(Ship, (position.id for position in positions if position.aboard == carrier.id))
    return [fighter for fighter in fighters if fighter.active]


def free_bays(campaign: Campaign, carrier: Ship) -> int:
    return campaign.get(StarCruiserShip, carrier.id).design.bays - len(fighters_aboard(campaign, carrier))


def carriers_for(own: Campaign, ship: Ship) -> list[Ship]:
    """Those with room for this fighter, nearest first."""
    if own.get(StarCruiserShip, ship.id).design.sort != "fighter":
        return []
    at, ships = own.get(HexPosition, ship.id).at, ships_in(own, battle_of(own, ship))
    carriers = (each for each in ships if can_land_on(own, ship, each.id) and free_bays(own, each) > 0)
    return sorted(carriers, key=lambda carrier: distance(at, own.get(HexPosition, carrier.id).at))


def stow(draft: Draft, ship: Ship, anywhere: bool) -> None:
    """Before the first turn, put a fighter in a carrier that has room: one in its own hex, unless `anywhere`."""
    position = draft.get(HexPosition, ship.id)
    for carrier in carriers_for(draft, ship)[:1]:
        if anywhere or draft.get(HexPosition, carrier.id).at == position.at:
            draft.update(position, aboard=carrier.id)
            carry(draft, carrier)


def carry(draft: Draft, carrier: Ship, by: int | None = None) -> None:
    """Bring its fighters up to date with where it is, and with what has become of it."""
    carrier = draft.get(Ship, carrier.id)
    for fighter in fighters_aboard(draft, carrier):
        place = draft.get(HexPosition, carrier.id)
        draft.update(draft.get(HexPosition, fighter.id), at=place.at, course=place.course, speed=0, trail=())
        if carrier.state == State.WITHDRAWN:
            take_out_of_fight(draft, fighter, State.WITHDRAWN)
        elif not carrier.active:
            sc_ship = draft.get(StarCruiserShip, fighter.id)
            draft.update(sc_ship, damage=sc_ship.design.hull)
            wreck(draft, fighter, exploded=False, by=by)


def carry_all(draft: Draft, battle: Battle) -> None:
    for ship in ships_in(draft, battle):
        carry(draft, ship)


def tell(draft: Draft, fighter: Ship, carrier: int, what: str) -> None:
    facts = {"ship": fighter.ref, "carrier": draft.get(Ship, carrier).ref, "what": what}
    draft.emit(FighterMoved.model_validate({"audience": Audience(sides=(fighter.side,)), **facts}))


def launch(draft: Draft, fighter: Ship, speed: int) -> None:
    position = draft.get(HexPosition, fighter.id)
    tell(draft, fighter, position.aboard or 0, "launched")
    draft.update(position, aboard=None, speed=min(speed, move_limits(draft, fighter).speeds[-1]))


def land(draft: Draft, fighter: Ship, carrier: Ship) -> None:
    """If it is near enough. It is repaired and rearmed, and loses what it has out."""
    position = draft.get(HexPosition, fighter.id)
    if distance(position.at, draft.get(HexPosition, carrier.id).at) > LANDS_WITHIN:
        return
    if free_bays(draft, carrier) < 1:
        tell(draft, fighter, carrier.id, "no-bay")
        return
    draft.update(position, aboard=carrier.id, lost=(), launched=(), remotes=(), lit=())
    saved = draft.get(SavedOrder, fighter.id)
    draft.update(saved, order=saved.order.replace(intent=None))
    carry(draft, carrier)
    tell(draft, fighter, carrier.id, "landed")
