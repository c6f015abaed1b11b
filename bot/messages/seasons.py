"""The chronicle in the channel, the hall of fame, and the next season."""

from collections.abc import Iterator, Sequence
from typing import Literal

from bot.messages.markdown import bold, bullets, headed, lines, paragraphs, plain
from bot.messages.news.text import sentence
from bot.messages.post import Button, Message, Page, Post
from bot.messages.render import render
from rules.campaign.events import CampaignClosed
from rules.campaign.files.events import CampaignErased
from rules.campaign.seasons.chronicle import PostChronicle
from rules.campaign.seasons.events import ChroniclePosted, SeasonCarriedOver, StartingFleet
from rules.campaign.seasons.fame import PastSeason
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.model import Tagged

MOST_NAMED = 8


class NextSeason(Page):
    kind: Literal["next-season"] = "next-season"


class HallOfFame(Page):
    kind: Literal["hall-of-fame"] = "hall-of-fame"
    skip: int = 0
    """How many of the latest seasons to pass over."""


class Chronicle(Page):
    kind: Literal["chronicle"] = "chronicle"
    season: int | None = None
    """The id of another campaign in the same channel."""


class PublicChronicle(Tagged):
    """Among a queued message's pictures, it stands for the file that the outbox writes as it sends."""

    kind: Literal["public-chronicle"] = "public-chronicle"


NEXT_SEASON = Button(label="Next season", target=NextSeason(), main=True)
HALL_OF_FAME = Button(label="Hall of fame", target=HallOfFame())
POST_CHRONICLE = Button(label="Post to channel", target=PostChronicle())


@render.register
def _(event: ChroniclePosted) -> Post:
    return Post(f"{plain(event.by)} posts the chronicle, with no secrets in it.")


@render.register
def _(event: SeasonCarriedOver) -> Post:
    head = f"The survivors of {plain(event.after)} sail again. Every side starts with {event.points} points."
    return Post(lines(head, bullets(map(_fleet_line, event.fleets))), buttons=(HALL_OF_FAME,))


def _fleet_line(fleet: StartingFleet) -> str:
    parts = (
        listed((ship.name for ship in fleet.veterans), most=MOST_NAMED),
        fleet.new_ships and count(fleet.new_ships, "new ship"),
        fleet.officers and count(fleet.officers, "veteran officer"),
        fleet.allowance and f"{count(fleet.allowance, 'point')} to spend on ships",
    )
    return f"{bold(fleet.side)}: {plain('; '.join(str(part) for part in parts if part) or 'no ships')}."


def chronicle_messages(events: Sequence[Event]) -> list[Message]:
    """The file follows the post that asks for it, or that ends the campaign."""
    kinds = {type(event) for event in events}
    if CampaignErased in kinds or not kinds & {CampaignClosed, ChroniclePosted}:
        return []
    return [Message(body="The chronicle. Download it, and open it in a browser.", pictures=(PublicChronicle(),))]


def hall_of_fame(seasons: Sequence[tuple[int | None, PastSeason]], earlier: HallOfFame | None) -> Iterator[Post]:
    """The latest first, each with its campaign's id. One that was played elsewhere has none, and no chronicle."""
    yield Post("" if seasons else "No season has ended in this channel yet.", title="Hall of fame")
    for id, season in seasons:
        chronicle = Button(label=f"Chronicle: {season.result.name}", target=Chronicle(season=id))
        yield Post(f"\n{_season_text(season)}", buttons=(chronicle,) if id else ())
    if earlier:
        yield Post(buttons=(Button(label="Earlier", target=earlier),))


def _season_text(season: PastSeason) -> str:
    result = season.result
    places = (
        f"{placing.side} {placing.victory_points}" + (f" ({listed(players)})" if players else "")
        for placing, players in zip(result.standings, season.players, strict=False)
    )
    return paragraphs(
        lines(
            f"{bold(result.name)}, {count(result.weeks, 'week')}",
            plain(sentence(result.verdict)) if result.verdict else "",
            plain(" · ".join(places)),
        ),
        headed("Honours", (plain(sentence(honour)) for honour in result.honours)),
        f"**The dead**: {plain(listed(season.dead, most=MOST_NAMED))}." if season.dead else "",
    )
