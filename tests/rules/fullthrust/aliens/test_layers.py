import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.fleet.designs import read_designs
from rules.fullthrust.damage.layers import ENDLESS, layers_of, struck
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.weapon import Score, hit_of
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import book, fight

pytestmark = pytest.mark.usefixtures("dice")
GUNS = hood(book("beam-3", "K-5", "pulse torpedo", "needle beam", "MKP"))
SHELL = gorkon(book("screen", armour=[5, 5]))


def left(table):
    return table.ft_ship("Gorkon").layers_left, table.ft_ship("Gorkon").damage


@pytest.mark.parametrize(
    ("tag", "faces", "after"),
    [
        ("A1", (4, 5, 6, 6, 6, 4), ((2, 3), 3)),
        ("Kgun1", (6, 5), ((4, 4), 8)),
        ("MKP1", (6,), ((3, 3), 4)),
        ("Torpedo1", (6, 5), ((2, 3), 0)),
        ("Needle1", (5,), ((5, 5), 1)),
    ],
)
def test_where_each_kind_of_damage_lands(dice, tag, faces, after):
    table = fight(GUNS, SHELL)
    dice(f"Hood {tag}", *faces)
    table.play(f"fire {tag} at Gorkon")
    assert left(table) == after


def test_damage_overflows_inwards_and_a_layer_that_is_gone_no_longer_counts(dice):
    table = fight(GUNS, SHELL)
    table.set("Gorkon", armour=6)
    dice("Hood Torpedo1", 6, 6, 6, 2)
    table.play("fire Torpedo1 at Gorkon")
    assert left(table) == ((0, 0), 0)
    table.set("Gorkon", armour=5)
    table.play("fire Torpedo1 at Gorkon")
    assert left(table) == ((0, 4), 1)


def test_holes_in_an_inner_layer_outlast_the_battle(dice):
    table = fight(GUNS, SHELL)
    dice("Hood Kgun1", 6, 6)
    table.play("fire Kgun1 at Gorkon")
    table.do(EndBattle(winner="Federation"))
    assert left(table) == ((4, 4), 3)


def test_a_bases_further_layers_lie_behind_its_planet():
    (design,) = read_designs(
        {
            "name": "Keep",
            "edition": "fb",
            "mass": 40,
            "thrust": 0,
            "ftl": False,
            "base": True,
            "hull": 9,
            "armour": [2, 2],
        }
    )
    layers = layers_of(FullThrustShip(id=1, design=design), buried=True)
    rerolls = hit_of(1, 2, [Score(soft=2, depth=depth) for depth in range(4)])
    assert struck(layers, rerolls) == ((ENDLESS - 2, 0, 0), 2)
    assert struck(layers, hit_of(1, 2, [Score(piercing=(10,))])) == ((ENDLESS - 1, 1, 1), 7)
