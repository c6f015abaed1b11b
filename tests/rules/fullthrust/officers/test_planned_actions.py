"""Automatic reactions leave what has been ordered. A heavy cruiser's first row has 5 boxes."""

import pytest

from rules.battle.officers.events import Hailed
from rules.battle.standing_orders import SetStanding
from tests.rules.fullthrust.arena import arena, gorkon, hood, thrown
from tests.table import ALICE, events

pytestmark = pytest.mark.usefixtures("dice")


def reacting(reaction, actions, *enemies, damage=0):
    """Only Hood's captain has actions."""
    table = arena(hood(captain=10 * actions), *(enemies or [gorkon()]))
    table.do(SetStanding(ship="Hood", reaction=reaction, policy="auto"), ALICE)
    table.set("Hood", damage=damage)
    return table


def test_an_automatic_evasion_leaves_the_action_for_an_ordered_boost():
    table = reacting("evade", 2, damage=4)
    assert thrown(table.fork().play(bob="fire at Hood"), "Gorkon") == {}
    assert thrown(table.play("fire A1 at Gorkon; boost A1", "fire at Hood")) == {"Gorkon": {"A1": 4}}


def test_avoiding_damage_leaves_the_action_for_an_ordered_hail(dice):
    table = reacting("avoid-damage", 3)
    table.set("Gorkon", damage=5)
    dice("Gorkon", 6, 6, 5)
    assert events(table.play("hold fire; hail Gorkon", "fire at Hood"), Hailed)
    assert table.ft_ship("Hood").damage == 5


def test_avoiding_damage_leaves_the_action_for_a_late_move(dice):
    table = reacting("avoid-damage", 3)
    dice("Gorkon", 6, 6, 5)
    table.play("hold fire; second-guess", "fire at Hood")
    assert table.call.asks == "late-moves"


def test_a_single_die_is_not_evaded_unless_it_may_destroy_the_ship():
    for damage, dice in ((4, {"Hood": {"A1": 1}}), (15, {})):
        table = reacting("evade", 12, gorkon(y=30), damage=damage)
        table.knock_out("Hood", "Screen1")
        assert thrown(table.play(bob="fire at Hood"), "Gorkon") == dice


def test_a_second_attack_is_not_avoided_once_the_first_has_saved_the_row(dice):
    table = reacting("avoid-damage", 12, gorkon(), gorkon(x=1, name="Kang"))
    dice("Gorkon", 6, 5)
    dice("Kang", 6, 5)
    table.play(bob="all: fire at Hood")
    assert (table.ft_ship("Hood").damage, table.actions("Hood/captain")) == (3, 9)
