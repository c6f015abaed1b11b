"""Gathering a turn's news from its events. Each game registers its own with `gather`."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from enum import IntEnum
from functools import singledispatch

from bot.messages.markdown import plain
from bot.messages.news.obituary import medal_text
from bot.messages.render import render
from bot.reports.ship_news import ShipNews
from rules.battle.answers import DecisionPassed
from rules.battle.draw_offers import DrawOfferLapsed
from rules.battle.events import Reacted, Reaction, ShipFell
from rules.battle.maps.hex_map_view import HexMapView
from rules.battle.maps.map_events import MapEvent
from rules.battle.maps.map_view import MapView
from rules.battle.objectives.events import GoalScored
from rules.battle.orders.events import ComputerStoodIn
from rules.campaign.battles.events import DecisionsDefaulted
from rules.core.events import Event, Ref
from rules.officers.events import Died, MedalWon, Promoted, WoundsRolled

GAMES_WITH_NEWS: set[str] = set()
"""Each game that registers its events adds its name. The posts of any other have every event in full."""


class Weight(IntEnum):
    """How much a piece of news matters. Damage lies between NOTABLE and GRAVE, by its share of the hull."""

    MINOR = 15
    NOTABLE = 35
    MAJOR = 60
    GRAVE = 80
    FALL = 100


@dataclass(frozen=True)
class Item:
    """One sentence of markdown."""

    weight: Weight
    text: str
    ship: Ref | None = None


@dataclass
class TurnNews:
    ships: dict[int, ShipNews] = field(default_factory=dict)
    items: list[Item] = field(default_factory=list)
    craft_lost: Counter[str] = field(default_factory=Counter)
    """By what they are, in the singular."""
    got_away: set[int] = field(default_factory=set)
    """The ships that left as their objective asked, which is told in place of their withdrawing."""
    fired: bool = False
    firing: str = ""
    """The name of the ship that last opened fire, for a game whose hits do not say whose they are."""
    chart: MapView | HexMapView | None = None

    def of(self, ship: Ref) -> ShipNews:
        return self.ships.setdefault(ship.id, ShipNews(ship))

    def add(self, weight: Weight, ship: Ref | None, sentence: str) -> None:
        """The sentence is not yet escaped."""
        self.items.append(Item(weight, plain(sentence), ship))

    def quote(self, weight: Weight, ship: Ref | None, event: Event) -> None:
        """For an event whose full wording is already short, with no dice."""
        self.items.append(Item(weight, render(event).text, ship))


def news_of(events: Iterable[Event]) -> TurnNews:
    news = TurnNews()
    for event in events:
        gather(event, news)
    return news


@singledispatch
def gather(event: Event, news: TurnNews) -> None:
    """An event that nobody registers is left to Details."""


@singledispatch
def gather_reaction(reaction: Reaction, event: Reacted, news: TurnNews) -> None:
    """Likewise for what an officer did about a roll."""


@gather.register
def _(event: Reacted, news: TurnNews) -> None:
    gather_reaction(event.reaction, event, news)


@gather.register
def _(event: MapEvent, news: TurnNews) -> None:
    news.chart = event.chart


@gather.register
def _(event: ShipFell, news: TurnNews) -> None:
    if event.ship.id not in news.got_away:
        ship = news.of(event.ship)
        ship.fell, ship.victor, ship.boarded = event.state, event.by or ship.victor, event.boarded


@gather.register
def _(event: WoundsRolled, news: TurnNews) -> None:
    for wound in event.wounds:
        if wound.result == "injured":
            news.of(event.ship).injured[wound.officer.id] = wound.officer


@gather.register
def _(event: Died, news: TurnNews) -> None:
    if ship := getattr(event.cause, "ship", None):
        news.of(ship).dead.append(event.officer)
    else:
        news.add(Weight.GRAVE, None, f"{event.officer.name} is killed.")


@gather.register
def _(event: Promoted, news: TurnNews) -> None:
    news.add(Weight.MAJOR, None, f"{event.officer.name} is promoted to {event.rank}.")


@gather.register
def _(event: MedalWon, news: TurnNews) -> None:
    news.add(Weight.MINOR if event.deed == "wounds" else Weight.MAJOR, None, medal_text(event))


@gather.register
def _(event: ComputerStoodIn | DecisionsDefaulted | DecisionPassed | DrawOfferLapsed, news: TurnNews) -> None:
    if not render(event).mentions:  # one that pings is posted whole
        news.quote(Weight.MINOR, None, event)


@gather.register
def _(event: GoalScored, news: TurnNews) -> None:
    news.quote(Weight.GRAVE, None, event)
    news.got_away.update(ship.id for ship in event.ships if event.do == "leave")
