"""Reporting from a table that boarders have taken a ship."""

from typing import Literal

from rules.battle.battle import end_preparations, enemies_of, enter_as_reporter
from rules.battle.events import Reported
from rules.core.draft import Command, Draft
from rules.core.names import find
from rules.core.ships import ship_named
from rules.fullthrust.boarding.fight import capture
from rules.fullthrust.boarding.parties import MARINES
from rules.fullthrust.devices.trek.boarding import LeadBoarders
from rules.fullthrust.ship import ship_state_of

BOARDS_WITH = (*LeadBoarders.types, MARINES)


class ReportCapture(Command):
    kind: Literal["report-capture"] = "report-capture"
    ship: str
    by: str

    def apply(self, draft: Draft) -> None:
        ship = ship_named(draft.view(), self.ship)
        enter_as_reporter(draft, ship, "report its capture")
        ship_state_of(draft, ship)
        by = find(self.by, enemies_of(draft, ship), "enemy in this battle")
        end_preparations(draft)
        capture(draft, ship, by)
        draft.emit(Reported())
