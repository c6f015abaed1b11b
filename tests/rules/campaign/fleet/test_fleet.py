import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.files.load import Load
from rules.campaign.fleet.assignments import Assign
from rules.campaign.fleet.designs import ImportDesigns, design_named
from rules.campaign.fleet.ships import Commission, Scrap
from rules.campaign.umpire.commands import CreateOfficer
from rules.officers.officer import BridgePost, Officer, Rank
from tests.table import ALICE, BOB, CAROL, Table, duel

RAIDER = '[[design]]\nname = "{}"\nmass = {}\nthrust = 6\n'


@pytest.mark.parametrize(
    ("design", "berths"), [("Corvette", 0), ("Frigate", 3), ("Light cruiser", 4), ("Battleship", 5)]
)
def test_berths_fill_with_captain_engineer_tactical_first_officer_and_doctor(design, berths):
    table = Table()
    table.commission("Hood", design)
    usual = [
        (BridgePost.CAPTAIN, Rank.CAPTAIN, 20),
        (BridgePost.ENGINEER, Rank.ENSIGN, 0),
        (BridgePost.TACTICAL, Rank.ENSIGN, 0),
        (BridgePost.FIRST_OFFICER, Rank.COMMANDER, 0),
        (BridgePost.DOCTOR, Rank.ENSIGN, 0),
    ]
    assert {(officer.post, officer.rank, officer.points) for officer in table.crew("Hood")} == set(usual[:berths])


def test_the_owner_names_the_posts_and_the_captain_and_first_officer_roll_their_fields(load):
    table = Table()
    load(3, 5)
    table.commission("Hood", "Frigate", crew="Captain, XO, science")
    assert [officer.fields for officer in table.crew("Hood")] == [
        (BridgePost.NAVIGATOR,),
        (BridgePost.DOCTOR,),
        (BridgePost.SCIENCE,),
    ]


@pytest.mark.parametrize(
    ("crew", "cause"),
    [("doctor, doctor", "twice"), ("captain science doctor engineer", "3 berths"), ("cook", "no post")],
)
def test_a_crew_must_fit_the_berths_one_to_a_post(crew, cause):
    assert cause in Table().refused(Commission(design="Frigate", name="Hood", crew=crew), ALICE)


def test_starting_points_go_to_each_new_crewed_ships_pool():
    table = Table(starting_points=30)
    table.commission("Hood")
    table.commission("Skiff", "Scout")
    assert (table.ship("Hood").pool, table.ship("Skiff").pool) == (30, 0)


def test_past_the_allowance_a_ship_is_crewed_from_the_reserve_unless_the_umpire_gives_it():
    table = Table(fleet_points=238)
    table.commission("Hood")
    table.do(CreateOfficer(side="Federation", name="Scott", field="engineer"))
    table.commission("Ajax", "Frigate")
    table.do(Commission(design="Frigate", name="Gift", side="Federation"))
    assert (len(table.crew("Hood")), len(table.crew("Gift"))) == (4, 3)
    assert [officer.name for officer in table.crew("Ajax")] == ["Scott"]


def test_nobody_commissions_for_a_side_that_is_not_theirs():
    command = Commission(design="Scout", name="Spy", side="Federation")
    assert "you play Klingon" in Table().refused(command, BOB)
    assert "not on a side" in Table().refused(command.replace(side=None), CAROL)


def test_a_ship_that_never_fought_is_refunded_and_its_crew_goes_with_it():
    table = Table()
    table.commission("Hood")
    table.do(Scrap(ship="Hood"), ALICE)
    assert (table.side("Federation").commissioned, table.campaign.all(Officer)) == (0, [])


def test_a_ship_that_has_fought_is_not_refunded():
    table = duel()
    assert "is in a battle" in table.refused(Scrap(ship="Hood"), ALICE)
    table.do(EndBattle())
    table.do(Scrap(ship="Hood"), ALICE)
    assert (table.side("Federation").commissioned, len(table.campaign.all(Officer))) == (238, 8)


