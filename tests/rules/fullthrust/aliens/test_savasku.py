import pytest
from icepool import Die, d6

from rules.campaign.battles.end import EndBattle
from rules.fullthrust.craft.events import PointDefenceFired
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.damage_chances import DamageChances
from rules.fullthrust.referee_events import RepairsTried
from rules.fullthrust.weapons.savasku.pod_launcher import loaded_with
from rules.fullthrust.weapons.savasku.stinger import stinger_with
from rules.fullthrust.weapons.weapon import ShotConditions
from tests.rules.fullthrust.aliens.living import living, pools
from tests.rules.fullthrust.aliens.test_odds import MOST, agrees, beam
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, craft, damage, fight, harm, idle
from tests.table import events

pytestmark = pytest.mark.usefixtures("dice")
HOOD = hood(living("2 stingers", "pod launcher", "womb", "2 spicules", "screen node"))
NEAR = gorkon(book("beam-3", "K-4", "salvo rack", armour=3))


@pytest.mark.parametrize(
    ("weapon", "distance", "screens", "die"),
    [
        (stinger_with(7), 12, 0, lambda: 7 @ beam(0)),
        (stinger_with(7), 12.1, 1, lambda: 3 @ beam(1)),
        (stinger_with(9), 36, 2, lambda: 2 @ beam(2)),
        (stinger_with(32), 72, 0, lambda: beam(0)),
        (stinger_with(31), 72, 0, lambda: Die([0])),
        (stinger_with(99), 72.1, 0, lambda: Die([0])),
        *(
            (loaded_with("lance"), at, 2, lambda need=need: d6.map(lambda face: d6 if face >= need else 0))
            for at, need in ((6, 3), (12, 4), (18, 5), (24, 6), (24.1, 7))
        ),
        (loaded_with("leech"), 12, 2, lambda: Die([0, 0, 0, 2, 2, 2])),
    ],
)
def test_each_weapons_damage_agrees_with_icepool(weapon, distance, screens, die):
    aim = ShotConditions(Edition.FLEET_BOOK, distance, screens)
    assert agrees(DamageChances([(weapon, aim, weapon.dice(aim, 0))], MOST).behind(()), die())


def test_stingers_share_what_a_pod_leaves():
    table = fight(HOOD, NEAR, gorkon(book(), x=4, y=20, name="Kang"))
    entry = table.play("Hood: fire Stinger1 Pod1 at Gorkon; fire Stinger2 at Kang")
    assert thrown(entry) == {"Gorkon": {"Stinger1": 6, "Pod1": 1}, "Kang": {"Stinger2": 4}}
    assert table.ft_ship("Hood").hull_left == 31


def test_a_pod_is_not_wasted_on_a_long_shot_unless_it_is_named():
    table = fight(HOOD, gorkon(book(), y=20))
    assert thrown(table.play("Hood: fire at Gorkon")) == {"Gorkon": {"Stinger1": 11}}


def test_gravity_halves_a_pods_range_and_not_a_stingers():
    keep = hood("base = true\nftl = false\n" + living("stinger", "pod launcher"), y=6)
    table = fight(keep, gorkon(book(), y=26), planet=(0, 0, 12))
    assert "reaches 12 MU" in table.fault("fire Pod1 at Gorkon")
    assert thrown(table.play("fire at will")) == {"Gorkon": {"Stinger1": 11}}


def test_a_lance_pierces(dice):
    table = fight(HOOD, NEAR)
    dice("Hood Pod1", 4, 5)
    table.play("Hood: set pods lance, fire Pod1 at Gorkon")
    assert harm(table) == (1, 4)


def test_a_leech_eats_each_turn_until_damage_control_removes_it(dice):
    table = fight(HOOD, NEAR)
    dice("Hood Pod1", 4)
    table.play("Hood: fire Pod1 at Gorkon")
    assert harm(table) == (2, 0)
    dice("repair: Gorkon leech", 3, 4)
    table.play("hold fire", "repair leech; hold fire")
    idle(table, 2)
    assert harm(table) == (3, 3)


