"""When a ship strikes its colours, and the roll for it."""

from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight
from rules.battle.battle import Battle, this_battle
from rules.battle.officers.events import Hailed, HailNotMade
from rules.battle.officers.game_rules import officer_rules
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.events import Audience
from rules.core.ships import Ship, State
from rules.core.state import Campaign
from rules.officers.actions import ActionCost, PlannedAction
from rules.officers.deeds import Feat
from rules.officers.officer import Officer, note


def surrenders_on(rows_filled: int) -> int:
    return 7 - rows_filled


def why_not_hail(campaign: Campaign, ship: Ship, target: Ship) -> str | None:
    if not is_enemy(campaign, ship, target.side):
        return f"{target.name} is on your own side."
    if ship.battle is None or target.battle != ship.battle:
        return f"{target.name} is not in this battle."
    for party in (ship, target):
        if not party.active:
            return f"{party.name} is out of the fight: {party.state}."
    rules = officer_rules(ship)
    if target.game != ship.game:
        return f"{target.name} is not a {rules.title} ship, and has no colours to strike."
    if cause := rules.why_no_answer(campaign, ship, target):
        return cause
    hails, rows = campaign.get(Battle, ship.battle).hails, rules.rows_lost(campaign, target)
    if campaign.options.hail_limit == "row" and (ship.side, target.id, rows) in hails:
        if rules.measure == "rows":
            return f"Your side has hailed {target.name} at {count(rows, 'filled row')}. Fill another first."
        return f"Your side has hailed {target.name} at {count(rows, 'quarter')} lost. Take another first."
    return None


class Hail(Step):
    """A hail that has become impossible by the time that it is reached costs nothing."""

    kind: Literal["hail"] = "hail"
    ship: int
    target: int
    officer: int | None = None
    sealed: bool = False
    """From sealed orders, so that only its own side knows of it unless it is made."""

    def planned(self, campaign: Campaign, battle: int) -> list[PlannedAction]:
        return [PlannedAction(self.ship, "hail", self.officer)] if campaign.get(Ship, self.target).active else []

    def run(self, draft: Draft) -> list[Step]:
        ship, target = draft.get(Ship, self.ship), draft.get(Ship, self.target)
        bill, officer = ActionCost(ship=ship.id, action="hail"), draft.find(Officer, self.officer)
        if hindrance := why_not_hail(draft, ship, target) or bill.why_not(draft, ship.name, officer):
            audience = Audience(sides=(ship.side,)) if self.sealed else None
            draft.emit(HailNotMade(ship=ship.ref, target=target.name, refusal=hindrance, audience=audience))
            return []
        rules, battle = officer_rules(target), this_battle(draft)
        paid, rows = bill.pay(draft, ship.name, officer), rules.rows_lost(draft, target)
        need = surrenders_on(rows)
        die = draft.dice.die(f"surrender: {target.name}")
        draft.update(battle, hails=(*battle.hails, (ship.side, target.id, rows)))
        draft.emit(
            Hailed(ship=ship.ref, target=target.ref, paid=paid, rows=rows, die=die, need=need, measure=rules.measure)
        )
        if die >= need:
            note(
                draft, draft.get(Officer, paid.officer.id), Feat(what="captured-ship", whom=target.name, ship=ship.ref)
            )
            take_out_of_fight(draft, draft.update(target, captor=ship.side), State.SURRENDERED, by=ship.id)
        return []
