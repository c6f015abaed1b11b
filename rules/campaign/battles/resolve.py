"""Moving a refereed battle on, when everyone is ready or time is up."""

from rules.battle.agenda import perform
from rules.battle.battle import Battle
from rules.battle.control import commander_of
from rules.battle.orders.calls import (
    CallForOrders,
    absentees,
    call_event,
    players_without_orders,
    saved_order_for,
    ships_by_commander,
)
from rules.battle.orders.events import ComputerStoodIn
from rules.battle.referee import Referee
from rules.campaign.games import game_of
from rules.core.draft import Draft
from rules.core.participants import Player
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign


def referee_of(campaign: Campaign, battle: Battle) -> Referee:
    referee = game_of(campaign.get(Ship, battle.ships[0])).referee
    if referee is None:
        raise Refusal(f"{battle.name} is fought at a table, where the players keep the map.")
    return referee


def resolve_call(draft: Draft, call: CallForOrders) -> None:
    battle = draft.get(Battle, call.battle)
    referee = referee_of(draft, battle)
    absent = [] if call.interrupts else absentees(draft, call)
    unordered = [
        ship
        for player, ships in ships_by_commander(draft, call, draft.now).items()
        for ship in ships
        if player is None or player in absent or (player != ship.owner and player not in call.ready)
        if not _has_players_orders(draft, ship)
    ]
    draft.update(battle, absent=(*battle.absent, *absent))
    referee.give_ai_orders(draft, call, unordered)
    draft.drop(CallForOrders, call.id)
    draft.emit(referee.heading(draft, call))
    _announce_stand_ins(draft, absent, unordered)
    perform(draft, *referee.resolve(call))


def _has_players_orders(draft: Draft, ship: Ship) -> bool:
    saved = saved_order_for(draft, ship)
    return saved is not None and not saved.revisions[-1].by_computer


def _announce_stand_ins(draft: Draft, newly_absent: list[int], ships: list[Ship]) -> None:
    for owner in dict.fromkeys(ship.owner for ship in ships if ship.owner):
        own = [ship for ship in ships if ship.owner == owner]
        teammate = commander_of(draft, own[0], draft.now)
        draft.emit(
            ComputerStoodIn(
                player=draft.get(Player, owner).name,
                why="no-orders" if owner in draft.get(Battle, draft.battle or 0).absent else "away",
                ships=tuple(ship.name for ship in own),
                teammate=draft.get(Player, teammate).name if teammate else None,
                mentions=(owner,) if owner in newly_absent else (),
            )
        )


def remind(draft: Draft, call: CallForOrders) -> None:
    draft.undoable = False
    draft.update(call, reminded=True)
    if call.due > draft.now and (players := players_without_orders(draft, call, draft.now)):
        draft.emit(call_event(draft, call, players).replace(reminder=True))
