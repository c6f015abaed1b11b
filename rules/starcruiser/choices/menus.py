"""The rows that a ship and a fleet are offered."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.battle.officers.choices import order_menu
from rules.core.choices import Item, Menu, submenu
from rules.starcruiser.choices.chooser import HexChooser
from rules.starcruiser.choices.fire import fire_menu, fire_now, fleet_fire_choices
from rules.starcruiser.choices.flights import decoy_menu, flight_menus
from rules.starcruiser.choices.helm import helm_menu
from rules.starcruiser.choices.manoeuvre import fleet_manoeuvre_menu, manoeuvre_menu
from rules.starcruiser.choices.systems import (
    guard_menu,
    pick_menu,
    repair_choices,
    sensor_choices,
    sensor_menu,
    take_back_choices,
)
from rules.starcruiser.officers.crew import OFFICERS


def menus_for(chooser: HexChooser) -> list[Menu]:
    """Orders may be written ahead, so a ship that is not called has them too."""
    if not chooser.ship.active:
        return []
    systems = Menu("Sensors and systems", partial(_systems, chooser))
    return [helm_menu(chooser), manoeuvre_menu(chooser), fire_menu(chooser), systems]


def _systems(chooser: HexChooser) -> Iterator[Item]:
    yield from sensor_menu(chooser)
    yield from flight_menus(chooser)
    yield from decoy_menu(chooser)
    yield from guard_menu([chooser], "Guard")
    yield from order_menu(OFFICERS, chooser.view, chooser.ship, chooser.order, chooser.offer)
    yield from repair_choices(chooser)
    yield from pick_menu(chooser)
    yield from submenu("Take back", partial(take_back_choices, chooser), "cancel an order")


def fleet_menus(choosers: Sequence[HexChooser]) -> list[Menu]:
    if not (fleet := [chooser for chooser in choosers if chooser.ship.active]):
        return []
    return [fleet_manoeuvre_menu(fleet), Menu("Fleet fire and sensors", partial(_fire, fleet), fire_now(fleet))]


def _fire(fleet: Sequence[HexChooser]) -> Iterator[Item]:
    """Sensors come first while nothing is detected."""
    lasers, sensors = fleet_fire_choices(fleet), sensor_choices(fleet, "all ")
    yield from (*lasers, *sensors) if fleet[0].targets else (*sensors, *lasers)
    yield from guard_menu(fleet, "All guard")
    yield from pick_menu(fleet[0])
