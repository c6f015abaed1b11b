"""Trying a draw or a roll for one's own ship, outside a battle."""

from collections.abc import Iterator
from datetime import datetime
from functools import partial

from bot.console.home import Topic
from bot.console.prompts import HOME
from bot.console.screen import BACK, Jump, Link, Row, Screen, buttons
from bot.messages.markdown import bold, lines
from bot.messages.post import Button
from rules.campaign.fleet.trials import ships_to_try, trial_choices
from rules.core.ships import Ship
from rules.core.state import View

_HARMLESS = "A trial changes nothing, and only you see it."


def trial_topics(view: View, now: datetime) -> Iterator[Topic]:
    if any(ships_to_try(view)):
        yield Topic(Link("Trials", partial(_screen, view), "try a draw or a roll for your ship", "trials"))


def _screen(view: View) -> Screen:
    ships = list(ships_to_try(view))
    if len(ships) == 1:
        return _ship_screen(view, ships[0], HOME)
    links = [Link(ship.name, partial(_ship_screen, view, ship, BACK), ship.design, str(ship.id)) for ship in ships]
    return Screen(lambda: lines(bold("Trials"), _HARMLESS), [Row("Ship", lambda: links), buttons(HOME)])


def _ship_screen(view: View, ship: Ship, back: Jump) -> Screen:
    rows = (
        buttons(*(Button(label=each.label, target=each.trial) for each in kind), label=kind[0].label)
        for kind in trial_choices(view, ship)
    )
    return Screen(lambda: lines(bold(f"Trials for {ship.name}"), _HARMLESS), [*rows, buttons(back)])
