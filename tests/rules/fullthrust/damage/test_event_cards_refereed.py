from math import dist

import pytest

from bot.messages.render import render
from rules.battle.standing_orders import SetStanding
from rules.cards import draw_pile, event_deck
from rules.core.ships import State
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.referee_events import RepairsTried
from rules.fullthrust.sensors.events import SensorWizardScanned
from rules.officers.officer import Health
from tests.rules.fullthrust.arena import FAR_OFF, arena, attacks, gorkon, hood, thrown
from tests.table import BOB, events

pytestmark = pytest.mark.usefixtures("dice")
FIRE = "fire at Hood"


def under_way(design="Heavy cruiser"):
    return arena(hood(design, velocity=1), gorkon(y=11))


def may(table, line):
    return not table.fork().order(f"Hood: hold\nHood: {line}").faults


def test_an_event_drawn_by_fire_begins_with_the_next_turn(dice, stack, monkeypatch):
    card = next(card for card in event_deck.stock_cards() if card.name == "Thruster Control Failure")
    monkeypatch.setattr(draw_pile, "draw_event", lambda draft: card)
    table = arena(hood(velocity=1), gorkon(), thresholds="cards", extra_cards="on")
    stack("event")
    dice("Gorkon", 6, 6, 5)
    table.play("+1", FIRE)
    assert (table.position("Hood").velocity, may(table, "+1")) == (2, False)


@pytest.mark.parametrize(
    ("event", "turns", "fire", "turn", "speed"),
    [
        ("Fire Control Failure", 1, False, True, True),
        ("Thruster Control Failure", 1, True, False, False),
        ("Bridge Hit", 2, False, False, True),
        ("Sabotage", 3, False, False, True),
    ],
)
def test_an_event_forbids_fire_turning_or_speed_for_its_turns(dice, event, turns, fire, turn, speed):
    table = under_way()
    dice("Sabotage", *[turns] * (event == "Sabotage"))
    table.suffer("Hood", event)
    for _ in range(turns):
        assert [may(table, line) for line in ("fire at Gorkon", "S1", "+1")] == [fire, turn, speed]
        assert bool(thrown(table.play())) == fire
    assert may(table, "S1+1; fire at Gorkon")


def test_a_bridge_hit_kills_the_captain():
    table = under_way()
    captain = table.officer("Hood/captain")
    table.befall("Hood", "Bridge Hit")
    assert table.now_is(captain).health is Health.DEAD


def test_with_its_computer_down_a_ship_fires_or_manoeuvres():
    table = under_way()
    table.suffer("Hood", "Computer Down")
    assert "not both" in table.fault("+1; fire at Gorkon")
    assert thrown(table.fork().play())
    assert (thrown(table.play("+1")), table.position("Hood").velocity) == ({}, 2)


def test_with_its_computer_down_a_ship_that_has_fired_cannot_manoeuvre_at_the_next_call():
    table = arena(hood(velocity=1), gorkon(), pace="two")
    table.suffer("Hood", "Computer Down")
    table.play(bob=None)
    table.play()
    assert "Computer Down" in table.fault("+1")


@pytest.mark.parametrize(("die", "state"), [(5, State.EXPLODED), (6, State.ACTIVE)])
def test_a_reactor_holds_only_on_six(dice, die, state):
    table = under_way()
    dice("Reactor", die)
    table.befall("Hood", "Reactor Hit")
    table.play()
    assert (table.ship("Hood").state, table.battle.open) == (state, state is State.ACTIVE)


def test_a_coolant_leak_halves_thrust_and_takes_a_party():
    table = under_way()
    table.order("+4")
    table.befall("Hood", "Coolant Leak")
    (tried,) = events(table.play(), RepairsTried)
    assert (table.position("Hood").velocity, len(tried.jobs[0].dice)) == (3, 1)


@pytest.mark.parametrize("event", ["Fuel Tank Hit", "Magazine Hit"])
def test_an_explosion_inside_does_a_die_of_damage(dice, event):
    table = under_way()
    dice(event, 4)
    table.befall("Hood", event)
    assert table.ft_ship("Hood").damage == 4


def test_a_breach_takes_one_from_every_die_until_it_is_repaired(dice):
    table = under_way()
    table.befall("Hood", "Hull Breach")
    dice("Hood", 5, 6, 6, 5, 6, 6)
    dice("repair", 6)
    assert [attacks(table.play("fire A1 at Gorkon"))[0].damage for _ in range(2)] == [2, 5]


