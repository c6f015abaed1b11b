"""Ships that change hands in mid-turn: to a replacement, a newcomer, or a teammate who stands in."""

from datetime import timedelta

import pytest

from rules.battle.events import OrdersCalled
from rules.campaign.battles.order_commands import Ready
from rules.campaign.players import AddPlayer, Away, Join, LeaveSide, RemovePlayer, ReplacePlayer
from tests.rules.fullthrust.arena import FAR_OFF, arena, hood
from tests.table import ALICE, BOB, CAROL, UMPIRE, events, text

DAY = timedelta(hours=24)


def called(entry):
    return [player for event in events(entry, OrdersCalled) for player in event.mentions]


def near_the_deadline(*ships, **more):
    table = arena(hood(), FAR_OFF, *ships, **more)
    table.do(Ready(), BOB)
    table.wait(hours=23, minutes=50)
    return table


def test_a_replacement_is_mentioned_and_has_a_whole_day():
    table = near_the_deadline()
    entry = table.do(ReplacePlayer(member=ALICE, by=CAROL))
    assert (called(entry), table.call.due) == ([CAROL.id], table.now + DAY)
    table.wait(hours=23)
    assert (table.battle.turn, table.battle.absent, table.waited_for) == (1, (), [CAROL.id])


@pytest.mark.parametrize(
    ("command", "by"), [(Join(side="Federation"), CAROL), (AddPlayer(member=CAROL, side="Federation"), UMPIRE)]
)
def test_so_has_a_newcomer_who_takes_over_from_the_computer(command, by):
    table = arena(hood(), FAR_OFF)
    table.do(LeaveSide(), ALICE)
    table.wait(hours=23)
    assert (called(table.do(command, by)), table.call.due) == ([CAROL.id], table.now + DAY)


def test_a_newcomer_with_no_ships_moves_no_deadline():
    table = near_the_deadline()
    due = table.call.due
    assert (called(table.do(AddPlayer(member=CAROL, side="Federation"))), table.call.due) == ([], due)


@pytest.mark.parametrize(
    ("command", "by"), [(Away(days=5), ALICE), (LeaveSide(), ALICE), (RemovePlayer(member=ALICE), UMPIRE)]
)
def test_a_teammate_who_was_ready_is_asked_again_for_ships_that_fall_to_them(command, by):
    table = near_the_deadline(hood(name="Ajax", by=CAROL, x=3), carol="Federation")
    table.do(Ready(), CAROL)
    assert (called(table.do(command, by)), table.waited_for) == ([CAROL.id], [CAROL.id])
    assert table.wait(hours=1) == []


def test_going_away_and_coming_back_wins_time_only_once():
    table = near_the_deadline(carol="Federation")
    table.do(Away(days=5), ALICE)
    due = table.call.due
    table.wait(hours=5)
    for days in (0, 5, 0):
        table.do(Away(days=days), ALICE)
    assert (table.call.due, table.waited_for) == (due, [ALICE.id])


def test_a_teammate_stands_in_before_the_computer():
    table = near_the_deadline(carol="Federation")
    table.do(Away(days=5), ALICE)
    table.order("all: +2", CAROL)
    (entry,) = table.wait(seconds=0)
    assert ("computer" in text(entry), table.position("Hood").velocity) == (False, 2)


def test_after_a_missed_deadline_the_computer_plays_one_turn_and_the_teammate_the_next():
    table = near_the_deadline(carol="Federation")
    (entry,) = table.wait(minutes=10)
    assert "the computer commands Hood this time, and then carol does" in text(entry)
    assert (table.position("Hood").velocity > 0, table.waited_for) == (True, [CAROL.id, BOB.id])
    table.order("hold")
    assert table.waited_for == [BOB.id]
