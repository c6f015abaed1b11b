"""An entry's news, most important first."""

from dataclasses import dataclass

from bot.messages.render import render
from rules.battle.events import BattleClosed, ShipFell
from rules.core.journal import Entry
from rules.core.state import View
from rules.officers.events import Died


@dataclass(frozen=True)
class Story:
    """Lines of markdown."""

    headline: str
    changes: tuple[str, ...] = ()


def story_for(entry: Entry, view: View, words: int = 40) -> Story | None:
    """What one reader should know of a battle's entry, in about so many words; None if nothing happened."""
    events = (event for event in entry.events if event.seen_by(view.user, view.side))
    told = [render(e).text.partition("\n")[0] for e in events if isinstance(e, BattleClosed | ShipFell | Died)]
    return Story(told[0], tuple(told[1:3])) if told else None
