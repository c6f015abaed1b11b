import pytest

from rules.campaign.files.load import Load
from rules.campaign.fleet.assignments import Assign, Train
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.missions.deck import missions
from rules.campaign.umpire.corrections import Correct
from rules.core import data
from rules.officers.officer import Health
from tests.rules.campaign.starmap.sector import ERRAND, facing, sector
from tests.table import ALICE, BOB, text

PAIR = SendMission(ship="Hood", officers="engineer, tactical")


@pytest.fixture
def table():
    """Hood is at Mid, whose mission is the errand. Its engineer and tactical officer have no points."""
    table = sector()
    table.load({"mission": [ERRAND | {"name": mission["name"]} for mission in data.table("missions")["mission"]]})
    table.place(Hood="Mid")
    return table


@pytest.mark.parametrize(
    ("officers", "points", "odds"),
    [
        ("engineer", 0, "28% (2d6+2, needing 11)"),
        ("engineer, tactical", 0, "58% (2d6+4, needing 11)"),
        ("engineer, engineer", 19, "28% (2d6+2,"),
        ("engineer", 20, "42% (2d6+3,"),
        ("engineer", 200, "83% (2d6+6,"),
    ],
)
def test_each_field_adds_2_and_every_two_levels_1_up_to_4(table, officers, points, odds):
    table.set("Hood/engineer", points=points)
    receipt = text(table.do(SendMission(ship="Hood", officers=officers), ALICE))
    assert odds in receipt
    assert "2 in 6 of a wound and 1 in 6 of death" in receipt


def test_with_nobody_named_the_smallest_party_with_the_best_odds_goes(table):
    table.set("Hood/captain", points=0, field="doctor")
    table.set("Hood/first officer", field="doctor")
    table.do(SendMission(ship="Hood"), ALICE)
    assert set(table.location("Hood").party) == {table.officer("Hood/engineer").id, table.officer("Hood/tactical").id}


def test_success_earns_the_points_for_side_and_ship_before_it_sails_and_names_no_planet(table, load):
    table.do(PAIR, ALICE)
    table.move("Hood", "Nook")
    load(3, 4)
    table.turn()
    assert (table.side("Federation").victory_points, table.ship("Hood").pool, table.at("Hood")) == (3 + 3, 3, "Nook")
    (story,) = table.stories()
    assert "rolled 3+4+4, needing 11" in story
    assert "Mid" not in story


@pytest.mark.parametrize(
    ("die", "health"), [(3, Health.FIT), (4, Health.SICKBAY), (5, Health.SICKBAY), (6, Health.DEAD)]
)
def test_after_a_failure_die_and_danger_wound_on_5_and_kill_on_7(table, load, die, health):
    engineer = table.officer("Hood/engineer")
    table.do(PAIR, ALICE)
    load(3, 3, die)
    table.turn()
    assert (table.now_is(engineer).health, table.side("Federation").victory_points) == (health, 3)


def test_a_planet_has_one_mission_for_each_side_whether_or_not_it_succeeds(table, ones):
    table.do(PAIR, ALICE)
    table.turn()
    assert "has tried its mission at Mid" in table.refused(PAIR, ALICE)
    assert table.star("Mid").mission is None
    table.place(Hood="Earth", Gorkon="Mid")
    assert "to Mid" in text(table.do(SendMission(ship="Gorkon"), BOB))


def test_a_second_party_for_one_planet_replaces_the_first(table):
    table.add("Ajax", at="Mid")
    table.do(PAIR, ALICE)
    table.do(SendMission(ship="Ajax"), ALICE)
    table.turn()
    (story,) = table.stories()
    assert "from Ajax" in story


def test_a_party_that_has_left_the_ship_does_not_go_and_the_mission_waits(table):
    table.do(SendMission(ship="Hood", officers="engineer"), ALICE)
    assert "is called off" in text(table.do(Assign(officer="Hood/engineer"), ALICE))
    table.turn()
    assert (table.stories(), bool(table.star("Mid").mission)) == ([], True)


def test_an_order_that_takes_one_of_a_party_gives_the_odds_that_will_be_rolled(table, load):
    engineer = table.officer("Hood/engineer")
    table.do(PAIR, ALICE)
    assert "28% (2d6+2, needing 11)" in text(table.do(Train(officer="Hood/tactical"), ALICE))
    assert table.location("Hood").party == (engineer.id,)
    assert "42% (2d6+3, needing 11)" in text(table.do(Correct(target="Hood/engineer", field="points", value="20")))
    load(4, 4)
    table.turn()
    assert "rolled 4+4+3, needing 11" in table.stories()[0]


def test_a_party_is_up_to_three_fit_officers_of_the_ship(table):
    def refusal(officers, ship="Hood"):
        return table.refused(SendMission(ship=ship, officers=officers), ALICE)

    table.add("Ajax")
    table.add("Mail", "Courier")
    table.set("Hood/engineer", health="injured")
    assert "3 officers at most, and that is 4" in refusal("captain, first officer, tactical, engineer")
    assert "is not aboard Hood" in refusal("Ajax/captain")
    assert "must be fit" in refusal("engineer")
    assert "no fit officer" in refusal(None, "Mail")


def test_nobody_goes_down_without_a_planet_or_from_a_battle():
    table = facing()
    assert "Beta, which has no planet" in table.refused(SendMission(ship="Gorkon"), BOB)
    table.turn()
    assert "is in a battle" in table.refused(SendMission(ship="Gorkon"), BOB)


def test_there_are_37_and_an_umpire_adds_more_or_replaces_one_by_name():
    table = sector()
    assert len(missions(table.campaign)) == 37
    entry = table.load({"mission": [ERRAND | {"name": "Errand"}, ERRAND | {"name": "fever ward"}]})
    assert "38 away missions" in text(entry)
    assert "Only an umpire" in table.refused(Load(text="[[mission]]"), ALICE)


def test_no_mission_is_found_twice_while_others_are_left():
    table = sector()
    for system in ("Alpha", "Mid", "Kronos", "Romulus"):
        table.place(Hood=system, Gorkon=system)
    names = [offer.mission.name for known in table.campaign.all(Intelligence) for offer in known.offers]
    assert len(names) == len(set(names)) == 5 + 4


def test_no_home_has_a_share_of_the_missions_to_itself():
    order = [mission["name"] for mission in data.table("missions")["mission"]]
    assert {order.index(sector(seed).star("Earth").mission) % 2 for seed in range(6)} == {0, 1}
