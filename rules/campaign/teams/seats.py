"""Taking a vacant seat; and the briefing and fair time that a newcomer gets."""

from typing import Literal

from rules.campaign.deadline_events import DeadlineMoved
from rules.campaign.deadlines import SHORTEST_WEEK
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.todo import is_asked_for_fleet_orders
from rules.campaign.teams.attendance import is_unplayed, vacated_by
from rules.campaign.teams.events import NewcomerBriefed
from rules.campaign.todo import owed_by
from rules.core.draft import Command, Draft
from rules.core.events import Audience
from rules.core.participants import Player, Side
from rules.core.refusal import Refusal
from rules.core.ships import fleet


class TakeSeat(Command):
    kind: Literal["take-seat"] = "take-seat"
    side: int

    def apply(self, draft: Draft) -> None:
        side = draft.find(Side, self.side)
        if (own := draft.side_of(draft.author.id)) is not None:
            raise Refusal(f"You already play {draft.side_name(own)}. Any order that you give keeps your seat.")
        if side is None or not (is_unplayed(draft, side) or vacated_by(draft, side.id)):
            raise Refusal("That seat is no longer vacant. `/campaign join` asks to join a side.")
        Join(side=f"#{side.id}").apply(draft)


def welcome_newcomers(draft: Draft) -> None:
    """After a command that has seated someone in a campaign that is under way, or in another's place."""
    changed = [(was, draft.find(Player, id)) for (kind, id), was in draft.before.items() if kind is Player]
    if draft.undone:
        return
    vacated = {now.side for was, now in changed if now and now.left and isinstance(was, Player) and not was.left}
    for was, now in changed:
        seated = now and not now.left and not (isinstance(was, Player) and not was.left and was.side == now.side)
        if now and seated and (draft.week > 1 or now.side in vacated):
            if was is None and (now.side in vacated or len(draft.players(now.side)) == 1):
                _give_time(draft, now)
            draft.emit(_briefing(draft, now))


def _give_time(draft: Draft, player: Player) -> None:
    """Battles give theirs when the ships change hands."""
    info, due = draft.info, draft.now + SHORTEST_WEEK
    if info.week_due < due and not info.paused_at and is_asked_for_fleet_orders(draft, player.side):
        draft.update(info, week_due=due)
        draft.emit(DeadlineMoved(why="newcomer", week=info.week, at=due))


def _briefing(draft: Draft, player: Player) -> NewcomerBriefed:
    holdings, star_map = draft.find(SideHoldings, player.side), draft.find(StarMap, 0)
    ranked = sorted(draft.all(Side), key=lambda side: -side.victory_points)
    return NewcomerBriefed(
        audience=Audience(sides=(player.side,)),
        player=player.name,
        side=draft.side_name(player.side),
        teammates=tuple(other.name for other in draft.players(player.side) if other.id != player.id),
        ships=tuple(ship.name for ship in fleet(draft, player.side) if ship.owner == player.id),
        scores=tuple((side.name, side.victory_points) for side in ranked),
        systems=holdings.systems if holdings else (),
        supply=holdings.supply if holdings else None,
        week=draft.week,
        last_week=star_map.last_week if star_map else None,
        chores=tuple(item.text for item in owed_by(draft, player.id, draft.now)),
        week_due=draft.info.week_due,
    )
