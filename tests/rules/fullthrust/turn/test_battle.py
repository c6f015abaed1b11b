from datetime import timedelta
from itertools import combinations
from math import dist

import pytest

from bot.messages.events.battle_progress import verdict_text
from rules.battle.events import BattleClosed, OrdersCalled, TurnFought
from rules.campaign.battles.end import EndBattle, Withdraw
from rules.campaign.battles.order_commands import GiveOrders, OrderMove, Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.battles.tabletop import Resolve
from rules.campaign.files.load import Load
from rules.campaign.players import MOST_SIDES, Away
from rules.campaign.umpire.clock import Extend, Pause, Resume
from rules.core.ships import State
from rules.fullthrust.deployment import PlaceBody, usual_start
from rules.fullthrust.table.geometry import bearing
from rules.fullthrust.table.positions import BattleTable, Position
from tests.rules.fullthrust.arena import FAR_OFF, Arena, arena, gorkon, hood, thrown
from tests.table import ALICE, BOB, CAROL, UMPIRE, events, text

pytestmark = pytest.mark.usefixtures("dice")


def closing(entry):
    (closed,) = events(entry, BattleClosed)
    return closed


def reminded(entries):
    return [call.mentions for entry in entries for call in events(entry, OrdersCalled) if call.reminder]


def test_a_battle_ends_when_one_side_is_left(dice):
    table = arena(hood(), gorkon("Scout"))
    dice("Hood", 6)
    assert closing(table.play()).winner == "Federation"
    assert (table.call, table.campaign.all(Position), table.ship("Hood").battle) == (None, [], None)


def test_after_the_last_turn_points_destroyed_decide(dice):
    table = arena(
        hood(), hood("Courier", name="Gnat", x=1), gorkon(), gorkon("Scout", name="Moth", x=1), battle_turns=2
    )
    dice("Hood", 6)
    dice("Gorkon", 6)
    table.play("Hood: fire A1 at Moth", "Gorkon: fire A1 at Gnat")
    closed = closing(table.play())
    assert (closed.winner, closed.turns) == ("Federation", 2)
    assert "Federation 2 and Klingon 1" in verdict_text(closed)


def test_three_turns_without_a_shot_end_it_but_only_once_firing_has_begun():
    table = arena()
    for line in [*["hold fire"] * 4, "fire at Gorkon", "hold fire", "hold fire"]:
        table.play(line)
    closed = closing(table.play("hold fire"))
    assert (closed.winner, closed.turns) == (None, 8)


def test_a_side_that_withdraws_takes_and_returns_one_more_turns_fire_and_is_not_waited_for():
    table = arena()
    table.confirm(Withdraw(), BOB)
    assert table.waited_for == [ALICE.id]
    entry = table.play(bob=None)
    assert (set(thrown(entry)), set(thrown(entry, "Gorkon"))) == ({"Gorkon"}, {"Hood"})
    assert closing(entry).winner == "Federation"


def test_both_withdrawing_is_a_draw():
    table = arena()
    table.confirm(Withdraw(), BOB)
    assert closing(table.confirm(Withdraw(), ALICE)).winner is None
    assert table.side("Klingon").drawn == table.side("Federation").drawn == 1


def test_a_side_that_has_conceded_cannot_win_on_points(dice):
    table = arena(hood(), gorkon(), gorkon("Scout", name="Moth", x=1), battle_turns=1, pace="two")
    dice("Hood", 6)
    table.play("fire A1 at Moth")
    table.confirm(Withdraw(), ALICE)
    assert closing(table.play(bob=None)).winner == "Klingon"


def test_three_sides_fight_on_until_one_is_left_and_a_kill_counts_for_whoever_made_it(dice):
    ships = hood(), gorkon("Scout"), gorkon(name="Tal", by=CAROL, x=-40)
    table = arena(*ships, carol="Romulan", battle_turns=2)
    dice("Hood", 6)
    table.play()
    assert table.waited_for == [ALICE.id, CAROL.id]
    assert "Federation 3, Klingon 0 and Romulan 0" in verdict_text(closing(table.play(bob=None)))


def team():
    return arena(hood(), hood(name="Ajax", by=CAROL, x=3), gorkon(), carol="Federation")


def test_teammates_each_say_ready_and_neither_loses_a_line():
    table = team()
    table.order("all: +1")
    table.order("hold", BOB)
    assert (table.waited_for, table.wait(seconds=0)) == ([CAROL.id], [])
    table.order("+2", CAROL)
    table.wait(seconds=0)
    assert [table.position(name).velocity for name in ("Hood", "Ajax")] == [1, 2]


