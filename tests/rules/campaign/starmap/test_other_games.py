"""Seasons of Star Cruiser and FASA."""

import json

import pytest

from rules import engine
from rules.battle.battle import Battle, open_battles
from rules.battle.maps.hexes import distance
from rules.battle.objectives.scoresheet import Scoresheet
from rules.campaign.choices.ships import build_choices, commission_choices
from rules.campaign.files.load import Load
from rules.campaign.fleet.designs import ImportDesigns
from rules.campaign.fleet.ships import Commission
from rules.campaign.games import game_of
from rules.campaign.invariants import broken
from rules.campaign.players import Join
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.campaign.starmap.shipyards import Build
from rules.core import data
from rules.core.ships import fleet
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip
from rules.starcruiser.records import POWER, HexPosition
from tests.rules.campaign.diplomacy.test_treaties import sign
from tests.rules.campaign.starmap.sector import Sector, a_map
from tests.season import season
from tests.table import ALICE, BOB, CAROL, UMPIRE

DESIGNS = {
    "star-cruiser": ("Colonial Cruiser", "Kafer Battlecruiser"),
    "fasa": ("Gorn Bulwark", "Kinshaya Cruiser Globe"),
}
each_game = pytest.mark.parametrize("game", DESIGNS)


def war(game, **options):
    """Hood is at Earth, and Gorkon, an alien, at Kronos."""
    table = Sector(0, **options)
    table.add("Hood", DESIGNS[game][0])
    table.add("Gorkon", DESIGNS[game][1], side="Klingon")
    table.load(a_map())
    return table


def meet(table, duty="ready"):
    table.place(Hood="Alpha", Gorkon="Beta")
    table.order("Hood", duty)
    table.move("Hood", "Mid")
    table.move("Gorkon", "Mid")
    table.turn()


def damage(table, ship, member):
    view = engine.view(table.campaign, member.id)
    return game_of(table.ship(ship)).hull_damage(view, table.ship(ship))


@each_game
def test_another_games_ship_or_design_is_refused_and_never_offered(game):
    table = war(game, fleet_points=5000)
    for by in (ALICE, UMPIRE):
        refusal = table.refused(Commission(design="Frigate", name="Odd", side="Federation"), by)
        assert "A season uses one game" in refusal
        assert "Frigate is a Full Thrust design" in refusal
    assert "A season uses one game" in table.refused(ImportDesigns(text="name = 'X'\nmass = 20\nthrust = 2"), ALICE)
    offered = commission_choices(engine.view(table.campaign, ALICE.id), table.side("Federation").id)
    assert {choice.label for choice in offered} == {design.name for design in game_of(table.ship("Hood")).designs()}


def test_a_map_is_refused_for_a_game_that_no_ship_is_of():
    table = Sector()
    table.commission("Hood")
    assert "That map is for FASA" in table.refused(GenerateMap(game="fasa"))


def test_an_empty_map_gives_way_to_another_games_scenario():
    table = Sector()
    table.do(GenerateMap())
    table.load(data.table("scenarios/kafer-war"))
    assert table.campaign.get(StarMap, 0).game == "star-cruiser"


@each_game
def test_each_side_builds_only_its_own_peoples_ships(game):
    table, (ours, theirs) = war(game), DESIGNS[game]
    for side in ("Federation", "Klingon"):
        table.set(side, supply=1000)
    for member, side, own, foreign in ((ALICE, "Federation", ours, theirs), (BOB, "Klingon", theirs, ours)):
        offered = [
            choice.label for choice in build_choices(engine.view(table.campaign, member.id), table.side(side).id)
        ]
        assert own in offered
        assert foreign not in offered
        assert "another people's ship" in table.refused(Build(design=foreign), member)
    table.do(Build(design=theirs, name="Secret"), BOB)
    table.turn()
    new = table.ship("Secret")
    assert [record for record in engine.view(table.campaign, ALICE.id).records() if record.id == new.id] == []


@pytest.mark.parametrize(("game", "price"), [("star-cruiser", 5), ("fasa", 3)])
def test_a_yard_mends_the_hull_for_supply_and_the_enemy_learns_of_it_in_battle(game, price):
    table = war(game)
    table.set("Hood", damage=4)
    table.turn()
    assert table.holdings().supply == 3 * 12 - 4 * price
    assert (damage(table, "Hood", ALICE), damage(table, "Hood", BOB)) == (0, 4)
    meet(table)
    assert damage(table, "Hood", BOB) == 0


@each_game
def test_damage_away_from_a_yard_carries_into_the_next_battle(game):
    table = war(game)
    meet(table)
    table.set("Hood", damage=5)
    table.end(winner="Federation")
    table.set("Gorkon", damage=1)
    table.move("Hood", "Beta")
    table.turn()
    assert open_battles(table.campaign)
    assert damage(table, "Hood", ALICE) == 5


