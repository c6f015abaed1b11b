"""Closing a battle: prizes, prisoners, survival points and sickbay."""

from collections.abc import Sequence
from datetime import timedelta
from typing import Literal

from rules.battle.agenda import Agenda
from rules.battle.answers import settle_all
from rules.battle.awards import add_to_pool, awards
from rules.battle.battle import Battle, current, enter_battle, ships_in, sides_fighting
from rules.battle.draw_offers import DrawDeclined, computer_takes_a_draw, draw_offer, yet_to_accept
from rules.battle.events import BattleClosed, ShipOutcome
from rules.battle.objectives.scoresheet import Scoresheet
from rules.battle.officers.game_rules import sails_without_officers
from rules.battle.orders.calls import CallForOrders, SavedOrder, call_in, set_ready
from rules.battle.teams import team_name, team_of
from rules.battle.victory import beaten, teams_fighting
from rules.campaign.battles.events import Conceded, FightingOver
from rules.campaign.battles.prizes import take_prize
from rules.campaign.battles.resolve import referee_of
from rules.campaign.games import game_of
from rules.campaign.starmap.aftermath import settle_encounter
from rules.cards.draw_pile import DrawPile
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.english import listed
from rules.core.names import slug
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.officers import deeds
from rules.officers.actions import refill_actions
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer, aboard, note, to_sickbay
from rules.officers.points_and_promotion import hold_promotion_board

Result = Literal["won", "drawn", "lost"]


def close_battle(draft: Draft, battle: Battle, winner: int | None) -> None:
    draft.enter(battle.id)
    settle_all(draft)
    battle = draft.get(Battle, battle.id)
    if battle.refereed:
        _drop_referee_records(draft, battle)
    losers = () if winner else tuple(sorted(beaten(draft, battle)))
    team = team_of(draft, battle.id, winner) if winner else ()
    winners = [side for side in team if side not in battle.conceded] or team
    results = {side: _result(side, winners, losers) for side in battle.sides}
    for ship in ships_in(draft, battle):
        game_of(ship).use_spare_actions(draft, ship)
    mustered = (draft.find(Officer, id) for ship in ships_in(draft, battle) for id in ship.mustered)
    dead = tuple(ref(draft, officer) for officer in mustered if officer and officer.health is Health.DEAD)
    outcomes = tuple(_leave_battle(draft, battle, ship, results[ship.side]) for ship in ships_in(draft, battle))
    for id, result in results.items():
        side = draft.get(Side, id)
        draft.update(side, **{result: getattr(side, result) + 1})
    draft.update(battle, closed_week=draft.week, winner=winner, losers=losers, closes_at=None, verdict=None)
    draft.drop(DrawPile, battle.id)
    draft.emit(
        BattleClosed(
            name=battle.name,
            turns=battle.turn,
            winner=team_name(draft, battle.id, winner) if winner else None,
            allied=bool(winner and team_of(draft, battle.id, winner)[1:]),
            outcomes=outcomes,
            deeds=battle.deeds,
            verdict=battle.verdict if battle.verdict and battle.verdict.winner == winner else None,
            refereed=battle.refereed,
            battle=battle.id,
            dead=dead,
            losers=tuple(map(draft.side_name, losers)),
        ),
        draft.dice.reveal(battle.id),
    )
    draft.enter(None)
    withdrawn = [each.ship.id for each in outcomes if each.state is State.WITHDRAWN]
    settle_encounter(draft, draft.get(Battle, battle.id), withdrawn)
    draft.drop(Scoresheet, battle.id)
    hold_promotion_board(draft)


def _drop_referee_records(draft: Draft, battle: Battle) -> None:
    referee_of(draft, battle).clear(draft, battle)
    if call := call_in(draft, battle.id):
        draft.drop(CallForOrders, call.id)
    for id in battle.ships:
        draft.drop(SavedOrder, id)


def _result(side: int, winners: Sequence[int], losers: tuple[int, ...]) -> Result:
    if not winners and side not in losers:
        return "drawn"
    return "won" if side in winners else "lost"


def _leave_battle(draft: Draft, battle: Battle, ship: Ship, result: Result) -> ShipOutcome:
    game = game_of(ship)
    outcome = ShipOutcome(
        ship=ship.ref,
        side=draft.side_name(ship.side),
        state=ship.state,
        condition=game.condition(draft, ship),
        earned_by_deeds=ship.earned,
    )
    game.on_battle_end(draft, ship)
    refill_actions(draft, ship.id, None)
    draft.update(ship, battle=None, fought_week=draft.week, fell_on_turn=None, claimed=(), felled_by=None, captor=None)
    draft.update(ship, earned=0, mustered=())
    if not ship.afloat:
        return outcome
    for officer in aboard(draft, ship.id):
        officer = note(draft, officer, deeds.Fought(battle=battle.name, ship=ship.ref, result=result))
        if officer.health is Health.INJURED:
            to_sickbay(draft, officer)
    draft.update(ship, state=State.ACTIVE)
    if outcome.state is State.SURRENDERED and ship.captor and result != "won":
        take_prize(draft, ship, ship.captor)
        return outcome.replace(prize_of=draft.side_name(ship.captor))
    if (
        battle.bloodied
        and ship.survived_week != draft.week
        and game.carries_officers
        and not sails_without_officers(ship)
    ):
        draft.update(add_to_pool(draft, ship, awards()[result].points), survived_week=draft.week)
        return outcome.replace(earned=awards()[result].points)
    return outcome


