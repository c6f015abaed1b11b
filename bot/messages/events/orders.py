"""The words for who commands which ships, and who is Ready."""

from bot.messages.markdown import plain, prose
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.events import OrdersSaved, SavedLine
from rules.battle.orders.events import (
    CallProgress,
    CommandHandedOver,
    CommandResumed,
    ComputerStoodIn,
    IntentEnded,
    LinesPassedOver,
    OrderedByAnother,
    OtherOrdersDropped,
    SaidReady,
)
from rules.core.english import listed
from rules.core.names import quoted


@render.register
def _(event: CommandHandedOver) -> Post:
    return Post(prose(f"{event.player} now commands {listed(event.ships, most=6)}."))


@render.register
def _(event: CommandResumed) -> Post:
    return Post(prose(f"{event.player} takes back command in {event.battle}."))


@render.register
def _(event: ComputerStoodIn) -> Post:
    cause = "gave no orders" if event.why == "no-orders" else "is away"
    then = f" this time, and then {event.teammate} does" if event.teammate else ""
    text = f"{event.player} {cause}, so the computer commands {listed(event.ships, most=4)}{then}."
    return Post(prose(f"{text} Any order takes them back."), mentions=event.mentions)


@render.register
def _(event: IntentEnded) -> Post:
    return Post(prose(f"{event.ship.name} needs a new move, and holds its course until it has one. {event.cause}"))


@render.register
def _(event: OrderedByAnother) -> Post:
    return Post(prose(f"{event.by} gave {event.ship.name} orders for turn {event.turn}."))


@render.register
def _(event: OtherOrdersDropped) -> Post:
    return Post(prose(f"⚠ The other orders of {event.ship.name} would not go with the umpire's, and are dropped."))


@render.register
def _(event: LinesPassedOver) -> Post:
    return Post(prose(f"Not read as orders: {listed(map(quoted, event.lines))}."))


def _progress(progress: CallProgress) -> str:
    if progress.waiting_for:
        return f"Waiting for {listed(progress.waiting_for)}."
    return f"Everyone is ready, and the turn goes ahead{' once the pause is over' * progress.paused}."


@render.register
def _(event: SaidReady) -> Post:
    return Post(prose(f"Ready for turn {event.turn}, with your orders as they stand. {_progress(event.progress)}"))


def outcome_line(line: SavedLine) -> str:
    """Where a saved order would leave its ship, as Markdown."""
    return plain(line.outcome) if isinstance(line.outcome, str) else render(line.outcome).text


def readiness_line(receipt: OrdersSaved) -> str:
    """The last line of a receipt for orders."""
    readiness = receipt.readiness
    if readiness is None:
        return receipt.status
    not_ready = "Not Ready" + " any more" * readiness.was_ready + ", but saved orders count at the deadline."
    return {
        "ready": f"Ready. {_progress(readiness.progress)}" if readiness.progress else "Ready.",
        "not-ready": not_ready,
        "faults": f"What is marked above was not saved: press Orders to mend it. {not_ready}",
        "warned": f"{' '.join(readiness.warnings)} Change that, or press Ready. {not_ready}",
        "not-called": "Kept until these ships are called on to move.",
    }[readiness.state]
