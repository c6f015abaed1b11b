import pytest

from rules.fullthrust.craft.nova_and_wave_blasts import dice_on
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import ShotConditions
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, harm, idle, second
from tests.table import BOB

pytestmark = pytest.mark.usefixtures("dice")
NOVA = second("nova cannon", "A", "screen", "pdaf", "reflex field")
WAVE = second("wave gun", "A", "screen", "pdaf")


def charged(dice, *others):
    table = fight(hood(WAVE), *others)
    dice("charge", 6)
    table.play("Hood: charge; hold fire")
    return table


def test_an_aa_battery_throws_four_dice_to_eighteen_three_to_thirty_six_and_two_to_fifty_four():
    bands = {18: 4, 18.01: 3, 36: 3, 36.01: 2, 54: 2, 54.01: 0}
    assert {at: WEAPONS["aa-battery"].dice(ShotConditions(Edition.SECOND, at), 0) for at in bands} == bands


@pytest.mark.parametrize(("faces", "again"), [((1, 1, 6), {}), ((1, 2, 6), {"Gorkon": {"AA1": 3}})])
def test_two_ones_burn_out_an_aa_battery_but_the_shot_scores(dice, faces, again):
    table = fight(hood(second("AA")), gorkon(second("C"), y=20))
    dice("Hood AA1", *faces)
    table.play()
    assert (damage(table), damage(table, "Hood")) == (2, 0)
    assert thrown(table.play()) == again


def test_ortillery_is_useless_against_a_ship():
    table = fight(hood(second("ortillery")), gorkon(second()))
    assert "only at a base" in table.fault("Hood: fire Ortillery1 at Gorkon")
    assert thrown(table.play()) == {}


@pytest.mark.parametrize(
    ("type", "age", "points"),
    [
        ("nova-cannon", 0, {(0, 4.9): 0, (0, 6): 6, (1, 15): 6, (1.1, 15): 0, (0, 24): 6, (0, 25.1): 0}),
        ("nova-cannon", 1, {(0, 15): 0, (2, 30): 4, (2.1, 30): 0, (0, 48): 4, (0, 50.1): 0}),
        ("nova-cannon", 2, {(3, 60): 2, (3.1, 60): 0, (0, 72): 2}),
        ("nova-cannon", 3, {(0, 72): 0, (0, 80): 0}),
        ("wave-gun", 0, {(0, -0.5): 0, (1, 5): 4, (1.1, 11.9): 0, (0, 12): 4, (0, 12.1): 3, (1.5, 20): 3}),
        ("wave-gun", 0, {(1.6, 20): 0, (0, 24.1): 2, (2, 36): 2, (2.1, 30): 0, (0, 36.1): 0}),
        ("wave-gun", 1, {(0, 5): 0, (0, 20): 0}),
    ],
)
def test_a_blast_widens_and_weakens_as_it_goes(type, age, points):
    assert {at: dice_on((0, 0), 12, type, age, at) for at in points} == points


def test_a_nova_sweeps_friend_and_foe_for_three_turns_through_screens_and_armour(dice):
    ajax, koloth = hood(second(), name="Ajax", y=36), gorkon(second(), name="Koloth", y=60)
    table = fight(hood(NOVA), gorkon(book("2 screen", armour=5)), ajax, koloth)
    dice("Hood Nova1", 1, 2, 3, 4, 5, 4)
    table.play("Hood: nova")
    assert (harm(table), damage(table, "Ajax")) == ((0, 19), 0)
    idle(table, 1)
    assert (damage(table, "Ajax"), damage(table, "Koloth")) == (4, 0)
    idle(table, 2)
    assert ([damage(table, name) for name in ("Hood", "Gorkon", "Ajax", "Koloth")]) == [0, 19, 4, 2]
    assert craft(table, "Hood Nova1") is None


@pytest.mark.parametrize(
    ("order", "fault"),
    [
        ("nova; +1", "cannot change course or speed"),
        ("nova; fire A1 at Gorkon", "nova cannon"),
        ("nova; reflex", "reflex field up"),
        ("reflex; nova", "Reflex field up"),
        ("nova; FTL", "begins a jump"),
    ],
)
def test_a_ship_that_fires_its_nova_does_nothing_else(order, fault):
    assert fault in fight(hood(NOVA), gorkon(second())).fault(f"Hood: {order}")


