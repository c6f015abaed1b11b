import pytest

from rules.campaign.battles.order_commands import SetOrders
from rules.fullthrust.ai.guns import Guns
from rules.fullthrust.events import ThresholdRolled
from rules.fullthrust.fire.solutions import solver_for
from rules.fullthrust.referee_events import Fired
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.choices.test_menus import ship_menus, walk
from tests.rules.fullthrust.refits import book, built, craft, dice_thrown, fight, harm, idle
from tests.table import ALICE, events

pytestmark = pytest.mark.usefixtures("dice")
TARGET = gorkon(book("screen", "PDS", "beam-1", armour=4))
GUNS = hood(
    book("2 heavy graser 2", "EMP-3", "needle-2", "fusion array", "rocket pod", "gravitic gun 1", "gatling (F)")
)
LANCE = hood(book("short spinal beam", "short spinal singularity"))


def emp_dice(entry):
    return [(e.need, [die.system for die in e.dice]) for e in events(entry, ThresholdRolled) if e.cause == "emp"]


def test_two_heavy_grasers_at_24_roll_4_and_6_through_a_screen_for_two_hits(dice):
    table = fight(GUNS, TARGET._replace(y=24))
    dice("Hood Graser1", 4)
    dice("Hood Graser2", 6, 4, 3)
    table.play("fire grasers at Gorkon")
    assert harm(table) == (4, 3)


@pytest.mark.parametrize(("faces", "need", "tests"), [((4, 1, 1), 6, 1), ((4, 5, 1), 5, 2), ((6, 4, 1, 5), 4, 4)])
def test_emp_hits_pass_a_screen_do_no_damage_and_each_tests_a_system(dice, faces, need, tests):
    table = fight(GUNS, TARGET)
    dice("Hood EMP1", *faces)
    assert emp_dice(table.play("fire EMP1 at Gorkon")) == [(need, ["Firecon1"] * tests)]
    assert harm(table) == (0, 0)


def test_emp_tests_go_where_they_are_aimed_share_a_fire_control_and_can_be_repaired(dice):
    table = fight(GUNS, TARGET)
    dice("Hood EMP1", 4, 4, 4)
    dice("threshold: Gorkon Screen1", 3, 4)
    entry = table.play("fire EMP1 Grav1 at Gorkon aiming Screen1")
    assert emp_dice(entry) == [(4, ["Screen1", "Screen1", "Firecon1"])]
    assert (table.ft_ship("Gorkon").lost, table.ft_ship("Gorkon").beyond_repair) == (("Screen1",), ())


def test_an_emp_cannot_be_aimed_at_a_system_that_it_does_not_affect():
    assert "does nothing to PDS1" in fight(GUNS, TARGET).fault("fire EMP1 at Gorkon aiming PDS1")


def test_emp_hits_of_two_ships_are_totalled_and_a_row_lost_adds_one(dice):
    table = fight(GUNS, GUNS._replace(name="Ajax", x=2), gorkon(book()))
    dice("Hood EMP1", 4)
    dice("Ajax EMP1", 4)
    dice("Hood Graser1", 6, 6, 6, 6, 6, 6)
    assert emp_dice(table.play("Hood: fire EMP1 Graser1 at Gorkon\nAjax: fire EMP1 at Gorkon")) == [
        (4, ["Firecon1"] * 2)
    ]


@pytest.mark.parametrize(("sensors", "lost"), [((), ()), (("sensors",), ("PDS1",))])
def test_a_needle_destroys_beyond_12_only_with_enhanced_sensors(dice, sensors, lost):
    table = fight(
        hood(
            built(
                systems=[{"name": name} for name in ("fireControl", *sensors)], weapons=[{"name": "needle", "class": 2}]
            )
        ),
        TARGET._replace(y=20),
    )
    dice("Hood Needle1", 6)
    table.play("fire Needle1 at Gorkon aiming PDS1")
    assert (harm(table), table.ft_ship("Gorkon").beyond_repair) == ((0, 1), lost)


@pytest.mark.parametrize(("velocity", "each"), [(0, 1), (11, 1), (12, 2), (18, 3), (40, 4)])
def test_a_gravitic_hit_grows_with_the_targets_velocity(dice, velocity, each):
    table = fight(GUNS, TARGET._replace(velocity=velocity))
    dice("Hood Grav1", 6)
    assert events(table.play("fire Grav1 at Gorkon"), Fired)[0].damage == 2 * each


def test_a_fusion_array_is_set_freely_at_first_and_later_sits_out_a_turn(dice):
    table = fight(GUNS, TARGET)
    dice("Hood Fusion1", 5, 6, 6, 4, 1, 1, 4, 1)
    table.play("set fusion torpedo; fire Fusion1 at Gorkon")
    assert harm(table) == (4, 2)
    assert "out of action" in table.fault("set fusion flare; fire Fusion1 at Gorkon")
    table.play("set fusion flare; hold fire")
    assert events(table.play("fire Fusion1 at Gorkon"), Fired)[0].weapons[0].need == 2


