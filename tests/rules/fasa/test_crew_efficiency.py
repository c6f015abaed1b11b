"""Crew efficiency, perks, and what casualties do to them."""

import pytest

from bot.messages.news.text import sentence
from rules.campaign.battles.end import EndBattle
from rules.campaign.news import Gazette
from rules.fasa.crew_efficiency import AwardEfficiency, PickPerk, picks_owed
from rules.fasa.damage_control import Repair
from rules.fasa.sensors import Detect, LockSensors
from tests.rules.fasa.arena import GENERATOR, armed, duel, needs, refusal, yard
from tests.table import ALICE, events

ALL = ("sensors", "repairs", "gunnery", "cloak-detection", "target-selection")


def in_port(points=0, **options):
    table = yard().option(crew_campaign="on", **options)
    table.commission("Hood", "Skiff")
    if points:
        award(table, points)
    return table


def award(table, points):
    return table.do(AwardEfficiency(ship="Hood", points=points))


def crew(table):
    return table.fasa_ship("Hood").crew


def with_perks(perks, weapons=None):
    table = armed(weapons, crew_campaign="on")
    table.set("Hood", perks=perks)
    return table


def crew_news(table):
    (gazette,) = (gazette for entry in table.wait(days=7) for gazette in events(entry, Gazette))
    return tuple(map(sentence, gazette.on("crews")))


@pytest.mark.parametrize(("efficiency", "perks"), [(59, 0), (60, 1), (75, 2)])
def test_from_45_a_crew_has_no_perk_at_59_one_at_60_and_two_at_75(efficiency, perks):
    table = in_port(efficiency - 45)
    for perk in ALL[:perks]:
        table.order(PickPerk, perk=perk)
    assert (crew(table).efficiency, crew(table).perks) == (efficiency, ALL[:perks])
    assert f"next perk comes at {60 + 15 * perks}%" in refusal(table.order, PickPerk, perk="gunnery")


def test_perks_count_from_the_start_that_the_umpire_sets():
    table = in_port()
    table.set("Hood", **{"starting-efficiency": 40})
    award(table, 15)
    assert (crew(table).efficiency, picks_owed(crew(table))) == (55, 1)


def test_only_the_umpire_awards_and_efficiency_stops_at_100():
    table = in_port(80)
    assert crew(table).efficiency == 100
    assert "which is the most" in refusal(award, table, 1)
    assert "umpire" in in_port().refused(AwardEfficiency(ship="Hood", points=5), ALICE)


def test_with_the_campaign_rule_off_nothing_is_awarded_and_perks_do_nothing():
    table = with_perks("gunnery", "B1").option(crew_campaign="off")
    assert "crew_campaign" in refusal(award, table, 5)
    assert needs(table.fire("B1", range=9)) == [6]


def test_perks_do_not_stack_and_a_roll_is_among_those_not_held():
    table = in_port(30)
    table.order(PickPerk, perk="1")
    assert "perks do not stack" in refusal(table.order, PickPerk, perk="sensors")
    table.option(perk_selection="roll")
    assert "Perks are rolled" in refusal(table.order, PickPerk, perk="gunnery")
    assert "a d4, which has no 5" in refusal(table.order, PickPerk, dice="5")
    table.order(PickPerk, dice="1")
    assert crew(table).perks == ("sensors", "repairs")


def test_with_all_five_held_a_pick_is_saved():
    table = in_port(15)
    table.set("Hood", perks=",".join(ALL))
    assert "Its pick is saved" in refusal(table.order, PickPerk, perk="gunnery")
    assert picks_owed(crew(table)) == 1


def test_perks_are_picked_between_battles():
    table = duel(crew_campaign="on")
    award(table, 15)
    assert "in a battle" in refusal(table.order, PickPerk, perk="gunnery")


@pytest.mark.parametrize(
    ("perks", "die", "locked"), [("none", 6, 1), ("none", 7, 0), ("sensors", 7, 1), ("sensors", 8, 0)]
)
def test_sensors_lock_on_1_to_6_and_with_the_perk_on_1_to_7(perks, die, locked):
    table = with_perks(perks)
    table.order(LockSensors, target="Gorkon", dice=str(die))
    assert bool(table.fasa_ship("Hood").lock) == locked


