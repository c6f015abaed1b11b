"""Noticing who has gone silent: who covers for them, and when their seat falls vacant."""

from datetime import timedelta

from rules.battle.battle import Battle
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.teams.events import SeatVacant, SideCovered, WeekMissed
from rules.core.draft import Draft
from rules.core.participants import Attendance, CampaignInfo, Player, Side
from rules.core.state import Campaign

WEEKS_TO_VACANCY = 2
TIME_TO_CATCH_UP = timedelta(hours=24)
"""A player who is back with less of the week left than this has not missed it."""


def mark_attending(draft: Draft, user: int) -> None:
    if draft.side_of(user) is not None:
        fresh = Attendance(id=user, acted_week=draft.week)
        if draft.find(Attendance, user) != fresh:
            draft.put(fresh)


def vacated_by(campaign: Campaign, side: int) -> Player | None:
    """The player whose seat anyone may take: the one who has been silent longest."""
    silent = (player for player in campaign.players(side) if campaign.weeks_missed(player.id) >= WEEKS_TO_VACANCY)
    return max(silent, key=lambda player: campaign.weeks_missed(player.id), default=None)


def is_unplayed(campaign: Campaign, side: Side) -> bool:
    return not (side.umpires_own or campaign.players(side.id))


def advertise_if_unplayed(draft: Draft, side: Side) -> None:
    if is_unplayed(draft, side):
        draft.emit(SeatVacant(side=side.name, side_id=side.id))


def take_attendance(draft: Draft, ended: CampaignInfo) -> None:
    """Once a week has turned. One that an umpire cut short, before its reminder, counts against nobody."""
    if not ended.reminded:
        return
    star_map = draft.find(StarMap, 0)
    for side in draft.all(Side):
        missing = [player for player in draft.players(side.id) if _count_week(draft, player, ended.week)]
        _note_cover(draft, side)
        stand_in = next(iter(draft.attending(side.id, draft.now)), None)
        for player in missing:
            if draft.weeks_missed(player.id) == WEEKS_TO_VACANCY:
                draft.emit(SeatVacant(side=side.name, side_id=side.id, player=player.name, mentions=(player.id,)))
            elif draft.weeks_missed(player.id) == 1 and stand_in:
                draft.emit(WeekMissed(player=player.name, stand_in=stand_in.name, mentions=(player.id,)))
        if star_map and ended.week == star_map.first_week and star_map.home_of(side.id):
            advertise_if_unplayed(draft, side)


def _count_week(draft: Draft, player: Player, week: int) -> bool:
    """Whether they missed it. A campaign stored with no attendance begins to count now."""
    attendance = draft.find(Attendance, player.id) or draft.put(Attendance(id=player.id, acted_week=week))
    excused = player.away_until is not None and player.away_until > draft.now - TIME_TO_CATCH_UP
    if attendance.acted_week == week or excused or not (attendance.missed or _was_asked(draft, player, week)):
        return False
    draft.update(attendance, missed=attendance.missed + 1)
    return True


def _was_asked(campaign: Campaign, player: Player, week: int) -> bool:
    """A star map asks for orders every week. Without one, only a battle does."""
    battles = (battle for battle in campaign.all(Battle) if battle.open or battle.closed_week == week)
    return bool(campaign.find(SideHoldings, player.side)) or any(player.id in battle.absent for battle in battles)


def is_covered(draft: Draft, side: int) -> bool:
    return bool(draft.find(SideHoldings, side) and draft.players(side)) and not draft.attending(side, draft.now)


def _note_cover(draft: Draft, side: Side) -> None:
    records, covered = draft.each(Attendance, (p.id for p in draft.players(side.id))), is_covered(draft, side.id)
    if covered and not all(attendance.covered for attendance in records):
        umpires = tuple(umpire.id for umpire in draft.info.umpires)
        draft.emit(SideCovered(side=side.name, side_id=side.id, mentions=umpires))
    for attendance in records:
        draft.update(attendance, covered=covered)
