"""The words on a refereed battle's screens."""

from collections.abc import Sequence
from datetime import datetime

from bot.messages.markdown import bold, lines, paragraphs, plain
from bot.messages.phases import phase_name
from bot.messages.presenter import presenter_of
from bot.messages.score import score_and_task
from rules.battle.battle import Battle
from rules.battle.decisions import decision_in, waiting_on
from rules.battle.draw_offers import yet_to_accept
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.orders.calls import CallForOrders, waited_for
from rules.battle.referee import Referee
from rules.battle.teams import team_name
from rules.campaign.battles.resolve import referee_of
from rules.core.english import count, listed, shortened
from rules.core.participants import Player
from rules.core.ships import Ship
from rules.core.state import View

BAR = 5
MOST_LINES = 8
LONGEST_ORDER = 300


def hull_bar(view: View, ship: Ship) -> str:
    """It is full only for an unhurt ship, and never empty."""
    share = presenter_of(ship).hull_share(view, ship)
    if share is None:
        return ""
    filled = BAR if share >= 1 else max(1, min(BAR - 1, round(share * BAR)))
    return "▰" * filled + "▱" * (BAR - filled)


def _referee(view: View, call: CallForOrders) -> Referee:
    return referee_of(view, view.get(Battle, call.battle))


def ship_line(view: View, call: CallForOrders, ship: Ship) -> str:
    order = plain(shortened(_referee(view, call).summary(view, call, ship), LONGEST_ORDER))
    return " ".join(filter(None, (bold(ship.name), hull_bar(view, ship), order)))


def ship_lines(view: View, call: CallForOrders, ship: Ship) -> str:
    return paragraphs(ship_line(view, call, ship), plain(_referee(view, call).situation(view, call, ship)))


def fleet_lines(view: View, call: CallForOrders, ships: Sequence[Ship]) -> str:
    if len(ships) == 1:
        return ship_lines(view, call, ships[0])
    shown = ships if len(ships) <= MOST_LINES else ships[: MOST_LINES - 3]
    rest = len(ships) - len(shown)
    return lines(*(ship_line(view, call, ship) for ship in shown), f"And {count(rest, 'more ship')}." * bool(rest))


def heading(view: View, battle: Battle, call: CallForOrders | None) -> str:
    turn = f"turn {battle.turn} of {last_turn(view, battle)}"
    phase = view.cached(_phase, call.id) if call else ""
    due = "clock paused" if view.info.paused_at else f"due <t:{int(call.due.timestamp())}:R>" if call else ""
    return lines(" · ".join(filter(None, (bold(battle.name), turn, phase, due))), view.cached(_score, battle.id))


def _phase(view: View, id: int) -> str:
    """Nothing for a call that is for the whole turn."""
    call = view.get(CallForOrders, id)
    part = _referee(view, call).heading(view, call).part
    return part and plain(phase_name(part, call.squadron))


def _score(view: View, id: int) -> str:
    return score_and_task(view, view.get(Battle, id))


def standing(view: View, battle: Battle, call: CallForOrders, now: datetime) -> str:
    """What the call waits for. Of one that waits for the reader, Send says enough."""
    waited = waited_for(view, call, now)
    offer = "A draw is offered: see More." * (view.side in yet_to_accept(view, battle))
    if view.user in waited:
        return offer
    names = plain(listed((view.get(Player, player).name for player in waited), most=6))
    if view.side in battle.conceded:
        return f"You have conceded, and leave after this turn's fire. {f'Waiting for {names}.' * bool(waited)}"
    if view.user not in call.ready:
        return lines(f"Waiting for {names}." * bool(waited), offer)
    if waited:
        return lines(f"✅ **Orders sent.** Waiting for {names}. You can still change them.", offer)
    return f"✅ **Orders sent.** The turn goes ahead {'after the pause' if view.info.paused_at else 'now'}."


def between_calls(view: View, battle: Battle) -> str:
    decision = decision_in(view, battle.id)
    return f"Waiting for a decision from {plain(waiting_on(view, decision))}." if decision else ""


def result(view: View, battle: Battle) -> str:
    outcome = f"{plain(team_name(view, battle.id, battle.winner))} won" if battle.winner else "It was a draw"
    return f"{bold(battle.name)} is over. {outcome}, in turn {battle.turn}."
