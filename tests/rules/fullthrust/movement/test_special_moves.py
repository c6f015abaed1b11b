"""Double turns, rolling and ramming."""

import pytest

from rules.core.state import View
from rules.fullthrust.ai.rolling import with_any_roll
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.fire.solutions import solver_for
from rules.fullthrust.map_view import planned_move
from rules.fullthrust.movement.events import RamTried
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.table.movement import HOLD, Move
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.movement.test_vector import tap
from tests.rules.fullthrust.refits import book, damage, fight
from tests.table import events

pytestmark = pytest.mark.usefixtures("dice")
PORT_GUN = book("beam-3 (FP)")


def lopsided():
    """Gorkon lies off the starboard bow."""
    return fight(hood(PORT_GUN), gorkon(book(), x=9, y=5))


def test_a_double_turn_makes_each_turn_whole():
    table = fight(hood(PORT_GUN, velocity=8), gorkon(book(), x=30))
    tap(table, "Port 1 then starboard 1", "Faster", "Slower")
    assert table.line("Hood") == "Hood: P1 S1"
    table.play("P1 S1")
    assert table.flight("Hood") == (-2, 7.464, 12, 8)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("P2 S1", "can turn 2 points at most. Try `Hood: P2`"),
        ("P1 S1+3", "that takes 5. Try `Hood: P1 S1+2`"),
        ("P2, roll", "a roll counts as one. Try `Hood: P2`"),
        ("roll +4", "that takes 5. Try `Hood: +3, roll`"),
    ],
)
def test_they_come_out_of_the_turning_share(typed, cause):
    assert cause in fight(hood(PORT_GUN, velocity=8), gorkon(book(), x=30)).fault(typed)


def test_a_roll_swaps_the_arcs_until_the_ship_rolls_back():
    table = lopsided()
    tap(table, "Roll over")
    (arc,) = planned_move(View(table.campaign, 0, None), table.ship("Hood"), table.sheet("Hood")).sectors
    assert (arc.start, arc.end) == (30, 90)
    assert thrown(table.play()) == {}
    assert thrown(table.play("roll")) == {"Gorkon": {"A1": 3}}
    assert thrown(table.play("fire at will")) == {}


def test_turns_are_still_as_the_map_shows_them():
    table = lopsided()
    table.play("roll")
    table.play("P1+1")
    assert table.position("Hood").facing == 11


def test_the_computer_rolls_only_to_bring_a_gun_to_bear():
    table = lopsided()

    def move():
        return with_any_roll(solver_for(table.campaign, table.ship("Hood")), HOLD, [table.ship("Gorkon")], moved=False)

    assert move() == Move(roll=True)
    table.play("roll")
    assert move() == HOLD


def hull(boxes, armour=0):
    return book("screen", armour=armour).replace("hull = 80", f"hull = {boxes}").replace("mass = 200", "mass = 40")


def closing(gap=0):
    return fight(hood(hull(4), velocity=8), gorkon(hull(16, armour=3), y=8 + gap))


def test_each_does_a_die_times_its_own_hull(dice):
    table = closing()
    table.hit("Hood", 2)
    dice("order to ram", 6)
    dice("ramming", 2, 1)
    dice("impact", 4, 3)
    tap(table, "Ram Gorkon")
    (tried,) = events(table.play(), RamTried)
    assert (tried.damage, damage(table), table.ship("Hood").afloat) == ((8, 48), 5, False)


@pytest.mark.parametrize(("gap", "obeys", "result"), [(2.1, (), "too-far"), (2, (5,), "refused"), (2, (6,), "misses")])
def test_a_ram_needs_reach_a_willing_crew_and_more_than_a_tie(dice, gap, obeys, result):
    table = closing(gap)
    dice("order to ram", *obeys)
    (tried,) = events(table.play("hold, ram Gorkon"), RamTried)
    assert (tried.result, damage(table)) == (result, 0)


def test_the_computer_rams_only_with_a_wreck_of_its_own():
    table = fight(hood(hull(4), velocity=8), gorkon(hull(4).replace('"screen"', '"2 beam-3", "3 firecon"'), y=8))

    def rams(**ship):
        solver = solver_for(table.campaign, table.ship("Hood"))
        solver.ship = solver.ship.replace(**ship)
        return bool(DEVICES["ram"].advise(solver, [table.ship("Gorkon")], FullThrustOrder()))

    assert not rams(owner=None)
    table.hit("Hood", 3)
    assert (rams(owner=None), rams(owner=1002)) == (True, False)
