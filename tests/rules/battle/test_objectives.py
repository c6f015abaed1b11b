"""Objectives, the score, and the endings that they bring."""

from unittest.mock import patch

import pytest

from bot.messages.events.battle_progress import verdict_text
from rules.battle.draw_offers import DrawDeclined
from rules.battle.events import BattleClosed, OrdersCalled
from rules.battle.objectives.events import GoalScored, ObjectiveSet
from rules.battle.objectives.goals import goals_for
from rules.battle.objectives.score import score_of
from rules.battle.objectives.scoresheet import Scoresheet, broken_scoresheets, last_turn
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.end import Withdraw
from rules.campaign.battles.order_commands import Ready
from rules.campaign.battles.start import Challenge, Place, StartBattle
from rules.campaign.files.load import Load
from rules.campaign.players import LeaveSide
from rules.core.dice.roller import Roller
from rules.core.ships import State
from rules.core.state import Campaign, View
from rules.fullthrust.map_view import map_event
from tests.rules.fullthrust.arena import DESIGNS, Arena, arena, gorkon, hood
from tests.rules.starcruiser import arena as hexes
from tests.table import ALICE, BOB, events

HOLD = 'do = "hold", place = "the buoy", within = 6, worth = 3'
LEAVE = 'do = "leave", place = "the line", edge = "right", worth = 12'
DART = '[[design]]\nname = "Dart"\nmass = 14\nthrust = 4\nsystems = ["submunition"]'


@pytest.fixture(autouse=True)
def faces():
    """The dice of Hood's fire, in order. Every other die shows 1."""
    left = []
    with patch.object(Roller, "die", lambda _, why, sides=6: left.pop(0) if left and why.startswith("Hood") else 1):
        yield left


def written(ours, theirs=None, head_start=0):
    theirs = f"{{ {theirs} }}" if theirs else ""
    return f"""
        [[objective]]
        name = "Trial"
        turns = 4
        hex_scale = 1
        place = [{{ name = "the buoy", x = 0, y = 0 }}, {{ name = "the line", x = 30, y = 0 }}]
        role = [
            {{ name = "Us", line = "Go.", goal = [{{ {ours} }}] }},
            {{ name = "Them", line = "Stop them.", head_start = {head_start}, goal = [{theirs}] }},
        ]"""


def trial(*ships, ours, theirs=None, head_start=0):
    table = Arena(thresholds="dice")
    table.do(Load(text=written(ours, theirs, head_start)))
    for ship in ships:
        table.commission(ship.name, ship.design, ship.by)
    for player in (ALICE, BOB):
        table.do(SetStanding(ship="all", reaction="all", policy="never"), player)
    table.do(StartBattle(objective="trial"))
    for ship in ships:
        table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=ship.velocity))
    return table


def score(table, side=None):
    view = View(table.campaign, 0, side and table.side(side).id)
    return tuple(score_of(view, table.battle).values())


def quiet(table):
    return table.play("all: hold fire")


def closing(entry):
    (closed,) = events(entry, BattleClosed)
    return closed


def test_damage_scores_half_of_a_ships_worth_and_each_call_has_the_score(faces):
    table = arena()
    faces += [6, 6]
    (call,) = events(table.play("Hood: fire A1 at Gorkon"), OrdersCalled)
    assert table.ft_ship("Gorkon").damage == 4  # a quarter of the hull of a fleet that is worth 20
    assert (call.turn, call.last_turn, call.score) == (2, 12, (("Federation", 2), ("Klingon", 0)))


def test_damage_from_an_earlier_battle_scores_nothing():
    table = Arena()
    table.commission("Hood")
    table.commission("Gorkon", by=BOB)
    table.set("Gorkon", damage=8)
    table.do(StartBattle())
    quiet(table)
    assert score(table) == (0, 0)


def test_a_part_of_a_point_breaks_a_tie(faces):
    table = arena(battle_turns=1)
    faces += [5]
    closed = closing(table.play("Hood: fire A1 at Gorkon"))
    assert closed.winner == "Federation"
    assert "Federation 0 and Klingon 0. Federation is ahead by a part of a point." in verdict_text(closed)


def test_hidden_damage_is_counted_only_at_the_end(faces):
    table = arena(sensors="on", battle_turns=2)
    faces += [6, 6]
    table.play("Hood: fire A1 at Gorkon")
    assert [score(table, side) for side in (None, "Federation", "Klingon")] == [(0, 0)] * 3
    assert closing(quiet(table)).verdict.scores == (("Federation", 2), ("Klingon", 0))


