"""Reporting biomass from a table, where the players share their own power."""

from collections.abc import Iterator
from typing import Literal

from rules.battle.battle import enter_as_reporter
from rules.battle.events import Reported
from rules.core.choices import Choice
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.fullthrust.savasku.events import BiomassChanged
from rules.fullthrust.ship import FullThrustShip, ship_state_of

_USES = {1: "a pod", 2: "two pods", 3: "three pods", 6: "a group of drones"}


class ReportBiomass(Command):
    kind: Literal["report-biomass"] = "report-biomass"
    ship: str
    spent: int
    """Below 0, regained."""

    def apply(self, draft: Draft) -> None:
        ship = ship_named(draft.view(), self.ship)
        enter_as_reporter(draft, ship, "spend its biomass")
        ft_ship = ship_state_of(draft, ship)
        if not (ft_ship.design.power and -ft_ship.consumed <= self.spent < ft_ship.hull_left):
            raise Refusal(f"{ship.name} has not that much biomass to {'spend' if self.spent > 0 else 'regain'}.")
        left = draft.put(ft_ship.consuming(self.spent)).hull_left
        draft.emit(BiomassChanged(ship=ship.ref, spent=self.spent, hull_left=left, cause="reported"))
        if draft.battle:
            draft.emit(Reported())


def biomass_choices(ship: Ship, ft_ship: FullThrustShip) -> Iterator[Choice]:
    for boxes, use in _USES.items() if ft_ship.design.power else ():
        if boxes < ft_ship.hull_left:
            yield Choice(f"Spend {boxes} biomass", ReportBiomass(ship=f"#{ship.id}", spent=boxes), use)
    for boxes in range(1, min(ft_ship.consumed, max(_USES)) + 1):
        yield Choice(f"Regain {boxes} biomass", ReportBiomass(ship=f"#{ship.id}", spent=-boxes), "drones come home")
