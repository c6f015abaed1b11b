from math import dist

import pytest

from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.events import ThresholdRolled
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, harm, idle, place, second, skirmishes
from tests.table import events, text

pytestmark = pytest.mark.usefixtures("dice")
MISSILE = "Hood Missile1"
LAUNCHER = book("salvo launcher", "magazine (2)")


def incoming(type, target, order="attack Gorkon"):
    table = fight(hood(second(type)), gorkon(target))
    table.play(f"Hood: {order}")
    return table


def out(table):
    return [each.tag for each in table.campaign.all(Craft)]


def test_a_missile_does_two_dice_through_screens_and_is_fired_once(dice):
    table = incoming("missile", second("3 screen", "torpedo"))
    dice(MISSILE, 3, 5)
    idle(table, 1)
    assert (damage(table), craft(table, MISSILE)) == (8, None)
    assert "spent" in table.fault("Hood: attack Gorkon with Missile1")


@pytest.mark.parametrize(("distance", "done"), [(60, 2), (60.1, 0)])
def test_a_missile_flies_eighteen_mu_for_three_turns_and_strikes_within_six(distance, done):
    table = fight(hood(second("missile")), gorkon(second(), y=distance))
    table.play("Hood: attack Gorkon")
    assert place(table, MISSILE) == (0, 18)
    idle(table, 2)
    assert (place(table, MISSILE), damage(table)) == ((0, 54), 0)
    idle(table, 1)
    assert (craft(table, MISSILE), damage(table)) == (None, done)


def test_a_missile_leaves_on_its_ships_course_and_turns_two_points_at_most_half_way():
    table = fight(hood(second("missile")), gorkon(second(), x=60, y=20))
    table.play("Hood: attack Gorkon")
    assert (place(table, MISSILE), craft(table, MISSILE).course) == ((7.794, 13.5), 2)


@pytest.mark.parametrize(("move", "done"), [("hold", 2), ("+4", 0)])
def test_a_missile_does_not_strike_a_ship_that_has_slipped_into_its_aft_arc(move, done):
    table = fight(hood(second("missile")), gorkon(second(), y=20, velocity=8))
    table.play("Hood: attack Gorkon", f"Gorkon: {move}")
    assert dist(place(table, MISSILE), table.position("Gorkon").at) < 6
    idle(table, 1)
    assert damage(table) == done


def test_missiles_launch_together_each_at_its_own_target_with_no_fire_control():
    table = fight(hood(second("2 missile")), gorkon(second()), gorkon(second(), name="Koloth", x=4))
    table.knock_out("Hood", "Firecon1", "Firecon2", "Firecon3")
    table.play("Hood: fire Missile1 at Gorkon; fire Missile2 at Koloth")
    idle(table, 1)
    assert (damage(table), damage(table, "Koloth")) == (2, 2)


def test_a_missile_lost_to_the_turns_fire_does_not_keep_the_others_aboard(dice):
    table = fight(hood(second("2 missile")), gorkon(second("needle beam"), y=8))
    dice("Gorkon Needle1", 6)
    table.play("Hood: attack Gorkon with Missile1 Missile2", "Gorkon: fire Needle1 at Hood aiming Missile1")
    assert out(table) == ["Missile2"]


def test_a_ship_whose_fighters_are_spent_launches_no_missile_unasked():
    table = fight(hood(second("fighter bay (torpedo)", "missile")), gorkon(second()))
    table.play("Hood: attack Gorkon")
    table.play("Hood: attack Gorkon")
    assert table.ft_ship("Hood").spent == ()


@pytest.mark.parametrize(("face", "lost"), [(3, ()), (4, ("B1",))])
def test_a_needle_warhead_takes_its_system_on_four_and_does_a_die_of_damage_either_way(dice, face, lost):
    table = incoming("needle missile", second("A", "B"), "attack Gorkon aiming B1")
    dice(MISSILE, face, 5)
    idle(table, 1)
    assert (damage(table), table.ft_ship("Gorkon").lost) == (5, lost)


@pytest.mark.parametrize(
    ("screens", "face", "lost"),
    [(2, 6, ("B1",)), (2, 4, None), (0, 2, None), (0, 3, ("B1",)), (0, 5, ("A1", "B1")), (1, 5, ("B1",))],
)
def test_an_emp_warhead_rolls_for_every_system_and_does_no_damage(dice, screens, face, lost):
    table = incoming("emp missile", second("A", "B", *["screen"] * screens))
    dice(MISSILE, face)
    dice("threshold: Gorkon", *((4, 5) if lost else ()))
    checks = events(idle(table, 1), ThresholdRolled)
    assert (len(checks), table.ft_ship("Gorkon").lost, damage(table)) == (bool(lost), lost or (), 0)


def test_a_pds_that_rolls_six_stops_a_salvo_with_two_on_target(dice):
    table = fight(hood(LAUNCHER), gorkon(book("pds")))
    table.play("Hood: salvo Gorkon")
    dice("Gorkon at", 6, 1)
    dice("Hood Launcher1", 2)
    entry = idle(table, 1)
    assert ([each.dice for each in skirmishes(entry, "Hood Launcher1")], damage(table)) == ([()], 0)


