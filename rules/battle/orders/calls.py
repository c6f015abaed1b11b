"""Calls for orders in a refereed battle, the sealed orders that answer them, and who is Ready."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime, timedelta
from typing import Literal

from pydantic import AwareDatetime

from rules.battle.battle import Battle, ships_in
from rules.battle.control import commander_of
from rules.battle.decisions import decision_in, waiting_on
from rules.battle.events import OrdersCalled, Revision
from rules.battle.objectives.score import score_table
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.orders.events import CallProgress, CommandHandedOver, CommandResumed
from rules.battle.orders.intents import Intent
from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.core.model import Record, Sealed, Subkind, Tagged
from rules.core.participants import Player
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View


class Order(Tagged):
    """All that one ship is to do this turn, in its game's own terms."""

    intent: Intent | None = None
    """If it has one, its move is worked out from that."""

    @property
    def breaks_off(self) -> bool:
        return self.intent is not None and self.intent.goal == "break-off"


class SavedOrder(Sealed):
    """One ship's order for this turn. The id is the ship's."""

    kind: Literal["sheet"] = "sheet"
    order: Subkind[Order]
    revisions: tuple[Revision, ...]
    provisional: bool = False
    """It was written for an earlier call of this turn, and does not answer the present one."""
    missed: bool = False
    """Its intent has carried the ship through the last call, which its player did not answer."""


class CallForOrders(Record):
    """The id is its number, which is never used again: buttons and forms for an old call go stale."""

    kind: Literal["call"] = "call"
    battle: int
    turn: int
    asks: str
    """The id of the phase that the orders are for, such as `fire-and-movement`."""
    squadron: str = ""
    """The one that is called, in a phase for a single squadron."""
    ships: tuple[int, ...]
    hours: int
    due: AwareDatetime
    interrupts: bool = False
    """A short call in mid-turn. Missing one is no absence."""
    ready: tuple[int, ...] = ()
    complete_at: AwareDatetime | None = None
    """When the last of those waited for said Ready."""
    reminded: bool = False
    stand_ins: tuple[tuple[int | None, int], ...] = ()
    """Each owner who is not here, with the teammate who commands their ships."""
    asked: tuple[tuple[int, int], ...] | None = None
    """Each player, with the most ships for which they have been given time to write orders."""


def call_in(campaign: Campaign, battle: int | None) -> CallForOrders | None:
    return next((call for call in campaign.all(CallForOrders) if call.battle == battle), None)


def ships_by_commander(campaign: Campaign, call: CallForOrders, now: datetime) -> dict[int | None, list[Ship]]:
    """The call's ships by the player who answers for them; under None, the computer's."""
    active = (ship for id in call.ships if (ship := campaign.get(Ship, id)).active)
    return grouped(active, lambda ship: commander_of(campaign, ship, now))


def waited_for(campaign: Campaign, call: CallForOrders, now: datetime) -> list[int]:
    players = dict.fromkeys(commander for _, commander, _ in _fleets_called(campaign, call, now))
    return [player for player in players if player and player not in call.ready]


def _fleets_called(campaign: Campaign, call: CallForOrders, now: datetime) -> list[tuple[int | None, int | None, int]]:
    """Each owner whose ships owe orders, who commands them, and how many they are."""
    conceded = campaign.get(Battle, call.battle).conceded
    fleets = (fleet for fleet in campaign.cached(_by_owner, call.ships) if fleet[0].side not in conceded)
    return [(fleet[0].owner, commander_of(campaign, fleet[0], now), len(fleet)) for fleet in fleets]


def _by_owner(campaign: Campaign, ships: tuple[int, ...]) -> tuple[list[Ship], ...]:
    """Whoever commands one of an owner's ships commands them all."""
    active = (ship for ship in campaign.each(Ship, ships) if ship.active)
    return tuple(grouped(active, lambda ship: (ship.side, ship.owner)).values())


def _note_commanders(draft: Draft, call: CallForOrders) -> list[int]:
    """Record who commands what. Returns the players who have been handed more ships than they were asked about."""
    owned, commanded, fleets = Counter[int](), Counter[int](), _fleets_called(draft, call, draft.now)
    for owner, commander, ships in fleets:
        owned.update({owner: ships} if owner else {})
        commanded.update({commander: ships} if commander else {})
    before = owned | commanded if call.asked is None else Counter(dict(call.asked))
    asked = tuple(sorted((before | commanded).items()))
    stand_ins = tuple((owner, commander) for owner, commander, _ in fleets if commander and commander != owner)
    if (asked, stand_ins) != (call.asked, call.stand_ins):
        draft.update(call, asked=asked, stand_ins=stand_ins)
    return list(commanded - before)


def _call_newcomers(draft: Draft, call: CallForOrders) -> None:
    """Whoever is handed ships in mid-turn is told, and has the whole time for orders."""
    players = [
        player for player in _note_commanders(draft, call) if player != draft.author.id or player not in call.ready
    ]
    if not players:
        return
    set_ready(draft, call, players, False)
    due = max(call.due, (draft.info.paused_at or draft.now) + timedelta(hours=call.hours))
    call, fleets = draft.update(call, due=due, reminded=False), ships_by_commander(draft, call, draft.now)
    for player in players:
        names = tuple(ship.name for ship in fleets[player])
        draft.emit(CommandHandedOver(player=draft.get(Player, player).name, ships=names))
    draft.emit(call_event(draft, call, players))


