"""`/hail surrender`: rolled at once at the table, and added to the ship's order in a refereed battle."""

from typing import ClassVar, Literal

from rules.battle.agenda import perform
from rules.battle.battle import fighting_ship, is_refereed
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, ship_named
from rules.fullthrust.officers.hail_and_surrender import Hail, why_not_hail
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.orders.entry import order_action
from rules.fullthrust.orders.events import HailedByAnother
from rules.fullthrust.ship import ship_state_of
from rules.officers.actions import ActionCost
from rules.officers.lookup import officer_named
from rules.officers.officer import Officer


def demand_surrender(draft: Draft, ship: Ship, target: Ship, officer: Officer | None, dice: str | None) -> None:
    ship_state_of(draft, ship)
    if is_refereed(draft, ship):
        spend = OrderedAction(action="hail", ship=target.id, officer=officer.id if officer else None)
        order_action(draft, ship, spend, None, dice)
        return
    if hindrance := why_not_hail(draft, ship, target) or ActionCost(ship=ship.id, action="hail").why_not(
        draft, ship.name, officer
    ):
        raise Refusal(hindrance)
    notify_owner(draft, ship, HailedByAnother(by=draft.author.name, ship=ship.ref, target=target.name))
    hail = Hail(ship=ship.id, target=target.id, officer=officer.id if officer else None)
    perform(draft, hail, thrown=draft.thrown(dice))


class DemandSurrender(Command):
    kind: Literal["demand-surrender"] = "demand-surrender"
    sealed: ClassVar[bool] = True
    ship: str
    target: str
    officer: str | None = None
    dice: str | None = None

    def apply(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        officer = officer_named(draft.view(), self.officer, ship.id) if self.officer else None
        demand_surrender(draft, ship, ship_named(draft.view(), self.target), officer, self.dice)
