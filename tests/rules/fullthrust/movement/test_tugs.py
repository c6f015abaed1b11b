import pytest

from rules.core.ships import State
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.worlds import CONSORT, world

pytestmark = pytest.mark.usefixtures("dice")


def convoy(load="Heavy cruiser", body=None, velocity=4, **options):
    """Hood is a tug of mass 100 and thrust 6, and Ark is beside it."""
    ships = hood("Tug", velocity=velocity), hood(load, x=5, name="Ark"), gorkon("Bombard", x=-4, y=10)
    return world(body, *ships, CONSORT, **options)


def towing(*load, **more):
    table = convoy(*load, **more)
    table.play("Hood: tow Ark; hold fire")
    return table


@pytest.mark.parametrize(("load", "thrust"), [("Heavy cruiser", 4), ("Brick", 3)])
def test_a_tow_cuts_the_thrust_in_proportion_and_goes_with_its_tug(load, thrust):
    table = towing(load)
    assert f"has thrust {thrust}" in table.fault(f"Hood: +{thrust + 1}")
    table.play(f"Hood: +{thrust}")
    assert table.flight("Ark") == table.flight("Hood") == (0, 8 + thrust, 12, 4 + thrust)


def test_a_ship_in_tow_cannot_fire_or_steer_but_can_be_hit(dice):
    table = towing("Brick")
    assert "in a tow" in table.fault("Ark: fire at Gorkon")
    assert "in a tow" in table.fault("Ark: +1")
    dice("Gorkon B1", 4, 5)
    table.play("all: hold fire", "fire B1 at Ark")
    assert (table.ft_ship("Ark").damage, table.ft_ship("Hood").damage) == (2, 0)


def test_a_released_ship_keeps_the_course_and_speed_of_its_tug():
    table = towing()
    table.play("Hood: +2; release Ark")
    table.play("Hood: +6")
    assert (table.flight("Ark"), table.flight("Hood")) == ((0, 16, 12, 6), (0, 22, 12, 12))


@pytest.mark.parametrize(("die", "state"), [(6, State.DESTROYED), (5, State.ACTIVE)])
def test_a_tow_is_lost_only_if_its_tug_explodes(dice, die, state):
    table = towing(explosions="on")
    table.set("Hood", hull=1)
    dice("Gorkon B1", 4)
    dice("explosion: Hood", die)
    table.play("all: hold fire", "fire B1 at Hood")
    assert (table.ship("Ark").state, table.position("Ark").towed_by) == (state, None)


def test_a_tug_takes_its_tow_through_ftl():
    table = world(None, hood("Tug"), hood("Brick", x=5, name="Ark"), CONSORT, gorkon(y=20))
    for order in ("Hood: tow Ark", "Hood: jump", None):
        table.play(order)
    assert (table.ship("Hood").state, table.ship("Ark").state) == (State.WITHDRAWN, State.WITHDRAWN)


@pytest.mark.parametrize(("die", "state"), [(4, State.DESTROYED), (5, State.ACTIVE)])
def test_a_laden_tug_steers_clear_for_both_with_the_thrust_that_it_has_left(dice, die, state):
    dice("collision: Hood", die)
    table = towing("Brick", body={"x": 0, "y": 4, "diameter": 2}, velocity=8)
    assert (table.ship("Hood").state, table.ship("Ark").state) == (state, state)


def test_what_cannot_be_towed():
    assert "Ark is not a tug" in convoy().fault("Ark: tow Hood")
    assert "cannot be towed" in convoy("Fort").fault("Hood: tow Ark")
    assert "does not have Ark in tow" in convoy().fault("Hood: release Ark")
    table = world(None, hood("Tug"), hood("Brick", name="Ark"), hood(name="Ajax"), gorkon())
    assert "tows mass 100 at most, and that would make 132" in table.fault("Hood: tow Ark; tow Ajax")
    table.play("all: hold fire")
    assert "first turn's sheet" in table.fault("Hood: tow Ark")
