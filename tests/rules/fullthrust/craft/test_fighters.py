import pytest

from rules.fullthrust.craft.events import FightersFired
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import (
    book,
    built,
    craft,
    damage,
    dice_thrown,
    fight,
    harm,
    idle,
    place,
    second,
    skirmishes,
)
from tests.table import BOB, text

pytestmark = pytest.mark.usefixtures("dice")
GROUP, RIVAL = "Hood Bay1", "Gorkon Bay1"


def bay(type="standard"):
    return f"fighter bay ({type})"


def launched(carrier, target=None, distance=10, order="attack Gorkon"):
    """After the first turn, in which the group has flown off."""
    table = fight(hood(carrier), gorkon(target or second(), y=distance))
    table.play(f"Hood: {order}; hold fire")
    return table


def dogfight(ours, theirs):
    """Each side has launched, and next turn the groups fight in contact."""
    table = fight(hood(ours), gorkon(theirs))
    table.play("Hood: intercept", "Gorkon: intercept")
    assert place(table, GROUP) == place(table, RIVAL)
    return table


@pytest.mark.parametrize(
    ("design", "move"),
    [(second(bay()), 12), (second(bay("fast")), 18), (book(bay()), 24), (book(bay("fast")), 36)],
)
def test_a_group_flies_its_whole_move_each_turn_with_no_further_order(design, move):
    table = launched(design, distance=100)
    assert place(table, GROUP) == (0, move)
    idle(table, 1)
    assert place(table, GROUP) == (0, 2 * move)


@pytest.mark.parametrize(("bays", "groups"), [(2, ("Bay1",)), (3, ("Bay1", "Bay2"))])
def test_a_carrier_launches_two_groups_a_turn_and_any_other_ship_one(bays, groups):
    table = launched(second(f"{bays} fighter bay"), distance=100)
    assert table.ft_ship("Hood").launched == groups
    idle(table, 1)
    assert len(table.ft_ship("Hood").launched) == bays


def test_a_group_waits_until_its_ship_holds_and_appears_at_the_middle_of_the_move():
    table = fight(hood(second(bay()), velocity=7), gorkon(second(), y=100))
    table.play("Hood: +1; attack Gorkon")
    assert craft(table, GROUP).aboard
    idle(table, 1)
    assert place(table, GROUP) == (0, 8 + 4 + 12)


@pytest.mark.parametrize(
    ("type", "target", "done"),
    [
        ("standard", second(), 4),
        ("standard", second("screen"), 3),
        ("standard", second("3 screen"), 1),
        ("attack", second(), 6),
        ("torpedo", second("3 screen"), 15),
    ],
)
def test_each_fighter_throws_one_die_at_a_ship(dice, type, target, done):
    table = launched(second(bay(type)), target)
    dice(GROUP, 1, 2, 3, 4, 5, 6)
    idle(table, 1)
    assert damage(table) == done


def test_fleet_book_fighters_reroll_sixes_past_armour(dice):
    table = launched(book(bay()), book(armour=5))
    dice(GROUP, 6, 1, 1, 1, 1, 1, 4)
    idle(table, 1)
    assert harm(table) == (2, 1)


@pytest.mark.parametrize(("distance", "thrown"), [(18, 6), (18.1, 0)])
def test_a_group_attacks_from_six_mu_at_most(distance, thrown):
    assert dice_thrown(idle(launched(second(bay()), distance=distance), 1), GROUP) == thrown


def test_a_torpedo_group_has_one_volley_in_a_battle():
    table = launched(second(bay("torpedo")))
    idle(table, 1)
    assert craft(table, GROUP).aboard
    assert "no fighters or missiles that it can send" in table.fault("Hood: attack Gorkon")


def test_interceptors_cannot_attack_a_ship():
    table = fight(hood(second(bay("interceptor"))), gorkon(second()))
    assert "wrong type" in table.fault("Hood: attack Gorkon with Bay1")


@pytest.mark.parametrize(
    ("design", "turns"),
    [(second(bay()), 3), (second(bay("long-range")), 5), (book(bay()), 6), (book(bay("long-range")), 9)],
)
def test_a_mission_holds_until_the_endurance_is_gone_and_then_the_group_comes_home(design, turns):
    table = launched(design)
    assert [dice_thrown(idle(table, 1), GROUP) for _ in range(turns + 1)] == [6] * turns + [0]
    assert (craft(table, GROUP).aboard, table.ft_ship("Hood").launched) == (True, ())


def test_turns_without_combat_cost_no_endurance():
    table = launched(second(bay()), distance=100)
    idle(table, 3)
    assert craft(table, GROUP).endurance == 3


def test_a_spent_group_turns_for_home_in_the_turn_of_its_last_attack():
    table = launched(second(bay("torpedo")), distance=18)
    table.play("Hood: +1")
    assert place(table, GROUP) == (0, 1)


