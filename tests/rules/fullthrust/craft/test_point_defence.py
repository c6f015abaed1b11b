import pytest

from rules.fullthrust.alert_status import SetAlert
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, idle, second

pytestmark = pytest.mark.usefixtures("dice")
GROUP = "Hood Bay1"
CARRIER = second("fighter bay")


def raid(target, *others, raider=CARRIER):
    """Next turn Hood's craft attack Gorkon, the fighters from 3 MU."""
    table = fight(hood(raider), gorkon(target), *others)
    table.play("Hood: attack Gorkon")
    return table


def koloth(design, x, y=10):
    return gorkon(design, name="Koloth", x=x, y=y)


@pytest.mark.parametrize(
    ("design", "faces", "kills"),
    [
        (second("pdaf"), (3,), 0),
        (second("pdaf"), (4,), 1),
        (second("pdaf"), (6,), 2),
        (second("adaf"), (5,), 1),
        (second("C"), (4,), 0),
        (second("C"), (5,), 1),
        (second("C"), (6,), 1),
        (book("pds"), (4,), 1),
        (book("pds"), (6, 6, 4), 5),
        (book("beam-1"), (4,), 0),
        (book("beam-1"), (6, 5), 2),
    ],
)
def test_defences_fire_first_and_the_dead_do_not_attack(dice, design, faces, kills):
    table = raid(design)
    dice("Gorkon at", *faces)
    entry = idle(table, 1)
    assert (dice_thrown(entry, "Gorkon"), dice_thrown(entry, GROUP)) == (len(faces), 6 - kills)


@pytest.mark.parametrize(("face", "left"), [(4, 6), (5, 5)])
def test_heavy_fighters_count_as_screened(dice, face, left):
    table = raid(second("pdaf"), raider=second("fighter bay (heavy)"))
    dice("Gorkon at", face)
    idle(table, 1)
    assert craft(table, GROUP).strength == left


@pytest.mark.parametrize(
    ("design", "face", "done"),
    [
        (second("pdaf"), 5, 2),
        (second("pdaf"), 6, 0),
        (second("C"), 5, 2),
        (second("C"), 6, 0),
        (book("pds"), 4, 2),
        (book("pds"), 5, 0),
    ],
)
def test_a_missile_dies_on_a_six_or_to_a_pds_on_five(dice, design, face, done):
    table = raid(design, raider=second("missile"))
    dice("Gorkon at", face)
    idle(table, 1)
    assert damage(table) == done


def test_a_small_battery_defends_only_if_it_has_not_fired_and_a_larger_one_never():
    table = raid(second("2 C", "B"))
    assert dice_thrown(table.play("all: hold fire", "Gorkon: fire C1 at Hood"), "Gorkon") == 1


@pytest.mark.parametrize(("design", "firecons", "thrown"), [(second("pdaf", "C"), 3, 1), (book("pds", "beam-1"), 1, 2)])
def test_only_a_second_edition_battery_needs_a_fire_control_to_defend(design, firecons, thrown):
    table = raid(design)
    table.knock_out("Gorkon", *(f"Firecon{n + 1}" for n in range(firecons)))
    assert dice_thrown(idle(table, 1), "Gorkon") == thrown


@pytest.mark.parametrize(
    ("design", "x", "y", "thrown"),
    [
        (second("pdaf", "C"), 2, 10, 0),
        (second("adaf"), 6, 10, 1),
        (second("adaf"), 6.1, 10, 0),
        (second("adaf"), 0, 1, 1),
        (book("2 pds", "beam-1"), 2, 10, 0),
        (book("2 pds", "beam-1", "adfc"), 6, 10, 2),
        (book("2 pds", "adfc"), 6.1, 10, 0),
        (book("2 pds", "adfc"), 0, 1, 0),
    ],
)
def test_only_area_defence_covers_a_friend_and_only_an_adaf_fires_on_a_group_that_is_merely_near(design, x, y, thrown):
    assert dice_thrown(idle(raid(second(), koloth(design, x, y)), 1), "Koloth") == thrown


@pytest.mark.parametrize(("adfcs", "covered"), [(1, 1), (2, 2)])
def test_each_adfc_covers_one_ship(dice, adfcs, covered):
    ships = gorkon(second()), koloth(second(), 4), gorkon(book("2 pds", f"{adfcs} adfc"), name="Kang", x=2, y=12)
    table = fight(hood(second("3 fighter bay")), *ships)
    table.play("Hood: attack Gorkon with Bay1; attack Koloth with Bay2")
    dice("Kang at", 4, 4)
    idle(table, 1)
    assert sum(craft(table, f"Hood Bay{n}").strength < 6 for n in (1, 2)) == covered


def test_each_mount_fires_once_a_turn_and_they_share_themselves_out(dice):
    table = raid(second("2 pdaf"), raider=second("3 fighter bay"))
    dice("Gorkon at", 4, 4)
    assert dice_thrown(idle(table, 1), "Gorkon") == 2
    assert [craft(table, f"Hood Bay{n}").strength for n in (1, 2)] == [5, 5]


@pytest.mark.parametrize(
    ("systems", "mounts"), [(("2 pds", "4 beam-1"), 3), (("3 pds", "4 beam-1"), 4), (("beam-1",), 1)]
)
def test_at_yellow_alert_half_of_all_point_defence_fires_small_batteries_included(systems, mounts):
    table = raid(book(*systems))
    table.do(SetAlert(ship="Gorkon", status="yellow-one"))
    assert dice_thrown(idle(table, 1), "Gorkon") == mounts
