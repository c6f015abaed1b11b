"""The invitation that opens a campaign, and taking a seat from it."""

from datetime import datetime, timedelta
from functools import partial
from typing import Literal

from rules.battle.battle import Battle
from rules.battle.tabletop_choices import passes
from rules.campaign.battles.start import free_ships, is_to_be_refereed, open_battle
from rules.campaign.diplomacy.treaties import require_war
from rules.campaign.files.scenarios import SavedBattleSetup
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.planning.events import Invited
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.core.draft import Command, Draft
from rules.core.model import Record
from rules.core.names import fold
from rules.core.participants import Player, Side
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule

TIME_TO_JOIN = timedelta(days=2)


def first_week_ends(schedule: Schedule, now: datetime) -> datetime:
    return schedule.next_after(now + TIME_TO_JOIN)


class AwaitedBattle(Record):
    """The battle of a campaign's scenario, until every side in it has a player."""

    kind: Literal["awaited-battle"] = "awaited-battle"
    id: int = 0
    setup: int


def invite(draft: Draft, battle: bool = False) -> None:
    """After a scenario has been set up. With `battle`, its fleets fight once every seat is taken."""
    seats = tuple((side.id, side.name) for side in draft.all(Side) if not side.umpires_own)
    if battle:
        draft.put(AwaitedBattle(setup=draft.all(SavedBattleSetup)[-1].id))
    if seats:
        allowance = draft.options.fleet_points * bool(draft.all(ShoppingList))
        due = draft.info.week_due if draft.find(StarMap, 0) else None
        draft.emit(Invited(seats=seats, due=due, battle=battle, allowance=allowance))


def open_awaited_battle(draft: Draft) -> None:
    """After every command, since a seat may be taken in many ways. Any other battle, or a map, takes its place."""
    awaited = draft.find(AwaitedBattle, 0)
    if awaited is None or draft.undone or not any(kind is Player for kind, _ in draft.before):
        return
    setup = draft.get(SavedBattleSetup, awaited.setup)
    ships = [ship for ship in free_ships(draft) if ship.name_key in map(fold, setup.ships)]
    sides = sorted({ship.side for ship in ships})
    if draft.all(Battle) or draft.find(StarMap, 0):
        draft.drop(AwaitedBattle, 0)
    elif len(sides) > 1 and all(map(draft.players, sides)) and passes(partial(require_war, draft, sides)):
        draft.drop(AwaitedBattle, 0)
        open_battle(draft, setup.name, ships, is_to_be_refereed(draft, None, ships), setup.battlefield)


class AcceptInvitation(Command):
    """A side that has a player is asked first."""

    kind: Literal["accept-invitation"] = "accept-invitation"
    side: int

    def apply(self, draft: Draft) -> None:
        if (own := draft.side_of(draft.author.id)) is not None:
            raise Refusal(f"You already play {draft.side_name(own)}. `/campaign join` asks to change sides.")
        Join(side=f"#{self.side}").apply(draft)
