"""The weekly turn. It does not wait for battles, and leaves the ships that are in one alone."""

from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime

from rules.battle.awards import share_by_need
from rules.battle.battle import open_battles
from rules.battle.officers.game_rules import sails_without_officers
from rules.battle.victory import verdict_at_season_end
from rules.campaign import gazette
from rules.campaign.battles.end import close_battle
from rules.campaign.chat import Quotation
from rules.campaign.diplomacy.week import end_treaties
from rules.campaign.fleet.assignments import assign_waiting_captains
from rules.campaign.fleet.prisoners import release_prisoners
from rules.campaign.fleet.recruits import fill_fleet, recruit, sealed_ids
from rules.campaign.fleet.sickbay import heal
from rules.campaign.games import game_of
from rules.campaign.lifecycle import end_campaign
from rules.campaign.news import (
    Gazette,
    News,
    PoolsShared,
    Topic,
)
from rules.campaign.planning.purchases import buy_listed_fleets
from rules.campaign.repair import repair_ships
from rules.campaign.starmap.map import StarMap, on_the_map
from rules.campaign.starmap.map_view import map_for
from rules.campaign.starmap.movement.fleet_orders import duty_at
from rules.campaign.starmap.records import ShipLocation
from rules.campaign.starmap.turn import MapWeek
from rules.campaign.starmap.unseen import crews_are_sealed, make_public, remember_all
from rules.campaign.todo import owed
from rules.campaign.training import pay_for_service, train_ashore, train_ships
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.last_seen import LastSeen
from rules.core.participants import Side
from rules.core.ships import Ship, WeeklyOrder, fleet
from rules.core.state import Campaign, View
from rules.officers.officer import Officer
from rules.officers.points_and_promotion import hold_promotion_board, refuse_admiral


def duty_of(campaign: Campaign, ship: Ship) -> WeeklyOrder | None:
    """With no order, a damaged ship repairs, and one that did not fight trains. None if the order is sealed."""
    if on_the_map(campaign, ship):
        location = campaign.find(ShipLocation, ship.id)
        return duty_at(campaign, location) if location else None
    if ship.order:
        return ship.order
    if game_of(ship).needs_repair(campaign, ship):
        return "repair"
    crewed = game_of(ship).carries_officers and not sails_without_officers(ship)
    return "train" if ship.fought_week != campaign.week and crewed else "ready"


def turn_week(draft: Draft, next_due: datetime) -> None:
    draft.final = True
    end_treaties(draft)
    buy_listed_fleets(draft)
    season = MapWeek(draft) if draft.find(StarMap, 0) else None
    for officer in draft.all(Officer):
        if officer.offered_admiral and officer.battle is None:
            with draft.sealed_for(officer.side if crews_are_sealed(draft, officer.side) else None):
                refuse_admiral(draft, officer)
    news: dict[Topic, list[Event]] = season.work() if season else {}
    last = season is not None and season.is_the_last
    if last:
        _stop_the_fighting(draft)
    in_port = [ship for ship in fleet(draft) if ship.battle is None]
    duties = {ship.id: duty_of(draft, ship) for ship in in_port if not on_the_map(draft, ship)}
    news["housekeeping"] = _do_the_work(draft, in_port, duties | (season.duties if season else {}), season)
    if last:
        make_public(draft, (each.id for each in draft.all(LastSeen)))
    public = View(draft, 0, None)
    for ship in in_port:
        draft.update(ship, order=None, stale_pool=draft.get(Ship, ship.id).pool)
    said = draft.find(Quotation, 0)
    ended = Gazette(
        campaign=draft.info.name,
        week=draft.week,
        sections=gazette.sections(public, news),
        standings=gazette.standings(public),
        owed=(),
        due=next_due,
        season=season is not None,
        last=last,
        quotation=said.speech if said and said.week == draft.week else None,
    )
    if last:
        draft.emit(ended)
        end_campaign(draft)
    else:
        _begin_next_week(draft, ended, season)


def _begin_next_week(draft: Draft, ended: Gazette, season: MapWeek | None) -> None:
    draft.update(draft.info, week=ended.week + 1, week_due=ended.due, reminded=False)
    chart = map_for(View(draft, 0, None)) if season else None
    draft.emit(
        ended.replace(owed=owed(draft, draft.now), chart=chart),
        draft.dice.reveal(),
        draft.dice.commit(f"Week {draft.week}"),
    )
    if season:
        season.move()


def _stop_the_fighting(draft: Draft) -> None:
    """When the season ends, points decide each battle that is still being fought."""
    for battle in open_battles(draft):
        verdict = verdict_at_season_end(draft, battle)
        close_battle(draft, draft.update(battle, verdict=verdict), verdict.winner)
    draft.concerns.clear()


def _do_the_work(
    draft: Draft, in_port: list[Ship], duties: Mapping[int, WeeklyOrder | None], season: MapWeek | None
) -> list[Event]:
    """Returns the public news of it. A side on the map has the news of its own ships and officers in its dispatch."""
    sides, public = [side.id for side in draft.all(Side)], list[Event]()
    sealed = draft.get(StarMap, 0).sides if season else []

    def report(side: int, news: Iterable[Event]) -> None:
        if season and side in sealed:
            season.tell(side, news)
        else:
            public.extend(news)

    for side in sides:
        report(side, _routine(draft, side, [ship for ship in in_port if ship.side == side], duties))
    public.extend(release_prisoners(draft))
    for side in sides:
        if side not in sealed:
            report(side, assign_waiting_captains(draft, side))
            report(side, fill_fleet(draft, side))
    public.extend(recruit(draft, sealed))
    if season:
        _post_and_promote(draft, season, sealed)
    hold_promotion_board(draft)
    return public


def _routine(draft: Draft, side: int, ships: list[Ship], duties: Mapping[int, WeeklyOrder | None]) -> Iterator[News]:
    free = [ship for ship in ships if ship.id in duties]
    yield from repair_ships(draft, free, [ship for ship in free if duties[ship.id] == "repair"])
    yield from train_ships(draft, [ship for ship in free if duties[ship.id] == "train"])
    if shared := tuple(ship.ref for ship in ships if share_by_need(draft, draft.get(Ship, ship.id), ship.stale_pool)):
        yield PoolsShared(ships=shared)
    pay_for_service(draft, [ship for ship in fleet(draft, side) if on_the_map(draft, ship)])
    yield from train_ashore(draft, side)
    yield from heal(draft, side)


def _post_and_promote(draft: Draft, season: MapWeek, sides: list[int]) -> None:
    """Each side on the map alone learns of its postings, and of the honours and deaths that others have not seen."""
    remember_all(draft)
    for side in sides:
        with draft.sealed_for(side):
            season.tell(side, assign_waiting_captains(draft, side))
            with sealed_ids(draft, side):
                season.tell(side, fill_fleet(draft, side))
                season.crew(side)
            hold_promotion_board(draft, side)
    public = set(_losses_and_honours(View(draft, 0, None)))
    for side in sides:
        season.tell(side, (item for item in _losses_and_honours(View(draft, 0, side)) if item not in public))


def _losses_and_honours(view: View) -> list[News]:
    return [*gazette.losses(view, view.week), *gazette.honours(view)]
