"""Sharing out power."""

import pytest

from rules.fasa.power.commands import Allocate, Arm
from tests.rules.fasa.arena import CRUISER, GENERATOR, SCOUT, duel, globe, refusal, sent, yard
from tests.table import ALICE, BOB


def unallocated(design):
    """What Hood spends in turn 1, given no orders."""
    table = yard()
    if not isinstance(design, str):
        table.load(design=[design])
    table.commission("Hood", design if isinstance(design, str) else design["name"])
    table.commission("Gorkon", "Skiff", by=BOB)
    table.fight()
    return table.go_to(1).power("Hood").spent


def test_an_allocation_of_25_from_24_power_is_refused_with_its_numbers():
    table = duel("Skiff")
    assert refusal(table.allocate, "B1", movement=9, shields="1") == (
        "Hood would use 25 of its 24 power in turn 1 (movement 9, shields 6 and weapons 10), which is 1 too much."
    )
    assert "Hood uses 24 of its 24 power" in sent(table.allocate("B1 9", movement=9, shields="1"), table, ALICE)


def test_arming_one_weapon_is_held_to_the_same_budget_and_the_cloak_counts():
    table = duel()
    table.allocate(movement=80, cloak=True)
    assert "102 of its 100 power" in refusal(table.order, Arm, weapon="B1")


def test_an_allocation_repeats_and_what_a_change_leaves_out_stays():
    table = duel()
    table.allocate("B1 4, T1", movement=9, shields="1 2 3 4 5 6")
    first = table.go_to(1).power("Hood").spent
    assert table.go_to(2).power("Hood").spent == first
    table.allocate(movement=3)
    table.order(Arm, weapon="T1", power=0)
    assert table.power("Hood").spent == first
    assert table.go_to(3).power("Hood").spent == first.replace(movement=3, weapons=first.weapons[:1])


def test_a_new_power_keeps_the_declared_arc_and_a_new_mode_keeps_the_power():
    table = duel()
    table.allocate("B4 p, B6 9, B7 double")
    table.order(Arm, weapon="B4", power=5)
    table.order(Arm, weapon="B6", mode="spread")
    table.order(Arm, weapon="B7", power=12)
    armed = [(each.power, each.mode) for each in table.power("Hood").plan.weapons]
    assert armed == [(5, "p"), (9, "spread"), (12, "normal")]


def test_the_receipt_says_why_a_weapon_takes_no_power():
    table = duel()
    table.allocate("B2, B8 double, T2")
    receipt = sent(table.go_to(2, 0).allocate(), table, ALICE)
    assert "Arming: B2 at 5. Nothing goes to B8: locked after a double charge. Nothing goes to T2: still" in receipt


def test_the_enemy_learns_only_that_a_side_has_allocated():
    table = duel().go_to(2, 0)
    sealed = table.allocate("B7 double", movement=9)
    assert sent(sealed, table, BOB) == "Federation has sealed its power for turn 2."
    assert "Hood" in table.refused(Allocate(ship="Hood", movement=0), BOB)


def test_a_shield_of_1_to_3_gives_3_points_a_power_up_to_its_12():
    table = duel("Skiff")
    assert "holds 12 points, which takes 4 power at 1/3. Side 2 was given 5" in refusal(table.allocate, shields="2:5")
    table.allocate(shields="1:1 2:4")
    assert table.go_to(1).shields("Hood") == (3, 12, 0, 0, 0, 0)


@pytest.mark.parametrize(("power", "moves"), [(9, (1, 1, 1)), (14, (1, 2, 1)), (15, (2, 1, 2))])
def test_at_3_to_1_one_movement_point_over_goes_to_phase_2_and_two_to_phases_1_and_3(power, moves):
    assert duel().fasa_ship().design.movement_by_phase(power) == moves


@pytest.mark.parametrize(("refresh", "in_phase_2"), [("turn", 1), ("phase", 5)])
def test_shields_refill_each_turn_or_each_phase(refresh, in_phase_2):
    table = duel(shield_refresh=refresh)
    table.allocate(ship="Gorkon", shields="5")
    table.go_to(1).strike(4)
    assert [table.go_to(1, 2).shields()[1], table.go_to(2).shields()[1]] == [in_phase_2, 5]


@pytest.mark.parametrize(
    ("power", "kept"), [(40, (4, 12, 12, 12)), (35, (1, 12, 10, 12)), (25, (1, 12, 0, 12)), (11, (0, 11, 0, 0))]
)
def test_short_of_power_movement_gives_way_then_the_last_weapons_the_cloak_and_shields(power, kept):
    table = duel()
    table.allocate("B1 T1", movement=9, shields="2", cloak=True)
    table.set("Hood", warp=power - 4)
    assert tuple(table.go_to(1).power("Hood").spent.shares.values()) == kept


def test_a_shield_that_is_out_takes_no_power():
    table = duel()
    table.allocate(shields="2")
    table.go_to(1).strike(3, ship="Hood", dice=str(GENERATOR))
    assert "Shield 2 of Hood is out" in refusal(table.allocate, shields="2:1")
    assert table.go_to(2).power("Hood").spent.shields == (2, 0, 2, 2, 2, 2)


@pytest.mark.parametrize("design", [SCOUT, CRUISER, "Border Cutter", "Romulan Lurker", "Vulcan Surveyor"])
def test_the_usual_plan_gives_up_to_a_third_each_to_shields_and_movement_and_arms_a_weapon(design):
    spent, hull = unallocated(design), duel(design).fasa_ship("Hood").design
    third = (hull.warp + hull.impulse) // 3
    assert 0 < sum(spent.shields) <= third
    assert 0 < spent.movement <= third
    assert spent.weapons
    assert (spent.cloak, spent.cost <= hull.warp + hull.impulse) == (0, True)


def test_the_usual_plan_arms_forward_epbs_then_aft_ones_and_edts_with_what_is_left():
    assert [each.tag for each in unallocated(SCOUT).weapons] == ["B1a", "B1b", "B2a", "B2b"]
    spent = unallocated(globe("Rich Globe"))  # 100 power: 33 to shields, 33 to movement, 24 to EPBs
    assert [each.power for each in spent.weapons] == [3] * 8 + [10]
    assert (spent.weapons[-1].tag, spent.shields) == ("T1", (11, 11, 11, 0, 0, 0))
