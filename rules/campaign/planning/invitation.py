"""The invitation that opens a campaign, and taking a seat from it."""

from datetime import datetime, timedelta
from typing import Literal

from rules.battle.battle import Battle
from rules.campaign.battles.start import free_ships, is_to_be_refereed, open_battle
from rules.campaign.files.scenarios import SavedBattleSetup
from rules.campaign.fleet.shopping_list import ShoppingList
from rules.campaign.planning.events import Invited
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.core.draft import Command, Draft
from rules.core.names import fold
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.schedule import Schedule

TIME_TO_JOIN = timedelta(days=2)


def first_week_ends(schedule: Schedule, now: datetime) -> datetime:
    return schedule.next_after(now + TIME_TO_JOIN)


def invite(draft: Draft) -> None:
    seats = tuple((side.id, side.name) for side in draft.all(Side) if not side.umpires_own)
    due = draft.info.week_due if draft.find(StarMap, 0) else None
    if seats:
        draft.emit(Invited(seats=seats, due=due, allowance=draft.options.fleet_points * bool(draft.all(ShoppingList))))


class AcceptInvitation(Command):
    """A side that has a player is asked first. A single battle opens when its last seat is taken."""

    kind: Literal["accept-invitation"] = "accept-invitation"
    side: int

    def apply(self, draft: Draft) -> None:
        if (own := draft.side_of(draft.author.id)) is not None:
            raise Refusal(f"You already play {draft.side_name(own)}. `/campaign join` asks to change sides.")
        Join(side=f"#{self.side}").apply(draft)
        setup = next(iter(draft.all(SavedBattleSetup)), None)
        if setup is None or draft.find(StarMap, 0) or draft.all(Battle):
            return
        ships = [ship for ship in free_ships(draft) if ship.name_key in map(fold, setup.ships)]
        sides = {ship.side for ship in ships}
        if len(sides) > 1 and all(map(draft.players, sides)):
            open_battle(draft, setup.name, ships, is_to_be_refereed(draft, None, ships), setup.battlefield)
