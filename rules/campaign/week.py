"""The weekly turn. It does not wait for battles, and leaves the ships that are in one alone."""

from collections.abc import Iterator
from datetime import datetime

from rules.battle.battle import open_battles
from rules.battle.spoils import add_to_pool, awards, share_by_need
from rules.battle.verdicts import verdict_on_points
from rules.campaign import gazette
from rules.campaign.chores import owed
from rules.campaign.closing import close_battle
from rules.campaign.events import Gazette, Section
from rules.campaign.games import game_of
from rules.campaign.lifecycle import end_campaign
from rules.campaign.postings import end_leave, give_captains_ships
from rules.campaign.starmap.atlas import Atlas, on_the_map
from rules.campaign.starmap.moves import duty_at
from rules.campaign.starmap.records import Station
from rules.campaign.starmap.turn import MapWeek
from rules.core.charter import Side
from rules.core.dice import Expression
from rules.core.draft import Draft
from rules.core.ships import Ship, WeeklyOrder, fleet
from rules.core.state import Campaign
from rules.core.words import count, listed
from rules.officers.careers import (
    MOST_OFFICERS,
    add_points,
    enlist,
    hold_promotion_board,
    refuse_admiral,
)
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer, note
from rules.officers.wounds import cure

TRAINING_ASHORE = 1


def duty_of(campaign: Campaign, ship: Ship) -> WeeklyOrder | None:
    """With no order, a damaged ship repairs, and one that did not fight trains. None if the order is sealed."""
    if on_the_map(campaign, ship):
        station = campaign.find(Station, ship.id)
        return duty_at(campaign, station) if station else None
    if ship.order:
        return ship.order
    if game_of(ship).needs_repair(campaign, ship):
        return "repair"
    return "train" if ship.fought_week != campaign.week and game_of(ship).carries_officers else "ready"


def turn_week(draft: Draft, next_due: datetime) -> None:
    draft.final = True
    for officer in draft.all(Officer):
        if officer.offered_admiral and officer.battle is None:
            refuse_admiral(draft, officer)
    season = MapWeek(draft) if draft.find(Atlas, 0) else None
    war = season.work() if season else {}
    last = season is not None and season.is_the_last
    if last:
        _stop_the_fighting(draft)
    in_port = [ship for ship in fleet(draft) if ship.battle is None]
    work = _do_the_work(draft, in_port)
    war |= season.crew() if season else {}
    hold_promotion_board(draft)
    news = gazette.of_a_season(draft, work, war) if season else gazette.in_full(draft, work)
    for ship in in_port:
        draft.update(ship, order=None, stale_pool=draft.get(Ship, ship.id).pool)
    ended = Gazette(
        campaign=draft.charter.name,
        week=draft.week,
        sections=tuple(Section(title=title, lines=tuple(lines)) for title, lines in news.items()),
        standings=gazette.standings(draft),
        owed=(),
        due=next_due,
        season=season is not None,
        last=last,
    )
    if last:
        draft.emit(ended)
        end_campaign(draft)
    else:
        _begin_the_next(draft, ended, season)


def _begin_the_next(draft: Draft, ended: Gazette, season: MapWeek | None) -> None:
    draft.update(draft.charter, week=ended.week + 1, week_due=ended.due, reminded=False)
    draft.emit(ended.but(owed=owed(draft, draft.now)), draft.dice.reveal(), draft.dice.commit(f"Week {draft.week}"))
    if season:
        season.move()


def _stop_the_fighting(draft: Draft) -> None:
    """When the season ends, points decide each battle that is still being fought."""
    for battle in open_battles(draft):
        verdict = verdict_on_points(draft, battle, "The season is over")
        close_battle(draft, draft.update(battle, verdict=verdict), verdict.winner)
    draft.concerns.clear()


def _do_the_work(draft: Draft, in_port: list[Ship]) -> gazette.Work:
    duties = [(ship, duty_of(draft, ship)) for ship in in_port if not on_the_map(draft, ship)]
    sides = draft.all(Side)
    return gazette.Work(
        shared=dict(_share_stale_pools(draft, in_port)),
        drills=[*_train_ships(draft, [ship for ship, duty in duties if duty == "train"])],
        courses=[*_train_ashore(draft)],
        repairs=[*_repair(draft, [ship for ship, duty in duties if duty == "repair"])],
        healed=[*_heal(draft)],
        freed=[*_release(draft)],
        postings=[line for side in sides for line in give_captains_ships(draft, side.id)],
        intakes=[_recruit(draft, side) for side in sides],
    )


def _share_stale_pools(draft: Draft, ships: list[Ship]) -> Iterator[tuple[str, str]]:
    for ship in ships:
        if gains := share_by_need(draft, ship, ship.stale_pool):
            shares = listed(f"{gain.officer.name} ({gain.points} points)" for gain in gains)
            yield ship.name, f"{count(ship.stale_pool, 'unshared point')} on {ship.name} went to {shares}."


def _train_ships(draft: Draft, ships: list[Ship]) -> Iterator[str]:
    points = awards()["training"].points
    for ship in ships:
        add_to_pool(draft, ship, points)
    for side in dict.fromkeys(ship.side for ship in ships):
        yield f"{listed(ship.name for ship in ships if ship.side == side)} trained: {points} points a ship."


def _train_ashore(draft: Draft) -> Iterator[str]:
    students = [o for o in draft.all(Officer) if o.serving and o.ship is None and o.health is Health.FIT]
    add_points(draft, {officer.id: TRAINING_ASHORE for officer in students})
    for officer in draft.all(Officer):
        if officer.leave:
            end_leave(draft, officer)
    for side in sorted({officer.side for officer in students}):
        names = listed((officer.name for officer in students if officer.side == side), most=4)
        yield f"{names} trained ashore: {count(TRAINING_ASHORE, 'point')} an officer."


def _repair(draft: Draft, ships: list[Ship]) -> Iterator[str]:
    for ship in ships:
        game = game_of(ship)
        if game.needs_repair(draft, ship):
            game.repair(draft, ship)
            yield f"{ship.name} was repaired to {game.condition(draft, ship)}."


def _heal(draft: Draft) -> Iterator[str]:
    """Only a whole week in sickbay counts, so not the week in which they were carried in."""
    for officer in draft.all(Officer):
        if officer.health is Health.SICKBAY and (officer.sickbay_since or 0) < draft.week:
            cure(draft, officer, "Discharged from sickbay.")
            yield ref(draft, officer).name


def _release(draft: Draft) -> Iterator[str]:
    for officer in draft.all(Officer):
        if officer.captive_until is not None and officer.captive_until <= draft.week:
            note(draft, officer, "Returned from captivity.", captive_until=None)
            yield ref(draft, officer).name


def _recruit(draft: Draft, side: Side) -> gazette.Intake:
    number, throw = side.planets, None
    if draft.options.recruits != "per-planet":
        dice = Expression.parse(draft.options.recruits)
        faces, number = draft.dice.total(dice, f"recruits: {side.name}")
        throw = f"rolled {' '.join(map(str, faces))} on {dice}" if faces else None
    recruits = [enlist(draft, side.id) for _ in range(min(number, MOST_OFFICERS - len(draft.all(Officer))))]
    return gazette.Intake(side.name, throw, max(0, number), recruits)
