"""Fighters and ordnance that their player places, by notation and by tap."""

import pytest

from rules.core.choices import Choice
from rules.core.state import View
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.map_view import planned_move
from rules.fullthrust.order import line_of, order_of
from rules.fullthrust.table.spots import ship_and_spot
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.choices.test_menus import ship_menus, view_of
from tests.rules.fullthrust.refits import book, craft, dice_thrown, fight, idle, place, second
from tests.table import ALICE, BOB

pytestmark = pytest.mark.usefixtures("dice")
GROUP = "Hood Bay1"
ARMED = book("fighter bay", "salvo rack", "heavy missile", "plasma bolt 1")


def closing(design=ARMED):
    """Gorkon is at 0, 20, and will be at 0, 16. Its port is +x."""
    return fight(hood(design), gorkon(book("fighter bay"), y=20, velocity=4))


def ordnance(table):
    return [tuple(round(part, 3) for part in each.at) for each in table.campaign.all(Craft) if each.sort == "salvo"]


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ("kethra ahead 6 left 3", "ahead 6 left 3"),
        ("ahead of kethra", "ahead 6"),
        ("4 mu astern of kethra up 2", "astern 4 up 2"),
        ("to port of kethra", "port 6"),
        ("between us and kethra", "halfway"),
        ("by kethra now", "now"),
        ("kethra up 2 down 2", ""),
    ],
)
def test_ways_to_write_a_place(typed, printed):
    name, spot = ship_and_spot(typed)
    assert (name, str(spot)) == ("kethra", printed)


@pytest.mark.parametrize(
    ("order", "at"),
    [
        ("salvo Gorkon", (0, 16)),
        ("salvo at Gorkon ahead 3 port 2", (2, 13)),
        ("salvo Gorkon now", (0, 20)),
        ("missile between us and Gorkon", (0, 8)),
        ("bolt Gorkon left 3 up 1", (-3, 17)),
        ("salvo 10 ahead of Hood", (0, 10)),
    ],
)
def test_ordnance_goes_where_it_is_placed_and_the_map_shows_that_first(order, at):
    table = closing()
    table.order(f"Hood: {order}; hold fire")
    view, ship = view_of(table), table.ship("Hood")
    saved = order_of(view, ship)
    assert [token.at for token in planned_move(view, ship, saved).placed] == [pytest.approx(at)]
    table.order(line_of(view, ship, saved))
    assert order_of(view_of(table), ship) == saved
    table.play()
    assert ordnance(table) == [at]


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("salvo Gorkon up 9", "out of arc or range"),
        ("bolt Hood astern 8", "out of arc or range"),
        ("salvo Hood", "needs an enemy"),
        ("place Gorkon up 100", "99 MU at most"),
        ("place Gorkon now halfway", "not both"),
    ],
)
def test_a_place_that_cannot_be_is_refused_with_the_cause(order, cause):
    assert cause in closing().fault(f"Hood: {order}")


def tap(table, *labels):
    items = ship_menus(table)
    for label in labels:
        item = next(item for item in items if item.label == label)
        items = () if isinstance(item, Choice) else item.items()
    table.do(item.command, ALICE)


def test_a_named_place_and_two_nudges_by_tap():
    table, menu = closing(), ("Fire", "Salvo at", "Place it yourself", "By Gorkon")
    for label in ("Ahead of that", "Nudge left", "Nudge left"):
        tap(table, *menu, label)
    tap(table, "Officers and systems", "Place fighters", "By Gorkon", "Between us and it")
    table.play()
    assert (-4, 10) in ordnance(table)
    assert place(table, GROUP) == (0, 8)


def test_a_group_with_no_mission_waits_where_it_is_put_and_attacks_what_comes_in_reach():
    table = closing()
    table.play("Hood: place Bay1 Hood ahead 3; hold fire")
    assert [dice_thrown(idle(table, 1), GROUP) for _ in range(3)] == [0, 0, 6]
    assert place(table, GROUP) == (0, 3)


def test_a_placed_group_goes_as_far_as_it_can_and_then_takes_up_its_mission():
    table = fight(hood(second("fighter bay")), gorkon(second(), x=12, y=90))
    table.play("Hood: attack Gorkon; place Hood right 30")
    assert place(table, GROUP) == (12, 0)
    idle(table, 1)
    assert place(table, GROUP) == (12, 12)


@pytest.mark.parametrize(("spot", "endurance"), [("", 5), ("astern 20", 6)])
def test_a_placed_group_makes_its_second_move_only_if_it_was_put_in_reach_of_its_target(spot, endurance):
    table = fight(hood(ARMED), gorkon(book(), y=60, course=12))
    table.play("Hood: attack Gorkon; hold fire")
    table.play(f"Hood: place Gorkon {spot}; hold fire")
    assert craft(table, GROUP).endurance == endurance


def test_the_enemy_does_not_see_a_placement_or_tactics():
    table = fight(hood(ARMED), gorkon(book(), y=60), pace="two")
    table.play("Hood: attack Gorkon; hold fire")
    table.play("Hood: hold", "all: hold")
    table.play("Hood: place Gorkon up 7; tactics both; hold fire")
    theirs = View(table.campaign, BOB.id, table.campaign.side_of(BOB.id)).get(Craft, craft(table, GROUP).id)
    assert craft(table, GROUP).placement
    assert (theirs.placement, theirs.tactics) == (None, ())