def test_a_teammate_may_order_a_ship_and_its_owner_is_told_and_not_counted_absent():
    table = team()
    entry = table.do(GiveOrders(text="Ajax: +2"), ALICE)
    assert [event.audience.users for event in entry.events[1:]] == [(CAROL.id,)]
    table.wait(hours=24)
    assert (table.position("Ajax").velocity, table.battle.absent) == (2, (BOB.id,))


def fleets(ships=2):
    table = Arena()
    for n in range(ships):
        table.commission(f"F{n}", "Scout")
        table.commission(f"K{n}", "Scout", BOB)
    return table


def test_by_default_fleets_start_apart_and_facing_each_other_as_mirror_images():
    table = fleets(11)
    table.do(StartBattle())
    for n in range(11):
        (x, y, course, velocity), other = table.flight(f"F{n}"), table.flight(f"K{n}")
        assert (x < -18, course, other) == (True, 3, (-x, -y, 9, velocity))
    assert min(dist(a.at, b.at) for a, b in combinations(table.campaign.all(Position), 2)) >= 2


@pytest.mark.parametrize("sides", range(2, MOST_SIDES + 1))
def test_any_number_of_sides_start_over_a_beam_band_apart_and_facing_the_centre(sides):
    starts = [usual_start(n, sides) for n in range(sides)]
    assert min(dist(a.at, b.at) for a, b in combinations(starts, 2)) > 12
    assert max(abs(bearing(start.at, start.course, (0, 0))) for start in starts) < 15.1


SCENARIO = """
name = "Ambush"
body = [{name = "Moon", x = 0, y = 9, diameter = 8}]
[[side]]
name = "Federation"
x = 0
y = -50
course = 12
velocity = 3
ship = [{name = "Hood", design = "Scout"}]
[[side]]
name = "Klingon"
ship = [{name = "Gorkon", design = "Scout", x = 5, y = 6, course = 7}]
"""


def test_a_scenario_places_its_own_ships_and_bodies_and_the_table_grows_to_hold_them():
    table = fleets()
    table.do(Load(text=SCENARIO))
    table.do(StartBattle(scenario="ambush"))
    (battle_table,) = table.campaign.all(BattleTable)
    assert (table.flight("Hood"), table.flight("Gorkon")) == ((0, -50, 12, 3), (5, 6, 7, 0))
    assert (table.ship("F0").battle, battle_table.bodies[0].name, battle_table.edges.hold((0, -55))) == (
        None,
        "Moon",
        True,
    )


@pytest.mark.parametrize(("scenario", "bodies"), [("asteroid-field", 5), ("contested-world", 1)])
def test_built_in_terrain_is_the_same_from_either_side(scenario, bodies):
    table = fleets()
    table.do(StartBattle(scenario=scenario))
    places = {(*body.at, body.diameter) for body in table.campaign.all(BattleTable)[0].bodies}
    assert (len(places), places) == (bodies, {(-x, -y, diameter) for x, y, diameter in places})


def test_only_an_umpire_places_and_only_before_the_first_turn():
    table, place = arena(), Place(ship="Hood", x=1, y=2, course=3, velocity=4)
    assert "Only an umpire" in table.refused(place, ALICE)
    for wrong, cause in (({"x": float("nan")}, "`x` and `y`"), ({"course": 0}, "1 to 12"), ({"velocity": -1}, "0 to")):
        assert cause in table.refused(place.replace(**wrong))
    table.play()
    assert "has begun" in table.refused(place)
    assert "has begun" in table.refused(PlaceBody(x=0, y=0, diameter=1))


def test_one_reminder_goes_to_whoever_has_given_no_order_and_hold_is_an_order():
    table = arena()
    table.order("hold", ready=False)
    assert reminded(table.wait(hours=23, minutes=59)) == [(BOB.id,)]
    assert table.battle.turn == 1


def test_saved_orders_run_at_the_deadline_and_count_no_absence():
    table = arena()
    table.order("+2", ready=False)
    table.do(OrderMove(ship="Gorkon", order="hold"), BOB)
    assert reminded(table.wait(hours=24)) == []
    assert (table.flight("Hood"), table.battle.absent, table.battle.turn) == ((0, 2, 12, 2), (), 2)