def test_point_defence_is_paid_for_before_the_stingers_fire(dice):
    table = fight(HOOD, NEAR)
    table.play("hold fire", "salvo at Hood; hold fire")
    entry = table.play("fire Stinger1 at Gorkon")
    mounts = [each.mounts for each in events(entry, PointDefenceFired)]
    assert (thrown(entry), mounts) == ({"Gorkon": {"Stinger1": 12}}, [("Spicule1", "Spicule2"), ("Pod1",)])
    assert table.ft_ship("Hood").consumed == 1


@pytest.mark.parametrize(("plan", "mounts"), [("M22", []), ("M21 A1", ["Stinger1"]), ("A22", ["Stinger1", "Stinger2"])])
def test_idle_stingers_defend_as_far_as_the_power_goes(plan, mounts):
    table = fight(hood(living("2 stingers")), NEAR)
    table.play(f"power {plan}; hold fire", "salvo at Hood; hold fire")
    assert [tag for each in events(idle(table, 1), PointDefenceFired) for tag in each.mounts] == mounts


@pytest.mark.parametrize("sensors", ["off", "on"])
@pytest.mark.parametrize(("plan", "done"), [("balanced", 1), ("attack", 2)])
def test_a_screen_node_works_only_when_it_is_paid_for(dice, plan, done, sensors):
    table = fight(HOOD, NEAR, sensors=sensors)
    dice("Gorkon A1", 4, 5)
    table.play(f"power {plan}; hold fire", "fire A1 at Hood")
    assert damage(table, "Hood") == done


def test_a_filled_row_takes_its_generator_which_regrows_for_power_and_biomass(dice):
    table = fight(HOOD, NEAR)
    dice("Gorkon Kgun1", 6, 1)
    table.play("hold fire", "fire Kgun1 at Hood")
    assert (table.ft_ship("Hood").lost, table.ft_ship("Hood").power) == (("Gen1",), 17)
    dice("repair: Hood Gen1", 3, 4)
    entry = idle(table, 1)
    assert (pools(entry), [job.done for job in events(entry, RepairsTried)[0].jobs]) == ((0, 7, 5, 5), [False])
    idle(table, 1)
    assert (table.ft_ship("Hood").power, table.ft_ship("Hood").hull_left) == (22, 23)


def test_drones_are_grown_launched_and_taken_back():
    table = fight(HOOD, gorkon(book(), y=60))
    assert "no fighters" in table.fault("attack Gorkon")
    table.play("grow drones; hold fire")
    assert (table.ft_ship("Hood").hull_left, table.ft_ship("Hood").rows_filled) == (26, 0)
    table.play("attack Gorkon; hold fire")
    assert (craft(table, "Hood Womb1").aboard, craft(table, "Hood Womb1").strength) == (False, 6)
    assert "no empty womb" in table.fault("grow")
    table.play("return; hold fire")
    assert (craft(table, "Hood Womb1"), table.ft_ship("Hood").hull_left) == (None, 32)


def test_it_dies_where_spent_and_damaged_boxes_meet(dice):
    table = fight(hood(living("womb", "stinger", hull=14)), NEAR)
    dice("Gorkon Kgun1", 6, 1)
    table.play("grow drones; hold fire", "fire Kgun1 at Hood")
    assert not table.ship("Hood").afloat


def test_after_a_battle_drones_are_taken_back_and_pods_are_damage():
    table = fight(HOOD, NEAR)
    table.play("grow drones; fire Pod1 at Gorkon")
    table.do(EndBattle())
    assert (damage(table, "Hood"), table.ft_ship("Hood").hull_left) == (1, 31)


def test_a_dead_drive_is_regrown_even_under_fire():
    table = fight(HOOD, NEAR)
    table.knock_out("Hood", "Drive", "Drive")
    assert pools(idle(table, 1)) == (0, 7, 5, 10)
