"""The front page's stories: how dramatic each is, and its words. What can happen twice is never told alike."""

from collections.abc import Iterator, Sequence

from bot.messages.news.missions import gist
from bot.messages.news.ranking import top_stories
from bot.messages.news.week import names
from rules.campaign import news
from rules.campaign.diplomacy.events import TreatyNews
from rules.campaign.starmap.contest.events import EndedEarly, PayRises
from rules.campaign.starmap.events import SystemDecided
from rules.campaign.starmap.map_view import StarMapView
from rules.campaign.starmap.missions.events import LateReport, MissionReport
from rules.campaign.starmap.week_news import LeadTaken, SystemsTaken
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.grouping import grouped

_MOST_MISSIONS = 2
_AT_PEACE = {"truce": "hold their fire", "alliance": "fight side by side"}
_VICTORIES = ("got the better of", "outfought", "defeated", "beat", "overcame")
_CONQUESTS = (
    "{side} takes {systems} from {former}.",
    "{side} seizes {systems} from {former}.",
    "{former} loses {systems} to {side}.",
    "{side} wrests {systems} from {former}.",
    "{side} hauls down the {former} flag at {systems}.",
    "{side} snatches {systems} from {former}.",
    "{former} yields {systems} to {side}.",
    "{side} captures {systems} from {former}.",
    "{side} ends {former} rule at {systems}.",
    "{side} strips {former} of {systems}.",
    "{side} moves into {systems}, at the expense of {former}.",
    "{side} relieves {former} of {systems}.",
    "{side} supplants {former} at {systems}.",
)
"""One for each week of a season, in turn. Once they have all been used, each is dated."""


def stories(page: news.Gazette, gains: Sequence[Event]) -> list[str]:
    """The most dramatic first. Lost ships are told together, and so are claims to empty systems."""
    items = top_stories(page, gains)
    lost = [item for item in items if isinstance(item, news.ShipLoss)]
    missions = [item for item in items if item in page.on("missions")]
    untold = [*lost[1:], *missions[_MOST_MISSIONS:]]
    told = [*_finish(page), *_claims(gains)]
    told += (each for item in items if item not in untold for each in _told(page, item, lost))
    return list(dict.fromkeys(text for _, text in sorted(told, key=lambda each: -each[0])))


def _finish(page: news.Gazette) -> Iterator[tuple[int, str]]:
    if page.last and page.standings[1:]:
        first, second, *_ = page.standings
        if lead := first.victory_points - second.victory_points:
            yield 9, f"{first.side} ends the last week {count(lead, 'point')} ahead of {second.side}."
        else:
            yield 9, f"{first.side} and {second.side} end the last week level."


def _claims(gains: Sequence[Event]) -> Iterator[tuple[int, str]]:
    claims = [
        f"{item.side.name} takes {listed(free)}"
        for item in gains
        if isinstance(item, SystemsTaken) and (free := [each.system for each in item.systems if not each.former])
    ]
    if claims:
        yield 2, "; ".join(claims) + "."


def _told(page: news.Gazette, item: Event, lost: Sequence[news.ShipLoss]) -> Iterator[tuple[int, str]]:
    """Each story with its drama, from 0 to 10."""
    match item:
        case EndedEarly():
            yield 10, gist(item)
        case TreatyNews(ended=True):
            yield 9, f"{gist(item).removesuffix('.')} from week {page.week + 1}."
        case TreatyNews():
            yield 6, f"{gist(item)} From week {page.week} they {_AT_PEACE[item.terms]}."
        case news.BattleNews(open=False):
            yield _battle(page, item, bool(lost))
        case news.BattleNews():
            yield 0, f"{item.name}: {names(item.sides)} fight on into week {page.week + 1}."
        case news.ShipLoss():
            yield 6, _losses(lost)
        case SystemsTaken():
            yield from _gains(page, item)
        case LeadTaken():
            first, second = (placing.victory_points for placing in (*page.standings, *page.standings)[:2])
            yield (6 if item.former else 1), f"{gist(item).removesuffix('.')}, {first} to {second}."
        case PayRises():
            yield 5, gist(item)
        case news.OpenOffers():
            yield 0, f"{names(item.officers)} ({item.side.name}): offered the rank of {item.rank} in week {page.week}."
        case news.OfficerNews():
            yield (4 if item in page.on("losses") else 1), gist(item).replace("). ", "): ", 1)
        case _:
            yield 2, _mission(item)


def _homes(page: news.Gazette) -> dict[str, str | None]:
    return {star.system.name: star.home_of for star in page.chart.stars} if isinstance(page.chart, StarMapView) else {}


def _battle(page: news.Gazette, battle: news.BattleNews, ships_lost: bool) -> tuple[int, str]:
    """Who won, and what changed by it."""
    if battle.winner is None:
        return 3, gist(battle)
    won = [side for side in battle.sides if side.id in (battle.winner, *battle.allies)]
    verb = _VICTORIES[(page.week + page.on("battles").index(battle)) % len(_VICTORIES)]
    text = f"{battle.name}: {names(won)} {verb} {names(side for side in battle.sides if side not in won)}."
    drama = 7 if ships_lost else 5
    for outcome in battle.aftermath:
        if isinstance(outcome, SystemDecided) and outcome.yard_reopens:
            text += f" The yard is wrecked until week {outcome.yard_reopens}."
        elif isinstance(outcome, SystemDecided) and outcome.taken:
            home = bool(outcome.loser) and _homes(page).get(outcome.system) == outcome.loser
            text += f" {outcome.holder} takes {outcome.system}{f', the {outcome.loser} home' * home}."
            drama = 8 if home else drama
    return drama, text


def _mission(item: Event) -> str:
    """A whole party's medals would crowd the page."""
    report = item.report if isinstance(item, LateReport) else item
    if not isinstance(report, MissionReport):
        return gist(item)
    text = gist(report.replace(medals=tuple(won for won in report.medals if not won.officers[1:])))
    return f"From week {item.week}, {text}" if isinstance(item, LateReport) else text


def _losses(lost: Sequence[news.ShipLoss]) -> str:
    if not lost[1:]:
        return gist(lost[0])
    fates = grouped(lost, lambda loss: (loss.side.name, "captures" if loss.fate == "prize" else "loses"))
    told = (f"{side} {verb} {names((loss.ship for loss in alike), most=4)}" for (side, verb), alike in fates.items())
    return "; ".join(told) + "."


def _gains(page: news.Gazette, item: SystemsTaken) -> Iterator[tuple[int, str]]:
    side, homes = item.side.name, _homes(page)
    for former, taken in grouped(item.systems, lambda each: each.former and each.former.name).items():
        systems = [each.system for each in taken]
        if not former:
            continue
        text = _CONQUESTS[(page.week + item.side.id) % len(_CONQUESTS)].format(
            side=side, systems=listed(systems), former=former
        )
        if page.week > len(_CONQUESTS):
            text = f"In week {page.week}, {text}"
        if home := next((name for name in systems if homes.get(name) == former), None):
            yield 8, f"{text} {home} is the {former} home."
        elif home := next((name for name in systems if homes.get(name) == side), None):
            yield 7, f"{text} {side} has its home again."
        else:
            yield 4, text
