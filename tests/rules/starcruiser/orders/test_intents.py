"""Standing intents in Star Cruiser."""

import pytest

from rules.battle.maps.hexes import distance
from rules.battle.orders.calls import saved_order_for
from rules.battle.orders.events import IntentEnded
from rules.campaign.battles.order_commands import OrderMove
from tests.rules.starcruiser.arena import arena, gorkon, hood
from tests.table import ALICE, BOB, events


def apart(table):
    return distance(table.position().at, table.position("Gorkon").at)


def turns(table, number):
    for _ in range(2 * number):
        table.play()


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("close with Gorkon", "close on Gorkon"),
        ("stay 5 hexes away from Gorkon, fire at Gorkon", "keep 5 from Gorkon; fire at Gorkon"),
        ("hold fire and follow Gorkon", "follow Gorkon; hold fire"),
        ("go to (4,-2); dark", "go to 4, -2; dark"),
        ("go to center", "go to the centre"),
        ("go to the far side", "go to the far side"),
        ("break off", "break off"),
    ],
)
def test_an_intent_is_read_and_printed(typed, line):
    table = arena(hood(), gorkon(y=8))
    table.order(f"Hood: {typed}")
    assert table.line() == f"Hood: {line}"
    saved = table.sheet()
    table.order(table.line())
    assert table.sheet() == saved


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("close on Gorkon", "Gorkon has not been detected"),
        ("break off", "No enemy has been detected"),
        ("follow Hood", "other than Hood"),
        ("keep 0 from Gorkon", "1 to 999"),
        ("go to Mars", "There is no place"),
        ("go to 999999, 0", "The map runs"),
        ("F2; go to 3, 3", "already has a move"),
        ("repair L1", "needs no repair"),
    ],
)
def test_an_order_that_cannot_be_met_is_refused_with_the_cause(typed, cause):
    assert cause in arena(hood(), gorkon(y=100)).fault(f"Hood: {typed}")


def test_close_on_stands_until_the_ship_is_alongside_and_answers_no_later_call():
    table = arena(hood(), gorkon(y=9))
    table.order("Hood: close on Gorkon; hold fire")
    turns(table, 1)
    assert table.line() == "Hood: close on Gorkon"
    assert saved_order_for(table.campaign, table.ship("Hood")) is None
    turns(table, 3)
    assert apart(table) <= 1


@pytest.mark.parametrize("start", [2, 9])
def test_keep_from_opens_or_closes_the_range(start):
    table = arena(hood(), gorkon(y=start))
    table.order("Hood: keep 6 from Gorkon")
    turns(table, 4)
    assert apart(table) == 6


@pytest.mark.parametrize("cq", [-3, 0, 3])
def test_any_crew_goes_to_a_hex_behind_it_and_stops_there(cq):
    table = arena(hood(speed=3, cq=cq), gorkon(y=100), battle_turns=30)
    table.order("Hood: go to 3, -6")
    turns(table, 9)
    assert (table.position().at, table.position().speed) == ((3, -6), 0)


def test_the_far_side_is_across_the_centre_from_the_start():
    table = arena(hood(x=-4, y=1, course=4), gorkon(y=100))
    table.order("Hood: go to the far side")
    turns(table, 5)
    assert table.position().at == (4, -1)


def test_follow_ends_astern_of_the_ship():
    table = arena(hood(), gorkon(y=7, course=12))
    table.order("Hood: follow Gorkon")
    turns(table, 4)
    assert table.motion() == (0, 6, 12, 0)


def test_break_off_goes_on_after_contact_is_lost():
    table = arena(hood(), gorkon(y=3))
    table.order("Hood: break off")
    turns(table, 5)
    assert (table.sees(), table.line()) == ([], "Hood: break off")
    assert apart(table) > 15


def test_a_lost_contact_ends_the_intent_and_only_its_side_is_told():
    table = arena(hood("Alpha", cq=0), gorkon(y=9, course=12, speed=4))
    table.play("Hood: keep 9 from Gorkon")
    (ended,) = events(table.play("Gorkon: F4"), IntentEnded) or events(table.play(), IntentEnded)
    assert ended.audience.sides == (table.side("Federation").id,)
    assert "Contact with Gorkon is lost" in ended.cause
    assert table.line() == "Hood: hold"


def test_a_line_for_all_gives_way_to_a_ships_own_move_and_a_move_replaces_an_intent():
    table = arena(hood(), hood(name="Rodney", x=2), gorkon(y=8))
    table.order("all: close on Gorkon\nRodney: F1")
    assert (table.line(), table.line("Rodney")) == ("Hood: close on Gorkon", "Rodney: speed 1 F1")
    table.do(OrderMove(ship="Hood", order="F2"), ALICE)
    assert table.line() == "Hood: speed 2 F2"


def test_an_intent_written_ahead_is_plotted_from_where_the_enemy_ends():
    table = arena(hood(y=-2, course=6), gorkon("Cutter", y=0))
    table.order("Gorkon: keep 2 from Hood", BOB)
    table.play("Hood: F2")
    table.play()
    assert (table.position().at, apart(table)) == ((0, -4), 2)


def test_damage_control_works_on_the_system_that_is_ordered():
    table = arena(hood(), gorkon())
    table.set("Hood", **{"knocked-out": "Power L1 L2"})
    table.play("Hood: repair l2", control=[10])
    assert table.position().lost == ("Power", "L1")
