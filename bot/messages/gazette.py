"""The gazette and the end of a campaign, as posts."""

from collections.abc import Iterator, Sequence

from bot.messages.campaign import TODO, owed_text, standings_text
from bot.messages.markdown import bold, headed, lines, paragraphs, plain, when
from bot.messages.news.text import NewsLine, news_line, news_text, sentence
from bot.messages.news.week import HEADINGS
from bot.messages.officers import refusal_text, roll_text
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.events import BattleClosed
from rules.campaign.events import CampaignClosed
from rules.campaign.news import Gazette, GazetteSection, News
from rules.core.events import Event, Footnote, Notice
from rules.officers.events import AdmiralOffered, AdmiralRefused, AssassinationRolled, Died, Promoted, PromotionRolled

_MOST_MISSIONS = 3
"""Stories come to light many at a time, after a battle or at the season's end."""


def week_topic(week: int) -> str:
    return f"week-{week}"


@render.register
def _(event: Gazette) -> Post:
    ahead = (
        headed("Awaited from you", owed_text(event.owed)) or "Nobody owes anything.",
        f"**Week {event.week + 1}** has begun, and ends {when(event.due)}."
        + " **Read** has your own fleet's news, and the map." * event.season,
    )
    return Post(
        paragraphs(
            "No battle was fought this week." if not (event.on("battles") or event.season) else "",
            *(_section(section) for section in event.sections if section.topic != "housekeeping"),
            lines("**Standings**", standings_text(event.standings)) if event.standings else "",
            lines(*(f"-# {plain(sentence(item))}" for item in event.on("housekeeping"))),
            *([] if event.last else ahead),
        ),
        title=f"📰 {plain(event.campaign)} Gazette: week {event.week}",
        buttons=() if event.last else (TODO,),
        mentions=tuple(debt.player for debt in event.owed),
    )


@render.register
def _(event: CampaignClosed) -> Post:
    return Post(
        paragraphs(
            bold(sentence(event.verdict)) if event.verdict else "",
            f"The campaign is closed, in week {event.weeks}.",
            standings_text(event.standings),
            headed("Final honours", (plain(sentence(honour)) for honour in event.honours)),
            "`/campaign chronicle` tells the whole story." if event.verdict else "",
        ),
        title=f"🏁 {plain(event.name)} has ended",
    )


def _item(item: Event) -> Post:
    return Post(plain(sentence(item)))


for _kind in news_text.registry:
    if issubclass(_kind, News):
        render.register(_kind, _item)


def _section(section: GazetteSection) -> str:
    told = [_story(news_line(item)) for item in section.items]
    if section.topic == "missions" and told[_MOST_MISSIONS:]:
        told[_MOST_MISSIONS:] = [f"And {len(told) - _MOST_MISSIONS} more, in `/campaign chronicle`."]
    return headed(HEADINGS[section.topic], told)


def _story(line: NewsLine) -> str:
    return f"{bold(line.subject)}: {plain(line.text)}" if line.subject else plain(line.text)


def news_first(events: Sequence[Event], entry: int = 0) -> list[Event]:
    """A season's gazette is not kept waiting by the turn's own dice, nor by what it tells itself. The log has all.

    Only the battles that end with the season come before it.
    """
    at = next((n for n, event in enumerate(events) if isinstance(event, Gazette) and event.season), None)
    if at is None:
        return list(events)
    throws = [event for event in events[:at] if isinstance(event, PromotionRolled) and not event.chance_lost]
    rest = [e for e in events[:at] if e not in throws and not isinstance(e, Promoted | AdmiralOffered | Died)]
    if any(isinstance(event, BattleClosed) for event in rest):
        return [*rest, events[at], *_board(throws), *events[at + 1 :]]
    return [events[at], *_board(throws), *map(_in_small_print, rest), *events[at + 1 :]]


def _board(throws: Sequence[PromotionRolled]) -> Iterator[Footnote]:
    if throws:
        dice = ", ".join(f"{throw.officer.name} {throw.die}" for throw in throws)
        yield Footnote(text=f"Promotion rolls, needing {throws[0].need}: {dice}.")


def _in_small_print(event: Event) -> Event:
    if isinstance(event, PromotionRolled | AssassinationRolled):
        what, result = roll_text(event)
        return Footnote(text=f"{what}: rolled {event.die}; {result}.")
    if isinstance(event, AdmiralRefused):
        return Footnote(text=refusal_text(event))
    return Footnote(text=event.text) if isinstance(event, Notice) and not (event.mentions or event.when) else event
