import json

import pytest

from rules.campaign.files.export import export, read_export, restore
from rules.campaign.files.load import Load
from rules.campaign.fleet.ships import Scrap
from rules.campaign.lifecycle import Close, ExportAll
from rules.campaign.players import LeaveSide
from rules.campaign.seasons.begin import BeginSeason
from rules.campaign.seasons.carry_over import carried_over, season_scenarios
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.campaign.teams.ping_settings import PingSettings, SetPings
from rules.core.participants import Side
from rules.core.ships import fleet
from rules.officers.officer import Health, Officer, aboard
from tests.table import ALICE, BOB, Table


def go_on(table, **given):
    if not table.campaign.info.closed:
        table.do(Close(confirmed=True))
    ended = table.campaign
    table.campaign, table.journal = carried_over(ended), []
    table.do(BeginSeason(**given))
    return ended


def strengths(campaign):
    """Each side's ships and what it may still spend."""
    return [
        sum(ship.points for ship in fleet(campaign, side.id))
        + campaign.options.fleet_points
        - side.commissioned
        + (holdings.supply if (holdings := campaign.find(SideHoldings, side.id)) else 0)
        for side in campaign.all(Side)
    ]


def names(campaign, side):
    return {ship.name for ship in fleet(campaign, campaign.side_named(side).id)}


def test_the_survivors_of_a_played_season_go_on_with_their_records_and_play_another():
    table = Table(scenario="border-war", table_dice="on")
    points = sum(ship.points for ship in fleet(table.campaign)) // 2
    table.do(SetPings(level="due"), ALICE)
    table.set("Merlin/captain", health="dead")
    table.set("Osprey/captain", points=57)
    table.wait(days=21)
    ended = go_on(table)
    now = table.campaign
    assert (now.info.name, now.week, now.info.closed) == ("Test, season 2", 1, False)
    assert (now.info.schedule, now.options.table_dice) == (ended.info.schedule, True)
    assert now.all(PingSettings) == ended.all(PingSettings) != []
    assert [now.side_name(now.side_of(who.id)) for who in (ALICE, BOB)] == ["Federation", "Klingon"]
    assert [side.victory_points for side in now.all(Side)] == [0, 0]
    assert strengths(now) == [points, points]
    for old in ended.all(Officer):
        new = now.find(Officer, old.id)
        if old.health is Health.DEAD:
            assert new is None
        else:
            assert (new.name, new.rank, new.points) == (old.name, old.rank, old.points)
            assert [line.deed for line in new.service[: len(old.service)]] == [line.deed for line in old.service]
    assert all(aboard(now, ship.id) and ship.owner for ship in fleet(now))
    table.wait(days=7)
    table.do(ExportAll())
    copy, _ = restore(read_export(json.loads(export(table.campaign, table.journal, table.now, None).dumps())))
    assert copy.week == 2
    go_on(table)
    assert table.campaign.info.name == "Test, season 3"


def test_a_large_fleet_is_cut_to_the_scenarios_points_and_a_lost_one_is_made_good():
    table = Table(scenario="border-war")
    points = sum(ship.points for ship in fleet(table.campaign)) // 2
    for name in names(table.campaign, "Klingon"):
        table.do(Scrap(ship=name))
    table.do(Load(text='[[side]]\nname = "Federation"\nship = [{name = "Titan", design = "Battleship"}]'))
    captain = aboard(table.campaign, table.ship("Titan").id)[0]
    go_on(table)
    assert strengths(table.campaign) == [points, points]
    assert len(names(table.campaign, "Klingon")) == 5
    assert aboard(table.campaign, table.ship("Titan").id)[0].id == captain.id


@pytest.mark.parametrize("scenario", [None, *season_scenarios()])
def test_every_side_has_a_home_and_the_same_points_whatever_the_scenario(scenario):
    table = Table(scenario="border-war")
    table.set("Federation", name="Alliance")
    table.do(Load(text='[[side]]\nname = "Romulan"'))
    go_on(table, scenario=scenario, name="Again")
    sides = table.campaign.all(Side)
    assert [side.name for side in sides][:3] == ["Alliance", "Klingon", "Romulan"]
    assert sorted(table.campaign.get(StarMap, 0).sides) == [side.id for side in sides]
    assert len(set(strengths(table.campaign))) == 1
    game = table.campaign.get(StarMap, 0).game
    assert {ship.game for ship in fleet(table.campaign)} == {game}
    assert ("Steadfast" in names(table.campaign, "Alliance")) == (game == "full-thrust")


@pytest.mark.parametrize("scenario", ["kafer-war", "kinshaya-war"])
def test_another_games_season_goes_on_in_that_game(scenario):
    table = Table(scenario="border-war")
    go_on(table, scenario=scenario)
    was, ships = table.campaign.get(StarMap, 0), {ship.name for ship in fleet(table.campaign)}
    go_on(table)
    now = table.campaign.get(StarMap, 0)
    assert (now.game, now.systems) == (was.game, was.systems)
    assert ships <= {ship.name for ship in fleet(table.campaign)}


@pytest.mark.parametrize("mapped", [False, True])
def test_a_campaign_with_no_scenario_keeps_its_map_and_ships(mapped):
    table = Table(fleet_points=1000)
    table.commission("Hood")
    if mapped:
        table.do(GenerateMap(seed=3, weeks=5))
    ended = go_on(table)
    assert table.campaign.find(StarMap, 0) == ended.find(StarMap, 0)
    assert names(table.campaign, "Federation") == {"Hood"}
    assert strengths(table.campaign) == [1000, 1000]


def test_only_an_umpire_begins_it_and_only_with_a_season():
    table = Table()
    assert "has not ended" in table.refused(BeginSeason())
    table.do(Close(confirmed=True))
    table.campaign = carried_over(table.campaign)
    assert "Only an umpire" in table.refused(BeginSeason(), ALICE)
    assert "one battle, and not a season" in table.refused(BeginSeason(scenario="planetfall"))


def test_a_side_that_nobody_plays_has_its_remainder_as_supply():
    table = Table(fleet_points=1000)
    table.commission("Hood")
    table.do(GenerateMap(seed=3))
    table.do(LeaveSide(), ALICE)
    go_on(table)
    hood = table.ship("Hood")
    assert table.campaign.get(SideHoldings, hood.side).supply == 1000 - hood.points
    assert strengths(table.campaign) == [1000, 1000]


def test_nobody_is_given_the_name_of_one_who_died_in_an_earlier_season():
    table = Table()
    table.do(Load(text='name = "Few"\ngiven = ["Ann", "Bea", "Cai", "Dee", "Eve"]'))
    table.set("Federation", culture="Few")
    table.commission("Hood")
    dead = {officer.name for officer in table.campaign.all(Officer)}
    for name in dead:
        table.set(name, health="dead")
    go_on(table)
    go_on(table)
    table.wait(days=8)
    recruits = {officer.name for officer in table.campaign.all(Officer)}
    assert len(recruits) == len(dead) > 2
    assert not recruits & dead
