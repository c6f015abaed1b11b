"""Fleet orders on the star map, and the week's moves."""

from collections.abc import Iterable

from bot.messages.news.text import MOST_NAMED, news_text
from rules.campaign.starmap.movement import events
from rules.campaign.starmap.movement.fleet_orders import why_left_behind
from rules.campaign.starmap.records import place_of
from rules.core.english import count, listed

_VERBS = {"train": "train", "repair": "dock", "ready": "stand ready"}
_DUTIES = {"train": ", training", "repair": ", in dock", "ready": ""}


def _names(ships: Iterable[str]) -> str:
    return listed(ships, most=MOST_NAMED)


def _voyage(voyage: events.Voyage) -> str:
    names, route = _names(voyage.ships), voyage.route
    if not route:
        return f"{names} will hold at {voyage.start}."
    way = f" by way of {listed(route[:-1])}" if route[1:] else ""
    when = f"arriving as week {voyage.arrives} begins" if voyage.arrives else "once the battle there is over"
    return f"{names} will go from {voyage.start} to {route[-1]}{way}: {count(len(route), 'lane')}, {when}."


@news_text.register
def _(item: events.FleetOrdered) -> str:
    return " ".join(
        [*map(_voyage, item.voyages), f"Stance: {item.stance}.", *map(why_left_behind, item.left[:MOST_NAMED])]
    )


@news_text.register
def _(item: events.ShipSentByOther) -> str:
    return f"{item.by} sent {item.ship} to {item.destination}."


@news_text.register
def _(item: events.DutyOrdered) -> str:
    waits = " Any route waits a week." if item.route_waits else ""
    unless = (
        f" The order lapses for {_names(item.in_battle)} if the battle outlasts the week." if item.in_battle else ""
    )
    alert = item.alert if item.order != "ready" else None
    caught = f", and be caught at {alert.title()} alert by any enemy" if alert else ""
    return f"{_names(item.ships)} will {_VERBS[item.order]} this week{caught}.{waits}{unless}"


@news_text.register
def _(item: events.FleetOrdersCancelled) -> str:
    if len(item.ships) == 1:
        return f"{item.ships[0]} has no orders now, and holds at {item.system}. Stance: engage."
    return f"{_names(item.ships)} have no orders now, and hold where they are. Stance: engage."


@news_text.register
def _(item: events.OrdersKept) -> str:
    return "This week's fleet orders stand as they are."


@news_text.register
def _(item: events.StaffAnswered) -> str:
    if item.what == "nothing-to-order":
        return "They found nothing to order."
    return "Your staff have given this week's orders. Any of your own replaces theirs."


@news_text.register
def _(item: events.StaffOrder) -> str:
    way = f"go from {item.system} to {item.destination}" if item.destination else f"hold at {item.system}"
    return f"{_names(item.ships)} will {way} ({item.stance}{_DUTIES[item.order]})."


@news_text.register
def _(item: events.FleetStayed) -> str:
    if item.why == "battle":
        return f"{_names(item.ships)} waited at {item.system} for the battle at {item.battle_at} to end."
    if item.why == "truce":
        return f"{_names(item.ships)} stayed at {item.system}: the truce with {item.truce_with} closes its systems."
    why = "for want of a tug" if item.why == "no-tug" else f"since {item.victor} had the right of way"
    return f"{_names(item.ships)} stayed at {item.system}, {why}."


@news_text.register
def _(item: events.FleetArrived) -> str:
    return f"{_names(item.ships)} reached {item.system}" + (f", bound for {item.bound_for}." if item.bound_for else ".")


@news_text.register
def _(item: events.SlippedPast) -> str:
    return f"{_names(item.ships)} slipped past an enemy between {listed(item.lane)}."


@news_text.register
def _(item: events.BattleAvoided) -> str:
    return f"{_names(item.ships)} avoided battle at {item.system}, and fell back to {item.refuge}."


@news_text.register
def _(item: events.EnemySlippedAway) -> str:
    return f"{_names(item.ships)} of {item.side} slipped away from {item.system}."


@news_text.register
def _(item: events.AvoidanceFailed) -> str:
    return f"{_names(item.ships)} could not get away: rolled {item.die}, needing {item.need}."


@news_text.register
def _(item: events.EnemyMet) -> str:
    return f"{_names(item.ships)} met the enemy {place_of(item.system, item.lane_to)}."


@news_text.register
def _(item: events.SystemClaimed) -> str:
    return f"{item.system} is ours" + (f", taken from {item.loser}." if item.loser else ".")


@news_text.register
def _(item: events.SystemLost) -> str:
    return f"{item.system} has fallen to {item.to} without a fight."


@news_text.register
def _(item: events.FellBack) -> str:
    return f"{_names(item.ships)} fell back to {item.system}, and await new orders."


@news_text.register
def _(item: events.PutBack) -> str:
    route = f"still bound for {item.bound_for}" if item.bound_for else "and await new orders"
    return f"{_names(item.ships)} put back to {item.system}, {route}."