def test_a_fasa_crew_mends_its_engines_anywhere_but_never_its_armour():
    table = war("fasa")
    table.place(Gorkon="Beta")
    table.set("Gorkon", warp=10, armour=1, damage=3)
    table.turn()
    globe = table.campaign.get(FasaShip, table.ship("Gorkon").id)
    assert (globe.warp_lost, globe.armour, globe.damage, globe.crew.efficiency) == (0, (1,) * 6, 3, globe.crew.start)


@pytest.mark.parametrize(("game", "kind"), [("star-cruiser", HexPosition), ("fasa", FasaPosition)])
def test_fleets_come_in_from_their_lanes_and_one_that_trains_is_caught_unready(game, kind):
    table = war(game)
    meet(table, "train")
    ids = [table.ship(name).id for name in ("Hood", "Gorkon")]
    hood, gorkon = table.campaign.each(kind, ids)
    assert hood.at[0] < 0 < gorkon.at[0]
    assert [distance((0, 0), each.at) for each in (hood, gorkon)] == [10, 10]
    if game == "fasa":
        warp = table.campaign.get(FasaShip, ids[0]).warp
        assert [power.warp_drained for power in table.campaign.each(Power, ids)] == [warp // 2, 0]
    else:
        assert (hood.lost, gorkon.lost) == ((POWER,), ())


@each_game
def test_a_table_battle_that_runs_out_of_time_is_refereed(game):
    table = war(game, map_battles="table")
    meet(table)
    assert not table.battle.refereed
    table.wait(days=10, minutes=1)
    assert table.battle.refereed


def test_a_fasa_design_whose_chart_is_not_loaded_cannot_sail():
    table = war("fasa", fleet_points=5000)
    cutter = next(each for each in data.table("designs/fasa")["design"] if each["name"] == "Border Cutter")
    table.load({"design": [cutter | {"name": "Stray", "damage_chart": "Q"}]})
    assert "Q" in table.refused(Commission(design="Stray", name="Odd"), ALICE)


@each_game
def test_the_computer_founds_and_equips_fitting_sides_on_a_new_map(game):
    table = season(1, (GenerateMap(sides=3, weeks=2, seed=1, game=game), UMPIRE), quick=True)
    aliens, *others = table.campaign.all(SideHoldings)
    people = table.campaign.side_name(aliens.side)
    assert {ship.design.startswith(people) for ship in fleet(table.campaign, aliens.side)} == {True}
    assert {ship.design.startswith(people) for each in others for ship in fleet(table.campaign, each.side)} == {False}
    assert broken(table.campaign) == []


@pytest.mark.parametrize("scenario", ["kafer-war", "kinshaya-war"])
def test_a_short_war_is_fought_to_its_end(scenario):
    written = data.table(f"scenarios/{scenario}")
    short = json.dumps(written | {"map": written["map"] | {"weeks": 5}})
    campaign = season(1, (Load(text=short), UMPIRE), quick=True).campaign
    assert campaign.info.closed
    assert broken(campaign) == []
    assert any(battle.winner for battle in campaign.all(Battle))


@each_game
def test_ships_from_before_the_map_get_officers_who_train_and_go_on_missions(game):
    table = war(game)
    table.place(Hood="Alpha")
    table.turn()
    table.order("Hood", "train")
    table.do(SendMission(ship="Hood"), ALICE)
    table.turn()
    assert len(table.stories()) == 1
    assert any("Hood" in line and "train" in line for line in table.dispatch())


@each_game
def test_allies_start_together_and_share_an_objective(game):
    table = Sector(0)
    table.do(Join(side="Romulan"), CAROL)
    for name, side in (("Hood", "Federation"), ("Gorkon", "Klingon"), ("Talon", "Romulan")):
        table.add(name, DESIGNS[game][0], side)
    table.load(a_map(third_home=True))
    sign(table, "alliance")
    table.place(Talon="Nook")
    table.move("Talon", "Mid")
    meet(table)
    kind = HexPosition if game == "star-cruiser" else FasaPosition
    hood, gorkon, talon = (table.campaign.get(kind, table.ship(name).id).at for name in ("Hood", "Gorkon", "Talon"))
    assert 0 < distance(hood, gorkon) <= 2 < distance(hood, talon)
    assert len(table.campaign.get(Scoresheet, table.battle.id).allies) == 1


@each_game
def test_a_ship_that_is_given_away_shows_its_repairs_to_its_new_side(game):
    table = war(game)
    table.set("Hood", damage=4)
    table.turn()
    table.set("Hood", side="Klingon")
    assert damage(table, "Hood", BOB) == 0