def test_a_ship_is_unscreened_only_in_the_turn_that_it_fires_its_nova(dice):
    table = fight(hood(NOVA), gorkon(second("C"), x=8, y=0, course=9))
    dice("Gorkon C1", 4, 4)
    assert thrown(table.play("Hood: nova", "Gorkon: fire at Hood")) == {}
    assert damage(table, "Hood") == 1
    table.play("Hood: hold fire", "Gorkon: fire at Hood")
    assert damage(table, "Hood") == 1


def test_a_planet_shelters_ships_and_fighters_from_a_blast_and_nothing_else_does():
    for planet, done, survives in ((None, 6, False), ((0, 8, 2), 0, True)):
        table = fight(hood(NOVA), gorkon(second("fighter bay"), y=20), planet=planet)
        table.play("all: hold fire", "Gorkon: escort Gorkon")
        table.play("Hood: nova")
        assert (damage(table), bool(craft(table, "Gorkon Bay1"))) == (done, survives)


def test_a_wave_gun_fires_once_its_dice_come_to_six_and_that_empties_it(dice):
    table = fight(hood(WAVE), gorkon(book("2 screen", armour=5)))
    dice("charge", 5, 1)
    table.play("Hood: charge; hold fire")
    assert "holds 5 of the 6" in table.fault("Hood: wave")
    table.play("Hood: charge; hold fire")
    assert "wave gun" in table.fault("Hood: wave; fire A1 at Gorkon")
    dice("Hood Wave1", 2, 3, 4, 5)
    table.play("Hood: wave; +2")
    assert (harm(table), table.flight("Hood")) == ((0, 14), (0, 2, 12, 2))
    assert "holds 0 of the 6" in table.fault("Hood: wave")
    idle(table, 1)
    assert (harm(table), damage(table, "Hood")) == ((0, 14), 0)


@pytest.mark.parametrize(("x", "y", "course", "done"), [(4, 8, 6, 1), (8, 0, 9, 0)])
def test_a_ship_that_fires_its_wave_gun_is_unscreened_forward_only(dice, x, y, course, done):
    table = charged(dice, gorkon(second("C"), x=x, y=y, course=course))
    dice("Gorkon C1", 4)
    table.play("Hood: wave", "Gorkon: fire at Hood")
    assert damage(table, "Hood") == done


def test_a_ship_that_fires_its_wave_gun_does_not_fire_its_point_defence(dice):
    table = charged(dice, gorkon(second("fighter bay"), x=10, y=0))
    table.play("all: hold fire", "Gorkon: attack Hood")
    assert [dice_thrown(table.play(f"Hood: {order}"), "Hood") for order in ("wave", "hold fire")] == [0, 1]


def test_a_wave_gun_that_is_knocked_out_does_its_charge_to_its_own_ship_once(dice):
    table = charged(dice, gorkon(second("needle beam"), y=8))
    dice("Gorkon Needle1", 6)
    table.play("Hood: hold fire", "Gorkon: fire Needle1 at Hood aiming Wave1")
    assert damage(table, "Hood") == 6
    idle(table, 1)
    assert damage(table, "Hood") == 6


@pytest.mark.parametrize(
    ("face", "done"), [(1, (7, 0)), (2, (4, 0)), (3, (0, 0)), (4, (0, 0)), (5, (0, 4)), (6, (0, 7))]
)
def test_a_reflex_field_shares_out_seven_damage_with_one_roll_for_the_attacking_ship(dice, face, done):
    table = fight(hood(second("A", "C")), gorkon(second("reflex field")))
    dice("Hood", 6, 6, 6, 4)
    dice("reflex field", face)
    table.play(None, "Gorkon: reflex")
    assert (damage(table), damage(table, "Hood")) == done


def test_a_reflex_field_is_up_for_one_turn_and_does_nothing_against_a_submunition(dice):
    table = fight(hood(second("C", "submunition")), gorkon(second("reflex field")))
    dice("Hood", 4, 6, 1, 4)
    dice("reflex field", 6)
    table.play(None, "Gorkon: reflex")
    assert (damage(table), damage(table, "Hood")) == (2, 1)
    table.play()
    assert (damage(table), damage(table, "Hood")) == (3, 1)


def test_behind_a_reflex_field_a_ship_moves_but_neither_fires_nor_launches():
    table = fight(hood(second()), gorkon(second("reflex field", "A", "fighter bay"), velocity=1))
    assert "Reflex field up" in table.fault("Gorkon: reflex; fire at Hood", BOB)
    entry = table.play(None, "Gorkon: reflex; attack Hood")
    assert (thrown(entry, "Gorkon"), table.ft_ship("Gorkon").launched) == ({}, ())
    table.play(None, "Gorkon: reflex; +1")
    assert table.flight("Gorkon") == (0, 7, 6, 2)