def test_the_sensor_perk_earns_two_questions_a_phase():
    table = with_perks("sensors")
    for question in ("power", "shields"):
        table.order(LockSensors, target="Gorkon", question=question)
    assert "asked its 2 questions" in refusal(table.order, LockSensors, target="Gorkon", question="weapons")


def test_the_repair_perk_makes_1_to_8_into_1_to_9():
    table = with_perks("repairs")
    table.strike(1, ship="Hood", dice=str(GENERATOR))
    assert needs(table.order(Repair, system="shield-2")) == [9]


def test_the_gunnery_perk_adds_1_up_to_a_certain_hit_and_adds_no_range():
    table = with_perks("gunnery", "B1 B2")
    table.load(firing={"R": [10, 9, 5]})
    assert "reaches 3 hexes" in refusal(table.fire, "B1", range=4)
    assert [needs(table.fire(tag, range=n)) for n, tag in enumerate(("B1", "B2a", "B2b"), 1)] == [[10], [10], [6]]


def test_the_detection_perk_adds_1_to_a_search():
    table = duel(crew_campaign="on")
    table.set("Hood", perks="cloak-detection")
    table.load(cloak=[{"up_to": 30, "moving": 4, "still": 2}])
    table.allocate(ship="Gorkon", cloak=True)
    assert needs(table.go_to(1).order(Detect, target="Gorkon", range=5)) == [5]


@pytest.mark.parametrize(
    ("casualties", "saves", "usable", "kept"),
    [(24, 0, 1, 1), (25, 1, 1, 1), (49, 1, 1, 1), (50, 0, 0, 1), (69, 0, 0, 1), (70, 0, 0, 0)],
)
def test_25_percent_casualties_need_a_save_50_suspend_a_perk_and_70_lose_it(casualties, saves, usable, kept):
    table = with_perks("gunnery", "B1")
    assert needs(table.strike(casualties, ship="Hood")) == [45] * saves
    assert needs(table.fire("B1", range=9)) == [6 + usable]
    table.do(EndBattle())
    assert (crew(table).perks, crew(table).suspended, crew(table).casualties) == (("gunnery",) * kept, (), 0)


def test_each_perk_saves_once_on_45_and_fails_on_46_for_this_battle_only():
    table = with_perks("sensors, gunnery")
    table.strike(20, ship="Hood")
    table.strike(5, ship="Hood", dice="6 45 46")
    assert crew(table).suspended == ("gunnery",)
    assert needs(table.strike(5, ship="Hood")) == []
    table.do(EndBattle())
    assert (crew(table).perks, crew(table).suspended) == (("sensors", "gunnery"), ())


def test_lost_perks_leave_efficiency_as_it_was_and_the_next_15_points_buy_one_back():
    table = duel(crew_campaign="on")
    table.do(EndBattle())
    award(table, 30)
    for perk in ("sensors", "gunnery"):
        table.order(PickPerk, perk=perk)
    table.fight()
    table.hit("Hood", 70)
    table.do(EndBattle())
    assert (crew(table).efficiency, crew(table).perks, picks_owed(crew(table))) == (75, (), 0)
    award(table, 15)
    assert picks_owed(crew(table)) == 1


def test_the_weekly_announcement_tells_of_awards_and_perks_once_and_of_picks_until_they_are_made():
    table = in_port(31)
    table.order(PickPerk, perk="gunnery")
    assert crew_news(table) == ("Hood (76%; gunnery). Gained 31 points. Earned gunnery. 1 perk to pick.",)
    assert crew_news(table) == ("Hood (76%; gunnery). 1 perk to pick.",)


def test_it_tells_of_saves_and_losses():
    table = with_perks("sensors, gunnery")
    table.strike(25, ship="Hood", dice="6 1 99")
    table.strike(25, ship="Hood")
    table.strike(20, ship="Hood")
    table.do(EndBattle())
    assert crew_news(table) == (
        "Hood (45%; no perk). Saved sensors. Failed to save gunnery, for one battle. "
        "Lost sensors and gunnery for the battle, at 50% casualties. "
        "Lost sensors and gunnery for good, at 70% casualties.",
    )
