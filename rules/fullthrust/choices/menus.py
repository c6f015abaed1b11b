"""The menus that a ship is offered. The console has room for these four."""

from rules.core.choices import Menu
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.fire import fire_menu
from rules.fullthrust.choices.helm import helm_menu
from rules.fullthrust.choices.manoeuvre import manoeuvre_menu
from rules.fullthrust.choices.systems import systems_menu
from rules.fullthrust.phases import FIRES
from rules.fullthrust.table.restrictions import why_no_fire


def menus_for(chooser: Chooser) -> list[Menu]:
    if not chooser.takes_orders:
        return []
    fires = chooser.call.asks in FIRES and not why_no_fire(chooser.view, chooser.ship)
    fire = [fire_menu(chooser)] if fires else []
    return [helm_menu(chooser), manoeuvre_menu(chooser), *fire, systems_menu(chooser, with_weapons=not fires)]
