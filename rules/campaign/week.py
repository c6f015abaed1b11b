"""The weekly turn. It does not wait for battles, and leaves the ships that are in one alone."""

from collections.abc import Iterator
from datetime import datetime

from rules.battle.awards import add_to_pool, awards, share_by_need
from rules.battle.battle import open_battles
from rules.battle.victory import verdict_on_points
from rules.campaign import gazette
from rules.campaign.battles.end import close_battle
from rules.campaign.events import Gazette, Section
from rules.campaign.fleet.assignments import end_leave, give_captains_ships
from rules.campaign.games import game_of
from rules.campaign.lifecycle import end_campaign
from rules.campaign.starmap.map import StarMap, on_the_map
from rules.campaign.starmap.movement.fleet_orders import duty_at
from rules.campaign.starmap.records import ShipLocation
from rules.campaign.starmap.turn import MapWeek
from rules.campaign.starmap.unseen import crews_are_sealed, make_public, remember_all, show_officer
from rules.campaign.todo import owed
from rules.core.dice.rolls import Expression
from rules.core.draft import Draft
from rules.core.english import count, listed
from rules.core.last_seen import LastSeen
from rules.core.participants import Side
from rules.core.ships import Ship, WeeklyOrder, fleet
from rules.core.state import Campaign, View
from rules.officers.casualties import cure
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer, note
from rules.officers.points_and_promotion import MOST_OFFICERS, add_points, enlist, hold_promotion_board, refuse_admiral

TRAINING_ASHORE = 1


def duty_of(campaign: Campaign, ship: Ship) -> WeeklyOrder | None:
    """With no order, a damaged ship repairs, and one that did not fight trains. None if the order is sealed."""
    if on_the_map(campaign, ship):
        location = campaign.find(ShipLocation, ship.id)
        return duty_at(campaign, location) if location else None
    if ship.order:
        return ship.order
    if game_of(ship).needs_repair(campaign, ship):
        return "repair"
    return "train" if ship.fought_week != campaign.week and game_of(ship).carries_officers else "ready"