@pytest.mark.parametrize(("design", "turns", "lost"), [(second(bay()), 3, ("Bay1",)), (book(bay()), 6, ())])
def test_only_a_second_edition_group_is_lost_three_turns_after_it_is_spent(design, turns, lost):
    table = launched(design)
    idle(table, turns - 1)
    for _ in range(3):
        table.play("Hood: P1")
    assert table.ft_ship("Hood").groups_lost == ()
    assert ("run out of fuel" in text(table.play("Hood: P1"))) == bool(lost)


@pytest.mark.parametrize(("die", "waits"), [(6, 0), (5, 1), (2, 1)])
def test_a_fleet_book_group_rearms_in_one_turn_or_two(dice, die, waits):
    table = launched(book(bay()))
    dice("re-arming", die)
    table.play("Hood: return")
    table.play("Hood: attack Gorkon")
    assert craft(table, GROUP).aboard == bool(waits)
    idle(table, 1)
    assert not craft(table, GROUP).aboard


def test_a_group_that_rolls_one_to_rearm_takes_no_more_missions():
    table = launched(book(bay()))
    assert "out of the battle" in text(table.play("Hood: return"))
    assert "no fighters or missiles that it can send" in table.fault("Hood: attack Gorkon")


def test_a_ship_recovers_one_group_a_turn():
    table = launched(second("3 fighter bay"), order="attack Gorkon with Bay1 Bay2")
    table.play("Hood: return")
    assert table.ft_ship("Hood").launched == ("Bay2",)


def test_a_fleet_book_group_can_land_on_a_ship_in_orbit():
    table = fight(hood(book(bay()), x=-12, y=-3, velocity=6), gorkon(second(), x=-90), planet=(0, 0, 12))
    table.play("Hood: orbit")
    table.play("Hood: escort Hood")
    assert table.position("Hood").orbit
    assert table.ft_ship("Hood").launched == ("Bay1",)
    table.play("Hood: return")
    assert table.ft_ship("Hood").launched == ()


def test_a_fleet_book_group_pays_endurance_for_a_secondary_move_that_brings_it_in_range():
    table = launched(book(bay()), distance=66)
    idle(table, 1)
    assert (place(table, GROUP), craft(table, GROUP).endurance) == ((0, 60), 5)


def test_a_new_order_replaces_the_mission_at_once():
    table = fight(hood(second(bay())), gorkon(second()), gorkon(second(), name="Koloth", x=4, y=8))
    table.play("Hood: attack Gorkon")
    assert [each.target.name for each in skirmishes(idle(table, 1), GROUP)] == ["Gorkon"]
    assert [each.target.name for each in skirmishes(table.play("Hood: attack Koloth"), GROUP)] == ["Koloth"]
    assert [each.target.name for each in skirmishes(idle(table, 1), GROUP)] == ["Koloth"]


def test_an_escort_stays_by_its_charge_and_goes_for_a_group_that_comes_near():
    ajax = hood(second(), name="Ajax", x=5, velocity=5)
    table = fight(hood(second(bay())), ajax, gorkon(second(bay()), x=5, y=55))
    table.play("Hood: escort Ajax", "Gorkon: attack Ajax")
    idle(table, 1)
    assert place(table, GROUP)[1] == pytest.approx(10, abs=2)
    assert [dice_thrown(idle(table, 1), GROUP) for _ in range(3)][::2] == [0, 6]


def strong(number):
    return built(systems=[{"name": "hangar", "id": "h"}], fighters=[{"type": "standard", "number": number}])


def test_five_fighters_against_four_fire_at_once_and_leave_three_and_one(dice):
    table = dogfight(strong(5), strong(4))
    dice(GROUP, 2, 2, 6, 4, 1, 3)
    dice(RIVAL, 3, 1, 5, 5)
    idle(table, 1)
    assert (craft(table, GROUP).strength, craft(table, RIVAL).strength) == (3, 1)


@pytest.mark.parametrize(
    ("ours", "theirs", "kills"),
    [
        ("standard", "standard", 4),
        ("interceptor", "standard", 6),
        ("attack", "standard", 1),
        ("torpedo", "standard", 1),
        ("standard", "heavy", 3),
    ],
)
def test_each_type_in_a_second_edition_dogfight(dice, ours, theirs, kills):
    table = dogfight(second(bay(ours)), second(bay(theirs)))
    dice(GROUP, 1, 2, 3, 4, 5, 6)
    assert dice_thrown(idle(table, 1), GROUP) == 6
    assert getattr(craft(table, RIVAL), "strength", 0) == 6 - kills


def test_a_group_that_is_wiped_out_is_lost_to_its_ship(dice):
    table = dogfight(second(bay()), second(bay()))
    dice(GROUP, 6, 6, 6, 6)
    idle(table, 1)
    assert (craft(table, RIVAL), table.ft_ship("Gorkon").groups_lost) == (None, ("Bay1",))


def test_ships_do_not_fire_into_a_dogfight():
    table = fight(hood(second(bay())), gorkon(second(bay(), "adaf"), y=4))
    table.play("Hood: attack Gorkon", "Gorkon: intercept")
    entry = idle(table, 1)
    assert (dice_thrown(entry, RIVAL), dice_thrown(entry, "Gorkon")) == (6, 0)
    assert [each.target.name for each in skirmishes(entry, GROUP)] == [RIVAL]


