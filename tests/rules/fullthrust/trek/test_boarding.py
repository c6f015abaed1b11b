import json

import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.start import StartBattle
from rules.core.ships import State
from rules.fullthrust.boarding.events import BoardersFought
from rules.fullthrust.commands.boarding import ReportCapture
from rules.officers.officer import BridgePost, Health, Officer, at_post
from tests.rules.campaign.starmap.sector import facing
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, damage, fight
from tests.table import ALICE, BOB, Table, events

pytestmark = pytest.mark.usefixtures("dice")
TROOPSHIP = hood(book("transporter-3", "3 marines", "beam-2"))
BEAM = "fire Transporter1 at Gorkon"
QUIET = "hold fire"


def small(*systems, hull=8):
    """Two damage control parties, and rows of a quarter of the hull."""
    return gorkon(f'edition = "fleet-book"\nmass = 40\nthrust = 2\nhull = {hull}\nsystems = {json.dumps(systems)}')


def boarders(table):
    return len(table.ft_ship("Gorkon").boarders)


def tactical(table):
    return at_post(table.campaign, table.ship("Hood").id, BridgePost.TACTICAL).id


def deeds(table, officer):
    return [line.deed.what for line in table.campaign.get(Officer, officer).service]


def test_each_hit_lands_a_party_while_marines_last_and_each_marks_a_box_a_turn(dice):
    table = fight(TROOPSHIP, gorkon(book("screen", armour=5)))
    dice("Hood Transporter1", 4, 6, 6)
    table.play(BEAM, QUIET)
    assert (boarders(table), damage(table), table.ft_ship("Gorkon").armour_lost) == (3, 3, 0)
    assert "out of action" in table.fault(BEAM)
    table.play(QUIET, QUIET)
    assert damage(table) == 6


def test_crew_then_marines_fight_and_nothing_is_repaired(dice):
    table = fight(TROOPSHIP, small("marines", "beam-1"))
    table.knock_out("Gorkon", "C1")
    dice("Hood Transporter1", 4, 6, 1)
    dice("crew aboard", 5, 6)
    dice("marines aboard", 4)
    dice("boarders aboard", 4)
    entry = table.play(BEAM, QUIET)
    (fought,) = events(entry, BoardersFought)
    assert (fought.killed, fought.left, fought.marines_killed, damage(table)) == (2, 1, 1, 1)
    assert sorted(table.ft_ship("Hood").lost) == ["Marines1", "Marines2"]
    assert not [roll for roll in entry.rolls if "repair" in roll.why]


def test_boarders_who_mark_the_last_box_take_a_prize(dice):
    table = fight(TROOPSHIP, small(hull=4))
    dice("Hood Transporter1", 6, 4, 1)
    table.play(BEAM, QUIET)
    assert table.ship("Gorkon").state is State.ACTIVE
    table.play(QUIET, QUIET)
    assert (table.ship("Gorkon").side, table.ft_ship("Gorkon").hull_left) == (table.ship("Hood").side, 1)
    assert len(table.ft_ship("Hood").working("marines")) == 3


@pytest.mark.parametrize(("die", "taken"), [(4, False), (5, True)])
def test_an_officer_rushes_the_bridge_once_a_row_is_filled(dice, die, taken):
    table = fight(TROOPSHIP, small())
    leader = tactical(table)
    dice("Hood Transporter1", 6, 1, 1)
    table.play(f"{BEAM}; lead tactical", QUIET)
    assert "not on duty aboard" in table.fault("lead tactical")
    dice("bridge of", die)
    table.play(QUIET, QUIET)
    assert (table.ship("Gorkon").side == table.ship("Hood").side) == taken
    assert ("led-boarders" in deeds(table, leader), "took-ship" in deeds(table, leader)) == (True, taken)


@pytest.mark.parametrize(("faces", "health"), [((3, 3), Health.FIT), ((4, 3), Health.INJURED), ((4, 4), Health.DEAD)])
def test_an_officer_whose_party_is_killed_rolls_twice(dice, faces, health):
    table = fight(TROOPSHIP, small())
    leader = tactical(table)
    dice("Hood Transporter1", 4, 1, 1)
    dice("crew aboard", 5)
    dice("casualty", *faces)
    table.play(f"{BEAM}, lead tactical", QUIET)
    assert (table.campaign.get(Officer, leader).health, boarders(table)) == (health, 0)


def test_a_ship_with_no_marines_spares_half_its_parties(dice):
    table = fight(hood(book("transporter-4")), gorkon(book()))
    dice("Hood Transporter1", 6, 6, 6, 6)
    table.play(BEAM, QUIET)
    assert (boarders(table), table.ft_ship("Hood").parties) == (5, 5)


@pytest.mark.parametrize(
    ("die", "theirs", "ours"), [(1, (), ()), (3, (), ("Marines1",)), (5, ("FTL",), ("Marines1",)), (6, ("FTL",), ())]
)
def test_a_raid_takes_the_transporter_for_the_turn(dice, die, theirs, ours):
    table = fight(TROOPSHIP, gorkon(book()))
    dice("Hood raids", 1, 1, 4, die)
    entry = table.play("raid Gorkon aiming FTL; fire at will", QUIET)
    assert (table.ft_ship("Gorkon").lost, table.ft_ship("Hood").lost) == (theirs, ours)
    assert thrown(entry) == {"Gorkon": {"B1": 2}}


def test_a_boarding_torpedo_uses_a_round_and_lands_two_units(dice):
    table = fight(hood(book("2 boarding torpedo", "boarding magazine (3)")), gorkon(book(armour=5)))
    dice("Hood Boarder1", 3)
    table.play("fire at Gorkon", QUIET)
    assert (boarders(table), damage(table)) == (2, 3)
    assert thrown(table.play("fire at Gorkon", QUIET)) == {"Gorkon": {"Boarder1": 1}}
    assert thrown(table.play("fire at will", QUIET)) == {}


def test_a_capture_is_reported_at_a_table():
    table = Table()
    table.commission("Hood", "Klingon marauder", ALICE)
    table.commission("Gorkon", "Federation escort", BOB)
    table.do(StartBattle(battle_kind="table"))
    table.do(ReportCapture(ship="Gorkon", by="Hood"), ALICE)
    if table.battle.open:
        table.do(EndBattle(winner=table.campaign.side_name(table.ship("Hood").side)))
    assert table.ship("Gorkon").side == table.ship("Hood").side


def test_a_prize_on_the_star_map_stays_with_its_captor():
    table = facing()
    table.turn()
    prisoners = table.crew("Gorkon")
    table.do(ReportCapture(ship="Gorkon", by="Hood"), ALICE)
    table.end("Federation")
    assert (table.ship("Gorkon").side, table.at("Gorkon")) == (table.side("Federation").id, "Mid")
    assert {bool(table.now_is(officer).captive_until) for officer in prisoners} == {True}
