import pytest

from tests.rules.fullthrust.arena import arena, gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, harm, idle
from tests.table import BOB

pytestmark = pytest.mark.usefixtures("dice")
GROUP = "Hood Bay1"
CARRIER, HEAVY = hood(book("fighter bay")), hood(book("fighter bay (heavy)"))
SCATTER = gorkon(book("2 scattergun", "K-1"), y=6)


def test_an_advanced_drive_turns_with_all_its_thrust():
    ship = 'edition = "fb"\nmass = 40\nthrust = 6\nhull = 9\nadvanced-drive = true'
    table = fight(hood(ship, velocity=8), gorkon(book(), y=30))
    assert "takes 8" in table.fault("Hood: S6+2")
    table.play("Hood: S6")
    assert table.flight("Hood") == (4, -4, 6, 8)


@pytest.mark.parametrize(("raider", "left"), [(CARRIER, 1), (HEAVY, 3)])
def test_scatterguns_kill_the_face_and_are_spent(dice, raider, left):
    table = fight(raider, SCATTER)
    table.play("Hood: attack Gorkon")
    dice("Gorkon at", 1, 4, 1)
    idle(table, 1)
    assert (craft(table, GROUP).strength, table.ft_ship("Gorkon").spent) == (left, ("Scatter1", "Scatter2"))


def test_a_k_1_kills_one_fighter_with_no_reroll_and_only_if_it_has_not_fired(dice):
    table = fight(CARRIER, SCATTER)
    table.knock_out("Gorkon", "Scatter1", "Scatter2")
    table.play("Hood: attack Gorkon")
    assert dice_thrown(table.fork().play("hold fire", "fire Kgun1 at Hood"), "Gorkon") == 0
    dice("Gorkon at", 6)
    assert (dice_thrown(idle(table, 1), "Gorkon"), craft(table, GROUP).strength) == (1, 5)


def test_a_scattergun_covers_a_friend_and_hurts_it_on_a_one():
    table = fight(CARRIER, gorkon(book()), gorkon(book("scattergun"), name="Koloth", x=5))
    table.play("Hood: attack Gorkon")
    idle(table, 1)
    assert (craft(table, GROUP).strength, damage(table), damage(table, "Koloth")) == (5, 1, 0)


def test_scatterguns_wait_while_the_enemy_has_craft_and_need_no_fire_control(dice):
    assert thrown(fight(CARRIER, SCATTER).play("hold fire", "fire at Hood"), "Gorkon") == {"Hood": {"Kgun1": 1}}
    table = fight(hood(book(armour=1)), SCATTER)
    table.knock_out("Gorkon", "Firecon1")
    assert "fire control" in table.fault("fire Kgun1 at Hood", BOB)
    dice("Gorkon Scatter1", 6)
    assert thrown(table.play("hold fire", "fire at will"), "Gorkon") == {"Hood": {"Scatter1": 1, "Scatter2": 1}}
    assert harm(table, "Hood") == (1, 1)


def test_a_boost_makes_a_k_gun_hit_on_one_less(dice):
    table = arena(hood("Kra'Vak hunter", tactical=30), gorkon("Barge"))
    dice("Hood Kgun1", 2, 6)
    table.play("fire Kgun1 at Gorkon; boost-shot Kgun1")
    assert damage(table) == 3
