"""The whole gazette and the end of a campaign, as posts."""

from collections.abc import Sequence

from bot.messages.campaign import owed_text, standings_text
from bot.messages.markdown import bold, headed, lines, paragraphs, plain, when
from bot.messages.news.front_page import FrontPage
from bot.messages.news.text import NewsLine, news_line, news_text, sentence
from bot.messages.news.week import HEADINGS
from bot.messages.post import Post
from bot.messages.render import render
from bot.messages.seasons import HALL_OF_FAME, NEXT_SEASON
from rules.battle.events import BattleClosed
from rules.campaign.events import CampaignClosed
from rules.campaign.news import Gazette, GazetteSection, News
from rules.campaign.starmap.map_view import Mapped
from rules.core.events import Event
from rules.officers.events import AdmiralOffered, Died, Promoted, PromotionRolled

_MOST_MISSIONS = 3
"""Stories come to light many at a time, after a battle or at the season's end."""
_TOLD_BY_THE_GAZETTE = PromotionRolled | Promoted | AdmiralOffered | Died


@render.register
def _(event: Gazette) -> Post:
    ahead = (
        headed("Awaited from you", owed_text(event.owed)) or "Nobody owes anything.",
        f"**Week {event.week + 1}** has begun, and ends {when(event.due)}.",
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
    )


@render.register
def _(event: CampaignClosed) -> Post:
    return Post(
        paragraphs(
            bold(sentence(event.verdict)) if event.verdict else "",
            f"The campaign is closed, in week {event.weeks}.",
            standings_text(event.standings),
            headed("Final honours", (plain(sentence(honour)) for honour in event.honours)),
        ),
        title=f"🏁 {plain(event.name)} has ended",
        buttons=(NEXT_SEASON, HALL_OF_FAME),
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


def news_first(events: Sequence[Event], entry: int) -> list[Event]:
    """The week's turn as the channel reads it: the front page, and whatever asks something of a player.

    Only the battles that end with the season come before it. Details and the log have all.
    """
    at, gazette = next(((n, each) for n, each in enumerate(events) if isinstance(each, Gazette)), (0, None))
    if gazette is None:
        return list(events)
    moves = [each for each in events[at:] if isinstance(each, Mapped) and not gazette.last]
    flags = gazette.replace(chart=moves[-1].chart) if moves else gazette
    front = FrontPage.of(flags, entry, [item for each in moves for item in each.news])
    before = [each for each in events[:at] if not (gazette.season and isinstance(each, _TOLD_BY_THE_GAZETTE))]
    after = [each for each in events[at + 1 :] if each not in moves]
    if any(isinstance(each, BattleClosed) for each in before):
        return [*before, front, *after]
    return [front, *(each for each in before if (post := render(each)).buttons or post.mentions), *after]
