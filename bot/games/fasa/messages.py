"""FASA battles as posts, and what is still to come in them."""

from collections.abc import Sequence
from typing import Literal

from bot.games.fasa.events.power import adjustment_shown
from bot.games.fasa.ship_sheet import at_a_glance, to_remember
from bot.messages.button_targets import BattleStatus
from bot.messages.markdown import bold, headed, paragraphs, plain, prose
from bot.messages.play import play_button, table_topic
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.battle.battle import Battle, ships_in
from rules.battle.tabletop_reports import MOST_DAMAGE
from rules.campaign.battles.tabletop import NextTurn
from rules.core.english import listed
from rules.core.events import Event
from rules.core.grouping import grouped
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.events import PhaseBegan
from rules.fasa.fire.spreads import SPREADS
from rules.fasa.phases import ALLOCATION, PHASES, DelayedDamage, Phases, moment, phases_of
from rules.fasa.power.commands import yet_to_allocate
from rules.fasa.power.events import AllocationAdjusted, PhaseReadiness


class Briefing(Event):
    """How the reader's ships stand. It is made for one reader and never stored."""

    kind: Literal["fasa-briefing"] = "fasa-briefing"
    markdown: str


def next_button(battle: int, turn: int, phase: int) -> Button:
    label = "End turn" if phase == PHASES else f"Begin phase {phase + 1}"
    return Button(label=label, target=NextTurn(battle=f"#{battle}", turn=turn, phase=phase))


@render.register
def _(event: PhaseBegan) -> Post:
    text = f"⏩ {bold(event.name)}: turn {event.turn}, **phase {event.phase}**. Scan, move, then `/fasa fire`."
    if event.phase == ALLOCATION:
        text = "**Power allocation.** Each ship keeps its last one, unless `/fasa allocate` or `/fasa arm` changes it."
    status = Button(label="Status", target=BattleStatus(battle=event.battle))
    buttons = play_button(table_topic(event.battle)), status, next_button(event.battle, event.turn, event.phase)
    ping = f"{plain(event.name)}, turn {event.turn}: power is due before phase 1" * (event.phase == ALLOCATION)
    return Post(text, buttons=buttons, mentions=event.mentions, ping=ping)


@render.register
def _(event: Briefing) -> Post:
    return Post(event.markdown)


def briefed(private: Sequence[Event], began: PhaseBegan, view: View) -> list[Event]:
    """A phase opens with a sentence or two for each ship, which for a fleet are better read as one list."""
    rest = [event for event in private if not isinstance(event, AllocationAdjusted | PhaseReadiness)]
    for said, alike in grouped((e for e in private if isinstance(e, AllocationAdjusted)), adjustment_shown).items():
        names = listed(event.ship.name for event in alike)
        together = Briefing(markdown=prose(f"Each of {names} {said}"), audience=alike[0].audience)
        rest.append(together if alike[1:] else alike[0])
    return [*rest, Briefing(markdown=_standing(began, view), audience=private[0].audience)]


def _standing(began: PhaseBegan, view: View) -> str:
    phases = view.find(Phases, began.battle)
    if phases is None or (phases.turn, phases.phase) != (began.turn, began.phase):
        return f"-# Turn {began.turn}, phase {began.phase} is over. `/campaign log` has how your ships stood."
    glances = ((ship, at_a_glance(view, ship)) for ship in ships_in(view, view.get(Battle, began.battle)))
    listing = headed("Your ships now", (f"{bold(ship.name)}: {glance}" for ship, glance in glances if glance))
    return listing or "None of your ships is still fighting."


def _due(view: View, due: DelayedDamage) -> str:
    firer = view.find(Ship, due.by)
    source = f"{due.what}{f' from {plain(firer.name)}' if firer else ''}"
    where = f"shield {due.side} of {plain(view.get(Ship, due.ship).name)}"
    return f"{moment(due.tick).capitalize()}: **{due.points}** on {where} ({source})"


def damage_to_come(view: View, phases: Phases) -> str:
    dues = sorted((due for due in phases.pending if view.get(Ship, due.ship).active), key=lambda due: due.tick)
    return headed("Damage to come", (_due(view, due) for due in dues))


def unsealed(view: View, phases: Phases) -> str:
    names = listed((plain(ship.name) for ship in yet_to_allocate(view, phases)), most=12)
    return names and f"No allocation given this turn: {names}."


def pending_page(view: View, battle: Battle) -> list[Post]:
    phases = phases_of(view, battle)
    notes = ((ship, " ".join(to_remember(view, ship))) for ship in ships_in(view, battle))
    sealed = (f"{bold(ship.name)}: {note}" for ship, note in notes if note)
    listing = paragraphs(damage_to_come(view, phases), headed("Sealed", sealed))
    return [Post(listing or "Nothing is pending.", title=f"{plain(battle.name)}: {phases.shown}")]


def split_page(typed: str, damage: int) -> list[Post]:
    weapon = keyword(typed, SPREADS, "spreading weapon")
    if not 1 <= damage <= MOST_DAMAGE:
        raise Refusal(f"Damage is 1 to {MOST_DAMAGE} points, not {damage}.")
    over = "phases 1, 2 and 3, all on the side hit" if weapon == "pulse_torpedo" else "flank, side hit and flank"
    return [Post(f"`{weapon}`, {damage} damage: **{' / '.join(map(str, SPREADS[weapon](damage)))}**, over {over}.")]