@pytest.mark.parametrize(("sensors", "points"), [("off", 2), ("on", 0)])
def test_battle_stored_with_no_scoresheet_goes_on_as_a_plain_fight(faces, sensors, points):
    table = arena(sensors=sensors)
    table.campaign = Campaign.of(record for record in table.campaign.records() if not isinstance(record, Scoresheet))
    faces += [6, 6]
    table.play("Hood: fire A1 at Gorkon")
    assert (score(table), goals_for(table.campaign, table.battle, table.ship("Hood").side)) == ((points, 0), [])


@pytest.mark.parametrize(
    ("enemy", "points"),
    [(gorkon(y=7), (3, 0)), (gorkon(y=6), (0, 0)), (gorkon("Battleship", y=6), (0, 3)), (gorkon("Scout", y=6), (3, 0))],
)
def test_stronger_force_within_reach_holds_a_place(enemy, points):
    table = trial(hood(), enemy, ours=HOLD, theirs=HOLD)
    quiet(table)
    assert score(table) == points


def test_objective_ends_at_its_own_limit_and_never_after_the_campaigns():
    table = trial(hood(), gorkon(), ours=HOLD)
    closed = closing([quiet(table) for _ in range(4)][-1])
    assert verdict_text(closed) == "Turn 4 was the last, so the score decides: Federation 12 and Klingon 0."
    table = Arena(scenario="neutral-zone", battle_turns=3)
    table.do(StartBattle(objective="hold the orbit"))
    assert last_turn(table.campaign, table.battle) == 3


@pytest.mark.parametrize(("head_start", "winner"), [(11, "Federation"), (13, "Klingon")])
def test_runner_that_passes_the_line_leaves_with_no_roll_and_the_score_decides(head_start, winner):
    table = trial(hood(x=20, course=3, velocity=30), gorkon(), ours=LEAVE, head_start=head_start)
    closed = closing(quiet(table))
    assert (closed.winner, closed.verdict.scores[0]) == (winner, ("Federation", 12))
    assert closed.outcomes[0].state is State.WITHDRAWN


def test_ships_share_a_goals_worth_by_their_cost():
    table = trial(hood(x=28, course=3, velocity=2), hood(name="Tiger"), gorkon(), ours=LEAVE)
    (scored,) = events(quiet(table), GoalScored)
    assert (scored.points, table.ship("Hood").state) == (6, State.WITHDRAWN)
    assert goals_for(table.campaign, table.battle, table.ship("Hood").side)[0].ships == (table.ship("Tiger").id,)


@pytest.mark.parametrize(("velocity", "over"), [(2, True), (3, False)])
def test_landing_slowly_wins_at_once(velocity, over):
    goal = 'do = "land", place = "the buoy", within = 6, speed = 2, worth = 5, wins = true'
    entry = quiet(trial(hood(velocity=velocity), gorkon(), ours=goal, head_start=9))
    assert [verdict_text(closed) for closed in events(entry, BattleClosed)] == [
        "Federation has met its objective: Trial."
    ] * over


def test_bombarding_wins_when_it_has_scored_its_most():
    goal = 'do = "bombard", place = "the buoy", within = 6, worth = 4, most = 6, wins = true'
    table = trial(hood(), gorkon(), ours=goal, head_start=9)
    quiet(table)
    assert score(table) == (4, 9)
    assert closing(quiet(table)).winner == "Federation"


def test_harm_to_the_flagship_moves_the_points_of_attack_and_protect(faces):
    goals = {"ours": 'do = "attack", which = "flagship", worth = 16', "theirs": 'do = "protect", worth = 8'}
    table = trial(hood(), gorkon(), **goals)
    assert score(table) == (0, 8)
    faces += [6, 6]
    table.play("Hood: fire A1 at Gorkon")
    assert score(table) == (4, 7)  # an eighth of its worth: 2.5 and 2 won, and 1 lost


@pytest.mark.parametrize(("head_start", "over"), [(32, False), (33, True)])
def test_battle_ends_when_the_lead_cannot_be_caught(head_start, over):
    """Hood has 3, and could yet score 9 for the buoy and 20 for Gorkon."""
    entry = quiet(trial(hood(), gorkon(), ours=HOLD, head_start=head_start))
    assert [closed.verdict.why for closed in events(entry, BattleClosed)] == ["lead-safe"] * over


def test_battle_ends_when_no_ship_can_fire_again():
    table = Arena(thresholds="dice")
    table.bring(DART)
    table.commission("Hood", "Dart")
    table.commission("Gorkon", "Dart", BOB)
    table.do(StartBattle())
    for ship in (hood(), gorkon()):
        table.do(Place(ship=ship.name, x=ship.x, y=ship.y, course=ship.course, velocity=0))
    closed = closing(table.play("Hood: fire all at Gorkon", "Gorkon: fire all at Hood"))
    assert verdict_text(closed).startswith("No ship can fire again")


