"""What the console says above a screen."""

from bot.interactions.context import Context
from bot.messages.entries import private_events, receipt
from bot.messages.markdown import lines
from bot.messages.paused import render_now
from rules.battle.battle import Battle
from rules.battle.events import BattleOpened, DecisionAsked
from rules.core.english import shortened
from rules.core.events import SecretCommitted, SecretRevealed, SmallPrint
from rules.core.journal import Entry
from rules.core.state import View

LONGEST_RESULT = 2000
_LEFT_TO_THE_CHANNEL = (SmallPrint, SecretCommitted, SecretRevealed, DecisionAsked)


def result(entry: Entry, view: View) -> str:
    """Players at a table need all of it at once, dice included. Elsewhere a receipt will do."""
    battle = view.find(Battle, entry.concerns)
    told = [e for e in entry.events if e.audience is None and not isinstance(e, _LEFT_TO_THE_CHANNEL)]
    at_a_table = battle and battle.open and not battle.refereed and not any(isinstance(e, BattleOpened) for e in told)
    events = (*told, *private_events(entry, view)) if at_a_table else ()
    whole = lines(*(render_now(event, view.info.paused_at).text.strip() for event in events))
    return _fitted(whole or lines(*(post.text.strip() for post in receipt(entry, view))))


def _fitted(text: str) -> str:
    """A long volley keeps its first lines, and its last, which have the outcome."""
    if len(text) <= LONGEST_RESULT:
        return text
    half = LONGEST_RESULT // 2
    start, end = text[:half].rpartition("\n")[0], text[-half:].partition("\n")[2]
    return lines(start or shortened(text, half), "-# … `/campaign log` has the rest.", end)


async def stuck_posts(context: Context, view: View) -> str:
    """For an umpire."""
    problem = context.interaction.client.outbox.delivery_problems.get((await context.load()).home.channel)
    return f"{problem.value} Posts and deadlines are held: see `/todo`." if problem and view.is_umpire else ""
