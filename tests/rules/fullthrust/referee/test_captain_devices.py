"""The computer uses each fitting when it would help, and saves it when it would not."""

import pytest

from rules.battle.events import OrdersDisclosed
from rules.campaign.opening import Place, StartBattle
from rules.campaign.players import Leave
from tests.rules.fullthrust.referee.arena import Arena
from tests.table import BOB, events

FLEET_BOOK = 'edition = "fleet-book"\nhull = 20\n'


def facing(systems, distance, edition="", enemy="Battleship", course=6, **options):
    """The computer's Gorkon, with these systems, `distance` ahead of Hood."""
    table = Arena(**options)
    table.bring(f'[[design]]\nname = "Trial"\n{edition}mass = 100\nthrust = 2\nsystems = {systems}')
    table.commission("Hood", enemy)
    table.commission("Gorkon", "Trial", BOB)
    table.do(Leave(), BOB)
    table.do(StartBattle())
    table.do(Place(ship="Hood", x=0, y=-20, course=12, velocity=0))
    table.do(Place(ship="Gorkon", x=0, y=distance - 20, course=course, velocity=0))
    return table


def next_orders(table):
    disclosed = events(table.play("hold fire", None), OrdersDisclosed)
    return next(each.line for event in disclosed for each in event.revisions if each.by_computer)


@pytest.mark.parametrize(
    ("systems", "edition", "order", "near"),
    [
        (["nova cannon"], "", "nova", 15),
        (["missile"], "", "attack Hood with Missile1", 15),
        (["fighter bay"], "", "attack Hood with Bay1", 15),
        (["minelayer"], "", "lay", 6),
        (["reflex field", "C"], "", "reflex", 20),
        (["AA"], "", "fire AA1 at Hood", 30),
        (["salvo rack", "firecon"], FLEET_BOOK, "salvo", 15),
    ],
)
def test_a_fitting_is_used_in_reach_of_the_enemy_and_not_far_from_it(systems, edition, order, near):
    assert order in next_orders(facing(systems, near, edition))
    assert order not in next_orders(facing(systems, 90, edition))


def test_it_does_not_fire_a_nova_cannon_at_empty_space():
    assert "nova" not in next_orders(facing(["nova cannon"], 15, course=12))


def test_it_charges_a_wave_gun_before_it_fires_it(dice):
    table = facing(["wave gun"], 10)
    dice("charge", 6)
    assert "; charge" in next_orders(table)
    assert "; wave" in next_orders(table)


def test_it_cloaks_to_close_the_range_but_not_in_a_fight():
    assert "cloak" in next_orders(facing(["basic cloak", "B"], 42))
    assert "cloak" not in next_orders(facing(["basic cloak", "B"], 10))
