"""What is written is never overridden, misread or dropped without a word."""

import pytest

from rules.battle.orders.events import LinesPassedOver
from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove
from tests.rules.fullthrust.orders.test_plain_orders import form, squadron
from tests.table import ALICE, events, text

pytestmark = pytest.mark.usefixtures("dice")


@pytest.mark.parametrize(
    ("sheet", "meant"),
    [
        *((f"all: +2\nHood: {own}", "P1") for own in ("P1, speed 8", "P1; hold speed", "P1+0", "8P1:8")),
        *((f"all: P1\nHood: {own}", "+2") for own in ("straight, +2", "course 12, +2", "P0+2", "no turn; +2")),
        ("all: full speed\nHood: P1, same speed", "P1"),
        ("all: P1+2\nHood: hold speed\nAjax: hold", "P1"),
        ("all: P1+2\nHood: straight", "+2"),
        ("all: P1+2\nHood: hold course and speed", "hold"),
        ("Hood: accelerate - 2", "+2"),
        ("Hood: slow down - 2", "-2"),
        ("Hood: turn left - 1", "P1"),
        ("Hood: P1 - 2", "P1-2"),
        ("Hood - 1 left, +2", "P1+2"),
        ("Hood - 1 to port, +2", "P1+2"),
        ("Hood\nP1\nthanks\nslower 2", "P1-2"),
    ],
)
def test_a_sheet_gives_the_move_that_it_says(sheet, meant):
    table = squadron()
    assert (table.order(sheet).faults, table.line("Hood")) == ((), f"Hood: {meant}")


@pytest.mark.parametrize(
    ("sheet", "says"),
    [
        ("Hood: speed 8\nHood: +2", "keeps its speed and changes it"),
        ("Hood: straight; P1", "keeps its course and changes it"),
        ("Hood: Speed - 4", "`speed 4` for that velocity"),
        ("Hood: P1\nHood: hold fier", "Did you mean `hold fire`? Try `Hood: P1; hold fire`"),
        ("all: hold fier\nHood: P1", "Did you mean `hold fire`?"),
        ("Hood\nP1\nthanks\nstop", "Try `Hood: P1-5`"),
    ],
)
def test_a_ship_with_a_refused_line_keeps_its_orders(sheet, says):
    table = squadron()
    table.order("Hood: hold fire", ready=False)
    assert says in table.fault(sheet)
    assert table.line("Hood") == "Hood: hold fire"


def test_a_refused_line_for_all_is_told_of_once():
    (fault,) = squadron().order("all: hold fier", keep_refused=True).faults
    assert fault.endswith("That goes for Hood and Ajax.")


def test_the_receipt_names_what_was_passed_over():
    entry = squadron().do(GiveOrders(text="Hood: +1\nNotes: everyone hold fire\nThanks\nAlice"), ALICE)
    assert [event.lines for event in events(entry, LinesPassedOver)] == [("Notes: everyone hold fire", "Alice")]
    assert "Not read as orders: “Notes: everyone hold fire”" in text(entry)


def test_a_misspelt_heading_does_not_give_its_orders_to_the_ship_above():
    table = squadron()
    faults = table.order("Hood:\nP1\n\nAjaks\n+2\nhold fire").faults
    assert "Did you mean Ajax?" in faults[0]
    assert form(table) == ["Ajaks", "+2", "hold fire", "Hood: P1", "Ajax: hold"]


@pytest.mark.parametrize(
    ("command", "shown", "saved"),
    [
        (OrderMove(ship="Hood", order="P1"), "P1", "P1; hold fire"),
        (OrderFire(ship="Hood", target="Koloth"), "fire at Koloth", "+2; fire at Koloth"),
    ],
)
def test_an_umpires_change_keeps_the_rest_of_a_ships_orders_unseen(command, shown, saved):
    table = squadron()
    table.order("Hood: +2; hold fire")
    assert [line.line for line in table.do(command).events[0].saved] == [f"Hood: {shown}"]
    assert table.line("Hood") == f"Hood: {saved}"


def test_the_owner_is_told_of_orders_that_will_not_go_with_an_umpires():
    table = squadron()
    table.order("Hood: +2; fire at will")
    dropped = table.do(OrderMove(ship="Hood", order="P1; hold fire")).events[0]
    assert (dropped.kind, dropped.audience.users) == ("other-orders-dropped", (ALICE.id,))
