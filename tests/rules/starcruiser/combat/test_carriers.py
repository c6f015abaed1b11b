"""Fighters that launch from carriers, and land on them."""

import pytest

from rules.campaign.battles.start import StartBattle
from rules.core.ships import State
from rules.starcruiser.ai import StarCruiserAI
from tests.rules.starcruiser.arena import arena, gorkon, hood, volleys
from tests.rules.starcruiser.choices.test_menus import tap, view_of
from tests.table import BOB, Table, text


def carrier(y=0, enemy=100, **fields):
    return arena(hood("Ark", speed=2, **fields), hood("Hornet", y, name="Tern"), gorkon("Cutter", enemy))


def is_aboard(table):
    return table.position("Tern").aboard == table.ship("Hood").id


def test_fighters_start_in_the_built_in_carrier_as_far_as_it_has_bays():
    table = Table(fleet_points=5000)
    table.commission("Ark", "Colonial Carrier")
    for name in ("Ash", "Box", "Elm", "Fir", "Oak"):
        table.commission(name, "Colonial Bomber")
    table.commission("Gorkon", "Kafer Picket", BOB)
    plots = text(table.do(StartBattle()))
    assert "Ash, Box, Elm and Fir aboard" in plots
    assert "**Oak** at" in plots


def test_a_fighter_aboard_moves_with_its_carrier_unseen_and_is_lost_with_it():
    table = carrier(enemy=5, damage=19)
    table.play()
    assert (table.position("Tern").at, table.sees("Klingon")) == ((0, 2), ["Hood"])
    table.play("fire at Hood", needing=[10])
    assert table.ship("Tern").state == State.DESTROYED


@pytest.mark.parametrize(
    ("typed", "ship", "label", "motion"),
    [
        ("Tern: launch", "Tern", "Launch", (0, 8, 12, 8)),
        ("Hood: launch fighters", "Hood", "Launch fighters", (0, 2, 12, 2)),
    ],
)
def test_it_launches_by_its_own_move_or_at_the_end_of_its_carriers(typed, ship, label, motion):
    table, tapped = carrier(), carrier()
    tap(tapped, f"Manoeuvre > {label}", ship=ship)
    for each, entry in ((table, table.play(typed)), (tapped, tapped.play())):
        assert "Tern launches from Hood." in text(entry)
        assert (each.motion("Tern"), is_aboard(each)) == (motion, False)


def test_it_cannot_fire_from_inside():
    table = carrier(enemy=4)
    entry = table.play("Tern: hold; launch Dart at Gorkon")
    assert (volleys(entry), table.flights("Tern")) == ([], {})
    assert "stays aboard Hood" in text(entry)


def test_it_flies_back_over_several_turns_and_is_repaired_and_rearmed():
    table = carrier(y=-6)
    table.set("Tern", launched="Dart", **{"knocked-out": "L1"})
    view = view_of(table)
    assert StarCruiserAI(view, table.battle, table.ship("Tern")).order().intent.ship == table.ship("Hood").id
    tap(table, "Manoeuvre > Land on Hood", ship="Tern")
    assert table.line("Tern") == table.order("Tern: land").saved[0].line == "Tern: land on Hood"
    table.play(), table.play()
    assert not is_aboard(table)
    assert "Tern lands on Hood" in text(table.play())
    assert (is_aboard(table), table.position("Tern").lost, table.position("Tern").launched) == (True, (), ())
    assert table.line("Tern") == "Tern: hold"


def test_a_full_carrier_takes_no_more():
    table = arena(hood("Ark"), hood("Hornet", name="Tern"), hood("Hornet", 2, name="Skua"), gorkon())
    assert "no carrier with a free bay" in table.fault("Skua: land")
    assert "Tern is not a carrier" in table.fault("Skua: land on Tern")
    assert "Only a fighter" in table.fault("Hood: land")
    assert "Hood has no free bay" in text(table.play("Skua: land on Hood"))


@pytest.mark.parametrize("level", ["cadet", "captain", "admiral"])
def test_the_computer_keeps_a_fighter_aboard_until_an_enemy_is_near_and_then_flies_it_out(level):
    for enemy, launched in ((100, False), (7, True)):
        table = arena(
            hood("Ark"), hood("Hornet", name="Tern"), hood("Kennedy", name="Eye"), gorkon(y=enemy), computer=level
        )
        table.play("Eye: light")
        move = StarCruiserAI(view_of(table), table.battle, table.ship("Tern")).order().move
        assert bool(move and move.speed) == launched
