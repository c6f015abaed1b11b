import pytest

from rules import engine
from rules.battle.officers.commands import Act
from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.files.load import Load
from rules.core.ships import State
from rules.fullthrust.commands.cards import DrawEvent, PlayCard
from rules.fullthrust.commands.tabletop_reports import ReportSystem
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.events import ThresholdRolled
from rules.officers.officer import Health
from tests.rules.fullthrust.designs import FURIOUS
from tests.table import ALICE, BOB, CAROL, UMPIRE, duel, events

pytestmark = pytest.mark.usefixtures("ones")
KEPT = ("Pre-cognition", "Miracle Worker", "Sensor Wizard", "Marksman", "Helmsman", "Chief Engineer")


def befall(card, dice=None, table=None):
    table = table or duel()
    table.do(DrawEvent(ship="Hood", card=card, dice=dice))
    return table


def turns_in_effect(table, turns=8):
    """Which turns, counting this one as 0, have something in effect aboard Hood."""
    found = []
    for turn in range(turns):
        ft_ship = table.ft_ship("Hood")
        found += [turn for effect in ft_ship.effects if ft_ship.active(effect.id)]
        table.do(NextTurn())
    return found


@pytest.mark.parametrize(
    ("card", "dice", "turns"),
    [
        ("Computer Down", None, [1]),
        ("Fire Control Failure", None, [1]),
        ("Thruster Control Failure", None, [1]),
        ("Bridge Hit", None, [1, 2]),
        ("Yellow Streak", None, [1, 2]),
        ("Paranoia", None, [1]),
        ("Sabotage", "1", [1]),
        ("Sabotage", "4", [1, 2, 3, 4]),
        ("Shields Down", None, [1]),
        ("Virus Attack", None, [1]),
    ],
)
def test_an_event_is_tracked_from_the_next_turn_for_as_long_as_its_card_says(card, dice, turns):
    assert turns_in_effect(befall(card, dice), 6) == turns


@pytest.mark.parametrize(("die", "state"), [(5, State.EXPLODED), (6, State.ACTIVE)])
def test_a_reactor_hit_explodes_the_ship_unless_it_rolls_six(die, state):
    assert befall("Reactor Hit", str(die)).ship("Hood").state is state


@pytest.mark.parametrize(("design", "parties"), [("Heavy cruiser", 1), ("Furious", 3)])
def test_a_coolant_leak_halves_thrust_four_to_two_and_costs_one_party(design, parties):
    ft_ship = befall("Coolant Leak", table=duel(design, designs=FURIOUS)).ft_ship("Hood")
    assert (ft_ship.thrust, ft_ship.parties) == (2, parties)


@pytest.mark.parametrize("card", ["Fuel Tank Hit", "Magazine Hit"])
def test_an_internal_hit_does_a_die_of_damage_and_may_fill_a_row(card):
    table = duel(thresholds="dice", points={"captain": 30})
    entry = table.do(DrawEvent(ship="Hood", card=card, dice="5"))
    assert (table.ft_ship("Hood").damage, [check.need for check in events(entry, ThresholdRolled)]) == (5, [6])


def test_a_bridge_hit_kills_the_captain_spares_the_first_officer_and_hurts_the_rest_on_four():
    table = duel()
    crew = table.crew("Hood")
    befall("Bridge Hit", "4 3 6", table)
    assert [table.now_is(officer).health for officer in crew] == [Health.DEAD, Health.FIT, Health.INJURED, Health.FIT]


def test_a_doctor_may_save_the_captain_from_a_bridge_hit():
    table = befall("Bridge Hit", table=duel(crew="doctor", points={"doctor": 30}))
    table.do(Act(ship="Hood", action="save-life", target="Hood/captain"), ALICE)
    assert table.officer("Hood/captain").health is Health.INJURED


def test_a_hull_breach_lasts_until_it_is_repaired():
    table = befall("Hull Breach")
    assert turns_in_effect(table, 3) == [0, 1, 2]
    table.do(ReportSystem(ship="Hood", system="hull breach", state="repaired"), ALICE)
    assert table.ft_ship("Hood").effects == ()


def test_after_a_turn_of_paranoia_the_captain_has_no_actions():
    table = befall("Paranoia")
    for actions in (2, 0):
        table.do(NextTurn())
        assert table.officer("Hood/captain").actions == actions


def test_a_mutiny_ends_on_a_six_rolled_each_turn():
    table = befall("Mutiny")
    table.do(NextTurn())
    for die, goes_on in ((5, True), (6, False)):
        table.do(NextTurn(dice=str(die)))
        assert bool(table.ft_ship("Hood").active("mutiny")) == goes_on


@pytest.mark.parametrize("card", ["Shields Down", "Virus Attack"])
def test_screens_count_zero_for_the_next_turn_alone(card):
    table, levels = befall(card), []
    for _ in range(3):
        levels.append(table.ft_ship("Hood").screens)
        table.do(NextTurn())
    assert levels == [1, 0, 1]


@pytest.mark.parametrize("card", KEPT)
def test_a_kept_card_waits_is_played_once_and_lasts_that_turn(card):
    table = befall(card)
    assert turns_in_effect(table, 2) == []
    table.do(PlayCard(ship="Hood", card=card), ALICE)
    assert "keeps no card" in table.refused(PlayCard(ship="Hood", card=card), ALICE)
    assert turns_in_effect(table, 2) == [0]


@pytest.mark.parametrize(("card", "thrust", "turning"), [("Helmsman", 6, 6), ("Chief Engineer", 8, 4)])
def test_thrust_four_is_six_all_for_turning_with_the_helmsman_and_eight_with_the_chief(card, thrust, turning):
    table = befall(card)
    table.do(PlayCard(ship="Hood", card=card), ALICE)
    assert (table.ft_ship("Hood").thrust, table.ft_ship("Hood").turn_limit) == (thrust, turning)


def test_a_kept_card_belongs_to_its_ship_and_goes_when_the_battle_ends():
    table = befall("Marksman")
    assert "keeps no card" in table.refused(PlayCard(ship="Gorkon", card="Marksman"), BOB)
    table.do(EndBattle())
    assert table.campaign.all(KeptCards) == []


@pytest.mark.parametrize(("member", "knows"), [(ALICE, True), (BOB, False), (CAROL, False), (UMPIRE, False)])
def test_only_its_own_side_learns_which_card_a_ship_keeps(member, knows):
    table = befall("Marksman")
    view = engine.view(table.campaign, member.id)
    assert bool(view.all(KeptCards)) == knows
    assert ("Marksman" in table.journal[-1].as_seen_by(member.id, view.side).model_dump_json()) == knows


def test_only_the_umpire_draws_an_event_at_will():
    assert "Only an umpire" in duel().refused(DrawEvent(ship="Gorkon"), ALICE)


def test_an_umpires_own_event_is_text_that_is_tracked_for_its_turns():
    table = duel()
    table.do(Load(text='[[event]]\nname = "Tribbles"\ntext = "the galley is overrun"\nturns = 2'))
    befall(None, table=table)
    assert table.ft_ship("Hood").effects[0].text == "Tribbles: the galley is overrun"
    assert turns_in_effect(table, 4) == [1, 2]
