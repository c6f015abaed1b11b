"""Star Cruiser sheets as people write them."""

import pytest

from rules.campaign.battles.order_commands import OrderFire
from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.table import ALICE

WORDINGS = {
    "speed 4 F2 P1 F1": [
        *("2F 1P 1F", "forward 2, turn left 1, forward 1", "two hexes forward then left one then ahead 1"),
        *("Move: F2 P1 F1", "move 2 forward, turn 1 hexside to port and forward 1", "F2 P1 F1 # swing round"),
    ],
    "speed 3 F3": ["accelerate 1", "speed up to 3", "speed +1"],
    "speed 1 F1": ["slow down by 1", "slow to 1"],
    "speed 0": ["all stop"],
    "speed 2 F2": ["hold course", "straight ahead"],
    "speed 2 S1 F1": ["turn right 1"],
    "speed 1 F1; fire at Kra'Vak": [
        *("F1. Shoot Kravak.", "F1 and fire all guns at the Kravak", "target Kravak, F1", "F1, then attack Kravak"),
        *("\nMove: F1\nFire: Kravak", "shoot Kravak and slow down 1"),
    ],
    "speed 1 F1; fire L1 at Kra'Vak": ["F1; shoot Kravak with L1", "F1; fire L1 Kravak"],
    "speed 1 F1; light all; hold fire": ["F1, sensors on, don't fire"],
    "speed 1 F1; ping all": ["F1; light, then dark"],
}


def duel():
    return arena(hood(speed=2, cq=1), gorkon(name="Kra'Vak"))


@pytest.mark.parametrize(("typed", "meant"), [(typed, meant) for meant, some in WORDINGS.items() for typed in some])
def test_plain_words_are_saved_as_what_they_mean(typed, meant):
    assert duel().order(f"Hood: {typed}").saved[0].line == f"Hood: {meant}"


@pytest.mark.parametrize(
    ("sheet", "meant"),
    [
        ("all: hold fire\nHood: F1", "speed 1 F1; hold fire"),
        ("all: F3; dark; fire at Kravak\nHood: F1; hold fire", "speed 1 F1; dark; hold fire"),
        ("1. Hood - F1", "speed 1 F1"),
    ],
)
def test_a_ships_own_line_adds_to_the_fleets_and_wins_where_they_disagree(sheet, meant):
    assert duel().order(sheet).saved[0].line == f"Hood: {meant}"


def test_full_speed_is_the_most_that_the_crew_can_make():
    table = duel()
    table.order("full speed", ready=False)
    speed = table.sheet().move.speed
    assert speed > 2
    assert "beyond it" in table.fault(f"speed {speed + 1}")


def test_a_refusal_never_offers_hold():
    assert "hold" not in duel().fault("Hood: warp 9")


def test_aiming_one_gun_leaves_the_other_firing_at_will():
    table = arena(hood(), gorkon(y=1))
    table.do(OrderFire(ship="Hood", target="Gorkon", weapons="L2"), ALICE)
    assert table.line() == "Hood: hold; fire L2 at Gorkon; fire at will"
    assert volleys(table.play()) == [("Hood", "Gorkon", 1, "L2"), ("Hood", "Gorkon", 1, "L1")]
