"""Choosing what to tell of a turn, most important first, within a number of words."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import dist

from bot.messages.events.battle_progress import result_text
from bot.messages.markdown import plain
from bot.reports.ship_news import ShipNews
from bot.reports.turn_news import TurnNews, Weight, news_of
from rules.battle.events import BattleClosed
from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.hexes import distance
from rules.battle.maps.map_view import MapView
from rules.core.english import count, listed
from rules.core.events import Ref
from rules.core.journal import Entry
from rules.core.ships import Ship, State
from rules.core.state import View

WORDS = 40
GRAVE_NEWS = 1.7
"""Ships that fall and officers who die may take this many times the words."""
MOST_MINOR = 2
OWN_SHIP = 40
"""Added to the weight of news about the reader's side."""


@dataclass(frozen=True)
class TurnStory:
    """Lines of markdown."""

    headline: str
    changes: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Candidate:
    weight: float
    ship: Ref | None
    text: str = ""
    news: ShipNews | None = None

    def line(self, is_headline: bool) -> str:
        lead = self.news.lead(is_headline) if self.news else self.text
        lead = f"**{lead}**" if is_headline and "**" not in lead else lead
        return f"{lead} {self.news.more(is_headline)}".strip() if self.news else lead


def story_for(entry: Entry, view: View) -> TurnStory | None:
    """What one reader should know of a battle's entry, their own ships first. None if nothing happened."""
    events = [event for event in entry.events if event.seen_by(view.user, view.side)]

    def is_own(ship: Ref) -> bool:
        return (known := view.find(Ship, ship.id)) is not None and known.side == view.side

    story = story_of(news_of(events), WORDS, is_own)
    if closed := next((event for event in events if isinstance(event, BattleClosed)), None):
        return TurnStory(f"{plain(closed.name)} is over. {result_text(closed)}.", (story.headline,) if story else ())
    return story


def story_of(news: TurnNews, words: int = WORDS, is_own: Callable[[Ref], bool] = lambda _: False) -> TurnStory | None:
    """Ships that there is no room for are only named, in a last line."""
    candidates = sorted(_candidates(news), key=lambda c: -c.weight - OWN_SHIP * bool(c.ship and is_own(c.ship)))
    if not candidates:
        return None
    minor = [candidate for candidate in candidates if candidate.weight == Weight.MINOR][:MOST_MINOR]
    candidates = [candidate for candidate in candidates if candidate.weight > Weight.MINOR]
    headline = candidates.pop(0).line(is_headline=True) if candidates else quiet_story(news).headline
    told, used = [headline], len(headline.split())
    untold: list[ShipNews] = []
    for candidate in (*candidates, *minor):
        if untold and candidate.weight == Weight.MINOR:
            break
        line = candidate.line(is_headline=False)
        if used + len(line.split()) <= words * (GRAVE_NEWS if candidate.weight >= Weight.GRAVE else 1):
            told.append(line)
            used += len(line.split())
        elif candidate.news:
            untold.append(candidate.news)
    return TurnStory(told[0], (*told[1:], *filter(None, [_the_rest(untold)])))


def quiet_story(news: TurnNews) -> TurnStory:
    """For a turn without news."""
    gap = news.chart and (_hexes_apart(news.chart) if isinstance(news.chart, HexMapView) else _mu_apart(news.chart))
    apart = f" The nearest enemies are {gap} apart." if gap else ""
    return TurnStory(f"**{'Shots are fired, but no ship is damaged' if news.fired else 'No shot is fired'}.**{apart}")


def _mu_apart(chart: MapView) -> str:
    marks = [mark for mark in chart.marks if mark.state is State.ACTIVE]
    gap = min((dist(a.at, b.at) for a, b in combinations(marks, 2) if chart.are_enemies(a, b)), default=None)
    return "" if gap is None else f"{gap:.0f} MU"


def _hexes_apart(chart: HexMapView) -> str:
    seen = [counter for counter in chart.counters if counter.sort == "ship" and not counter.stale]
    enemies = ((a, b) for a, b in combinations(seen, 2) if (a.own, a.team) != (b.own, b.team))
    gap = min((distance(a.at, b.at) for a, b in enemies), default=None)
    return "" if gap is None else count(gap, "hex", "hexes")


def _candidates(news: TurnNews) -> Iterator[_Candidate]:
    for ship in news.ships.values():
        if ship.fell or ship.harmed or ship.stopped or ship.dead or ship.injured:
            yield _Candidate(_weight(ship), ship.ship, news=ship)
    fallen = {id for id, ship in news.ships.items() if ship.fell}
    for item in dict.fromkeys(news.items):
        if not (item.ship and item.ship.id in fallen and item.weight < Weight.MAJOR):
            yield _Candidate(item.weight, item.ship, item.text)
    if lost := +news.craft_lost:
        text = f"{listed(count(number, what) for what, number in lost.items())} {'are' if lost.total() > 1 else 'is'}"
        yield _Candidate(Weight.NOTABLE, None, plain(f"{text} shot down."))


def _weight(ship: ShipNews) -> float:
    if ship.fell:
        return Weight.GRAVE if ship.fell is State.WITHDRAWN else Weight.FALL + ship.hull / 10 + len(ship.dead)
    if ship.dead:
        return Weight.GRAVE + len(ship.dead)
    return min(Weight.GRAVE - 1, Weight.NOTABLE + 60 * ship.share + 3 * len(ship.lost) + ship.power_lost / 2)


def _the_rest(ships: Sequence[ShipNews]) -> str:
    groups = {
        "Also out of the fight": [ship.ship for ship in ships if ship.fell],
        "Also hit": [ship.ship for ship in ships if not ship.fell],
    }
    sentences = [f"{head}: {listed(map(plain, group), most=3)}." for head, group in groups.items() if group]
    if dead := sum(len(ship.dead) for ship in ships):
        sentences.append(f"{count(dead, 'officer')} among them {'die' if dead > 1 else 'dies'}.")
    return " ".join(sentences)