@pytest.mark.parametrize(("armour", "done"), [(4, (4, 9)), (10, (7, 6))])
def test_four_hits_of_a_salvo_do_thirteen_and_half_of_it_rounded_up_goes_on_armour(dice, armour, done):
    table = fight(hood(LAUNCHER), gorkon(book("2 beam-1", "2 screen", armour=armour)))
    table.play("Hood: salvo Gorkon")
    dice("Gorkon at", 4, 6, 2)
    dice("Hood Launcher1", 5, 3, 1, 3, 6)
    idle(table, 1)
    assert (harm(table), out(table)) == (done, [])


def test_a_salvo_goes_for_the_enemy_nearest_its_aim_point():
    table = fight(hood(LAUNCHER), gorkon(second(), y=20), gorkon(second(), name="Koloth", x=3, y=20))
    table.play("Hood: salvo Gorkon", "Gorkon: +4")
    idle(table, 1)
    assert (damage(table), damage(table, "Koloth")) == (0, 1)


@pytest.mark.parametrize(("move", "done"), [("hold", 1), ("S2", 0)])
def test_a_salvo_leads_its_target_and_is_wasted_if_that_turns_away(move, done):
    table = fight(hood(LAUNCHER), gorkon(second(), y=36, velocity=16))
    table.play("Hood: salvo Gorkon", f"Gorkon: {move}")
    assert place(table, "Hood Launcher1") == (0, 20)
    idle(table, 1)
    assert (damage(table), out(table)) == (done, [])


@pytest.mark.parametrize(
    ("design", "reach"),
    [
        (book("salvo rack"), 24),
        (book("extended-salvo-rack"), 36),
        (book("salvo launcher", "magazine", "extended-magazine"), 36),
    ],
)
def test_a_salvo_reaches_twenty_four_mu_and_an_extended_one_thirty_six(design, reach):
    assert "out of arc or range" in fight(hood(design), gorkon(second(), y=reach + 0.1)).fault("Hood: salvo Gorkon")
    table = fight(hood(design), gorkon(second(), y=reach))
    table.play("Hood: salvo Gorkon")
    assert len(out(table)) == 1


def test_a_salvo_needs_its_aim_point_in_arc():
    assert "out of arc" in fight(hood(LAUNCHER), gorkon(second(), x=10, y=-3)).fault("Hood: salvo Gorkon")


@pytest.mark.parametrize(
    ("design", "salvoes"), [(book("2 salvo launcher", "magazine (3)"), [2, 1, 0]), (book("salvo rack"), [1, 0, 0])]
)
def test_each_launcher_fires_once_a_turn_at_will_until_the_magazine_is_empty(design, salvoes):
    table, seen = fight(hood(design), gorkon(second("C"))), []
    for _ in salvoes:
        table.play()
        seen.append(len(out(table)))
    assert seen == salvoes


def test_naming_one_launcher_keeps_the_others_salvoes():
    table = fight(hood(book("2 salvo launcher", "magazine (3)")), gorkon(second()))
    table.play("Hood: fire Launcher2 at Gorkon")
    assert out(table) == ["Launcher2"]


def test_a_launcher_is_useless_without_its_magazine_and_in_a_jump():
    table = fight(hood(LAUNCHER), gorkon(second()))
    assert "begins a jump" in table.fault("Hood: salvo Gorkon; FTL")
    table.knock_out("Hood", "Magazine1")
    assert "no salvo left" in table.fault("Hood: salvo Gorkon")


def mined(target, x=0):
    """Hood leaves a mine at the origin, which Gorkon passes next turn, `x` MU off."""
    table = fight(hood(second("minelayer"), x=-5, y=0, course=3, velocity=10), gorkon(target, x=x, y=30, velocity=20))
    table.play("Hood: lay")
    assert place(table, "Hood Minelayer1") == (0, 0)
    return table


@pytest.mark.parametrize(("target", "x", "done"), [(second(), 3, 3), (second("screen"), 0, 2), (second(), 3.1, 0)])
def test_a_mine_throws_two_beam_dice_once_at_an_enemy_that_passes_within_three_mu(dice, target, x, done):
    table = mined(target, x)
    dice("Hood Minelayer1", *((4, 6) if done else ()))
    idle(table, 1)
    assert (damage(table), len(out(table))) == (done, not done)


def test_a_mine_arms_a_turn_after_it_is_laid_and_spares_its_own_side():
    table = fight(hood(second("minelayer")), gorkon(second(), y=2))
    assert dice_thrown(table.play("Hood: lay"), "Hood Minelayer1") == 0
    assert [(each.attack, each.target.name) for each in skirmishes(idle(table, 1), "Hood Minelayer1")] == [
        ("mine", "Gorkon")
    ]


def test_a_minelayer_drops_one_a_turn_and_has_three():
    table = fight(hood(second("minelayer")), gorkon(second()))
    for laid in (1, 2, 3):
        table.play("Hood: lay")
        assert len(out(table)) == laid
    assert "laid all its mines" in table.fault("Hood: lay")


@pytest.mark.parametrize(
    ("order", "faces", "thrown", "left"),
    [("hold", (), 2, 0), ("sweep", (1,), 2, 0), ("sweep", (2,), 0, 1), ("sweep", (3,), 0, 1), ("sweep", (4,), 0, 0)],
)
def test_a_minesweeper_works_only_when_ordered_and_clears_on_four(dice, order, faces, thrown, left):
    table = mined(second("minesweeper"))
    dice("minesweeping", *faces)
    entry = table.play("all: hold fire", f"Gorkon: {order}")
    assert (dice_thrown(entry, "Hood Minelayer1"), len(out(table))) == (thrown, left)
    assert ("sweeps a mine" in text(entry)) == bool(faces)