def test_an_officer_moves_once_a_week_and_never_in_a_battle():
    table = duel()
    engineer = table.officer("Hood/engineer")
    ashore, back = Assign(officer=engineer.name), Assign(officer=engineer.name, ship="Hood")
    assert "is in a battle" in table.refused(ashore, ALICE)
    table.do(EndBattle())
    table.do(ashore, ALICE)
    assert "once a week" in table.refused(back, ALICE)
    table.wait(weeks=1)
    table.do(back, ALICE)
    assert table.officer("Hood/engineer").id == engineer.id


def test_a_post_has_one_officer_and_a_ship_no_more_than_its_berths():
    table = Table()
    table.commission("Hood", "Frigate")
    relieved = table.officer("Hood/engineer")
    table.do(CreateOfficer(side="Federation", name="McCoy", field="doctor"))
    assert "All 3 berths" in table.refused(Assign(officer="McCoy", ship="Hood"), ALICE)
    assert "Only a Commander" in table.refused(Assign(officer="McCoy", ship="Hood", post="first officer"), ALICE)
    table.do(Assign(officer="McCoy", ship="Hood", post="engineer"), ALICE)
    assert (table.now_is(relieved).ship, table.officer("Hood/engineer").fields) == (None, (BridgePost.DOCTOR,))


def test_a_ship_with_no_berths_takes_three_passengers():
    table = Table()
    table.commission("Hood")
    table.commission("Skiff", "Courier")
    *three, fourth = (Assign(officer=officer.name, ship="Skiff") for officer in table.crew("Hood"))
    for command in three:
        table.do(command, ALICE)
    assert "3 passengers" in table.refused(fourth, ALICE)


def test_an_import_replaces_ones_own_design_for_new_ships_and_never_anothers():
    table = Table()
    table.do(ImportDesigns(text=RAIDER.format("Raider", 10)), ALICE)
    table.commission("Hood", "Raider")
    table.do(ImportDesigns(text=RAIDER.format("Raider", 12)), ALICE)
    table.do(ImportDesigns(text=RAIDER.format("Raider", 14)), BOB)
    assert [design_named(table.campaign, name).mass for name in ("Raider", "Raider (2)")] == [12, 14]
    assert table.ft_ship("Hood").design.mass == 10


def test_the_neutral_zone_has_two_ready_fleets_whose_officers_have_points_to_spend():
    table = Table(scenario="neutral-zone")
    assert (table.ship("Resolute").owner, table.ship("Kethra").owner) == (ALICE.id, BOB.id)
    assert (table.ship("Resolute").pool, table.campaign.options.hail_limit) == (30, "row")
    table.fight()
    assert all(table.officer(f"{ship}/engineer").actions for ship in ("Resolute", "Kestrel", "Kethra"))


@pytest.mark.parametrize("name", ["Raider", "Destroyer"])
def test_a_scenarios_ships_are_built_to_its_own_designs_even_under_a_name_that_is_taken(name):
    table = Table()
    side = (
        f'[[side]]\nname = "Reds"\nship = [{{name = "Fang", design = "{name.upper()}", officers = {{Doctor = "25"}}}}]'
    )
    table.do(Load(text=f'name = "Border"\n{RAIDER.format(name, 18)}{side}'))
    assert (table.ship("Fang").mass, table.officer("Fang/doctor").points) == (18, 25)


def test_a_scenario_cannot_quietly_give_an_existing_side_another_culture():
    scenario = 'name = "Border"\n[[side]]\nname = "Federation"\nculture = "romulan"'
    assert "Federation already has the culture Federation" in Table().refused(Load(text=scenario))


def test_an_umpire_loads_any_file_of_designs_that_a_player_could_import():
    table = Table()
    table.do(Load(text=RAIDER.format("Raider", 18).replace("design", "designs")))
    assert design_named(table.campaign, "Raider").mass == 18
