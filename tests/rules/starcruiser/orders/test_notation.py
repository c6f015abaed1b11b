from contextlib import suppress
from itertools import product

import pytest

from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove
from rules.core.refusal import Refusal
from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.table import ALICE, BOB


@pytest.fixture(scope="module")
def under_way():
    """Hood, at CQ +1 and speed 2, has two Darts out as M1."""
    enemies = gorkon(), gorkon(name="Chang", y=90), gorkon(name="Fire at Dawn, 2", y=80)
    table = arena(hood(speed=2, cq=1), *enemies)
    table.play("launch 2 Dart to 0, 5")
    table.play()
    return table


@pytest.fixture
def table(under_way):
    return under_way.fork()


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("forward 2, port 1 f1", "speed 4 F2 P1 F1"),
        ("−1", "speed 1 F1"),
        ("stop; ping 8 to 2", "speed 0; ping 8-2"),
        ("F1 light, hold fire", "speed 1 F1; light all; hold fire"),
        ("F1 dark, guard m 3", "speed 1 F1; dark; guard missiles range 3"),
        ("F1 guard range 2", "speed 1 F1; guard all range 2"),
        ("F1 fire l1 and l2 on gork", "speed 1 F1; fire L1 L2 at Gorkon"),
        ("F1; fire at Fire at Dawn, 2", 'speed 1 F1; fire at "Fire at Dawn, 2"'),
        ("F1; launch 2 darts at Chang range 2", "speed 1 F1; launch 2 Dart at Chang range 2"),
        ("F1; launch Dark-Star to (0,0)", "speed 1 F1; launch 1 Dark-Star to 0, 0"),
        ("F1; launch Ares at Chang", "speed 1 F1; launch 1 Ares at Chang"),
        ("F1; split m1 to -3 4", "speed 1 F1; split M1 to -3, 4"),
        ("F1; send M1 at Chang; dark M1", "speed 1 F1; send M1 at Chang; dark M1"),
    ],
)
def test_a_line_is_printed_so_that_it_reads_back_the_same(table, typed, line):
    assert table.order(f"Hood: {typed}").saved[0].line == f"Hood: {line}"
    order = table.sheet()
    table.order(f"Hood: {line}")
    assert table.sheet() == order


@pytest.mark.parametrize(
    ("typed", "says"),
    [
        ("warp 9", "not an order"),
        ("F1; F2", "already has a move"),
        ("face 3", "faces a hexside"),
        ("speed 0 P999", "5 hexsides at most"),
        pytest.param("F999 " * 7000, "far beyond it", id="endless move"),
        pytest.param("fire at Chang; " * 100, "60 orders at most", id="endless fire"),
        ("to 999999, 0", "The map runs"),
        ("light 3", "two or more"),
        ("light 0-9", "two or more"),
        ("guard dog", "no thing to guard against"),
        ("fire L3 at Gorkon", "only L1 and L2"),
        ("fire L1 at Gorkon; fire L1 at Chang", "fires once a turn"),
        ("fire at Hood", "not an enemy"),
        ("launch 0 Dart at Chang", "not 0"),
        ("send M2 at Chang", "Those out: M1"),
        ("light M1", "no active sensor"),
        ("scuttle M1; send M1 at Chang", "already has an order"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(table, typed, says):
    assert says in table.fault(f"Hood: {typed}")


def test_a_refusal_offers_the_clauses_that_were_good(table):
    assert "Try `Hood: speed 1 F1; fire at Chang`" in table.fault("F1; warp 9; fire at Chang")


def test_a_ship_cannot_be_told_to_use_what_it_lacks(table):
    assert "has no guns" in table.fault("Gorkon: fire at Hood", BOB)
    assert "carries no missiles" in table.fault("Gorkon: launch Dart at Hood", BOB)
    assert "belongs to Federation" in table.fault("Hood: F1", BOB)


def test_any_jumble_is_refused_or_reads_back_and_can_be_played(table):
    starts = "F|P|S|speed |+|-|face |to |light |ping |guard |fire |fire at |launch |launch Dart |send M1 |split M1 |"
    ends = f'0|2|999|-3, 4|8-2|at Chang|Gorkon|to 1 1|at #1|at #{"9" * 30}|٣|"|s|'
    taken = 0
    for start, end in product(starts.split("|"), ends.split("|")):
        fork = table.fork()
        with suppress(Refusal):
            fork.do(GiveOrders(text=f"Hood: {start}{end}" + "; F1" * (len(start) > 3 and start != "speed ")), ALICE)
        if fork.sheet().move:
            taken, line = taken + 1, fork.line()
            assert fork.order(line).saved[0].line == line
            fork.play()
    assert taken > 10


def test_steering_changes_only_the_move(table):
    table.order("F1; light all; fire at Chang")
    table.do(OrderMove(ship="Hood", order="F2 S1"), ALICE)
    assert table.line() == "Hood: speed 3 F2 S1; light all; fire at Chang"


@pytest.mark.parametrize(
    ("before", "target", "weapons", "after"),
    [
        ("fire L1 L2 at Chang", "Gorkon", "L2", "fire L1 at Chang; fire L2 at Gorkon"),
        ("fire L2 at Chang", "Gorkon", "L2", "fire L2 at Gorkon"),
        ("fire at Chang", "Gorkon", "L2", "fire at Chang; fire L2 at Gorkon"),
        ("fire L1 at Chang; hold fire", "Gorkon", None, "fire at Gorkon"),
        ("fire at Chang", "hold", None, "hold fire"),
    ],
)
def test_aiming_takes_the_guns_named_from_any_earlier_target(table, before, target, weapons, after):
    table.order(f"F1; {before}")
    table.do(OrderFire(ship="Hood", target=target, weapons=weapons), ALICE)
    assert table.line() == f"Hood: speed 1 F1; {after}"


def test_guns_that_are_named_are_not_spent_by_an_order_for_all():
    table = arena(hood(), gorkon(y=1), gorkon(y=-1, name="Chang"))
    entry = table.play("fire at Gorkon; fire L2 at Chang")
    assert volleys(entry) == [("Hood", "Chang", 1, "L2"), ("Hood", "Gorkon", 1, "L1")]
