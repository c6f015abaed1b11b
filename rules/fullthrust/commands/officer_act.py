"""`/officer act`: an answer to a decision, part of a ship's order, or an action taken at once."""

from typing import ClassVar, Literal

from rules.battle.agenda import perform
from rules.battle.answers import answer_by_action, open_for
from rules.battle.battle import enemies_of, fighting_ship, is_refereed
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, ship_named
from rules.fullthrust.commands.hail import demand_surrender
from rules.fullthrust.officers.emergency_thrust import EmergencyThrustCost
from rules.fullthrust.officers.hail_and_surrender import why_not_hail
from rules.fullthrust.officers.use_action import MOST_TIMES, use_action
from rules.fullthrust.order import OrderedAction
from rules.fullthrust.orders.entry import order_action
from rules.fullthrust.orders.events import ActionSpentByAnother
from rules.fullthrust.ship import ship_state_of
from rules.officers.actions import action_named, actions
from rules.officers.lookup import officer_named
from rules.officers.officer import Officer


class Act(Command):
    kind: Literal["act"] = "act"
    sealed: ClassVar[bool] = True
    ship: str
    action: str
    officer: str | None = None
    target: str | None = None
    times: int = 1
    dice: str | None = None

    def apply(self, draft: Draft) -> None:
        ship, action = fighting_ship(draft, self.ship), action_named(self.action).id
        ship_state_of(draft, ship)
        officer = officer_named(draft.view(), self.officer, ship.id) if self.officer else None
        most = 1 if action == "hail" else MOST_TIMES
        if not 1 <= self.times <= most:
            raise Refusal(f"`times` for {action} is {'1' if most == 1 else f'1 to {most}'}, not {self.times}.")
        if waiting := open_for(draft, ship, action):
            answer_by_action(draft, waiting, officer, self.target, self.times)
        elif waiting := open_for(draft, ship):
            raise Refusal(f"{ship.name} must first decide about {waiting[0].chance.bill.action}. See `/todo`.")
        elif action == "hail":
            demand_surrender(draft, ship, self._hailed(draft, ship), officer, self.dice)
        elif action in ("save-system", "save-life"):
            raise Refusal(f"{action} answers a loss as it happens, and {ship.name} has none waiting for an answer.")
        elif is_refereed(draft, ship) and actions()[action].when != "before-battle" and action != "cure":
            spend = OrderedAction(action=action, times=self.times, officer=officer.id if officer else None)
            order_action(draft, ship, spend, self.target, self.dice)
        else:
            self._declare(draft, ship, action, officer)

    def _hailed(self, draft: Draft, ship: Ship) -> Ship:
        if self.target is not None:
            return ship_named(draft.view(), self.target)
        enemies = [enemy for enemy in enemies_of(draft, ship) if enemy.active]
        likely = [enemy for enemy in enemies if not why_not_hail(draft, ship, enemy)] or enemies
        if len(likely) != 1:
            names = listed((enemy.name for enemy in likely), "or", most=10)
            raise Refusal(f"Say whom to hail with `target`: {names}." if likely else "No enemy is left to hail.")
        return likely[0]

    def _declare(self, draft: Draft, ship: Ship, action: str, officer: Officer | None) -> None:
        thrown = draft.thrown(self.dice)
        for _ in range(self.times):
            use_action(draft, ship, action, officer, self.target)
        notify_owner(draft, ship, ActionSpentByAnother(by=draft.author.name, ship=ship.ref, action=action))
        if action == "emergency-thrust":
            perform(draft, EmergencyThrustCost(ship=ship.id, points=self.times), thrown=thrown)