def close_if_decided(draft: Draft, battle: Battle) -> bool:
    sides = teams_fighting(draft, battle)
    if len(sides) < 2:
        close_battle(draft, battle, sides[0] if sides else None)
    return len(sides) < 2


def close_on_verdict(draft: Draft) -> None:
    if (battle := current(draft)) and battle.verdict:
        close_battle(draft, battle, battle.verdict.winner)


def check_tabletop_end(draft: Draft) -> None:
    """Fire is simultaneous, so a battle with one side left stays open a while for the losers' last shots."""
    battle = current(draft)
    if not battle or battle.refereed or battle.closes_at or draft.find(Agenda, battle.id):
        return
    if len(teams_fighting(draft, battle)) < 2:
        closes_at = draft.now + timedelta(hours=draft.options.decision_hours)
        draft.update(battle, closes_at=closes_at)
        draft.emit(FightingOver(name=battle.name, at=closes_at))


class Withdraw(Command):
    kind: Literal["withdraw"] = "withdraw"
    battle: str | None = None
    draw: bool = False
    side: str | None = None
    turn: int | None = None
    """The turn of the offer that a button accepts."""
    confirmed: bool = False

    def summary(self) -> str:
        return self.summary_without("turn", "confirmed")

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, self.battle)
        side = draft.side_named(self.side).id if self.side else draft.own_side("`side:Klingon`")
        draft.act_for(side, "That fleet")
        if side not in sides_fighting(draft, battle):
            raise Refusal(f"{draft.side_name(side)} has no ship still fighting in {battle.name}.")
        if self.draw:
            self._offer_draw(draft, battle, side)
        elif side in battle.conceded:
            raise Refusal(f"{draft.side_name(side)} is already withdrawing.")
        elif not self.confirmed:
            when = "after one more turn's fire" if battle.refereed else "at once"
            raise NeedsConfirmation(
                f"Concede {battle.name}? {draft.side_name(side)} loses it, and leaves {when}. "
                "To offer a draw instead, use `/battle withdraw draw:True`.",
                "Concede",
                self.replace(battle=f"#{battle.id}", side=f"#{side}", confirmed=True),
            )
        elif battle.refereed:
            self._break_off(draft, battle, side)
        else:
            self._concede(draft, battle, side)

    def _break_off(self, draft: Draft, battle: Battle, side: int) -> None:
        """The side still takes this turn's fire, and may return it. Nothing waits for it to give orders."""
        battle = draft.update(battle, conceded=(*battle.conceded, side))
        draft.emit(Conceded(side=draft.side_name(side), name=battle.name, at_once=False))
        if set(sides_fighting(draft, battle)) <= set(battle.conceded):
            draft.update(battle, conceded=tuple(s for s in battle.conceded if s not in sides_fighting(draft, battle)))
            close_battle(draft, battle, None)
        elif call := call_in(draft, battle.id):
            set_ready(draft, call, [player.id for player in draft.players(side)], True)

    def _concede(self, draft: Draft, battle: Battle, side: int) -> None:
        settle_all(draft)
        draft.emit(Conceded(side=draft.side_name(side), name=battle.name, at_once=True))
        for ship in ships_in(draft, battle):
            if ship.side == side and ship.active:
                draft.update(ship, state=State.WITHDRAWN, fell_on_turn=battle.turn)
        close_if_decided(draft, draft.update(battle, conceded=(*battle.conceded, side)))

    def _offer_draw(self, draft: Draft, battle: Battle, side: int) -> None:
        if self.turn is not None and (self.turn != battle.turn or not battle.offering_draw):
            raise Refusal("That offer has lapsed: the turn has moved on. `/battle withdraw draw:True` makes a new one.")
        if side in battle.offering_draw and (others := yet_to_accept(draft, battle)):
            waiting = listed(map(draft.side_name, others))
            raise Refusal(f"{draft.side_name(side)} has already offered a draw. It waits for {waiting}.")
        unplayed = [
            other
            for other in sides_fighting(draft, battle)
            if battle.refereed and other != side and not (draft.players(other) or draft.get(Side, other).umpires_own)
        ]
        for other in unplayed:
            persuaded = other in battle.offering_draw or other in team_of(draft, battle.id, side)
            if not persuaded and not computer_takes_a_draw(View(draft, 0, other), battle):
                draft.emit(DrawDeclined(name=battle.name, side=draft.side_name(other)))
                return
        battle = draft.update(battle, offering_draw=tuple(sorted({*battle.offering_draw, side, *unplayed})))
        if others := yet_to_accept(draft, battle):
            players = (player.id for other in others for player in draft.present(other, draft.now))
            draft.emit(draw_offer(draft, battle).replace(mentions=tuple(players)))
        else:
            close_battle(draft, battle, None)


class EndBattle(Command):
    kind: Literal["end-battle"] = "end-battle"
    winner: str | None = None
    battle: str | None = None
    reason: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("end a battle; a player may `/battle withdraw`")
        winner = None if self.winner is None or slug(self.winner) == "draw" else draft.side_named(self.winner)
        battle = enter_battle(draft, self.battle)
        if winner and winner.id not in battle.sides:
            sides = listed((draft.side_name(side) for side in battle.sides), "or")
            raise Refusal(f"{winner.name} is not in {battle.name}. The winner may be {sides}.")
        close_battle(draft, battle, winner.id if winner else None)
        draft.give_reason(self.reason)