def test_go_to_names_the_objectives_place_and_the_map_shows_it():
    table = trial(hood(x=-14, course=3), gorkon(), ours=HOLD)
    assert [(zone.name, zone.radius) for zone in map_event(table.campaign, table.battle, "").chart.zones] == [
        ("the buoy", 6)
    ]
    table.play("Hood: go to buoy; hold fire")
    for _ in range(2):
        table.play("Hood: go to the objective; hold fire")
    assert score(table)[0] >= 3


def test_points_scored_unseen_on_hexes_are_sealed_until_the_end():
    table = hexes.Arena()
    table.bring(hexes.DESIGNS)
    table.do(Load(text=written(HOLD)))
    table.commission("Hood", "Cutter")
    table.commission("Gorkon", "Wombat", BOB)
    table.do(StartBattle(objective="trial"))
    table.do(Place(ship="Hood", x=0, y=6, course=12, velocity=0))
    table.do(Place(ship="Gorkon", x=0, y=100, course=12, velocity=0))
    entries = [table.play("Hood: speed 0"), table.play("Gorkon: speed 0")]
    (scored,) = (event for entry in entries for event in events(entry, GoalScored))
    assert not scored.seen_by(BOB.id, table.side("Klingon").id)
    assert [score(table, side) for side in (None, "Klingon", "Federation")] == [(0, 0), (0, 0), (3, 0)]


@pytest.mark.parametrize(("design", "accepts"), [("Heavy cruiser", False), ("Battleship", False), ("Frigate", True)])
def test_computer_takes_a_draw_only_when_it_is_losing(design, accepts):
    table = arena(hood(), gorkon(design))
    table.do(LeaveSide(), BOB)
    entry = table.do(Withdraw(draw=True), ALICE)
    assert (len(events(entry, BattleClosed)), len(events(entry, DrawDeclined))) == (accepts, not accepts)


def test_challenger_attacks_and_the_convoy_is_the_merchants():
    table = Arena()
    table.bring(DESIGNS)
    for name, design in (("Hood", "Scout"), ("Mule", "Heavy freighter")):
        table.commission(name, design)
    table.commission("Gorkon", by=BOB)
    table.do(LeaveSide(), ALICE)
    (set_up,) = events(table.do(Challenge(side="Federation", objective="guard the convoy"), BOB), ObjectiveSet)
    assert [(role.side, role.role) for role in set_up.roles] == [("Klingon", "Raiders"), ("Federation", "Escorts")]
    assert set_up.roles[0].line.endswith("Convoy: Mule.")


def test_battle_at_a_table_is_refused_an_objective():
    table = Arena(scenario="neutral-zone")
    assert "Only a refereed battle" in table.refused(StartBattle(battle_kind="table", objective="hold-the-orbit"))


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ('do = "hold", place = "the buoy", worth = 3', "needs `within`"),
        ('do = "attack", place = "the buoy", worth = 3', "takes no `place`"),
        ('do = "hold", place = "the boy", within = 6, worth = 3', "no `place` or still `body` of that name"),
        (f"{HOLD}, wins = true", "needs `most`"),
        ('do = "ram", worth = 3', "should be 'hold'"),
        ('do = "hold", place = "the buoy", within = nan, worth = 3', "within"),
    ],
)
def test_faulty_objective_is_refused_with_its_cause(goal, cause):
    assert cause in Arena().refused(Load(text=written(goal)))


def test_scenario_names_an_objective_and_its_attacker():
    table = Arena(scenario="neutral-zone")
    table.do(Load(text='name = "Run"\nobjective = "Run the blockade"\nattacker = "Klingon"'))
    (set_up,) = events(table.do(StartBattle(scenario="run")), ObjectiveSet)
    assert (set_up.name, set_up.roles[0].side) == ("Run the blockade", "Klingon")


def test_scenarios_own_fleets_get_its_objective_unless_none_is_asked_for():
    for typed, expected in ((None, ["Take the fortress"]), ("none", [])):
        entry = Arena(scenario="planetfall").do(StartBattle(objective=typed))
        assert [event.name for event in events(entry, ObjectiveSet)] == expected


def test_runner_is_not_warned_against_leaving_by_its_own_line():
    table = trial(hood(x=20, course=3, velocity=30), gorkon(), ours=LEAVE)
    table.do(Ready(), ALICE)
    assert table.waited_for == [BOB.id]


def test_scoresheet_with_points_for_no_goal_is_a_fault():
    table = trial(hood(), gorkon(), ours=HOLD)
    quiet(table)
    sheet = table.campaign.get(Scoresheet, table.battle.id)
    assert not list(broken_scoresheets(table.campaign))
    damaged = sheet.replace(scored=(sheet.scored[0].replace(goal=5),))
    assert list(broken_scoresheets(Campaign.of([*table.campaign.records(), damaged])))
