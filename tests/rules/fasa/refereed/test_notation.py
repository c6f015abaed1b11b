import pytest

from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove
from rules.fasa.movement.plot import in_phases
from rules.fasa.referee import FasaReferee
from tests.rules.fasa.arena import CRUISER, refusal
from tests.rules.fasa.refereed.battle import duel
from tests.table import ALICE


def line(table):
    return FasaReferee().line(table.view(), table.ship("Hood")).removeprefix("Hood: ")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("f2 p1 f1", "F2 P1 F1"),
        ("F2P1F1", "F2 P1 F1"),
        ("forward 2, turn left 1, then forward one", "F2 P1 F1"),
        ("2 forward 1 port", "F2 P1"),
        ("F2, P1, 1 forward", "F2 P1 F1"),
        ("F1 / - / B1 ES", "F1 / - / B1 ES"),
        ("emergency turn to port, F2", "EP F2"),
        ("S1 then full speed", "S1 ahead"),
        ("hold course", "ahead"),
        ("all stop", "hold"),
        ("move to 3, -4", "go to 3, -4"),
        ("close on Gorkon and fire at Gorkon", "close on Gorkon; fire at Gorkon"),
        ("keep 8 from Gorkon, defend", "keep 8 from Gorkon; defend"),
        ("attack Gorkon", "hold; fire at Gorkon"),
        ("power run; break off", "break off; run"),
        ("shields 2:4; defend", "hold; defend; shields 0 4 0 0 0 0"),
        (
            "movement 9, shields 1, arm B2 3, T2 spread",
            "hold; attack; movement 9; shields 1 1 1 1 1 1; arm B2 3, T2 3 spread",
        ),
        ("arm B7 double", "hold; attack; arm B7 12 double"),
        ("fire B1 and T1 at Gorkon within 4 hexes", "hold; fire B1 T1 at Gorkon within 4"),
        ("fire B1, B2 at Gorkon, first chance", "hold; fire B1 B2 at Gorkon first chance"),
        ("fire at Gorkon with T1 when its shield is down", "hold; fire T1 at Gorkon when shield is down"),
        ("fire at will within 3", "hold; fire at will within 3"),
        ("fire T1 in phase 3; hold fire", "hold; fire T1 at will in phase 3; hold fire"),
        ("fire at Gorkon aim at its bridge", "hold; fire at Gorkon aim bridge"),
        ("scan Gorkon; search aft", "hold; scan Gorkon for shields; search aft"),
    ],
)
def test_what_is_typed_is_read_and_printed_in_a_form_that_reads_the_same(typed, meant):
    table = duel(targeting="efficiency")
    table.write(typed)
    assert line(table) == meant
    table.write(meant)
    assert line(table) == meant


@pytest.mark.parametrize(
    "meant", ["flip to 5", "flip to Gorkon split 4 9 4", "flip to nearest", "no flip", "keep pods"]
)
def test_a_globe_has_orders_of_its_own(meant):
    table = duel(CRUISER)
    table.write(meant)
    assert line(table) == f"hold; {meant}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("dance", "That is not an order"),
        ("F40", "at most 33 movement points"),
        ("F3; movement 6", "has 2 movement points"),
        ("B2 / F1", "one step astern"),
        ("F1; close on Gorkon", "already has a move"),
        ("attack; defend", "already has a preset"),
        ("movement 90; shields 5", "20 too much"),
        ("shields 21", "holds 20 points"),
        ("fire B99 at Gorkon", "no weapon"),
        ("fire at Hood", "not an enemy"),
        ("fire at Gorkon in phase 4", "phases 1 to 3"),
        ("fire at Gorkon within 3 first chance", "one condition"),
        ("fire at Gorkon aim bridge", "`targeting` is off"),
        ("flip to 5", "not Kinshaya"),
        ("keep pods", "no pods"),
        ("repair sensors", "nothing that can be repaired"),
    ],
)
def test_a_refusal_names_its_cause(typed, cause):
    assert cause in refusal(duel().write, typed)


@pytest.mark.parametrize(
    ("plot", "legs", "whole"),
    [
        ("FFPF", ["F", "FP", "F"], True),
        ("FFPFF", ["F", "FP", "F"], False),
        ("BB", ["B", "B", ""], True),
        ("F<<F", ["F<", "<F", ""], True),
        ("P*", ["P", "FF", "F"], True),
        ("/FF", ["", "FF", ""], True),
        ("FF/F", ["F", "F", ""], False),
    ],
)
def test_a_plot_falls_into_phases(plot, legs, whole):
    assert in_phases(plot, (1, 2, 1)) == (legs, whole)


def test_the_slash_commands_each_change_their_own_part():
    table = duel()
    table.write("close on Gorkon; defend; fire B1 B2 at Gorkon within 3")
    table.do(OrderMove(ship="Hood", order="F1"), ALICE)
    table.do(OrderFire(ship="Hood", target="Gorkon", weapons="B2"), ALICE)
    assert line(table) == "F1; defend; fire B1 at Gorkon within 3; fire B2 at Gorkon"


def test_a_ships_own_line_wins_over_the_fleets():
    table = duel()
    table.do(GiveOrders(text="all: close on Gorkon; defend; hold fire\nHood: F1; shields 1", ready=False), ALICE)
    assert line(table) == "F1; defend; shields 1 1 1 1 1 1; hold fire"