@pytest.mark.parametrize(("type", "thrown"), [("standard", 12), ("fast", 6)])
def test_a_group_that_breaks_off_takes_a_free_attack_unless_it_is_faster(type, thrown):
    table = dogfight(second(bay(type)), second(bay()))
    assert dice_thrown(table.play("Hood: return"), RIVAL) == thrown


@pytest.mark.parametrize(("die", "theirs", "ours"), [(2, 1, 0), (3, 0, 0), (4, 0, 0), (5, 1, 1)])
def test_a_spent_group_caught_on_its_way_home_rolls_to_reply(dice, die, theirs, ours):
    table = dogfight(second(bay()), second(bay("long-range")))
    idle(table, 2)
    table.play("Hood: P1")
    dice("caught on the way home", die)
    entry = table.play("Hood: P1", "Gorkon: intercept")
    fired = [sum(isinstance(each, FightersFired) for each in skirmishes(entry, group)) for group in (RIVAL, GROUP)]
    assert fired == [theirs + 1, ours]  # with the free attack as it breaks off again


def test_a_spent_fleet_book_group_kills_only_on_a_six(dice):
    table = dogfight(book(bay()), book(bay("long-range")))
    idle(table, 5)
    table.play("Hood: P1")
    table.play("Hood: P1")
    dice(GROUP, 4, 5, 6, 1, 1, 1)
    table.play("Hood: P1")
    assert craft(table, RIVAL).strength == 5


def test_a_dogfight_keeps_a_battle_from_ending_for_want_of_fire():
    table = fight(hood(book(bay(), "beam-2")), gorkon(book(bay()), y=20))
    table.play("Hood: intercept; fire at Gorkon", "Gorkon: intercept")
    idle(table, 4)
    assert table.battle.open


def test_a_multimode_group_spends_a_turn_in_g_between_f_and_b_and_slows_for_no_endurance():
    table = launched(book(bay("multimode")), distance=150, order="attack Gorkon; mode B")
    seen = [(craft(table, GROUP).mode, place(table, GROUP)[1])]
    for _ in range(2):
        idle(table, 1)
        seen.append((craft(table, GROUP).mode, place(table, GROUP)[1]))
    assert (seen, craft(table, GROUP).endurance) == ([("F", 24), ("G", 24 + 18), ("B", 24 + 18 + 12)], 6)


def swarming(target, aiming=""):
    table = launched(book(bay("multimode")), target, distance=50, order=f"swarm Gorkon {aiming}")
    idle(table, 2)
    assert (craft(table, GROUP).mode, place(table, GROUP)) == ("B", (0, 50))
    return table


def test_a_swarm_puts_three_fighters_on_each_named_system_and_five_or_six_hurts_the_hull(dice):
    table = swarming(book("beam-3", "beam-2", "screen", armour=5), "aiming B1 A1")
    dice(GROUP, 4, 5, 6, 5, 5, 1)
    idle(table, 1)
    assert (harm(table), table.ft_ship("Gorkon").lost) == ((0, 4), ("B1",))


def test_a_swarmed_ship_fires_first_at_plus_one(dice):
    table = swarming(book("pds", "beam-1"))
    dice("Gorkon at", 3, 4)
    assert dice_thrown(idle(table, 1), GROUP) == 4


def test_a_multimode_group_lands_only_once_it_is_back_in_f():
    table = launched(book(bay("multimode")), distance=100, order="escort Hood; mode B")
    idle(table, 2)
    table.play("Hood: return")
    assert (craft(table, GROUP).mode, craft(table, GROUP).aboard) == ("G", False)
    idle(table, 1)
    assert (craft(table, GROUP).mode, craft(table, GROUP).aboard) == ("F", True)


@pytest.mark.parametrize(
    ("system", "fault"), [("Screen1", "cannot reach"), ("FTL", "cannot reach"), ("Bridge", "core")]
)
def test_a_swarm_cannot_name_screens_the_ftl_drive_or_a_core_system(system, fault):
    table = fight(hood(book(bay("multimode"))), gorkon(book("screen")))
    assert fault in table.fault(f"Hood: swarm Gorkon aiming {system}")


def test_only_a_multimode_group_swarms():
    assert "no fighters that can `swarm`" in fight(hood(book(bay())), gorkon(second())).fault("Hood: swarm Gorkon")


def test_a_ship_builder_type_that_is_not_played_is_noted():
    table = fight(hood(second()), gorkon(second()))
    design = built(systems=[{"name": "hangar"}], fighters=[{"type": "gravitic", "mods": ["heavy"]}])
    reply = text(table.bring(design))
    assert "gravitic fighters" in reply
    assert "heavy fighters" not in reply


def test_a_launch_is_refused_in_the_word_that_was_typed():
    table = fight(hood(book(bay())), gorkon(second()), gorkon(second(), x=5, name="Kang"))
    assert "`launch` needs an enemy: Gorkon or Kang." in table.fault("Hood: launch")
    assert "attack" not in table.fault("Gorkon: launch", BOB)
