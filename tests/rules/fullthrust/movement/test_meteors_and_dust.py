import pytest

from rules.campaign.battles.order_commands import Ready
from rules.core.draft import NeedsConfirmation
from tests.rules.fullthrust.arena import FAR_OFF, attacks, gorkon, hood
from tests.rules.fullthrust.worlds import world
from tests.table import ALICE, text

pytestmark = pytest.mark.usefixtures("dice")

SWARM = {"name": "Shoals", "x": 0, "y": 4, "diameter": 6, "sort": "swarm"}
DUST = {"name": "Veil", "x": 0, "y": 10, "diameter": 6, "sort": "dust"}


@pytest.mark.parametrize(("velocity", "faces"), [(5, ()), (6, (3,)), (11, (3,)), (12, (3, 4)), (17, (3, 4))])
def test_meteors_throw_a_die_for_each_full_six_past_screens_and_armour(dice, velocity, faces):
    table = world(SWARM, hood("Tortoise", velocity=velocity), FAR_OFF)
    dice("Shoals", *faces)
    table.play()
    assert (table.ft_ship("Hood").damage, table.ft_ship("Hood").armour_lost) == (sum(faces), 0)


def test_meteors_spare_a_ship_that_passes_by():
    table = world(SWARM, hood("Tortoise", x=3.5, velocity=12), FAR_OFF)
    table.play()
    assert table.ft_ship("Hood").damage == 0


def test_ready_asks_again_before_a_ship_flies_through_meteors():
    with pytest.raises(NeedsConfirmation) as warned:
        world(SWARM, hood(velocity=12), FAR_OFF).do(Ready(), ALICE)
    assert "Shoals will throw 2 dice" in " ".join((str(warned.value), *warned.value.details))


def test_the_receipt_warns_of_meteors():
    receipt = world(SWARM, hood(velocity=12), FAR_OFF).order("hold")
    assert "Shoals will throw 2 dice at it" in receipt.model_dump_json()


@pytest.mark.parametrize(("velocity", "faces", "armour"), [(12, (), 0), (13, (3,), 0), (13, (4,), 1), (13, (6,), 2)])
def test_dust_throws_an_unscreened_beam_die_above_velocity_twelve(dice, velocity, faces, armour):
    table = world(DUST, hood("Tortoise", velocity=velocity), FAR_OFF)
    dice("Veil", *faces)
    assert ("Veil (rolled" in text(table.play())) == bool(faces)
    assert (table.ft_ship("Hood").damage, table.ft_ship("Hood").armour_lost) == (0, armour)


@pytest.mark.parametrize(
    ("design", "die", "screens"),
    [("Brick", 3, []), ("Brick", 4, [1]), ("Tortoise", 4, [3]), ("Superdreadnought", 4, [3])],
)
def test_a_ship_in_dust_needs_a_lock_and_has_one_more_screen_up_to_three(dice, design, die, screens):
    dice("lock through dust", die)
    entry = world(DUST, hood(), gorkon(design)).play("fire at Gorkon")
    assert [attack.screens for attack in attacks(entry)] == screens


def test_dust_does_not_hinder_fire_out_of_it():
    entry = world(DUST, hood("Brick"), gorkon()).play("hold fire", "fire at Hood")
    assert [attack.screens for attack in attacks(entry, "Gorkon")] == [0]