def test_the_computer_stands_in_from_a_missed_deadline_until_any_order():
    table = arena(hood(), gorkon(y=40), battle_hours=4)
    table.order("hold")
    assert "bob gave no orders, so the computer commands Gorkon" in text(table.wait(hours=4)[-1])
    assert (table.position("Gorkon").velocity > 0, table.waited_for) == (True, [ALICE.id])
    table.play(bob=None)
    velocity = table.position("Gorkon").velocity
    assert "bob takes back command" in text(table.do(GiveOrders(text="-1"), BOB))
    table.play(bob=None)
    assert (table.position("Gorkon").velocity, table.waited_for) == (velocity - 1, [ALICE.id, BOB.id])


def test_nobody_waits_for_a_player_who_is_away_and_their_saved_orders_still_count():
    table = arena(hood(), gorkon(y=40))
    table.order("S3", BOB, ready=False)
    table.do(Away(days=3), BOB)
    table.play(bob=None)
    assert table.flight("Gorkon") == (0, 40, 9, 0)
    assert "bob is away, so the computer commands Gorkon" in text(table.play(bob=None))


def test_a_turn_that_only_the_computer_plays_waits_for_its_deadline():
    table = arena(hood(), FAR_OFF)
    table.wait(hours=47)
    assert (table.battle.turn, table.waited_for) == (2, [])


def test_a_pause_holds_a_turn_and_an_extension_moves_its_deadline():
    table = arena()
    due = table.call.due
    table.do(Extend(hours=2, battle="Battle 1"))
    table.do(Pause())
    table.wait(hours=30)
    table.do(Resume())
    assert (table.call.turn, table.call.due) == (1, due + timedelta(hours=32))


def test_the_umpire_resolves_a_whole_turn_late_moves_and_all():
    table = arena()
    table.order("+1; NA")
    table.do(Resolve())
    assert (table.call.turn, table.position("Hood").velocity) == (2, 1)


def test_a_form_or_button_from_an_earlier_turn_is_refused_and_the_new_turn_starts_empty():
    table = arena()
    old = table.call.id
    table.play("+1")
    for command in (GiveOrders(text="+2", call=old), Ready(call=old)):
        assert "The turn has moved on" in table.refused(command, ALICE)
    assert table.line("Hood") == "Hood: hold"


def test_pace_two_stops_between_fire_and_movement():
    table = arena(pace="two")
    entry = table.play("+1; fire A1 at Gorkon")
    assert (thrown(entry), table.call.asks, table.flight("Hood")[1]) == ({"Gorkon": {"A1": 3}}, "movement", 0)
    assert "only the move is left. Try `Hood: +2`" in table.fault("+2; fire at Gorkon")
    entry = table.play(bob="+3")
    assert (thrown(entry), table.flight("Hood")[1], table.flight("Gorkon")[1]) == ({}, 1, 7)
    assert (table.call.turn, table.call.asks) == (2, "fire")


def test_at_pace_two_orders_to_fire_do_not_answer_the_call_for_movement():
    table = arena(pace="two")
    table.play("+1; hold fire", "hold fire")
    assert reminded(table.wait(hours=24)) == [(BOB.id,)]
    assert (table.battle.absent, table.position("Hood").velocity) == ((BOB.id,), 1)


def test_at_pace_two_a_ship_is_asked_how_to_move_while_its_enemy_is_off_the_table(dice):
    table = arena(hood(), gorkon(velocity=40), pace="two")
    dice("off the table", 4)
    table.play()
    table.confirm(Ready(), BOB)
    table.play(bob=None)
    table.play(bob=None)
    assert (table.call.turn, table.call.asks) == (2, "movement")


def test_undoing_a_turn_brings_back_its_sheets_clears_ready_and_starts_the_deadline_afresh():
    table = arena()
    table.wait(hours=5)
    table.undo(table.play("+2"))
    assert (table.flight("Hood"), table.line("Hood"), table.battle.turn) == ((0, 0, 12, 0), "Hood: +2", 1)
    assert (table.waited_for, table.call.due) == ([ALICE.id, BOB.id], table.now + timedelta(hours=24))
    assert events(table.play(bob=None), TurnFought)[0].turn == 1


def test_undoing_the_end_of_a_battle_lets_it_go_on(dice):
    table = arena(hood(), gorkon("Scout"))
    dice("Hood", 6)
    table.undo(table.play())
    table.undo(table.do(EndBattle(), UMPIRE))
    table.play()
    assert (table.ship("Gorkon").state, table.call.turn) == (State.ACTIVE, 2)
