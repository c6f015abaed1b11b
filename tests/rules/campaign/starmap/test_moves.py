import pytest

from rules.campaign.fleet.ships import OrderShip
from rules.campaign.players import AddPlayer, LeaveSide
from rules.campaign.starmap.ai.orders import AskStaff, CancelOrders
from rules.campaign.starmap.missions.away_missions import SendMission
from rules.campaign.starmap.movement.fleet_orders import MoveFleet
from rules.campaign.starmap.setup.homes import PlaceOnMap
from rules.campaign.starmap.shipyards import Build
from tests.rules.campaign.starmap.sector import MONITOR, ONLOOKER, Sector, a_map, facing, sector
from tests.table import ALICE, BOB, CAROL, UMPIRE

ORDERS = (
    MoveFleet(ships="Hood", destination="Mid"),
    SendMission(ship="Hood"),
    CancelOrders(ship="Hood"),
    Build(design="Courier", side="Federation"),
    AskStaff(side="Federation"),
)


def test_a_route_holds_at_one_lane_a_week_and_takes_each_empty_system():
    table = sector()
    assert "by way of Alpha and Mid: 3 lanes, arriving as week 4 begins" in table.move("Hood", "Beta")
    assert table.at("Hood") == "Earth"
    for system in ("Alpha", "Mid", "Beta", "Beta"):
        table.turn()
        assert (table.at("Hood"), table.holder(system)) == (system, "Federation")
    assert table.holdings().systems == ("Earth", "Alpha", "Mid", "Beta")


def test_an_undefended_home_falls_and_its_side_is_told():
    table = sector()
    table.place(Hood="Beta", Gorkon="Romulus")
    table.move("Hood", "Kronos")
    table.turn()
    assert table.holder("Kronos") == "Federation"
    assert "Kronos has fallen to Federation without a fight." in table.dispatch("Klingon")


def test_a_later_order_replaces_a_route_and_cancelling_clears_all():
    table = sector()
    table.move("Hood", "Beta", "avoid")
    assert "will hold at Earth" in table.move("Hood", "Earth")
    assert (table.location("Hood").route, table.location("Hood").stance) == ((), "engage")
    fresh = table.location("Hood")
    table.move("Hood", "Beta", "surprise")
    table.order("Hood", "train")
    table.do(SendMission(ship="Hood"), ALICE)
    table.do(CancelOrders(ship="Hood"), ALICE)
    assert table.location("Hood") == fresh


@pytest.mark.parametrize(
    ("ships", "ends"),
    [
        ("earth", "Alpha Alpha Alpha"),
        ("all", "Alpha Alpha Mid"),
        ("Hood, Alpha", "Alpha Earth Mid"),
        ("Aj", "Earth Alpha Alpha"),
    ],
)
def test_ships_are_named_singly_by_system_or_all(ships, ends):
    table = sector()
    table.add("Ajax")
    table.add("Leander", at="Alpha")
    table.move(ships, "Mid", by=ALICE)
    table.turn()
    assert table.at("Hood", "Ajax", "Leander") == ends


@pytest.mark.parametrize(
    ("ships", "destination", "stance", "words"),
    [
        ("Hood", "Narnia", None, "no system called"),
        ("Hood", "Mid", "ram", "stance"),
        ("Gorkon", "Mid", None, "belongs to Klingon"),
        ("Kronos", "Mid", None, "Your side has no ship at Kronos"),
        ("Nook", "Mid", None, "Your side has no ship at Nook"),
        (",", "Mid", None, "names no ship"),
    ],
)
def test_a_move_that_means_nothing_is_refused(ships, destination, stance, words):
    assert words in sector().refused(MoveFleet(ships=ships, destination=destination, stance=stance), ALICE)


@pytest.mark.parametrize("command", [*ORDERS, OrderShip(ship="Hood", order="train")], ids=lambda c: c.kind)
def test_fleet_orders_are_for_the_side_alone_and_not_its_umpire(command):
    table = sector()
    assert "belongs to Federation" in table.refused(command, BOB)
    assert "belongs to Federation" in table.refused(command, ONLOOKER)
    assert "are for its own players. `/umpire peek`" in table.refused(command, UMPIRE)


