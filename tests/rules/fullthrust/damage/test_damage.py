import pytest

from rules.campaign.battles.tabletop import NextTurn, ReportDamage
from rules.core.events import DieCheck
from rules.core.ships import State
from rules.fullthrust.commands.cards import DrawThreshold
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.fullthrust.events import ThresholdRolled
from rules.officers.events import WoundsRolled
from rules.officers.officer import reserve
from tests.rules.fullthrust.designs import FURIOUS, TWELVE_BOXES
from tests.table import ALICE, BOB, CAROL, duel, events

pytestmark = pytest.mark.usefixtures("ones")
CRUISER = ["A1", "B1", "B2", "B3", "Screen1", "PDAF1", "ADAF1", "Firecon1", "Firecon2", "Party1", "Party2"]


def by_dice(design="Heavy cruiser", designs=TWELVE_BOXES, **options):
    """Nobody aboard Hood has an action to spend."""
    return duel(design, points={"captain": 0}, designs=designs, thresholds="dice", **options)


def checks(entry):
    return [check.need for check in events(entry, ThresholdRolled)]


def rolled_for(entry):
    return [die.system for die in events(entry, ThresholdRolled)[0].dice]


def report(table, system, state):
    return table.do(ReportSystem(ship="Hood", system=system, state=state), ALICE)


def core_hit(dice):
    """A second threshold, whose core systems and what follows take these dice."""
    table = by_dice("Twelve")
    table.set("Hood", damage=3)
    table.hit("Hood", 3, dice=f"1 1 1 1 {dice}")
    return table


def test_three_armour_soaks_three_points_before_the_hull_and_forces_no_check():
    table = by_dice("Furious", FURIOUS)
    assert checks(table.hit("Hood", 3)) == []
    table.hit("Hood", 2)
    assert table.ft_ship("Hood").condition == "Hull 17/19, armour 0/3"


def test_piercing_damage_passes_armour():
    table = by_dice("Furious", FURIOUS)
    table.hit("Hood", 4, pierce=3)
    assert table.ft_ship("Hood").condition == "Hull 16/19, armour 2/3"


def test_only_a_completed_row_forces_a_check_with_a_die_for_each_working_system():
    table = by_dice()
    assert checks(table.hit("Hood", 4)) == []
    assert rolled_for(table.hit("Hood", 1, dice="6")) == [*CRUISER, "Drive", "FTL"]
    assert rolled_for(table.hit("Hood", 5)) == [*CRUISER[1:], "Drive", "FTL"]


@pytest.mark.parametrize(("damage", "need"), [(0, 6), (3, 5), (6, 4)])
def test_a_system_is_lost_on_six_then_five_then_four(damage, need):
    table = by_dice("Twelve")
    table.set("Hood", damage=damage)
    table.hit("Hood", 3, dice=f"{need - 1} {need}")
    assert table.ft_ship("Hood").lost == ("Firecon1",)


def test_a_superships_fourth_threshold_is_still_on_four():
    table = by_dice("Colossus", 'name="Colossus"\nmass=120\nthrust=1')
    table.set("Hood", damage=36)
    assert checks(table.hit("Hood", 12)) == [4]


def test_seven_then_three_then_two_on_twelve_boxes_check_at_four_twice_and_then_destroy():
    table = by_dice("Twelve", core_systems="off")
    assert [checks(table.hit("Hood", points)) for points in (7, 3, 2)] == [[4], [4], []]
    assert table.ship("Hood").state is State.DESTROYED


def test_nine_points_on_twelve_boxes_make_one_check_at_two_and_core_systems_at_three():
    entry = by_dice("Twelve").hit("Hood", 9)
    assert checks(entry) == [2, 3]
    assert [{wound.need for wound in roll.wounds} for roll in events(entry, WoundsRolled)] == [{2}]


def test_core_systems_are_safe_at_a_first_threshold_and_then_fail_on_six_and_five():
    table = by_dice("Twelve")
    assert [checks(table.hit("Hood", 3)) for _ in range(3)] == [[6], [5, 6], [4, 5]]


def test_a_second_edition_ship_has_no_core_systems():
    assert checks(by_dice().hit("Hood", 10)) == [4]


def test_a_courier_with_one_box_never_checks():
    table = duel("Courier", thresholds="dice")
    assert (checks(table.hit("Hood", 1)), table.ship("Hood").state) == ([], State.DESTROYED)


@pytest.mark.parametrize(("thrust", "halved"), [(6, 3), (5, 2), (1, 0)])
def test_the_first_drive_hit_halves_thrust_rounding_down(thrust, halved):
    table = by_dice("Tug", f'name="Tug"\nmass=14\nthrust={thrust}')
    report(table, "drive", "out")
    assert (table.ft_ship("Hood").thrust, table.ft_ship("Hood").works("Drive")) == (halved, bool(halved))


def test_a_dead_drive_of_six_is_repaired_to_three_and_then_to_six():
    table, thrusts = by_dice("Destroyer"), []
    for state in ("out", "out", "repaired", "repaired"):
        report(table, "drive", state)
        thrusts.append(table.ft_ship("Hood").thrust)
    assert thrusts == [3, 0, 3, 6]


def test_a_spent_one_shot_weapon_is_not_rolled_for():
    table = by_dice("Boat", 'name="Boat"\nmass=14\nthrust=4\nsystems=["2 missile"]')
    report(table, "Missile1", "spent")
    assert rolled_for(table.hit("Hood", 3)) == ["Missile2", "Firecon1", "Party1", "Drive", "FTL"]


