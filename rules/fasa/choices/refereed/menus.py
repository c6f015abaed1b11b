"""The rows that a ship and a fleet are offered."""

from collections.abc import Iterator, Sequence

from rules.core.choices import Item, Menu, dotted
from rules.fasa.choices.refereed.chooser import FasaChooser
from rules.fasa.choices.refereed.fire import fire_menu, fleet_fire_choices
from rules.fasa.choices.refereed.helm import helm_menu
from rules.fasa.choices.refereed.manoeuvre import fleet_manoeuvre_menu, manoeuvre_menu
from rules.fasa.choices.refereed.power import fleet_power_choices, power_menu
from rules.fasa.choices.refereed.summary import fire_words, power_words
from rules.fasa.phases import ALLOCATION


def menus_for(chooser: FasaChooser) -> list[Menu]:
    if not chooser.ship.active:
        return []
    return [helm_menu(chooser), manoeuvre_menu(chooser), power_menu(chooser), fire_menu(chooser)]


def fleet_menus(choosers: Sequence[FasaChooser]) -> list[Menu]:
    if not (fleet := [chooser for chooser in choosers if chooser.ship.active]):
        return []

    def items() -> Iterator[Item]:
        """Power comes first while it is for this turn."""
        parts = fleet_power_choices(fleet), fleet_fire_choices(fleet)
        for part in parts if fleet[0].forecast.phases.phase == ALLOCATION else reversed(parts):
            yield from part

    now = {power_words(each.forecast.power_order) for each in fleet}, {fire_words(each.forecast) for each in fleet}
    detail = dotted(*(words.pop() for words in now if len(words) == 1))
    return [fleet_manoeuvre_menu(fleet), Menu("Fleet power and fire", items, detail)]
