"""Leaving a skirmish to the captains, who fight it out at once."""

from datetime import datetime
from typing import Literal

from rules.battle.answers import settle_all
from rules.battle.battle import Battle, enter_battle, ships_in
from rules.battle.control import commander_of
from rules.battle.events import OrdersCalled
from rules.battle.orders.calls import call_in, open_call
from rules.campaign.battles.resolve import carry_out, has_players_orders, referee_of
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.events import Event
from rules.core.participants import Player
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View

MOST_SHIPS = 20
"""Still fighting, on all sides. The campaign waits while they fight it out."""


class DelegationProposed(Event):
    kind: Literal["delegation-proposed"] = "delegation-proposed"
    battle: int
    name: str
    turn: int
    by: str
    waiting_for: tuple[str, ...]
    mentions: tuple[int, ...] = ()


class DelegationDeclined(Event):
    kind: Literal["delegation-declined"] = "delegation-declined"
    name: str
    by: str


class Delegated(Event):
    """All the rest of the battle follows it."""

    kind: Literal["delegated"] = "delegated"
    name: str


def delegating(battle: Battle) -> tuple[int, ...]:
    """Agreement lapses with the turn, since the odds change."""
    return battle.delegating if battle.delegating_on == battle.turn else ()


def why_not_delegate(campaign: Campaign, battle: Battle) -> str | None:
    if not battle.refereed:
        return f"{battle.name} is fought at a table, so only its players can fight it."
    ships = sum(ship.active for ship in ships_in(campaign, battle))
    if ships > MOST_SHIPS:
        return f"The captains take on a skirmish of up to {MOST_SHIPS} ships, and {battle.name} has {ships}."
    return None


def may_delegate(view: View, battle: Battle) -> bool:
    """Whether the reader may propose it, or agree to it, now."""
    has_a_say = view.side in battle.sides and view.user not in delegating(battle)
    return has_a_say and bool(call_in(view, battle.id)) and not why_not_delegate(view, battle)


def _players_in(campaign: Campaign, battle: Battle, now: datetime) -> list[int]:
    """A teammate speaks for an owner who is away. The computer speaks for nobody."""
    players: list[int] = []
    for ship in (ship for ship in ships_in(campaign, battle) if ship.active):
        commander, side = commander_of(campaign, ship, now), [player.id for player in campaign.players(ship.side)]
        players += [commander] if commander else [ship.owner] if ship.owner in side else side[:1]
    return list(dict.fromkeys(players))


class Delegate(Command):
    kind: Literal["delegate"] = "delegate"
    battle: str | None = None
    agree: bool = True
    turn: int | None = None
    """The turn in which a button was offered."""

    def apply(self, draft: Draft) -> None:
        battle, author = enter_battle(draft, self.battle), draft.author
        if hindrance := why_not_delegate(draft, battle):
            raise Refusal(hindrance)
        open_call(draft, battle)
        players, agreed = _players_in(draft, battle, draft.now), delegating(battle)
        if players and draft.side_of(author.id) not in battle.sides:
            raise Refusal(f"That is for {listed(_names(draft, players))}, who have the ships in {battle.name}.")
        if (self.turn is not None or not self.agree) and (not agreed or self.turn not in (None, battle.turn)):
            raise Refusal(f"That has lapsed or been declined, and {battle.name} has moved on.")
        waiting = [player for player in players if player not in (*agreed, author.id)]
        if not self.agree:
            draft.update(battle, delegating=())
            draft.emit(DelegationDeclined(name=battle.name, by=author.name))
        elif not waiting:
            _fight_out(draft, battle)
        elif author.id in agreed:
            raise Refusal(f"You have already agreed. It waits for {listed(_names(draft, waiting))}.")
        else:
            draft.update(battle, delegating=(*agreed, author.id), delegating_on=battle.turn)
            draft.emit(
                DelegationProposed(
                    battle=battle.id,
                    name=battle.name,
                    turn=battle.turn,
                    by=author.name,
                    waiting_for=_names(draft, waiting),
                    mentions=() if agreed else tuple(waiting),
                )
            )

    def summary(self) -> str:
        return "leave a battle to the captains" if self.agree else "decline to leave a battle to the captains"


def _names(campaign: Campaign, players: list[int]) -> tuple[str, ...]:
    return tuple(campaign.get(Player, player).name for player in players)


def _fight_out(draft: Draft, battle: Battle) -> None:
    """Orders that are already saved are carried out. With every player absent, nobody is asked anything."""
    everyone = tuple(player.id for side in battle.sides for player in draft.players(side))
    draft.update(battle, absent=everyone, delegating=())
    draft.emit(Delegated(name=battle.name))
    while call := call_in(draft, battle.id):
        ships = [ship for ship in draft.each(Ship, call.ships) if ship.active and not has_players_orders(draft, ship)]
        carry_out(draft, call, ships)
        settle_all(draft)
    draft.events[:] = (event for event in draft.events if not isinstance(event, OrdersCalled))
    referee_of(draft, battle).approach.join_pictures(draft)
    draft.update(draft.get(Battle, battle.id), absent=battle.absent)
