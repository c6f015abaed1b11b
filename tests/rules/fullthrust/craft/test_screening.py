"""Screening, pursuit, refusing, intercepting, ships' guns, scrambling, morale and aces."""

import pytest

from rules.fullthrust.ai.levels import computers_orders
from rules.fullthrust.craft.events import CraftAttacked, MoraleRolled
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.choices.test_menus import view_of
from tests.rules.fullthrust.craft.test_fighters import GROUP, RIVAL, bay, dogfight, launched
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, idle, place, second, skirmishes
from tests.table import events

pytestmark = pytest.mark.usefixtures("dice")


def targets(entry, who):
    return [each.target.name for each in skirmishes(entry, who)]


@pytest.mark.parametrize("edition", [second, book])
def test_a_screen_keeps_beside_its_ship_at_any_speed(edition):
    table = fight(hood(edition(bay()), velocity=20), gorkon(second(), x=30, y=100))
    table.play("Hood: screen Hood")
    table.play("Hood: +4")
    assert place(table, GROUP) == (0, 44 - 1.5)


@pytest.mark.parametrize("edition", [second, book])
def test_the_best_dogfighter_meets_the_screen_and_only_the_others_attack(edition):
    table = fight(hood(edition(bay())), gorkon(edition(bay("torpedo"), bay(), bay("empty"))))
    table.play("Hood: screen Hood", "Gorkon: attack Hood")
    entry = idle(table, 1)
    assert [targets(entry, who) for who in (GROUP, RIVAL, "Gorkon Bay2")] == [["Gorkon Bay2"], ["Hood"], [GROUP]]


def test_a_lone_attacker_cannot_pass_a_screen():
    table = fight(hood(book(bay())), gorkon(book(bay("torpedo"))))
    table.play("Hood: screen Hood", "Gorkon: attack Hood")
    assert not events(idle(table, 1), CraftAttacked)


def test_an_interceptor_that_engages_the_screen_lets_the_attack_through():
    table = fight(hood(book(bay())), gorkon(book(bay("torpedo"), bay("interceptor"), bay("empty"))))
    table.play("Hood: screen Hood", "Gorkon: attack Hood with Bay1; intercept with Bay2")
    assert targets(idle(table, 1), RIVAL) == ["Hood"]


def test_the_computer_keeps_a_group_back_to_screen_it_from_a_strike():
    table = fight(hood(book(bay(), bay())), gorkon(book(bay("torpedo")), y=46))
    table.play("Hood: hold fire", "Gorkon: attack Hood")
    ((_, order),) = computers_orders(view_of(table), table.call, [table.ship("Hood")])
    assert {use.word: use.tags for use in order.uses} == {"screen": ("Bay1",), "attack": ("Bay2",)}


def test_the_computer_sends_its_interceptors_at_a_screen():
    table = fight(hood(book(bay("interceptor"), bay("torpedo"))), gorkon(book(bay()), y=30))
    table.play("Hood: hold fire", "Gorkon: screen Gorkon")
    ((_, order),) = computers_orders(view_of(table), table.call, [table.ship("Hood")])
    assert {use.word: use.tags for use in order.uses} == {"intercept": ("Bay1",), "attack": ("Bay2",)}


def test_a_group_pursues_the_ship_that_it_has_attacked_at_any_speed_and_no_cost():
    runner = gorkon(book(), x=10, y=-40, course=12, velocity=40)
    table = fight(hood(book(bay())), runner, gorkon(book(), y=100, name="Kang"))
    table.play("Hood: attack Gorkon")
    idle(table, 1)
    assert (round(place(table, GROUP)[1]), craft(table, GROUP).endurance) == (37, 5)


@pytest.mark.parametrize(("type", "thrown"), [("standard", 6), ("fast", 0)])
def test_a_group_that_refuses_a_dogfight_takes_a_free_attack_unless_it_is_faster(type, thrown):
    table = dogfight(second(bay(type)), second(bay()))
    entry = table.play("Hood: tactics refuse; attack Gorkon")
    assert (dice_thrown(entry, RIVAL), dice_thrown(entry, GROUP), craft(table, GROUP).endurance) == (thrown, 0, 3)


def test_kills_against_two_groups_are_shared_evenly(dice):
    table = fight(hood(second(bay())), gorkon(second(bay(), bay(), bay("empty"))))
    table.play("Hood: intercept", "Gorkon: intercept")
    dice(GROUP, 6, 6, 1, 1, 1, 1)
    idle(table, 1)
    assert [craft(table, name).strength for name in (RIVAL, "Gorkon Bay2")] == [4, 4]


def under_missiles(launcher, word, type="standard"):
    table = fight(hood(book(bay(type))), gorkon(book(launcher)))
    table.play("Hood: screen Hood", f"Gorkon: {word} Hood")
    return table


