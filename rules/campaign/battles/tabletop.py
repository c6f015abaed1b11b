"""A table battle's reports and turns."""

from typing import Literal

from rules.battle.agenda import perform
from rules.battle.answers import settle_all
from rules.battle.battle import Battle, end_preparations, enter_as_reporter, enter_battle, ships_in
from rules.battle.decisions import decision_in
from rules.battle.draw_offers import let_offer_lapse
from rules.battle.events import Reported, TurnBegan
from rules.battle.game import Hit
from rules.battle.orders.calls import call_in
from rules.battle.tabletop_reports import MOST_DAMAGE, firer_named
from rules.campaign.battles.end import close_if_decided
from rules.campaign.battles.events import DecisionsDefaulted
from rules.campaign.battles.resolve import resolve_call
from rules.campaign.games import game_of, games_of
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal
from rules.core.ships import ship_named


class ReportDamage(Command):
    kind: Literal["report-damage"] = "report-damage"
    ship: str
    points: int
    by: str | None = None
    dice: str | None = None
    pierce: int = 0
    hull: int = 0
    """Further points, which pass every layer of armour."""
    piercing: bool = False
    """Whether it is one hit that leaves a point on each layer, and the rest on the hull."""

    def apply(self, draft: Draft) -> None:
        ship = ship_named(draft.view(), self.ship)
        enter_as_reporter(draft, ship, "damage it")
        if not 1 <= self.points <= MOST_DAMAGE:
            raise Refusal(f"Damage is 1 to {MOST_DAMAGE} points, not {self.points}. `/umpire set` corrects a total.")
        if not 0 <= self.pierce <= self.points:
            raise Refusal(f"`pierce` is the part of the {self.points} points that passes armour, so not {self.pierce}.")
        rest = self.points - self.pierce
        if not 0 <= self.hull <= rest:
            raise Refusal(f"`hull` is the part of the other {rest} points that passes all armour, so not {self.hull}.")
        if self.piercing and (self.pierce or self.hull):
            raise Refusal("A `piercing` hit finds its own way through armour. Leave out `pierce` and `hull`.")
        firer = firer_named(draft, ship, self.by)
        end_preparations(draft)
        hit = Hit(ship=ship.id, by=firer.id if firer else None, points=self.points, pierce=self.pierce + self.hull)
        hit = hit.replace(deep=self.hull, piercing=(self.points,) * self.piercing)
        perform(draft, game_of(ship).strike(hit), thrown=draft.thrown(self.dice))
        if draft.battle:
            draft.emit(Reported())


def end_turn(draft: Draft, battle: Battle, thrown: tuple[int, ...] = ()) -> None:
    settle_all(draft)
    ships = ships_in(draft, battle)
    games = games_of(ships)
    steps = (game.end_turn([ship for ship in ships if ship.game == game.name]) for game in games)
    perform(draft, *filter(None, steps), thrown=thrown)
    if not close_if_decided(draft, battle):
        let_offer_lapse(draft, battle)
        battle = draft.update(battle, turn=battle.turn + 1, joined=True, closes_at=None)
        draft.emit(TurnBegan(name=battle.name, turn=battle.turn))
        for game in games:
            game.on_table_turn(draft, battle)


class NextTurn(Command):
    kind: Literal["next-turn"] = "next-turn"
    battle: str | None = None
    dice: str | None = None
    turn: int | None = None
    phase: int | None = None
    """The turn, and the phase if its game has them, that a button was made for."""

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, self.battle)
        if battle.refereed:
            raise Refusal(f"{battle.name} is refereed: its turn ends when everyone has said `/battle ready`.")
        if self.turn not in (None, battle.turn):
            raise Refusal(f"The turn has moved on: {battle.name} is in turn {battle.turn}.")
        first, *others = games_of(ships_in(draft, battle))
        if first.next_phase(draft, battle, self.phase, self.dice):
            draft.emit(Reported())
        else:
            end_turn(draft, battle, draft.thrown(self.dice) if others else first.end_of_turn_dice(draft, self.dice))


class Resolve(Command):
    kind: Literal["resolve"] = "resolve"
    battle: str | None = None
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("settle a battle's open choices")
        battle = enter_battle(draft, self.battle)
        if call := call_in(draft, battle.id):
            resolve_call(draft, call)
        elif decision_in(draft, battle.id):
            draft.emit(DecisionsDefaulted(name=battle.name, why="umpire"))
        else:
            raise Refusal(f"{battle.name} waits for nobody. `/battle next` ends the turn.")
        settle_all(draft)
        if (late := call_in(draft, battle.id)) and late.interrupts:
            resolve_call(draft, late)
            settle_all(draft)
        draft.give_reason(self.reason)