def turn_week(draft: Draft, next_due: datetime) -> None:
    draft.final = True
    season = MapWeek(draft) if draft.find(StarMap, 0) else None
    for officer in draft.all(Officer):
        if officer.offered_admiral and officer.battle is None:
            with draft.sealed_for(officer.side if crews_are_sealed(draft, officer.side) else None):
                refuse_admiral(draft, officer)
    war = season.work() if season else {}
    last = season is not None and season.is_the_last
    if last:
        _stop_the_fighting(draft)
    in_port = [ship for ship in fleet(draft) if ship.battle is None]
    work = _do_the_work(draft, in_port, season)
    if last:
        make_public(draft, (each.id for each in draft.all(LastSeen)))
    public = View(draft, 0, None)
    news = gazette.of_a_season(public, work, war) if season else gazette.in_full(draft, work)
    for ship in in_port:
        draft.update(ship, order=None, stale_pool=draft.get(Ship, ship.id).pool)
    ended = Gazette(
        campaign=draft.info.name,
        week=draft.week,
        sections=tuple(Section(title=title, lines=tuple(lines)) for title, lines in news.items()),
        standings=gazette.standings(public),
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
    draft.update(draft.info, week=ended.week + 1, week_due=ended.due, reminded=False)
    draft.emit(ended.replace(owed=owed(draft, draft.now)), draft.dice.reveal(), draft.dice.commit(f"Week {draft.week}"))
    if season:
        season.move()


def _stop_the_fighting(draft: Draft) -> None:
    """When the season ends, points decide each battle that is still being fought."""
    for battle in open_battles(draft):
        verdict = verdict_on_points(draft, battle, "The season is over")
        close_battle(draft, draft.update(battle, verdict=verdict), verdict.winner)
    draft.concerns.clear()


def _do_the_work(draft: Draft, in_port: list[Ship], season: MapWeek | None) -> gazette.WeekWork:
    """Returns what is public. A side on the map reads of its own officers in its dispatch."""
    duties = [(ship, duty_of(draft, ship)) for ship in in_port if not on_the_map(draft, ship)]
    sealed = draft.get(StarMap, 0).sides if season else []
    sides = draft.all(Side)
    others = [side.id for side in sides if side.id not in sealed]
    if season:
        for side in sealed:
            season.tell(side, _routine_of(draft, side, [ship for ship in in_port if ship.side == side]))
    work = gazette.WeekWork(
        shared=dict(_share_stale_pools(draft, [ship for ship in in_port if ship.side in others])),
        drills=[*_train_ships(draft, [ship for ship, duty in duties if duty == "train"])],
        courses=[*_train_ashore(draft, others)],
        repairs=[*_repair(draft, [ship for ship, duty in duties if duty == "repair"])],
        healed=[*_heal(draft, others)],
        freed=[*_release(draft)],
        postings=[line for side in others for line in give_captains_ships(draft, side)],
        intakes=[_recruit(draft, side) for side in sides],
    )
    if season:
        _post_and_promote(draft, season, sealed)
    hold_promotion_board(draft)
    return work


def _routine_of(draft: Draft, side: int, ships: list[Ship]) -> Iterator[str]:
    if shared := listed(dict(_share_stale_pools(draft, ships)), most=gazette.MOST_NAMED):
        yield f"Pools shared by default: {shared}."
    yield from _train_ashore(draft, [side])
    if healed := listed(_heal(draft, [side]), most=gazette.MOST_NAMED):
        yield f"Fit again: {healed}."


def _post_and_promote(draft: Draft, season: MapWeek, sides: list[int]) -> None:
    remember_all(draft)
    for side in sides:
        with draft.sealed_for(side):
            season.tell(side, give_captains_ships(draft, side))
            season.crew(side)
            hold_promotion_board(draft, side)
    public = set(gazette.fates_in_brief(View(draft, 0, None)))
    for side in sides:
        season.tell(side, (line for line in gazette.fates_in_brief(View(draft, 0, side)) if line not in public))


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


def _train_ashore(draft: Draft, sides: list[int]) -> Iterator[str]:
    officers = [officer for officer in draft.all(Officer) if officer.side in sides]
    students = [o for o in officers if o.serving and o.ship is None and o.health is Health.FIT]
    add_points(draft, {officer.id: TRAINING_ASHORE for officer in students})
    for officer in officers:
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


def _heal(draft: Draft, sides: list[int]) -> Iterator[str]:
    """Only a whole week in sickbay counts, so not the week in which they were carried in."""
    for officer in draft.all(Officer):
        if officer.side in sides and officer.health is Health.SICKBAY and (officer.sickbay_since or 0) < draft.week:
            cure(draft, officer, "Discharged from sickbay.")
            yield ref(draft, officer).name


def _release(draft: Draft) -> Iterator[str]:
    for officer in draft.all(Officer):
        if officer.captive_until is not None and officer.captive_until <= draft.week:
            note(draft, officer, "Returned from captivity.", captive_until=None)
            if draft.find(LastSeen, officer.id):
                show_officer(draft, draft.get(Officer, officer.id))
            yield ref(draft, officer).name


def _recruit(draft: Draft, side: Side) -> gazette.Recruitment:
    number, throw = side.planets, None
    if draft.options.recruits != "per-planet":
        dice = Expression.parse(draft.options.recruits)
        faces, number = draft.dice.total(dice, f"recruits: {side.name}")
        throw = f"rolled {' '.join(map(str, faces))} on {dice}" if faces else None
    recruits = [enlist(draft, side.id) for _ in range(min(number, MOST_OFFICERS - len(draft.all(Officer))))]
    return gazette.Recruitment(side.name, throw, max(0, number), recruits)
