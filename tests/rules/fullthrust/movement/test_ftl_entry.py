from math import dist

import pytest

from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.worlds import TERRA, world
from tests.table import BOB, text

pytestmark = pytest.mark.usefixtures("dice")


def waiting(body=None):
    return world(body, hood("Brick", x=-20), gorkon("Bombard", x=20, y=0))


def test_a_ship_is_absent_until_its_turn_and_then_scatters(dice):
    table = waiting()
    table.play("arrive turn 2 at 0, 10 course 9 velocity 8")
    assert "Hood" in table.fault("fire at Hood", BOB)
    dice("scatter", 3, 4)
    table.play()
    assert (table.flight("Hood"), table.ft_ship("Hood").damage) == ((4, 10, 9, 8), 0)
    table.play()
    assert table.flight("Hood") == (-4, 10, 9, 8)


@pytest.mark.parametrize(("faces", "damage"), [((5,), 5), ((6, 3), 18)])
def test_arriving_within_six_of_a_ship_hurts_both(dice, faces, damage):
    table = waiting()
    dice("scatter", 3, 4)
    dice("FTL entry", *faces)
    dice("FTL shock", 2, 5)
    table.play("arrive turn 1 at 10, 0 course 3 velocity 0")
    assert (table.ft_ship("Hood").damage, table.ft_ship("Gorkon").damage) == (damage, 7)


def test_fighters_die_in_the_shock(dice):
    table = waiting()
    dice("scatter", 3, 4)
    report = text(table.play("arrive turn 1 at 12, 0 course 3 velocity 0", "escort Gorkon"))
    assert "Gorkon Bay1 is lost in the shock" in report


def test_a_ship_aimed_into_a_planet_is_hurt_and_comes_out_above_it(dice):
    table = waiting(TERRA)
    dice("FTL entry", 4)
    table.play("arrive turn 1 at 0, 2 course 3 velocity 0")
    assert table.ft_ship("Hood").damage == 4
    assert 6 < dist(table.position("Hood").at, (0, 0)) < 7


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("arrive soon", "is written `arrive turn 3"),
        ("arrive turn 0 at 0, 0 course 3 velocity 4", "on turn 1 to"),
        ("arrive turn 2 at 0, 0 course 13 velocity 4", "a course of 1 to 12"),
        ("arrive turn 2 at 500, 0 course 3 velocity 4", "off the table"),
    ],
)
def test_a_bad_entry_is_refused(order, cause):
    assert cause in waiting().fault(order)


def test_an_entry_is_written_before_the_battle():
    table = waiting()
    table.play()
    assert "first turn's sheet" in table.fault("arrive turn 3 at 0, 0 course 3 velocity 4")