def test_a_lost_bay_takes_the_group_inside_and_cannot_recover_one_that_is_out():
    table = by_dice("Superdreadnought")
    report(table, "Bay1", "launched")
    report(table, "Bay1", "out")
    report(table, "Bay2", "out")
    assert table.ft_ship("Hood").groups_lost == ("Bay2",)
    assert "cannot recover" in table.refused(ReportSystem(ship="Hood", system="Bay1", state="recovered"))


def test_mass_ninety_with_27_boxes_loses_its_five_crew_factors_at_6_12_18_24_and_27():
    table = by_dice("Ninety", 'name="Ninety"\nedition="fb"\nmass=90\nthrust=2\nhull=27')
    ft_ship = table.ft_ship("Hood")
    parties = [ft_ship.replace(damage=damage).parties for damage in range(28)]
    assert (ft_ship.design.rows, parties[0]) == ((7, 7, 7, 6), 5)
    assert [box for box in range(1, 28) if parties[box] < parties[box - 1]] == [6, 12, 18, 24, 27]


@pytest.mark.parametrize(("die", "turns"), [(1, 1), (5, 5), (6, 8)])
def test_a_lost_bridge_lasts_a_die_of_turns_counting_this_one_and_on_a_six_for_good(die, turns):
    table, out = core_hit(f"6 1 1 {die}"), 0
    for _ in range(8):
        out += len(table.ft_ship("Hood").active("bridge"))
        table.do(NextTurn())
    assert out == turns


@pytest.mark.parametrize(("repaired", "state"), [(False, State.HULK), (True, State.ACTIVE)])
def test_life_support_that_rolls_two_makes_a_hulk_after_two_turns_unless_repaired(repaired, state):
    table = core_hit("1 6 1 2")
    table.do(NextTurn())
    assert table.ship("Hood").active
    if repaired:
        report(table, "life support", "repaired")
    entry = table.do(NextTurn())
    assert [event.state for event in entry.events if event.kind == "ship-fell"] == [State.HULK] * (state is State.HULK)


def test_a_hit_power_core_destroys_the_ship_on_five_at_a_turns_end():
    table = core_hit("1 1 6")
    table.do(NextTurn(dice="4"))
    assert table.ship("Hood").active
    table.do(NextTurn(dice="5"))
    assert table.ship("Hood").state is State.DESTROYED


@pytest.mark.parametrize(("choice", "state", "ashore"), [("dumped", State.HULK, 0), ("abandoned", State.DESTROYED, 3)])
def test_the_owner_may_dump_a_hit_core_or_abandon_ship(choice, state, ashore):
    table = core_hit("1 1 6")
    assert "belongs to" in table.refused(ReportSystem(ship="Hood", system="power core", state=choice), BOB)
    report(table, "power core", choice)
    assert (table.ship("Hood").state, len(reserve(table.campaign, table.side("Federation").id))) == (state, ashore)
    assert not events(table.do(NextTurn()), DieCheck)


@pytest.mark.parametrize(
    ("option", "die", "state", "points"),
    [("on", 6, State.EXPLODED, 3), ("on", 5, State.DESTROYED, 2), ("off", 6, State.DESTROYED, 2)],
)
def test_a_destroyed_ship_earns_two_points_or_explodes_on_a_six_for_three(option, die, state, points):
    table = by_dice(explosions=option)
    table.hit("Hood", 16, dice=str(die))
    assert (table.ship("Hood").state, table.ship("Gorkon").pool) == (state, points)


def test_the_explosion_option_is_for_threshold_dice_alone():
    table = duel(explosions="on")
    table.hit("Hood", 16, dice="6")
    assert table.ship("Hood").state is State.DESTROYED


def test_taking_the_last_weapon_earns_one_point_once():
    table = by_dice("Twelve")
    table.hit("Hood", 3, dice="6")
    assert table.ship("Gorkon").pool == 1
    report(table, "B1", "repaired")
    table.hit("Hood", 3, dice="6")
    assert (table.ft_ship("Hood").lost, table.ship("Gorkon").pool) == (("B1",), 1)


def test_leaving_no_thrust_and_no_ftl_earns_one_point():
    table = by_dice("Twelve")
    table.hit("Hood", 3, dice="1 1 6 6")
    assert table.ship("Gorkon").pool == 0
    table.hit("Hood", 3, dice="1 1 6")
    assert table.ship("Gorkon").pool == 1


def test_a_check_already_made_is_repeated_only_on_confirmation():
    table = by_dice()
    table.hit("Hood", 5)
    assert checks(table.confirm(DrawThreshold(ship="Hood", check=1), ALICE)) == [6]
    assert checks(table.do(DrawThreshold(ship="Hood", check=3), ALICE)) == [4]


@pytest.mark.parametrize(
    ("report", "by", "cause"),
    [
        (ReportDamage(ship="Hood", points=0), ALICE, "1 to 1000"),
        (ReportDamage(ship="Hood", points=2, pierce=3), ALICE, "passes armour"),
        (ReportDamage(ship="Hood", points=2, by="Hood"), ALICE, "not another ship"),
        (ReportDamage(ship="Hodd", points=2), ALICE, "Did you mean Hood?"),
        (ReportDamage(ship="Hood", points=2), CAROL, "none of those sides"),
        (DrawThreshold(ship="Hood", check=4), ALICE, "1, 2 or 3"),
        (ReportSystem(ship="Hood", system="A1", state="repaired"), ALICE, "not knocked out"),
    ],
)
def test_a_bad_report_is_refused_with_its_cause(report, by, cause):
    assert cause in duel().refused(report, by)
