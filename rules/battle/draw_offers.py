"""An offer of a draw, which stands until the turn ends."""

from typing import Literal

from rules.battle.battle import Battle, sides_fighting
from rules.battle.events import DrawOffered
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.state import Campaign


class DrawOfferLapsed(Event):
    kind: Literal["draw-offer-lapsed"] = "draw-offer-lapsed"
    name: str
    turn: int


def yet_to_accept(campaign: Campaign, battle: Battle) -> list[int]:
    """The sides that must answer. There are none if no offer stands."""
    if not battle.offering_draw:
        return []
    return [side for side in sides_fighting(campaign, battle) if side not in battle.offering_draw]


def draw_offer(campaign: Campaign, battle: Battle) -> DrawOffered:
    return DrawOffered(
        battle=battle.id,
        name=battle.name,
        turn=battle.turn,
        by=tuple(map(campaign.side_name, battle.offering_draw)),
        to=tuple(map(campaign.side_name, yet_to_accept(campaign, battle))),
    )


def let_offer_lapse(draft: Draft, battle: Battle) -> None:
    if draft.get(Battle, battle.id).offering_draw:
        draft.update(battle, offering_draw=())
        draft.emit(DrawOfferLapsed(name=battle.name, turn=battle.turn))
