"""When a ship strikes its colours, and the roll for it."""

from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight
from rules.battle.battle import Battle, this_battle
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.events import Audience
from rules.core.ships import Ship, State
from rules.core.state import Campaign
from rules.fullthrust.officers.events import Hailed, HailNotMade
from rules.fullthrust.ship import FullThrustShip
from rules.officers.actions import ActionCost, PlannedAction
from rules.officers.deeds import Feat
from rules.officers.officer import Officer, note


def surrenders_on(rows_filled: int) -> int:
    return 7 - rows_filled


def surrender_number(ft_ship: FullThrustShip) -> int | None:
    """The d6 score on which a hailed ship strikes; None while no hull row is filled."""
    return surrenders_on(ft_ship.rows_filled) if ft_ship.rows_filled else None


def why_not_hail(campaign: Campaign, ship: Ship, target: Ship) -> str | None:
    if not is_enemy(campaign, ship, target.side):
        return f"{target.name} is on your own side."
    if ship.battle is None or target.battle != ship.battle:
        return f"{target.name} is not in this battle."
    for party in (ship, target):
        if not party.active:
            return f"{party.name} is out of the fight: {party.state}."
    ft_ship = campaign.find(FullThrustShip, target.id)
    if ft_ship is None:
        return f"{target.name} is not a Full Thrust ship, and has no colours to strike."
    if surrender_number(ft_ship) is None:
        condition = ft_ship.shown_to(ship.side).condition
        return f"{target.name} has no hull row filled ({condition}), so it will not think of surrender."
    hails = campaign.get(Battle, ship.battle).hails
    if campaign.options.hail_limit == "row" and (ship.side, target.id, ft_ship.rows_filled) in hails:
        return f"Your side has hailed {target.name} at {count(ft_ship.rows_filled, 'filled row')}. Fill another first."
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
        ft_ship, battle = draft.get(FullThrustShip, target.id), this_battle(draft)
        paid, need = bill.pay(draft, ship.name, officer), surrender_number(ft_ship) or 0
        die = draft.dice.die(f"surrender: {target.name}")
        draft.update(battle, hails=(*battle.hails, (ship.side, target.id, ft_ship.rows_filled)))
        draft.emit(Hailed(ship=ship.ref, target=target.ref, paid=paid, rows=ft_ship.rows_filled, die=die, need=need))
        if die >= need:
            note(
                draft, draft.get(Officer, paid.officer.id), Feat(what="captured-ship", whom=target.name, ship=ship.ref)
            )
            take_out_of_fight(draft, draft.update(target, captor=ship.side), State.SURRENDERED, by=ship.id)
        return []
