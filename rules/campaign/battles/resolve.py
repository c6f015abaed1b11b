"""Moving a refereed battle on, when everyone is ready or time is up."""

from collections.abc import Sequence

from rules.battle.agenda import perform
from rules.battle.approach.events import TurnsFlown
from rules.battle.battle import Battle
from rules.battle.control import COMPUTER, commander_of
from rules.battle.events import OrdersCalled
from rules.battle.objectives.goals import goals_for
from rules.battle.objectives.scoresheet import sheet_of
from rules.battle.orders.calls import (
    CallForOrders,
    SavedOrder,
    absentees,
    call_event,
    call_in,
    players_without_orders,
    saved_order_for,
    ships_by_commander,
)
from rules.battle.orders.events import ComputerStoodIn, IntentEnded
from rules.battle.referee import Referee
from rules.campaign.games import game_of
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.grouping import grouped
from rules.core.participants import Player
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View

MOST_FLOWN = 5
"""Turns in a row. Players whose intents have brought on no fight by then are asked again."""


def referee_of(campaign: Campaign, battle: Battle) -> Referee:
    referee = game_of(campaign.get(Ship, battle.ships[0])).referee
    if referee is None:
        raise Refusal(f"{battle.name} is fought at a table, where the players keep the map.")
    return referee


def resolve_call(draft: Draft, call: CallForOrders) -> None:
    battle = draft.get(Battle, call.battle)
    absent = [] if call.interrupts else absentees(draft, call)
    unordered = [
        ship
        for player, ships in ships_by_commander(draft, call, draft.now).items()
        for ship in ships
        if player is None or player in absent or (player != ship.owner and player not in call.ready)
        if not has_players_orders(draft, ship)
    ]
    draft.update(battle, absent=(*battle.absent, *absent))
    carry_out(draft, call, unordered, _stand_ins(draft, absent, unordered))
    _fly_on(draft, call)


def carry_out(draft: Draft, call: CallForOrders, unordered: Sequence[Ship], notices: Sequence[Event] = ()) -> None:
    """Close the call and fight on to the next. The computer gives the `unordered` ships their orders."""
    referee = referee_of(draft, draft.get(Battle, call.battle))
    _deploy_for_the_computer(draft, call, referee, unordered)
    referee.give_ai_orders(draft, call, unordered)
    referee.approach.end_deployment(draft, call)
    draft.drop(CallForOrders, call.id)
    draft.emit(referee.heading(draft, call), *notices)
    perform(draft, *referee.resolve(call))


def _deploy_for_the_computer(draft: Draft, call: CallForOrders, referee: Referee, ships: Sequence[Ship]) -> None:
    """The ships of a side with players begin where those last saw them. One with a place to reach keeps its line."""
    battle = draft.get(Battle, call.battle)
    for side, fleet in grouped(ships, lambda ship: ship.side).items():
        view = View(draft, 0, side)
        free = [ship for ship in fleet if (place := referee.approach.deployable(view, ship)) and not place.chosen]
        if free and not draft.players(side) and not any(goal.place for goal in goals_for(view, battle, side)):
            referee.approach.deploy(draft, call, free, referee.approach.computers_deployment(view, free))


def _fly_on(draft: Draft, answered: CallForOrders) -> None:
    """Carry out each call that has nothing to decide, and any of the computer's between them."""
    flown: list[int] = []
    # Where sides take turns, the computer's call may be the first of a turn in which no player is called.
    for_players = any(ships_by_commander(draft, answered, draft.now))
    while (call := call_in(draft, answered.battle)) and call.turn <= answered.turn + MOST_FLOWN:
        battle, fleets = draft.get(Battle, call.battle), ships_by_commander(draft, call, draft.now)
        computers = fleets.pop(None, [])
        players_ships = [ship for fleet in fleets.values() for ship in fleet]
        if not (_has_nothing_to_decide(draft, call, players_ships) if players_ships else flown):
            break
        if players_ships:
            flown.append(call.turn)
            if call.turn not in battle.flown and (call.turn > answered.turn or not for_players):
                draft.update(battle, flown=(*battle.flown, call.turn))
        draft.events[:] = (e for e in draft.events if not (isinstance(e, OrdersCalled) and e.call == call.id))
        carry_out(draft, call, [ship for ship in computers if not has_players_orders(draft, ship)])
    battle = draft.get(Battle, answered.battle)
    if call and call.turn in battle.flown and any(ships_by_commander(draft, call, draft.now)):
        draft.update(battle, flown=battle.flown[:-1])
    if flown:
        referee_of(draft, battle).approach.join_pictures(draft)
        draft.emit(TurnsFlown(first=flown[0], last=flown[-1]))


def _has_nothing_to_decide(draft: Draft, call: CallForOrders, ships: Sequence[Ship]) -> bool:
    """For these ships of its players. One that is steered by hand always has its move to decide."""
    battle, referee = draft.get(Battle, call.battle), referee_of(draft, draft.get(Battle, call.battle))
    steered = {saved.id for saved in draft.each(SavedOrder, (ship.id for ship in ships)) if saved.order.intent}
    by_hand = (ship for ship in ships if ship.id not in steered and referee.approach.needs_steering(draft, ship))
    if not steered or any(by_hand) or call.interrupts or battle.offering_draw:
        return False
    if call.turn == sheet_of(draft, battle).turns:  # the last chance to play for the objective
        return False
    if any(isinstance(event, IntentEnded) and event.ship.id in (s.id for s in ships) for event in draft.events):
        return False
    if not referee.approach.is_quiet(draft, call):
        return False
    return not any(referee.order_entry(draft, call, COMPUTER, ship.side).dangers_to(ship) for ship in ships)


def has_players_orders(draft: Draft, ship: Ship) -> bool:
    saved = saved_order_for(draft, ship)
    return saved is not None and not saved.revisions[-1].by_computer


def _stand_ins(draft: Draft, newly_absent: list[int], ships: list[Ship]) -> list[ComputerStoodIn]:
    notices = []
    for owner in dict.fromkeys(ship.owner for ship in ships if ship.owner):
        own = [ship for ship in ships if ship.owner == owner]
        teammate = commander_of(draft, own[0], draft.now)
        notices.append(
            ComputerStoodIn(
                player=draft.get(Player, owner).name,
                why="no-orders" if owner in draft.get(Battle, draft.battle or 0).absent else "away",
                ships=tuple(ship.name for ship in own),
                teammate=draft.get(Player, teammate).name if teammate else None,
                mentions=(owner,) if owner in newly_absent else (),
            )
        )
    return notices


def remind(draft: Draft, call: CallForOrders) -> None:
    draft.undoable = False
    draft.update(call, reminded=True)
    if call.due > draft.now and (players := players_without_orders(draft, call, draft.now)):
        draft.emit(call_event(draft, call, players).replace(reminder=True))
