"""A question that one command both asks and settles is not posted, since its buttons could only refuse."""

from rules.battle.decisions import Decision
from rules.battle.events import DecisionAsked, OrdersCalled
from rules.battle.orders.calls import CallForOrders
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.ships import Ship
from rules.fullthrust.events import SystemsLost
from rules.fullthrust.ship import FullThrustShip


def drop_settled_questions(draft: Draft) -> None:
    draft.events[:] = [_with_open_picks(draft, event) for event in draft.events if not _is_settled(draft, event)]


def _is_settled(draft: Draft, event: Event) -> bool:
    if isinstance(event, DecisionAsked):
        return draft.find(Decision, event.decision) is None
    if isinstance(event, OrdersCalled):
        call = draft.find(CallForOrders, event.call)
        return call is None or (call.complete_at is not None and not draft.info.paused_at)
    return False


def _with_open_picks(draft: Draft, event: Event) -> Event:
    if not (isinstance(event, SystemsLost) and event.picks):
        return event
    ship, ft_ship = draft.find(Ship, event.ship.id), draft.find(FullThrustShip, event.ship.id)
    if not (ship and ship.afloat and ft_ship):
        return event.replace(picks=())
    open = {pick.lost for pick in ft_ship.picks if pick.lost in ft_ship.lost}
    picks = (
        pick.replace(instead=tuple(filter(ft_ship.works, pick.instead))) for pick in event.picks if pick.lost in open
    )
    return event.replace(picks=tuple(pick for pick in picks if pick.instead))