@pytest.mark.parametrize("command", [*ORDERS, PlaceOnMap(ship="Hood", system="Mid")], ids=lambda c: c.kind)
def test_without_a_map_there_are_no_fleet_orders(command):
    table = Sector()
    table.commission("Hood")
    assert "has no star map" in table.refused(command)


def test_umpire_commands_a_side_of_their_own_by_ship_or_by_system_until_it_has_a_player():
    table = Sector()
    table.commission("Hood")
    table.add("Raider", side="Pirates")
    table.load(a_map(third_home=True))
    table.move("Romulus", "Mid", by=UMPIRE)
    assert table.location("Raider").route == ("Nook", "Mid")
    table.do(AddPlayer(member=CAROL, side="Pirates"))
    assert "for its own players" in table.refused(MoveFleet(ships="Raider", destination="Nook"))
    table.do(LeaveSide(), CAROL)
    table.move("Raider", "Nook", by=UMPIRE)
    assert "more than one side" in table.refused(MoveFleet(ships="Raider, Hood", destination="Nook"))


def test_a_ship_without_ftl_needs_a_tug_with_room_for_its_mass():
    table = sector()
    for name, design in (("Mule", "Tug"), ("Erebus", MONITOR), ("Terror", MONITOR)):
        table.add(name, design)
    for ships in ("Erebus", "Hood, Erebus", "Mule, Erebus, Terror"):
        assert "a tug that has room for mass 14" in table.refused(MoveFleet(ships=ships, destination="Mid"), ALICE)
    table.move("Mule", "Mid")
    table.move("Erebus", "Mid")
    table.turn()
    assert table.at("Mule", "Erebus", "Terror") == "Alpha Alpha Earth"
    table.move("Mule", "Earth")
    table.turn()
    assert table.at("Mule", "Erebus") == "Earth Alpha"
    assert "Erebus stayed at Alpha, for want of a tug." in table.dispatch()


@pytest.mark.parametrize("ships", ["all", "Earth"])
def test_a_base_never_moves_and_a_whole_fleet_sails_without_it(ships):
    table = sector()
    table.add("Mule", "Tug")
    table.add("Rock", "Fort")
    assert "is a base" in table.refused(MoveFleet(ships="Mule, Rock", destination="Mid"), ALICE)
    assert "Rock is a base, and never leaves Earth." in table.move(ships, "Mid", by=ALICE)
    table.turn()
    assert table.at("Hood", "Mule", "Rock") == "Alpha Alpha Earth"


def test_ships_in_battle_stay_and_arrivals_wait_until_it_is_over():
    table = facing()
    table.add("Ajax")
    table.move("Ajax", "Mid")
    table.turn()
    assert "once the battle there is over" in table.move("Hood", "Nook")
    table.turn()
    assert table.at("Hood", "Gorkon", "Ajax") == "Mid Mid Alpha"
    assert "Ajax waited at Alpha for the battle at Mid to end." in table.dispatch()
    table.end("Federation")
    table.turn()
    assert table.at("Hood", "Ajax") == "Nook Mid"


def test_only_the_umpire_places_a_ship_which_forgets_its_orders_and_takes_nothing():
    table = facing()
    assert "Only an umpire" in table.refused(PlaceOnMap(ship="Hood", system="Nook"), ALICE)
    table.place(Hood="Nook")
    assert (table.at("Hood"), table.location("Hood").route, table.holder("Nook")) == ("Nook", (), None)
    table.place(Hood="Mid")
    table.turn()
    assert "is in a battle" in table.refused(PlaceOnMap(ship="Hood", system="Nook"))


def test_orders_are_given_and_called_off_for_several_ships_at_once():
    table = sector()
    table.add("Ajax")
    table.move("hood and ajax", "Mid", by=ALICE)
    assert table.location("Ajax").route == table.location("Hood").route == ("Alpha", "Mid")
    table.do(CancelOrders(ship="all"), ALICE)
    assert table.location("Ajax").route == table.location("Hood").route == ()


def test_a_ship_in_battle_is_told_that_its_training_waits_on_the_end():
    table = facing()
    assert "lapses" not in table.order("Hood", "train")
    table.turn()
    assert "The order lapses for Hood if the battle outlasts the week." in table.order("Hood", "train")
