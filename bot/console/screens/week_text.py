"""The words of the week's screens in the console."""

from collections.abc import Iterator
from itertools import islice

from bot.messages.events.pings import due_in
from bot.messages.markdown import bold, lines, paragraphs, plain
from bot.messages.news.contest import relief_words, times
from bot.messages.news.missions import gist, titled
from bot.messages.news.ranking import notable
from bot.messages.news.text import MOST_NAMED, sentence
from rules.battle.battle import Battle
from rules.campaign.choices.fleets import OwnFleet, duties, fleets
from rules.campaign.choices.missions import open_missions
from rules.campaign.choices.ships import lacks_a_first_ship, ships_off_the_map
from rules.campaign.games import game_of
from rules.campaign.starmap.contest.relief import may_call_relief, need_of
from rules.campaign.starmap.dispatches import LatestDispatch
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.movement.events import SystemClaimed
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.todo import has_ordered, owes_fleet_orders
from rules.campaign.week import duty_of
from rules.core.english import count, listed
from rules.core.participants import Side
from rules.core.ships import fleet as ships_of
from rules.core.state import View

ORDERS_ARE_IN = "✅ **Orders are in.** The week needs nothing more."
_MOST_NEWS = 3
_MOST_LINES = 6
_DUTIES = {"train": "training", "repair": "in dock", "ready": "standing ready"}


def heading(view: View) -> str:
    star_map = view.find(StarMap, 0)
    week = f"Week {view.week}" + (f" of {star_map.last_week}" if star_map else "")
    ranked = sorted(view.all(Side), key=lambda side: -side.victory_points)
    score = (f"{(bold if s.id == view.side else plain)(s.name)} {s.victory_points}" for s in ranked)
    pay = f" · {times(number)} points" if star_map and (number := star_map.pay_times(view.week)) > 1 else ""
    return lines(f"{bold(week)}{pay} · ends {due_in(view.info.week_due, view.info.paused_at)}", " · ".join(score))


def _capped(items: list[str], noun: str) -> str:
    more = len(items) - _MOST_LINES
    return lines(*items[:_MOST_LINES], f"and {count(more, f'more {noun}')}" * (more > 0))


def doing(view: View, fleet: OwnFleet) -> str:
    """As plain text."""
    place = f"fighting in {view.get(Battle, fleet.battle).name}" if fleet.battle else fleet.system
    way = f"{place} → {fleet.destination}, {count(len(fleet.route), 'week')}"
    parts = [way if fleet.route else place if fleet.battle else f"holding at {place}"]
    parts += [fleet.stance] * (fleet.stance != "engage")
    parts += [] if fleet.battle else [_DUTIES[duty] for duty in dict.fromkeys(duties(view, fleet)) if duty != "ready"]
    return " · ".join(parts)


def _fleet_line(view: View, fleet: OwnFleet) -> str:
    return f"{bold(fleet.name)}: {plain(doing(view, fleet))}"


def _plans(view: View, holdings: SideHoldings) -> Iterator[str]:
    for each in open_missions(view):
        head, plan = f"🪐 Mission at {plain(each.system)}", each.plan
        if each.mission.other_ways and not each.sent:
            yield f"{head}: {plain(each.mission.name)}. {plain(each.mission.brief)} Choose a way."
        else:
            state = f"{count(len(plan.party), 'officer')} going" if each.sent else "nobody sent"
            yield f"{head}: {plain(titled(each.mission.name, plan.way.way))}, {plan.chance:.0%} to succeed · {state}"
    if relief := holdings.relief:
        yield f"🛟 Relief to {plain(relief.system)}: {relief_words(relief.points, relief.depot)}"
    if holdings.builds:
        yield f"🔧 Building {plain(listed((f'{b.name} ({b.design.name})' for b in holdings.builds), most=3))}"


def _status(view: View, side: int) -> str:
    if lacks_a_first_ship(view, side):
        return "You have no ships. Choose one below."
    if may_call_relief(view, side) and (need := need_of(view, side)):
        return f"🛟 **Relief** is free to a beaten side: {relief_words(need.points, need.depot)}. Choose where, below."
    if owes_fleet_orders(view, side, view.user):
        return f"{'Where next? Choose' if fleets(view) else 'Build a ship'} below, or **Carry on** as you are."
    return ORDERS_ARE_IN if view.get(SideHoldings, side).ordered_week == view.week else "Nothing is needed this week."


def _news(dispatch: LatestDispatch) -> Iterator[str]:
    """Claims to empty systems share a line."""
    items = notable(dispatch.lines)
    claims = [item for item in items if isinstance(item, SystemClaimed) and not item.loser]
    for item in items:
        if claims[1:] and item is claims[0]:
            yield f"{listed((claim.system for claim in claims), most=MOST_NAMED)} are ours."
        elif item not in claims[1:]:
            yield gist(item)


def map_week_text(view: View, holdings: SideHoldings) -> str:
    dispatch = view.find(LatestDispatch, holdings.side)
    news = islice(_news(dispatch), _MOST_NEWS) if dispatch else ()
    return paragraphs(
        heading(view),
        lines(*(f"✉️ {plain(line)}" for line in news)),
        lines(
            _capped([_fleet_line(view, fleet) for fleet in fleets(view)], "fleet"),
            _capped(list(_plans(view, holdings)), "plan"),
        ),
        _status(view, holdings.side),
    )


def fleet_text(view: View, fleet: OwnFleet) -> str:
    ships = [
        plain(f"{ship.name}, {ship.design} · {game_of(ship).condition(view, ship)}")
        for ship in fleet.ships[:MOST_NAMED]
    ]
    more = [f"and {len(fleet.ships) - MOST_NAMED} more"] * (len(fleet.ships) > MOST_NAMED)
    given = has_ordered(view, view.get(SideHoldings, fleet.ships[0].side), view.user)
    return paragraphs(lines(_fleet_line(view, fleet), *(f"-# {ship}" for ship in ships + more)), ORDERS_ARE_IN * given)


def plain_week_text(view: View, side: int) -> str:
    """For a side that is on no star map."""
    ships = [
        f"{bold(ship.name)}: {plain(game_of(ship).condition(view, ship))} · {_DUTIES[duty_of(view, ship) or 'ready']}"
        for ship in ships_off_the_map(view, side)
    ]
    status = "✅ The week needs nothing more." if ships_of(view, side) else "You have no ships. Commission one below."
    return paragraphs(heading(view), _capped(ships, "ship"), status)


def dispatch_text(dispatch: LatestDispatch) -> str:
    return lines(bold("Last week's dispatch"), *(f"- {plain(sentence(item))}" for item in dispatch.lines))


def missions_text(view: View) -> str:
    return paragraphs(*(f"🪐 {bold(each.mission.name)}. {plain(each.mission.brief)}" for each in open_missions(view)))