def saved_order_for(campaign: Campaign, ship: Ship) -> SavedOrder | None:
    saved = campaign.find(SavedOrder, ship.id)
    return None if saved is None or saved.provisional else saved


def players_without_orders(campaign: Campaign, call: CallForOrders, now: datetime) -> list[int]:
    """Those waited for who have no orders saved either. Saved orders count, Ready or not."""
    fleets = ships_by_commander(campaign, call, now)
    waited = waited_for(campaign, call, now)
    return [player for player in waited if not any(saved_order_for(campaign, ship) for ship in fleets[player])]


def absentees(draft: Draft, call: CallForOrders) -> list[int]:
    """Those whose ships the computer takes as the call closes. Intents carry a fleet through one missed call."""
    late, absent = players_without_orders(draft, call, draft.now), []
    for player, ships in ships_by_commander(draft, call, draft.now).items():
        standing = [saved for saved in draft.each(SavedOrder, (ship.id for ship in ships)) if saved.order.intent]
        excused = bool(standing) and not any(saved.missed for saved in standing)
        if player is not None and player in late and not excused:
            absent.append(player)
        for saved in (saved for saved in standing if saved.missed != (player in late)):
            draft.update(saved, missed=player in late)
    return absent


def issue_call(
    draft: Draft, battle: Battle, asks: str, ships: Sequence[Ship], interrupts: bool = False, squadron: str = ""
) -> CallForOrders:
    hours = draft.options.decision_hours if interrupts else draft.options.battle_hours
    call = draft.put(
        CallForOrders(
            id=draft.new_id(),
            battle=battle.id,
            turn=battle.turn,
            asks=asks,
            squadron=squadron,
            ships=tuple(ship.id for ship in ships),
            hours=hours,
            due=draft.now + timedelta(hours=hours),
            interrupts=interrupts,
        )
    )
    _note_commanders(draft, call)
    call = draft.get(CallForOrders, call.id)
    if (players := waited_for(draft, call, draft.now)) or not (interrupts or _others_wait(draft, call)):
        draft.emit(call_event(draft, call, players))
    return call


def _others_wait(draft: Draft, call: CallForOrders) -> bool:
    ships = ships_in(draft, draft.get(Battle, call.battle))
    return any(s.active and s.id not in call.ships and commander_of(draft, s, draft.now) for s in ships)


def call_event(campaign: Campaign, call: CallForOrders, players: Sequence[int]) -> OrdersCalled:
    battle = campaign.get(Battle, call.battle)
    return OrdersCalled(
        call=call.id,
        name=battle.name,
        turn=call.turn,
        asks=call.asks,
        squadron=call.squadron,
        due=call.due,
        mentions=tuple(players),
        last_turn=last_turn(campaign, battle),
        score=score_table(View(campaign, 0, None), battle),
    )


def open_call(campaign: Campaign, battle: Battle, number: int | None = None) -> CallForOrders:
    """The call that orders would answer now. `number` is the one that a button or form was made for."""
    if not battle.refereed:
        raise Refusal(f"{battle.name} is fought at a table, so it takes no orders. Report hits with Play.")
    call = call_in(campaign, battle.id)
    if call is None:
        decision = decision_in(campaign, battle.id)
        owners = waiting_on(campaign, decision) if decision else ""
        raise Refusal(f"Turn {battle.turn} of {battle.name} is being fought, and waits for a decision from {owners}.")
    if number not in (None, call.id):
        raise Refusal(f"The turn has moved on: {battle.name} has a new call for orders, in turn {call.turn}.")
    return call


def battle_of_call(campaign: Campaign, number: int | None, typed: str | None) -> str | None:
    """The battle that a button or form means, as a command would name it."""
    if number is None:
        return typed
    call = campaign.find(CallForOrders, number)
    if call is None:
        raise Refusal("The turn has moved on since that was posted. `/todo` shows what waits now.")
    return f"#{call.battle}"


def set_ready(draft: Draft, call: CallForOrders, players: Sequence[int], ready: bool) -> None:
    before = set(draft.get(CallForOrders, call.id).ready)
    if (after := before.union(players) if ready else before.difference(players)) != before:
        draft.update(call, ready=tuple(sorted(after)))


def resume_command(draft: Draft, battle: Battle) -> None:
    """Whoever gives orders is here, and takes their ships back from whoever stood in."""
    player = draft.find(Player, draft.author.id)
    away = player is not None and not player.left and player not in draft.present(player.side, draft.now)
    if player and (away or player.id in battle.absent):
        draft.update(player, away_until=None)
        draft.update(battle, absent=tuple(user for user in battle.absent if user != player.id))
        draft.emit(CommandResumed(player=player.name, battle=battle.name))


def progress(draft: Draft, call: CallForOrders) -> CallProgress:
    players = waited_for(draft, draft.get(CallForOrders, call.id), draft.now)
    names = tuple(draft.get(Player, player).name for player in players)
    return CallProgress(waiting_for=names, paused=bool(draft.info.paused_at))


def update_due_calls(draft: Draft) -> None:
    """A call that waits for nobody falls due at once.

    In a battle that only the computer plays it keeps its deadline, so that players can come back to it.
    """
    for call in draft.all(CallForOrders):
        _call_newcomers(draft, call)
    for call in draft.all(CallForOrders):
        unattended = draft.get(Battle, call.battle).unattended
        pressing = bool(call.ready or call.interrupts or unattended or _others_wait(draft, call))
        complete = pressing and not waited_for(draft, call, draft.now)
        if complete != bool(call.complete_at):
            draft.update(call, complete_at=draft.now if complete else None)
