"""An offer of a draw, which stands until the turn ends."""

from typing import Literal

from rules.battle.battle import Battle, ships_in, sides_fighting
from rules.battle.events import DrawOffered
from rules.battle.objectives.score import exact_score, harm_done, worth_of
from rules.battle.objectives.scoresheet import last_turn, sheet_of
from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.state import Campaign, View

CLEARLY_BEHIND = 2
"""Points, by the score and the strength that each side has left."""


class DrawDeclined(Event):
    kind: Literal["draw-declined"] = "draw-declined"
    name: str
    side: str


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


def computer_takes_a_draw(view: View, battle: Battle) -> bool:
    """Only when it is clearly losing, as far as its side can tell. A head start is there to be made up."""
    sheet, ships, prospects = sheet_of(view, battle), ships_in(view, battle), exact_score(view, battle)
    harm, worth = harm_done(sheet, ships), worth_of(battle, ships)
    for ship in (ship for ship in ships if ship.active):
        for side in team_of(view, battle.id, ship.side):
            prospects[side] += worth[ship.id] * (1 - harm[ship.id]) / 2
    to_come = 1 - (battle.turn - 1) / last_turn(view, battle)
    for side in battle.sides:
        prospects[side] -= to_come * role.opening_score if (role := sheet.role_of(side)) else 0
    own = team_of(view, battle.id, view.side or 0)
    best = max((prospects[side] for side in sides_fighting(view, battle) if side not in own), default=0)
    return best - prospects[view.side or 0] >= CLEARLY_BEHIND
