import pytest

from rules.campaign.diplomacy.treaties import Treaty
from rules.campaign.players import LeaveSide
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.ai.planner import StarMapAI
from rules.campaign.starmap.movement.ftl_and_tugs import stranded
from rules.core.ships import Ship
from rules.core.state import View
from tests.rules.campaign.starmap.sector import MONITOR, sector
from tests.table import ALICE

ABLE = pytest.mark.parametrize("level", ["captain", "admiral"])
WHIMS = pytest.mark.parametrize("whim", [0.1, 0.9])


def plan(table, level, whim=0.5):
    view = View(table.campaign, 0, table.side("Federation").id)
    orders = StarMapAI(view, lambda _: whim, level).fleet_orders()
    return {view.get(Ship, order.location.id).name: order for order in orders}


def stops(table, level, whim=0.5):
    return {name: (*order.route, order.location.system)[0] for name, order in plan(table, level, whim).items()}


def without_gorkon(**options):
    """In the second week, since a side that has no ships as the first ends is given a fleet."""
    table = sector(**options)
    table.turn()
    table.set("Gorkon", state="destroyed")
    return table


def holding(table=None, **systems):
    """Each ship takes a system for its side."""
    table = table or sector()
    table.place(**systems)
    table.turn()
    return table


@ABLE
@WHIMS
def test_it_attacks_from_two_systems_at_once_where_one_ship_would_not_do(level, whim):
    table = sector()
    table.add("Ajax", at="Nook")
    table.add("Rock", "Fort", "Klingon", at="Mid")
    table.add("Korax", "Heavy cruiser", "Klingon", at="Mid")
    table.set("Gorkon", state="destroyed")
    holding(table, Hood="Romulus")
    holding(table, Hood="Alpha")
    assert stops(table, level, whim) == {"Hood": "Mid", "Ajax": "Mid"}


@ABLE
@WHIMS
def test_it_bars_the_way_to_its_yard_against_a_ship_that_it_can_beat(level, whim):
    table = without_gorkon()
    table.add("Korax", "Light cruiser", "Klingon", at="Beta")
    holding(table, Hood="Alpha")
    holding(table, Hood="Mid")
    assert stops(table, level, whim)["Hood"] in ("Mid", "Beta")


@ABLE
def test_it_leaves_a_worthless_system_to_defend_a_rich_one(level):
    table = without_gorkon()
    table.add("Korax", "Destroyer", "Klingon", at="Beta")
    for system in ("Alpha", "Romulus", "Mid", "Nook"):
        holding(table, Hood=system)
    assert stops(table, level) == {"Hood": "Mid"}


@ABLE
@pytest.mark.parametrize("unseen_cruiser", [False, True])
def test_it_scouts_the_lane_that_shows_most_unless_a_stronger_ship_must_be_there(level, unseen_cruiser):
    """Beta and Nook are both worthless, and only Kronos is out of sight."""
    table = sector() if unseen_cruiser else without_gorkon()
    table.add("Fox", "Frigate")
    table.set("Hood", state="destroyed")
    for system in ("Alpha", "Romulus", "Mid"):
        holding(table, Fox=system)
    assert (stops(table, level)["Fox"] == "Beta") != unseen_cruiser


@ABLE
def test_a_tug_takes_along_what_it_has_room_for(level):
    table = sector()
    for name, design in (("Dray", "Tug"), ("Erebus", MONITOR), ("Terror", MONITOR)):
        table.add(name, design)
    orders = plan(table, level)
    going = [order.location for order in orders.values() if order.route]
    assert orders["Erebus"].route == orders["Dray"].route != ()
    assert ("Terror" in orders, stranded(table.campaign, going)) == (False, [])


@ABLE
def test_an_empty_tug_goes_back_for_a_ship_but_not_for_a_base(level):
    for design, fetches in ((MONITOR, True), ("Fort", False)):
        table = sector()
        table.add("Dray", "Tug", at="Alpha")
        table.add("Erebus", design)
        assert (stops(table, level)["Dray"] == "Earth") == fetches


def test_a_cadet_leaves_an_unguarded_home_alone():
    table = without_gorkon()
    for system in ("Alpha", "Mid", "Nook", "Romulus", "Beta"):
        holding(table, Hood=system)
    assert [stops(table, level)["Hood"] for level in ("cadet", "captain", "admiral")] == ["Beta", "Kronos", "Kronos"]


def test_the_option_is_for_its_own_sides_and_a_players_staff_are_captains():
    table = without_gorkon(computer="cadet")
    for system in ("Alpha", "Mid", "Nook", "Romulus", "Beta"):
        holding(table, Hood=system)
    played, unplayed = table.fork(), table.fork()
    played.do(AskStaff(), ALICE)
    unplayed.do(LeaveSide(), ALICE)
    unplayed.turn()
    assert (played.location("Hood").route, unplayed.at("Hood")) == (("Kronos",), "Beta")


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_its_plan_does_not_depend_on_where_an_unseen_enemy_is_or_is_going(level):
    near, far = sector(), sector()
    for table, system in ((near, "Beta"), (far, "Romulus")):
        table.turn(3)
        table.place(Gorkon=system)
    near.move("Gorkon", "Earth")
    assert plan(near, level) == plan(far, level)


def sign_a_truce(_, draft):
    sides = tuple(draft.side_named(name).id for name in ("Federation", "Klingon"))
    draft.put(Treaty(id=draft.new_id(), sides=sides, terms="truce", signed_week=draft.week))


@ABLE
def test_it_keeps_out_of_the_systems_of_a_side_with_which_it_has_a_truce(level, monkeypatch):
    table = holding(Hood="Alpha", Gorkon="Mid")
    table.place(Gorkon="Kronos")
    assert stops(table, level) == {"Hood": "Mid"}
    monkeypatch.setattr(AskStaff, "apply", sign_a_truce)
    table.do(AskStaff())
    assert stops(table, level)["Hood"] != "Mid"
