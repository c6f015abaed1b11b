"""Default crews, recruits as they are needed, and points for service."""

import pytest

from rules import engine
from rules.campaign.chat import Say
from rules.campaign.fleet.assignments import Assign, RenameOfficer, Train
from rules.campaign.fleet.claims import ClaimOfficer
from rules.campaign.umpire.clock import Advance
from rules.campaign.umpire.commands import CreateOfficer
from rules.core.participants import IdCounter
from rules.officers.officer import BridgePost, Officer, Rank, reserve
from tests.rules.campaign.starmap.sector import sector
from tests.rules.campaign.test_teams import join
from tests.table import ALICE, BOB, CAROL, Table, text


def posts(table, ship):
    return [str(officer.post) for officer in table.crew(ship)]


def test_a_sides_ships_take_the_specialists_in_turn():
    table = Table()
    table.commission("Gorkon", "Frigate", BOB)
    for name, design in zip("ABCDE", ["Frigate"] * 4 + ["Battleship"], strict=True):
        table.commission(name, design)
    assert [posts(table, name)[1:] for name in "ABCD"] == [
        ["tactical", "engineer"],
        ["science", "engineer"],
        ["tactical", "navigator"],
        ["engineer", "counselor"],
    ]
    assert len(table.crew("E")) == 5
    table.commission("Kang", "Frigate", BOB, crew="doctor")
    assert posts(table, "Kang") == ["captain", "engineer", "doctor"]


def test_nobody_is_recruited_for_a_berth_that_is_full_or_whose_officer_is_only_ashore():
    table = Table()
    table.commission("Hood")
    table.do(Train(officer="Hood/tactical"), ALICE)
    table.do(Assign(officer="Hood/engineer"), ALICE)
    table.do(Advance())
    table.do(Advance())
    assert (len(table.campaign.all(Officer)), len(table.crew("Hood"))) == (4, 4)


def test_a_ship_with_no_crew_gets_a_commander_then_the_reserve_then_ensigns():
    table = Table(fleet_points=0)
    table.commission("Hood", "Frigate")
    table.do(CreateOfficer(side="Federation", name="Scott", field="engineer", points=30))
    table.do(Advance())
    commander, gunner, engineer = table.crew("Hood")
    assert (commander.post, commander.rank, commander.points) == (BridgePost.CAPTAIN, Rank.COMMANDER, 0)
    assert (gunner.rank, gunner.fields, engineer.name) == (Rank.ENSIGN, (BridgePost.TACTICAL,), "Scott")
    assert reserve(table.campaign, table.side("Federation").id) == []


def test_the_first_officer_takes_over_from_a_dead_captain():
    table = Table()
    table.commission("Hood")
    first = table.officer("Hood/first officer")
    table.set("Hood/captain", health="dead")
    table.do(Advance())
    assert (table.officer("Hood/captain").id, len(table.crew("Hood"))) == (first.id, 4)


@pytest.fixture
def bereaved():
    """On a star map, a recruit has replaced the engineer of Hood."""
    table = sector()
    table.set("Hood/engineer", health="dead")
    table.turn()
    return table


def test_on_a_star_map_neither_a_recruit_nor_any_id_tells_other_sides_of_a_vacancy(bereaved):
    quiet = sector()
    quiet.turn()
    assert bereaved.campaign.get(IdCounter, 0) == quiet.campaign.get(IdCounter, 0)
    recruit = bereaved.officer("Hood/engineer")
    assert engine.view(bereaved.campaign, BOB.id).find(Officer, recruit.id) is None
    assert any(recruit.name in line for line in bereaved.dispatch())
    renamed = bereaved.do(RenameOfficer(officer=recruit.name, name="Scott"), ALICE)
    assert all(event.audience for event in renamed.events)


@pytest.mark.parametrize("command", [Say(officer="Hood/engineer", text="Aye."), ClaimOfficer(officer="Hood/engineer")])
def test_a_recruit_who_speaks_or_is_claimed_becomes_known_but_not_their_ship(bereaved, command):
    recruit = bereaved.officer("Hood/engineer")
    assert recruit.name in text(bereaved.do(command, ALICE))
    assert engine.view(bereaved.campaign, BOB.id).get(Officer, recruit.id).ship is None


def test_a_weeks_service_on_the_map_pays_those_below_captain():
    table = sector(service_points=3)
    table.turn(2)
    assert [officer.points for officer in table.crew("Hood")] == [20, 6, 6, 6]


def test_only_the_claimant_or_an_umpire_renames_a_claimed_officer():
    table = Table()
    table.commission("Hood")
    join(table, CAROL)
    table.do(ClaimOfficer(officer="Hood/captain"), ALICE)
    assert "alice has claimed" in table.refused(RenameOfficer(officer="Hood/captain", name="Fool"), CAROL)
    table.do(RenameOfficer(officer="Hood/engineer", name="Scott"), CAROL)
    table.do(RenameOfficer(officer="Hood/captain", name="Kirk"), ALICE)
    table.do(RenameOfficer(officer="Kirk", name="Pike"))
    assert table.officer("Hood/captain").name == "Pike"
