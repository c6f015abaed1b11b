import hashlib
from datetime import UTC, datetime

import pytest

from bot.messages.news.text import sentence
from rules.campaign.battles.end import EndBattle
from rules.campaign.fleet.assignments import Train
from rules.campaign.fleet.ships import OrderShip
from rules.campaign.news import Gazette
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.commands import CreateOfficer
from rules.core.events import SecretCommitted, SecretRevealed
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.officers.officer import BridgePost, Rank, reserve
from rules.starcruiser.ship import StarCruiserShip
from tests.rules.campaign.starmap.sector import sector
from tests.rules.fullthrust.designs import FURIOUS
from tests.table import ALICE, Table, duel, events


@pytest.fixture
def table(ones):
    table = Table(recruits=0)
    table.commission("Hood")
    return table


def recruits(table):
    return reserve(table.campaign, table.side("Federation").id)


@pytest.mark.parametrize(
    ("order", "damage", "pool", "left"),
    [(None, 0, 2, 0), (None, 3, 0, 0), ("train", 3, 2, 3), ("ready", 3, 0, 3), ("repair", 0, 0, 0)],
)
def test_a_ship_trains_for_two_points_or_repairs_and_never_both(table, order, damage, pool, left):
    table.set("Hood", damage=damage)
    if order:
        table.do(OrderShip(ship="all", order=order), ALICE)
    table.do(Advance())
    assert (table.ship("Hood").pool, table.ft_ship("Hood").damage, table.ship("Hood").order) == (pool, left, None)


def test_a_ship_that_fought_does_not_train():
    table = duel()
    table.do(EndBattle())
    table.do(Advance())
    assert table.ship("Hood").pool == 0


def test_the_week_turns_around_a_battle_and_leaves_its_ships_alone():
    table = duel()
    table.hit("Hood", 2)
    assert "is in a battle" in table.refused(OrderShip(ship="Hood", order="repair"), ALICE)
    table.wait(weeks=2)
    assert (table.campaign.week, table.ft_ship("Hood").damage, table.ship("Gorkon").pool) == (3, 2, 0)


def test_a_weeks_repair_mends_all_systems_all_armour_and_one_row(table):
    table.bring(FURIOUS)
    table.commission("Ajax", "Furious")
    table.set("Ajax", damage=17, armour=0)
    for system in ("A1", "Drive", "Drive"):
        table.do(ReportSystem(ship="Ajax", system=system, state="out"))
    conditions = []
    for _ in range(2):
        table.do(Advance())
        conditions.append((table.ft_ship("Ajax").condition, table.ft_ship("Ajax").lost))
    assert conditions == [("Hull 6/19, armour 3/3", ()), ("Hull 11/19, armour 3/3", ())]


def test_a_pool_left_for_a_whole_week_goes_to_those_nearest_their_next_level(table):
    table.set("Hood/tactical", points=7)
    table.set("Hood/engineer", points=9)
    table.set("Hood", pool=1)
    table.do(Advance())
    assert table.ship("Hood").pool == 3
    table.do(Advance())
    assert ([officer.points for officer in table.crew("Hood")], table.ship("Hood").pool) == ([20, 0, 9, 10], 2)


def test_an_officer_trains_ashore_for_one_point_and_is_on_no_ship_that_week(table):
    table.do(Train(officer="Hood/engineer"), ALICE)
    assert len(table.crew("Hood")) == 3
    table.do(Advance())
    assert table.officer("Hood/engineer").points == 1


def test_the_reserve_trains_and_a_level_so_gained_rolls_for_promotion(table, load):
    table.do(CreateOfficer(side="Federation", name="Chekov", field="navigator", points=9))
    load(6)
    gazette = events(table.do(Advance()), Gazette)[0]
    assert (table.officer("Chekov").points, table.officer("Chekov").rank) == (10, Rank.LIEUTENANT)
    assert [*map(sentence, gazette.on("honours"))] == ["Chekov (Federation). Promoted to Lieutenant."]


def test_a_recruit_is_an_ensign_with_no_points_and_a_d6_gives_the_field(load):
    table = Table(recruits=6)
    load(1, 2, 3, 4, 5, 6)
    table.do(Advance())
    fields = ["counselor", "tactical", "navigator", "engineer", "doctor", "science"]
    assert [(o.fields, o.rank, o.points) for o in recruits(table)] == [((field,), Rank.ENSIGN, 0) for field in fields]


@pytest.mark.parametrize(
    ("options", "number"), [({"recruits": 1}, 1), ({"recruits": "d3+1"}, 3), ({"recruits": "per-planet"}, 4)]
)
def test_a_side_gains_one_recruit_a_week_or_as_many_as_the_dice_or_its_planets(load, options, number):
    table = Table(**options)
    table.set("Federation", planets=4)
    load(2)
    table.do(Advance())
    assert len(recruits(table)) == number


def test_a_multi_skilled_recruit_rolls_a_second_field(load):
    table = Table(multi_skilled="on", recruits=1)
    load(4, 5)
    table.do(Advance())
    assert recruits(table)[0].fields == (BridgePost.ENGINEER, BridgePost.DOCTOR)


def test_the_gazette_has_battles_losses_standings_debts_the_next_deadline_and_both_secrets(ones):
    table = duel()
    table.hit("Gorkon", 16)
    *_, entry = table.wait(days=4)
    (gazette,) = events(entry, Gazette)
    assert [*map(sentence, gazette.on("battles"))] == ["Battle 1: Federation defeated Klingon in 1 turn."]
    (loss,) = gazette.on("losses")
    assert (loss.ship.name, loss.side.id, len(loss.crew)) == ("Gorkon", table.side("Klingon").id, 4)
    assert [(placing.side, placing.won) for placing in gazette.standings] == [("Federation", 1), ("Klingon", 0)]
    assert ([debt.player for debt in gazette.owed], gazette.due) == ([ALICE.id], datetime(2026, 1, 11, 20, tzinfo=UTC))
    old, new = (events(each, SecretCommitted)[-1].commitment for each in (table.journal[0], entry))
    assert hashlib.sha256(bytes.fromhex(events(entry, SecretRevealed)[0].secret)).hexdigest() == old != new
    assert not any(events(table.do(Advance()), Gazette)[0].on(topic) for topic in ("battles", "losses", "honours"))


def test_a_week_mends_a_quarter_of_a_star_cruiser_hull_of_thirty_rounded_up(table):
    table.commission("Alpha", "Kafer Battleship")
    table.set("Alpha", damage=20)
    table.do(Advance())
    assert table.campaign.get(StarCruiserShip, table.ship("Alpha").id).damage == 12


def test_the_gazette_has_the_same_sections_with_a_star_map_and_names_only_unsealed_recruits():
    table = Table(recruits=1)
    table.commission("Hood")
    (without,), (with_map,) = events(table.do(Advance()), Gazette), events(sector(recruits=1).turn(), Gazette)
    assert [section.topic for section in without.sections] == [section.topic for section in with_map.sections]
    kinds = [{item.kind for item in gazette.on("housekeeping")} for gazette in (without, with_map)]
    assert {"recruitment", "recruit-joined", "ships-trained"} <= kinds[0]
    assert kinds[1] == {"recruitment"}
