"""Spending the actions and cards in a ship's orders."""

from contextlib import suppress

from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.damage.kept_cards import kept_card, play_card
from rules.fullthrust.officers.events import ActionNotSpent, Obstacle
from rules.fullthrust.officers.use_action import use_action
from rules.fullthrust.order import OrderedAction, PlayedCard, order_of
from rules.fullthrust.sensors.sensor_wizard import scan
from rules.officers.actions import ActionCost
from rules.officers.officer import BridgePost, Officer, at_post

_WHOSE = {"TAS": BridgePost.TACTICAL, "EAS": BridgePost.ENGINEER}


def payer_for(draft: Draft, ship: Ship, spend: OrderedAction) -> Officer | None:
    """Whoever was named. `TAS` and `EAS` name a post, but anyone may pay if its holder cannot."""
    if spend.officer:
        return draft.find(Officer, spend.officer)
    holder = at_post(draft, ship.id, _WHOSE[spend.shorthand]) if spend.shorthand in _WHOSE else None
    return (
        holder
        if holder and not ActionCost(ship=ship.id, action=spend.action).why_not(draft, ship.name, holder)
        else None
    )


def spend_once(draft: Draft, ship: Ship, spend: OrderedAction) -> None:
    use_action(draft, ship, spend.action, payer_for(draft, ship, spend), spend.target)


def try_to_spend(draft: Draft, ship: Ship, spend: OrderedAction) -> bool:
    """What has become impossible since it was ordered costs nothing, and the side is told why."""
    try:
        spend_once(draft, ship, spend)
    except Refusal as refusal:
        unspent(draft, ship, spend, "refused", refusal=str(refusal))
        return False
    return True


def unspent(
    draft: Draft, ship: Ship, spend: OrderedAction, why: Obstacle, firer: str | None = None, refusal: str | None = None
) -> None:
    event = ActionNotSpent(
        ship=ship.ref,
        action=spend.shorthand or spend.action,
        why=why,
        firer=firer,
        battery=spend.battery,
        refusal=refusal,
    )
    draft.emit(event.replace(audience=Audience(sides=(ship.side,))))


def play(draft: Draft, ship: Ship, played: PlayedCard) -> None:
    play_card(draft, ship, kept_card(View(draft, 0, ship.side), ship, played.card))


def play_cards(draft: Draft, ship: Ship) -> None:
    """Play the cards in a ship's orders, and remove them from those."""
    order = order_of(draft, ship)
    for played in order.cards:
        with suppress(Refusal):  # only an umpire's correction can have taken the card since
            play(draft, ship, played)
            scan(draft, ship, played)
    if order.cards:
        draft.update(draft.get(SavedOrder, ship.id), order=order.replace(cards=()))
