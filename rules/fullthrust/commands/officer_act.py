"""`/officer act` and `/hail surrender` in Full Thrust: part of a ship's order, or an action taken at once."""

from typing import ClassVar

from rules.battle.agenda import perform
from rules.battle.battle import is_refereed
from rules.battle.officers.events import ActionSpentByAnother
from rules.battle.officers.game_rules import AskedAction, OfficerRules
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner
from rules.core.state import Campaign
from rules.fullthrust.design.design import GAME
from rules.fullthrust.officers.emergency_thrust import EmergencyThrustCost
from rules.fullthrust.officers.use_action import use_action
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.orders.entry import order_action
from rules.fullthrust.ship import FullThrustShip
from rules.officers.actions import actions
from rules.officers.officer import Officer


class FullThrustOfficers(OfficerRules):
    game: ClassVar[str] = GAME
    title: ClassVar[str] = "Full Thrust"

    def rows_lost(self, campaign: Campaign, ship: Ship) -> int:
        return campaign.get(FullThrustShip, ship.id).rows_filled

    def why_no_answer(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        if self.rows_lost(campaign, target):
            return None
        condition = campaign.get(FullThrustShip, target.id).shown_to(ship.side).condition
        return f"{target.name} has no hull row filled ({condition}), so it will not think of surrender."

    def order_hail(self, draft: Draft, ship: Ship, target: Ship, officer: Officer | None, dice: str | None) -> None:
        spend = OrderedAction(action="hail", ship=target.id, officer=officer.id if officer else None)
        order_action(draft, ship, spend, None, dice)

    def act(self, draft: Draft, ship: Ship, asked: AskedAction) -> None:
        action, officer, target, times, dice = asked
        if action in ("save-system", "save-life"):
            raise Refusal(f"{action} answers a loss as it happens, and {ship.name} has none waiting for an answer.")
        if is_refereed(draft, ship) and actions()[action].when != "before-battle" and action != "cure":
            spend = OrderedAction(action=action, times=times, officer=officer.id if officer else None)
            order_action(draft, ship, spend, target, dice)
            return
        thrown = draft.thrown(dice)
        for _ in range(times):
            use_action(draft, ship, action, officer, target)
        notify_owner(draft, ship, ActionSpentByAnother(by=draft.author.name, ship=ship.ref, action=action))
        if action == "emergency-thrust":
            perform(draft, EmergencyThrustCost(ship=ship.id, points=times), thrown=thrown)


OFFICERS = FullThrustOfficers()