def test_fighters_kill_a_salvos_missiles_on_five_and_each_kill_risks_one_of_them(dice):
    table = under_missiles("salvo rack", "salvo")
    dice(GROUP, 4, 5, 6, 1, 1, 1, 5, 6, 5, 1)
    dice("Gorkon", 5, 2, 2)
    idle(table, 1)
    assert (damage(table, "Hood"), craft(table, GROUP).strength, craft(table, GROUP).endurance) == (4, 5, 5)


@pytest.mark.parametrize(("die", "done"), [(6, 0), (5, 3)])
def test_fighters_kill_a_heavy_missile_on_six(dice, die, done):
    table = under_missiles("heavy missile", "missile")
    dice(GROUP, die)
    idle(table, 1)
    assert damage(table, "Hood") == done


def test_attack_fighters_cannot_intercept():
    assert dice_thrown(idle(under_missiles("salvo rack", "salvo", "attack"), 1), GROUP) == 0


def passing():
    table = fight(hood(book("2 beam-3")), gorkon(book(bay()), y=44))
    table.play("Hood: hold fire", "Gorkon: attack Hood")
    return table


def test_each_spare_gun_throws_one_die_at_fighters_and_a_six_kills_one(dice):
    table = passing()
    dice("Hood", 6, 5)
    assert dice_thrown(table.play("Hood: fire at fighters"), "Hood") == 2
    assert craft(table, RIVAL).strength == 5


def test_guns_leave_fighters_alone_unless_ordered():
    assert dice_thrown(passing().play("Hood: fire at will"), "Hood") == 0


def test_a_group_evades_guns_for_one_endurance():
    table = passing()
    assert dice_thrown(table.play("Hood: guns on fighters", "Gorkon: tactics evade"), "Hood") == 0
    assert craft(table, RIVAL).endurance == 5


@pytest.mark.parametrize(
    ("die", "out", "lost", "attacked"),
    [(1, 0, 1, True), (3, 0, 0, True), (4, 1, 0, True), (5, 1, 0, False), (6, 2, 0, False)],
)
def test_scrambling(dice, die, out, lost, attacked):
    table = fight(hood(book("3 fighter bay")), gorkon(book(bay())))
    assert "cannot scramble" in table.fault("Hood: scramble")
    table.play("Hood: hold", "Gorkon: attack Hood")
    dice("scramble", die)
    entry = table.play("Hood: scramble; +1")
    ship = table.ft_ship("Hood")
    assert (len(ship.launched), len(ship.groups_lost), bool(events(entry, CraftAttacked))) == (out, lost, attacked)


def mauled(dice, type="standard", **options):
    """A group of four, which has attacked once."""
    table = fight(hood(book(bay(type))), gorkon(book("pds")), **options)
    table.play("Hood: attack Gorkon")
    dice("Gorkon", 6, 1)
    idle(table, 1)
    return table


@pytest.mark.parametrize(("type", "options"), [("standard", {}), ("robot", {"fighter_morale": True})])
def test_no_morale_by_default_or_for_robots(dice, type, options):
    assert not events(idle(mauled(dice, type, **options), 1), MoraleRolled)


def test_a_group_with_losses_attacks_on_its_strength_or_less_and_breaks_after_three_failures(dice):
    table = mauled(dice, fighter_morale=True)
    dice("morale", 4, 5, 5, 6)
    assert [dice_thrown(idle(table, 1), GROUP) for _ in range(3)] == [4, 0, 0]
    assert craft(table, GROUP).endurance == 4
    idle(table, 1)
    assert "no fighters or missiles" in table.fault("Hood: attack Gorkon")


def test_an_ace_adds_a_die_or_leaves_the_group_for_a_needle_shot(dice):
    table = fight(hood(book(bay("ace"))), gorkon(book("screen")), aces=True)
    table.play("Hood: attack Gorkon")
    assert dice_thrown(idle(table, 1), GROUP) == 7
    dice(GROUP, 1, 1, 1, 1, 1, 6)
    table.play("Hood: attack Gorkon aiming Screen1")
    assert table.ft_ship("Gorkon").lost == ("Screen1",)


def test_a_one_makes_turkeys_who_are_at_minus_one_in_dogfights(dice):
    table = fight(hood(second(bay())), gorkon(second(bay())), aces=True)
    table.play("Hood: intercept", "Gorkon: intercept")
    dice(GROUP, 4, 5, 6)
    idle(table, 1)
    assert (craft(table, GROUP).pilots, craft(table, RIVAL).strength) == ("turkey", 4)


def test_without_the_option_an_ace_is_ordinary():
    assert dice_thrown(idle(launched(book(bay("ace"))), 1), GROUP) == 6
