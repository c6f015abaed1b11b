"""Enhanced plasma beams and energy dampening torpedoes."""

import pytest

from rules.fasa.events import Struck
from tests.rules.fasa.arena import CRUISER, SCOUT, armed, blows, duel, needs, refusal, sent, yard
from tests.table import ALICE, BOB, events


def six_phases(design, *volleys):
    """The direct and the lingering damage in each phase of two turns. A volley is a bank or banks, and their arc."""
    table = duel(design)
    table.allocate(" ".join(banks for banks, _ in filter(None, volleys)))
    direct, lingering = [], []
    for phase, volley in enumerate([*volleys, *[None] * (6 - len(volleys))]):
        table.go_to(phase // 3 + 1, phase % 3)
        lingering.append(sum(points for _, points in blows(table.next())))
        direct.append(sum(points for _, points in blows(table.fire(volley[0], arc=volley[1]))) if volley else 0)
    assert (table.damage(), table.phases.pending) == (sum(direct + lingering), ())
    return direct, lingering


def test_one_epb_2_does_2_then_3_then_1():
    assert six_phases(SCOUT, ("B1a", "f")) == ([2, 0, 0, 0, 0, 0], [0, 3, 1, 0, 0, 0])


def test_a_scouts_banks_in_phases_1_and_3_do_4_3_5_3_1():
    assert six_phases(SCOUT, ("B1", "f"), None, ("B2", "f")) == ([4, 0, 4, 0, 0, 0], [0, 3, 1, 3, 1, 0])


def test_a_cruisers_banks_in_all_three_phases_do_16_19_36_4_1_0_by_the_rule_and_not_the_printed_table():
    direct, lingering = six_phases(CRUISER, ("B1", "f"), ("B2", "f"), ("B3 B4", "f"))
    assert (direct, lingering) == ([16, 16, 32, 0, 0, 0], [0, 3, 4, 4, 1, 0])


@pytest.mark.parametrize(("power", "reach", "cost"), [(1, 8, 2), (2, 16, 4), (3, 24, 6)])
def test_an_epb_8_with_1_2_or_3_power_reaches_8_16_or_24_and_a_bank_costs_double(power, reach, cost):
    table = armed(f"B1 {power}", CRUISER)
    assert table.power("Hood").spent.cost == cost
    assert f"reaches {reach} hexes" in refusal(table.fire, "B1a", range=reach + 1)
    assert blows(table.fire("B1", range=reach, dice="1 6 1 6")) == [(2, 8), (2, 8)]


def test_no_hit_is_possible_for_an_epb_with_2_power_at_17_or_an_edt_at_21():
    table = armed("B1 2, T1", CRUISER)
    table.load(firing={"U": [10] * 30})
    assert refusal(table.fire, "B1a", range=17) == "With 2 power, B1a reaches 16 hexes, not 17."
    assert refusal(table.fire, "T1", range=21) == "T1 reaches 20 hexes on chart U, not 21."


def test_an_epb_rolls_on_its_own_chart_whatever_its_power_and_reaches_no_further_than_that():
    table = armed("B1a 1, B1b 3", SCOUT)
    table.load(firing={"W": [9] * 7 + [4] * 13})
    assert refusal(table.fire, "B1b", range=21) == "B1b reaches 20 hexes on chart W, not 21."
    assert needs(table.fire("B1", range=8)) == [4, 4]


def test_an_epb_takes_1_to_3_power_and_an_edt_1_to_10():
    assert refusal(duel(SCOUT).allocate, "B1a 4") == "B1a takes 1 to 3 power, not 4."
    assert refusal(duel(SCOUT).allocate, "T1 11") == "T1 takes 1 to 10 power, not 11."


def test_a_hit_that_the_shield_stops_still_lingers_and_the_shield_stops_that_too():
    table = armed("B1a", SCOUT, shields="10")
    table.fire("B1a")
    assert (table.go_to(1, 3).shields()[1], table.damage()) == (4, 0)


def test_a_miss_does_not_linger():
    table = armed("B1a", SCOUT)
    table.fire("B1a", range=3, dice="10")
    assert table.phases.pending == ()


def test_hits_on_two_sides_in_a_phase_start_one_chain_on_the_side_first_struck():
    table = armed("B1", SCOUT)
    table.fire("B1a", side=4)
    table.strike(8, side=1, weapon="epb")
    assert [blows(table.next()), blows(table.next())] == [[(4, 3)], [(4, 1)]]


def test_the_3_and_the_1_of_two_chains_are_separate_hits():
    table = armed("B1", SCOUT)
    table.fire("B1a", side=4)
    table.go_to(1, 2).fire("B1b", side=5)
    assert blows(table.next()) == [(4, 1), (5, 3)]


def test_plasma_burns_on_when_its_firer_is_gone_and_may_make_the_battle_a_draw():
    table = armed("B1a", SCOUT, "Border Cutter")
    table.set("Gorkon", damage=12)
    table.fire("B1a")
    table.hit("Hood", 16)
    table.next()
    assert (table.ship("Hood").state, table.ship("Gorkon").state) == ("destroyed", "destroyed")


def test_four_edts_at_10_cost_40_and_drain_12_20_4_and_10_to_0_0_0_and_6():
    table = armed("T1 T2 T3 T4", CRUISER, "Skiff", shields="0 4 0 0 0 0", theirs="B1")
    assert table.power("Hood").spent.cost == 40
    before = table.fasa_ship()
    assert events(table.fire("edt"), Struck) == []
    power = table.power()
    assert (power.shields[1], power.warp_drained, power.impulse_drained) == (0, 20, 4)
    assert table.charges("Gorkon") == {"B1": 6}
    assert table.fasa_ship() == before
    assert blows(table.fire("B1", "Gorkon")) == [(2, 6)]


def test_an_edt_of_10_on_4_power_at_1_to_3_leaves_2_shield_points_and_drains_nothing_else():
    table = armed("T1", CRUISER, "Skiff", shields="1 4 1 0 0 0", theirs="B1")
    table.fire("T1")
    assert (table.shields(), table.power().warp_drained, table.charges("Gorkon")) == ((3, 2, 3, 0, 0, 0), 0, {"B1": 10})


def test_an_edt_hits_on_1_to_7_where_its_chart_gives_1_to_5_and_can_miss():
    table = armed("T1 T2", CRUISER)
    table.load(firing={"U": [5] * 20})
    assert needs(table.fire("T1 T2", range=20, dice="7 8")) == [7, 7]
    assert table.power().warp_drained == 10


def test_a_drain_comes_off_the_next_allocation_and_then_returns():
    table = duel(CRUISER, "Skiff")
    table.allocate("T1 7")
    table.allocate(ship="Gorkon", movement=24)
    table.go_to(1).fire("T1")
    assert table.reminders("Gorkon") == ["7 drained power comes off the allocation for turn 2."]
    assert "24 of its 17 power in turn 2" in refusal(table.allocate, ship="Gorkon", movement=24)
    assert [table.go_to(turn).power().spent.movement for turn in (1, 2, 3)] == [24, 17, 24]


def test_only_the_target_learns_where_a_drain_fell():
    table = armed("T1", CRUISER, shields="4")
    shot = table.fire("T1")
    assert "4 from shield 2 and 6 from warp" in sent(shot, table, BOB)
    assert "from warp" not in sent(shot, table, ALICE)


def test_an_edt_passes_armour_and_leaves_it():
    table = armed("T1", CRUISER, "Globe")
    table.fire("T1")
    assert (table.fasa_ship().armour, table.power().warp_drained) == ((3,) * 6, 10)


def test_an_edt_cannot_find_a_ship_with_no_power_and_its_firer_is_not_told():
    table = armed("T1 T2 T3 T4", CRUISER, "Skiff")
    found = table.fire("T1")
    table.fire("T2 T3")
    drained = table.power()
    lost = table.fire("T4")
    assert (table.power(), table.charges()) == (drained, {})
    heard = [[event.kind for event in entry.events if event.audience is None] for entry in (found, lost)]
    assert heard[0] == heard[1]
    assert [(event.shield, event.others) for event in lost.events if event.audience] == [(0, ())]


def test_weapons_are_drained_in_the_order_of_the_sheet_and_a_torpedo_needs_all_its_power():
    table = armed(theirs="B1 T1 T4")
    table.strike(111, weapon="edt")
    assert table.charges("Gorkon") == {"T1": 1, "T4": 4}
    assert refusal(table.fire, "T1", "Gorkon") == "T1 has been drained to 1 of the 2 power that it needs."


def test_edts_go_before_beams_to_strip_the_shield():
    table = armed("B1a, T1", CRUISER, shields="10")
    table.fire("B1a T1")
    assert table.damage() == 8


def test_two_banks_of_a_scout_and_four_of_its_eight_tubes_bear_on_any_arc():
    table = yard()
    table.commission("Hood", SCOUT)
    mounts = table.fasa_ship("Hood").design.mounts
    for arc in "fpsa":
        bearing = [mount.module for mount in mounts if arc in mount.arcs]
        assert (bearing.count("epb"), bearing.count("edt")) == (4, 4)


def test_with_the_kinshaya_off_an_epb_does_not_linger_and_an_edt_cannot_be_armed():
    table = armed("B1a", SCOUT, kinshaya="off")
    assert (blows(table.fire("B1a")), table.phases.pending) == ([(2, 2)], ())
    assert "an EDT does nothing while the option `kinshaya` is off" in refusal(table.allocate, "T1")
