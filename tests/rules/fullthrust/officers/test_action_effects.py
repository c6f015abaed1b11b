import pytest

from rules.battle.decisions import Decision
from rules.battle.officers.commands import Act
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.tabletop import NextTurn, ReportDamage
from rules.fullthrust.commands.cards import DrawThreshold
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.fullthrust.events import CardsDrawn
from rules.officers.events import WoundsRolled
from rules.officers.officer import Health
from tests.rules.fullthrust.designs import FURIOUS
from tests.table import ALICE, duel, events, text

pytestmark = pytest.mark.usefixtures("ones")


def veteran(design="Heavy cruiser", **options):
    """Hood's captain has twelve actions."""
    return duel(design, points={"captain": 120}, **options)


def act(table, action, **more):
    return table.do(Act(ship="Hood", action=action, **more), ALICE)


def refusal(table, action, **more):
    return table.refused(Act(ship="Hood", action=action, **more), ALICE)


@pytest.mark.parametrize(("action", "thrust", "turning"), [("tune-turning", 6, 4), ("tune-engines", 7, 3)])
def test_thrust_six_tuned_once_turns_with_four_or_has_seven(action, thrust, turning):
    table = veteran("Light cruiser")
    assert (table.ft_ship("Hood").thrust, table.ft_ship("Hood").turn_limit) == (6, 3)
    act(table, action)
    assert "already in effect" in refusal(table, action)
    table.do(NextTurn())
    assert (table.ft_ship("Hood").thrust, table.ft_ship("Hood").turn_limit) == (thrust, turning)
    table.do(EndBattle())
    assert (table.ft_ship("Hood").thrust, table.ft_ship("Hood").turn_limit) == (6, 3)


def test_an_a_battery_throws_four_dice_with_one_boost_and_five_with_two():
    table = veteran()
    assert "A1 throws 4 dice" in text(act(table, "boost-shot"))
    assert "A1 throws 5 dice" in text(act(table, "boost-shot"))


def test_a_c_battery_is_upgraded_twice_to_an_a_and_no_further():
    table = veteran("Frigate")
    act(table, "upgrade-battery", target="C1", times=2)
    ft_ship = table.ft_ship("Hood")
    assert ft_ship.beam_class(ft_ship.system("C1")) == 3
    assert "is not a working B or C battery" in refusal(table, "upgrade-battery", target="C1")


def test_a_fleet_book_beam_two_is_upgraded_to_three():
    assert "fires as a Beam-3" in text(act(veteran("Furious", designs=FURIOUS), "upgrade-battery"))


@pytest.mark.parametrize("design", ["Heavy cruiser", "Furious"])
def test_screens_are_reinforced_to_three_at_most_and_boosted_past_it_for_one_turn(design):
    table = veteran(design, designs=FURIOUS)
    act(table, "reinforce-shields", times=2)
    assert "level 3, the most" in refusal(table, "reinforce-shields")
    act(table, "TAS", times=2)
    assert table.ft_ship("Hood").screens == 5
    table.do(NextTurn())
    assert table.ft_ship("Hood").screens == 3


def test_a_ship_with_no_screen_is_boosted_to_one():
    table = veteran("Destroyer")
    act(table, "EAS")
    assert table.ft_ship("Hood").screens == 1


@pytest.mark.parametrize("action", ["upgrade-battery", "reinforce-shields", "tune-turning", "tune-engines"])
@pytest.mark.parametrize(
    "report",
    [
        NextTurn(),
        ReportDamage(ship="Gorkon", points=1),
        DrawThreshold(ship="Gorkon", check=1),
        ReportSystem(ship="Gorkon", system="B1", state="out"),
    ],
    ids=lambda report: report.kind,
)
def test_preparations_end_with_the_first_move_or_damage(action, report):
    table = veteran(thresholds="dice")
    table.do(report)
    assert "is done before a battle" in refusal(table, action)


@pytest.mark.parametrize("action", ["evade", "halve-attack", "second-guess"])
def test_an_action_that_the_table_must_apply_is_announced_and_in_effect_for_one_turn(action):
    table = veteran()
    assert [event.audience for event in act(table, action).events] == [None]
    assert [effect.id for effect in table.ft_ship("Hood").effects] == [action]
    table.do(NextTurn())
    assert table.ft_ship("Hood").effects == ()


def test_an_action_that_would_change_nothing_is_not_spent():
    table = veteran()
    act(table, "evade")
    assert "already has evade" in refusal(table, "halve-attack")
    assert "Nobody aboard Hood is injured" in refusal(table, "cure")
    assert "none waiting" in refusal(table, "save-system")
    assert table.officer("Hood/captain").actions == 10


def test_damage_avoided_in_advance_does_not_land():
    table = veteran()
    act(table, "avoid-damage")
    table.hit("Hood", 9)
    assert (table.ft_ship("Hood").damage, table.campaign.all(Decision)) == (0, [])


def test_each_point_of_emergency_thrust_costs_a_die_of_hull_and_is_not_for_turning():
    table = veteran("Furious", designs=FURIOUS, table_dice="on")
    act(table, "emergency-thrust", times=2, dice="1 3")
    ft_ship = table.ft_ship("Hood")
    assert (ft_ship.thrust, ft_ship.turn_limit, ft_ship.damage, ft_ship.armour_left) == (6, 2, 4, 3)
    table.do(NextTurn())
    assert table.ft_ship("Hood").thrust == 4


def test_emergency_thrust_may_cost_one_card_a_point_in_place_of_damage(stack):
    stack("A", "Screen", "B")
    table = duel(emergency_thrust_cost="card")
    entry = act(table, "emergency-thrust", times=2)
    assert len(events(entry, CardsDrawn)[0].cards) == 2
    assert (table.ft_ship("Hood").damage, table.ft_ship("Hood").lost) == (0, ("A1", "Screen1"))
    assert not events(entry, WoundsRolled)


def test_cure_makes_one_injured_officer_fit():
    table = veteran()
    for post in ("engineer", "tactical"):
        table.set(f"Hood/{post}", health="injured")
    act(table, "cure", target="engineer")
    assert [table.officer(f"Hood/{post}").health for post in ("engineer", "tactical")] == [Health.FIT, Health.INJURED]
