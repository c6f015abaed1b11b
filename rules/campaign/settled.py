"""A question that one command both asks and settles is not posted, since its buttons could only refuse."""

from rules.battle.decisions import Decision
from rules.battle.events import DecisionAsked, OrdersCalled
from rules.battle.orders.calls import CallForOrders
from rules.campaign.games import GAMES
from rules.core.draft import Draft
from rules.core.events import Event


def drop_settled_questions(draft: Draft) -> None:
    events = [event for event in draft.events if not _is_settled(draft, event)]
    for game in GAMES.values():
        events = [game.without_settled_choices(draft, event) for event in events]
    draft.events[:] = events


def _is_settled(draft: Draft, event: Event) -> bool:
    if isinstance(event, DecisionAsked):
        return draft.find(Decision, event.decision) is None
    if isinstance(event, OrdersCalled):
        call = draft.find(CallForOrders, event.call)
        return call is None or (call.complete_at is not None and not draft.info.paused_at)
    return False
