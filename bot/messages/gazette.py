"""The weekly announcement."""

from collections.abc import Iterator, Sequence

from bot.messages.campaign import TODO, owed_text, standings_text
from bot.messages.markdown import bold, headed, lines, paragraphs, plain, when
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.events import BattleClosed
from rules.campaign import gazette_sections
from rules.campaign.events import Gazette, Section
from rules.core.events import DieCheck, Event, Footnote, Notice
from rules.officers.events import AdmiralOffered, Died, Promoted

_STORIES = (gazette_sections.BATTLES, gazette_sections.MISSIONS)
"""Their lines begin with a name and a colon."""
_MOST_MISSIONS = 3
"""Stories come to light many at a time, after a battle or at the season's end."""


@render.register
def _(event: Gazette) -> Post:
    quiet = not any(section.lines for section in event.sections if section.title == gazette_sections.BATTLES)
    routine = (
        line for section in event.sections if section.title == gazette_sections.HOUSEKEEPING for line in section.lines
    )
    ahead = (
        headed("Awaited from you", owed_text(event.owed)) or "Nobody owes anything.",
        f"**Week {event.week + 1}** has begun, and ends {when(event.due)}."
        + " **Read** has your own fleet's news, and the map." * event.season,
    )
    return Post(
        paragraphs(
            "No battle was fought this week." if quiet and not event.season else "",
            *(
                _section(section, event.season)
                for section in event.sections
                if section.title != gazette_sections.HOUSEKEEPING
            ),
            lines("**Standings**", standings_text(event.standings)) if event.standings else "",
            lines(*(f"-# {plain(line)}" for line in routine)),
            *([] if event.last else ahead),
        ),
        title=f"📰 {plain(event.campaign)} Gazette: week {event.week}",
        buttons=() if event.last else (TODO,),
        mentions=tuple(debt.player for debt in event.owed),
    )


def _section(section: Section, season: bool) -> str:
    told = [*map(_story if season and section.title in _STORIES else plain, section.lines)]
    if section.title == gazette_sections.MISSIONS and told[_MOST_MISSIONS:]:
        told[_MOST_MISSIONS:] = [f"And {len(told) - _MOST_MISSIONS} more, in `/campaign chronicle`."]
    return headed(section.title, told)


def _story(line: str) -> str:
    name, _, rest = line.partition(": ")
    return f"{bold(name)}: {plain(rest)}"


def news_first(events: Sequence[Event]) -> list[Event]:
    """A season's gazette is not kept waiting by the turn's own dice, nor by what it tells itself. The log has all.

    Only the battles that end with the season come before it.
    """
    at = next((n for n, event in enumerate(events) if isinstance(event, Gazette) and event.season), None)
    if at is None:
        return list(events)
    throws = [event for event in events[:at] if isinstance(event, DieCheck) and event.result.endswith("promotion")]
    rest = [e for e in events[:at] if e not in throws and not isinstance(e, Promoted | AdmiralOffered | Died)]
    if any(isinstance(event, BattleClosed) for event in rest):
        return [*rest, events[at], *_board(throws), *events[at + 1 :]]
    return [events[at], *_board(throws), *map(_in_small_print, rest), *events[at + 1 :]]


def _board(throws: Sequence[DieCheck]) -> Iterator[Footnote]:
    if throws:
        dice = ", ".join(f"{throw.subject.name} {throw.die}" for throw in throws)
        yield Footnote(text=f"Promotion rolls, needing {throws[0].need}: {dice}.")


def _in_small_print(event: Event) -> Event:
    if isinstance(event, DieCheck):
        return Footnote(text=f"{event.subject.name} {event.what}: rolled {event.die}; {event.result}.")
    return Footnote(text=event.text) if isinstance(event, Notice) and not (event.mentions or event.when) else event