def test_rockets_follow_their_target_and_point_defence_may_kill_them(dice):
    table = fight(GUNS, TARGET._replace(course=12, velocity=10))
    dice("Hood Rocket1", 3, 3, 6)
    table.play("fire Rocket1 at Gorkon", "P2; hold fire")
    assert (craft(table, "Hood Rocket1").strength, harm(table)) == (2, (0, 0))
    dice("Gorkon at", 4, 1)
    idle(table, 1)
    assert (harm(table), craft(table, "Hood Rocket1")) == ((2, 1), None)
    assert "out of action" in table.fault("fire Rocket1 at Gorkon")


@pytest.mark.parametrize(("course", "dice_"), [(12, 1), (6, 0)])
def test_a_gatling_is_a_pds_only_within_its_arcs(course, dice_):
    table = fight(hood(book("gatling"), course=course), gorkon(book("fighter bay"), y=20))
    table.play("hold fire", "attack Hood; hold fire")
    assert dice_thrown(idle(table, 1), "Hood") == dice_


def test_a_spinal_mount_attacks_all_in_its_strip_and_no_others():
    others = [
        TARGET._replace(name=name, x=x, y=y) for name, x, y in (("Near", 0.5, 5), ("Wide", 0.6, 15), ("Far", 0, 25))
    ]
    table = fight(LANCE, TARGET, *others, hood(book(), name="Ajax", y=24))
    shots = thrown(table.play("Hood: fire Spinal1 at Gorkon\nAjax: hold fire"))
    assert shots == {name: {"Spinal1": 12} for name in ("Gorkon", "Near", "Ajax")}


def test_at_will_a_spinal_mount_waits_for_a_friend_to_clear_its_strip():
    assert thrown(fight(LANCE, TARGET, hood(book(), name="Ajax", y=20)).play("all: fire at will")) == {}
    assert thrown(fight(LANCE, TARGET).play("fire at will")) == {"Gorkon": {"Spinal1": 12, "Spinal2": 2}}


def test_a_spinal_mount_fires_within_15_degrees_of_the_bow():
    assert "within 15°" in fight(LANCE, TARGET._replace(x=2.8)).fault("fire Spinal1 at Gorkon")
    assert thrown(fight(LANCE, TARGET._replace(x=2.6)).play("fire Spinal1 at Gorkon"))


def test_a_spinal_mount_rests_for_a_turn_in_which_its_ship_has_no_thrust():
    table = fight(LANCE, TARGET)
    table.play("+1; fire Spinal1 at Gorkon")
    assert "Spinal recoil" in table.fault("+1")
    assert "out of action" in table.fault("fire Spinal1 at Gorkon")
    idle(table, 1)
    assert thrown(table.play("+1; fire Spinal1 at Gorkon"))
    assert table.position("Hood").velocity == 2


def test_a_singularitys_hit_is_a_piercing_die_for_each_50_mass(dice):
    table = fight(LANCE, TARGET)
    dice("Hood Spinal2", 4, 1, 1, 2, 3, 4)
    table.play("fire Spinal2 at Gorkon")
    assert harm(table) == (1, 9)


def test_a_spinal_mount_kills_fighters_in_its_strip(dice):
    table = fight(LANCE, gorkon(book("fighter bay"), y=22))
    table.play("hold fire", "attack Hood; hold fire")
    dice("Hood at", 4, 4, 5)
    table.play("fire Spinal1 at Gorkon")
    assert craft(table, "Gorkon Bay1").strength == 3


def test_the_computer_reckons_with_a_spinal_cone_and_each_guns_own_reading():
    table = fight(hood(book("short spinal singularity", "gravitic gun 1")), TARGET._replace(velocity=12))
    guns = Guns(solver_for(table.campaign, table.ship("Hood")), table.ft_ship("Gorkon"))
    gravitic, singularity = 2 * 3 / 6, 2 * 4 / 6 * 4 * 3.5
    assert guns((0, 0), 12, (2, 10), 10) == pytest.approx(gravitic + singularity)
    assert guns((0, 0), 12, (-3, 10), 10) == pytest.approx(gravitic)


def test_every_order_can_be_tapped_and_none_is_refused():
    table = fight(hood(book("EMP-1", "fusion array", "spinal beam", "turret", "graser-1 (turret)")), TARGET)
    commands = [command for path, command in walk(ship_menus(table)) if path[0] in ("Fire", "Officers and systems")]
    for command in commands:
        table.fork().do(command, ALICE)
    orders = [order for command in commands if isinstance(command, SetOrders) for _, order in command.orders]
    assert {use.text for order in orders for use in order.uses if use.word == "set fusion"} == {"torpedo"}
    assert {volley.system for order in orders for volley in order.volleys} == {
        None,
        "Screen1",
        "Firecon1",
        "Drive",
        "FTL",
    }
