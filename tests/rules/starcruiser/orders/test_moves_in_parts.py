"""A move that is written a step at a time, or partly for the whole fleet."""

import pytest

from rules.campaign.battles.order_commands import OrderFire, OrderMove
from tests.rules.starcruiser.arena import arena, gorkon, hood


def duel():
    return arena(hood(speed=2, cq=1), gorkon(y=1))


@pytest.mark.parametrize(
    ("sheet", "meant"),
    [
        *((f"Hood: {steps}", "speed 4 F2 P1 F1") for steps in ("F2; P1; F1", "F2. P1. F1.", "\nF2\nP1\nF1")),
        ("Hood: speed 3; dark; left 1", "speed 3 P1 F2; dark"),
        ("all: dark; speed 3\nHood: P1", "speed 3 P1 F2; dark"),
        ("all: F3\nHood: P1", "speed 3 P1 F2"),
        ("all: S1\nHood: speed 3", "speed 3 S1 F2"),
        ("all: speed 3 S1\nHood: hold speed", "speed 2 S1 F1"),
        ("all: speed 3\nHood: P1; hold speed", "speed 2 P1 F1"),
        ("all: speed 3\nHood: F1", "speed 1 F1"),
    ],
)
def test_the_parts_of_a_move_add_up(sheet, meant):
    assert duel().order(sheet).saved[0].line == f"Hood: {meant}"


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("Hood: turn left", "how many hexsides"),
        ("Hood: F1; F2", "already has a move"),
        ("Hood: speed 1 speed 3", "two speeds"),
    ],
)
def test_a_move_that_is_unclear_is_refused(sheet, says):
    assert says in duel().fault(sheet)


@pytest.mark.parametrize(
    ("command", "saved"),
    [
        (OrderMove(ship="Hood", order="F3"), "speed 3 F3; dark; hold fire"),
        (OrderFire(ship="Hood", target="Gorkon"), "speed 1 F1; dark; fire at Gorkon"),
    ],
)
def test_an_umpires_change_keeps_the_rest_of_a_ships_orders_unseen(command, saved):
    table = duel()
    table.order("Hood: F1; dark; hold fire", ready=False)
    assert "dark" not in table.do(command).events[0].saved[0].line
    assert table.line() == f"Hood: {saved}"
