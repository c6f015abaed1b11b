"""The menus that a ship is offered. A new one is listed here."""

from rules.core.choices import Menu
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.fire import fire_menu
from rules.fullthrust.choices.helm import helm_menu
from rules.fullthrust.choices.manoeuvre import manoeuvre_menu
from rules.fullthrust.phases import FIRES
from rules.fullthrust.table.restrictions import why_no_fire


def menus_for(chooser: Chooser) -> list[Menu]:
    view, call, ship = chooser.view, chooser.call, chooser.ship
    if not chooser.takes_orders:
        return []
    menus = [helm_menu(chooser), manoeuvre_menu(chooser)]
    if call.asks in FIRES and not why_no_fire(view, ship):
        menus.append(fire_menu(chooser))
    return menus
