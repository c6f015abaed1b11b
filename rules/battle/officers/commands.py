"""`/officer act` and `/hail surrender`. At a table a hail is rolled at once; refereed, it joins the ship's order."""

from typing import ClassVar, Literal

from rules.battle.agenda import perform
from rules.battle.answers import answer_by_action, open_for
from rules.battle.battle import enemies_of, fighting_ship, is_refereed
from rules.battle.officers.events import HailedByAnother
from rules.battle.officers.game_rules import AskedAction, officer_rules, sails_without_officers
from rules.battle.officers.hails import Hail, why_not_hail
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, ship_named
from rules.core.state import View
from rules.officers.actions import MOST_TIMES, ActionCost, action_named
from rules.officers.lookup import officer_named
from rules.officers.officer import Officer


def _crewed_ship(draft: Draft, typed: str) -> Ship:
    ship = fighting_ship(draft, typed)
    officer_rules(ship)
    if sails_without_officers(ship):
        raise Refusal(f"{ship.name} has no officers. `/rule other-games` says which ships have.")
    return ship


def _demand_surrender(draft: Draft, ship: Ship, target: Ship, officer: Officer | None, dice: str | None) -> None:
    if is_refereed(draft, ship):
        officer_rules(ship).order_hail(draft, ship, target, officer, dice)
        return
    bill = ActionCost(ship=ship.id, action="hail")
    if hindrance := why_not_hail(draft, ship, target) or bill.why_not(draft, ship.name, officer):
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
        ship = _crewed_ship(draft, self.ship)
        officer = officer_named(draft.view(), self.officer, ship.id) if self.officer else None
        _demand_surrender(draft, ship, ship_named(draft.view(), self.target), officer, self.dice)


class Act(Command):
    """An answer to a decision, part of a ship's order, or an action taken at once."""

    kind: Literal["act"] = "act"
    sealed: ClassVar[bool] = True
    ship: str
    action: str
    officer: str | None = None
    target: str | None = None
    times: int = 1
    dice: str | None = None

    def apply(self, draft: Draft) -> None:
        ship, action = _crewed_ship(draft, self.ship), action_named(self.action).id
        officer = officer_named(draft.view(), self.officer, ship.id) if self.officer else None
        most = 1 if action == "hail" else MOST_TIMES
        if not 1 <= self.times <= most:
            raise Refusal(f"`times` for {action} is {'1' if most == 1 else f'1 to {most}'}, not {self.times}.")
        if waiting := open_for(draft, ship, action):
            answer_by_action(draft, waiting, officer, self.target, self.times)
        elif waiting := open_for(draft, ship):
            raise Refusal(f"{ship.name} must first decide about {waiting[0].chance.bill.action}. See `/todo`.")
        elif action == "hail":
            _demand_surrender(draft, ship, self._hailed(draft.view(), ship), officer, self.dice)
        else:
            officer_rules(ship).act(draft, ship, AskedAction(action, officer, self.target, self.times, self.dice))

    def _hailed(self, view: View, ship: Ship) -> Ship:
        if self.target is not None:
            return ship_named(view, self.target)
        enemies = [enemy for enemy in enemies_of(view, ship) if enemy.active]
        likely = [enemy for enemy in enemies if not why_not_hail(view, ship, enemy)] or enemies
        if len(likely) != 1:
            names = listed((enemy.name for enemy in likely), "or", most=10)
            raise Refusal(f"Say whom to hail with `target`: {names}." if likely else "No enemy is left to hail.")
        return likely[0]