def test_a_yellow_streak_runs_for_two_turns_and_only_returns_fire():
    table = arena(hood(course=3, velocity=1), gorkon(x=-1), gorkon(name="Koloth", x=1, y=14))
    table.befall("Hood", "Yellow Streak")
    table.play("hold fire", "Gorkon: hold fire | Koloth: fire at Hood")
    assert "fires only at ships that have fired on it" in table.fault("fire at Gorkon")
    assert set(thrown(table.fork().play())) == {"Koloth"}
    for _ in range(2):
        before = dist(table.position("Hood").at, (-1, 10))
        assert "Yellow Streak has the helm" in table.fault("+1")
        table.play()
        assert dist(table.position("Hood").at, (-1, 10)) > before + 1
    assert may(table, "+1")


def test_paranoia_fires_at_the_nearest_of_any_side_moves_by_a_roll_and_relieves_the_captain():
    table = arena(hood(), hood(name="Ajax", x=5), gorkon())
    table.suffer("Hood", "Paranoia")
    entry = table.play("all: hold fire")
    assert set(thrown(entry)) == {"Ajax"}
    assert [roll.why for roll in entry.rolls] == ["Paranoia's move: Hood"]
    assert table.actions("Hood/captain") == 0


def test_mutineers_make_for_the_nearest_edge_at_full_thrust_until_a_six(dice):
    table = arena(hood(y=-5, course=6), gorkon(x=8, y=-9))
    table.suffer("Hood", "Mutiny")
    dice("mutiny", 5, 6)
    assert (thrown(table.play()), table.flight("Hood")) == ({}, (0, -9, 6, 4))
    table.play()
    assert table.flight("Hood") == (0, -17, 6, 8)
    assert may(table, "-4")


@pytest.mark.parametrize(("event", "weapons"), [("Shields Down", {"B1", "C1"}), ("Virus Attack", {"B1"})])
def test_screens_are_down_for_a_turn_and_with_a_virus_c_batteries_too(event, weapons):
    table = arena(hood("Frigate"), gorkon())
    table.befall("Gorkon", event)
    table.suffer("Hood", event)
    entry = table.play()
    assert (set(thrown(entry)["Gorkon"]), attacks(entry)[0].screens) == (weapons, 0)
    assert attacks(table.play())[0].screens == 1


def holding(card, *ships, **options):
    table = arena(*ships, **options) if ships else under_way()
    table.befall("Hood", card)
    return table


def test_pre_cognition_moves_late_for_no_action_and_is_played_once():
    table = holding("Pre-cognition")
    table.play("play Pre-cognition")
    assert (table.call.asks, table.actions("Hood/captain")) == ("late-moves", 2)
    table.play("+2", None)
    assert table.position("Hood").velocity == 3
    assert "keeps no card" in table.fault("play Pre-cognition")


@pytest.mark.parametrize(("design", "need"), [("Heavy cruiser", 5), ("Lancer", 4)])
def test_a_miracle_worker_repairs_on_five_or_the_usual_number_if_better(dice, design, need):
    table = holding("Miracle Worker", hood(design), FAR_OFF)
    table.knock_out("Hood", "A1")
    dice("repair", need)
    table.play("play Miracle Worker")
    assert table.ft_ship("Hood").lost == ()


def test_a_sensor_wizard_shows_one_side_what_is_sealed_within_forty_eight():
    table = holding("Sensor Wizard", hood(), gorkon(y=48), gorkon(name="Koloth", y=49))
    table.befall("Gorkon", "Helmsman")
    table.do(SetStanding(ship="Gorkon", reaction="evade", policy="auto"), BOB)
    assert "within 48 MU" in table.fault("play Sensor Wizard on Koloth")
    (scan,) = events(table.play("play Sensor Wizard"), SensorWizardScanned)
    assert "kept cards: Helmsman" in render(scan).text
    assert "evade auto" in render(scan).text
    assert scan.audience.sides == (table.side("Federation").id,)


def test_a_marksman_adds_one_to_every_die_for_a_turn(dice):
    table = holding("Marksman")
    dice("Hood", 3, 4, 5, 3, 4, 5)
    lines = ("fire A1 at Gorkon; play Marksman", "fire A1 at Gorkon")
    assert [attacks(table.play(line))[0].damage for line in lines] == [3, 1]


def test_a_marksman_cannot_be_thrown_away_after_the_fire():
    table = holding("Marksman", hood(), gorkon(), pace="two")
    table.play()
    assert "too late in the turn" in table.fault("play Marksman")


@pytest.mark.parametrize(
    ("card", "move", "too_much", "flight"),
    [("Helmsman", "S6", "S6+1", (6, 1)), ("Chief Engineer", "S4+4", "S5", (4, 5))],
)
def test_thrust_four_becomes_six_all_for_turning_or_eight_for_one_move(card, move, too_much, flight):
    table = holding(card)
    assert not may(table, move)
    assert not may(table, f"{too_much}; play {card}")
    table.play(f"{move}; play {card}")
    assert (table.flight("Hood")[2:], table.ft_ship("Hood").thrust) == (flight, 4)
    assert table.campaign.all(KeptCards) == []
