"""The public post that closes a refereed battle."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import singledispatch

from bot.messages.events.battle_progress import result_text, verdict_text
from bot.messages.markdown import bold, lines, plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.battle.disclosure import Disclosure
from rules.battle.events import BattleClosed, ShipOutcome
from rules.core.english import count, listed
from rules.core.events import Event
from rules.core.ships import State
from rules.officers.events import MedalWon, PointsGained, Promoted, PromotionRolled

MOST_NAMES = 8
MOST_DEEDS = 2


@singledispatch
def in_short(event: Disclosure) -> str:
    """A game registers shorter words for what it discloses. Details has it in full."""
    return render(event).text


def closing_post(closed: BattleClosed, after: Sequence[Event], show: Callable[[Event], Post]) -> Post:
    """Each ship's condition and the promotion board's dice are left to Details."""
    sides = dict.fromkeys(outcome.side for outcome in closed.outcomes)
    promoted = [f"{plain(event.officer)} to {plain(event.rank)}" for event in after if isinstance(event, Promoted)]
    deeds = [f"{plain(deed.officer)} {render(deed.what).text}" for deed in closed.deeds[:MOST_DEEDS]]
    text = lines(
        f"{result_text(closed)}, after {count(closed.turns, 'turn')}. {plain(verdict_text(closed))}".strip(),
        *(_side(side, [outcome for outcome in closed.outcomes if outcome.side == side]) for side in sides),
        *(in_short(event) for event in after if isinstance(event, Disclosure)),
        _named("🕯️ Killed", [plain(officer) for officer in closed.dead]),
        _named("🎖️ Promoted", promoted),
        _medals([event for event in after if isinstance(event, MedalWon)]),
        f"Mentioned in dispatches: {'; '.join(deeds)}." if deeds else "",
    )
    return replace(show(closed), text=text)


def is_in_closing_post(event: Event) -> bool:
    """Of what follows the close, whether it needs no post of its own."""
    return isinstance(event, Disclosure | MedalWon | Promoted | PromotionRolled | PointsGained)


def _medals(won: Sequence[MedalWon]) -> str:
    def winners(event: MedalWon) -> str:
        return count(len(event.officers), "officer") if event.officers[2:] else listed(map(plain, event.officers))

    return f"🎖️ {'; '.join(f'{plain(event.medal)} to {winners(event)}' for event in won)}." if won else ""


def _side(side: str, outcomes: Sequence[ShipOutcome]) -> str:
    earners = sorted((outcome for outcome in outcomes if outcome.earned_in_all), key=lambda o: -o.earned_in_all)
    facts = (
        _named("Points earned", [f"{plain(o.ship)} {o.earned_in_all}" for o in earners]),
        _named("Lost", [plain(o.ship) for o in outcomes if o.state in (State.DESTROYED, State.EXPLODED)]),
        _named("Left a hulk", [plain(o.ship) for o in outcomes if o.state is State.HULK and not o.prize_of]),
        _named("Captured", [plain(o.ship) for o in outcomes if o.prize_of]),
    )
    return f"{bold(side)}. {' '.join(filter(None, facts)) or 'No ship lost.'}"


def _named(head: str, names: Sequence[str]) -> str:
    return f"{head}: {listed(names, most=MOST_NAMES)}." if names else ""
