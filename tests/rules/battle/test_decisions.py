from datetime import timedelta

import pytest

from rules import engine
from rules.battle.answers import Answer
from rules.battle.events import DecisionAsked
from rules.battle.officers.commands import Act
from rules.battle.standing_orders import SetStanding, StandingOrders
from rules.campaign.battles.tabletop import NextTurn, Resolve
from rules.campaign.players import Away, ReplacePlayer
from rules.campaign.todo import todo_items
from tests.table import ALICE, BOB, CAROL, UMPIRE, duel, events

pytestmark = pytest.mark.usefixtures("ones")
THREE_LOST = "6 1 1 1 6 6"
"""Threshold dice that take A1, Screen1 and PDAF1."""


def crewed(captain=0, engineer=20):
    return duel(points={"captain": captain, "engineer": engineer}, thresholds="dice")


def stand(table, policy, reaction="all", reserve=0):
    table.do(SetStanding(ship="Hood", reaction=reaction, policy=policy, reserve=reserve), ALICE)


@pytest.fixture
def asked():
    table = crewed()
    table.hit("Hood", 5, dice=THREE_LOST)
    return table


def test_three_lost_systems_are_one_question_to_their_owner_with_eight_hours_to_answer(asked):
    (question,) = events(asked.journal[-1], DecisionAsked)
    assert (question.player, len(question.questions), question.due) == (ALICE.id, 3, asked.now + timedelta(hours=8))
    assert asked.ft_ship("Hood").lost == ()
    assert [len(list(todo_items(asked.campaign, member.id, asked.now))) for member in (ALICE, BOB)] == [1, 0]


def test_nobody_is_asked_who_cannot_pay():
    table = crewed(engineer=9)
    table.hit("Hood", 5, dice=THREE_LOST)
    assert (table.decision, table.ft_ship("Hood").lost) == (None, ("A1", "Screen1", "PDAF1"))


def test_each_action_saves_one_system_and_what_can_no_longer_be_paid_for_lapses(asked):
    for target in ("PDAF1", "a1"):
        asked.do(Act(ship="Hood", action="save-system", target=target), ALICE)
    assert (asked.decision, asked.ft_ship("Hood").lost) == (None, ("Screen1",))


def test_a_button_works_once_and_only_for_its_side(asked):
    answer = Answer(decision=asked.decision.id, take=1)
    assert "belongs to Federation" in asked.refused(answer, BOB)
    asked.do(answer, ALICE)
    assert "has been settled" in asked.refused(answer, ALICE)
    assert asked.officer("Hood/engineer").actions == 1


@pytest.mark.parametrize("command", [None, NextTurn(), Resolve()], ids=["deadline", "next turn", "resolve"])
def test_by_default_officers_save_the_systems_that_matter(asked, command):
    assert asked.wait(hours=7, minutes=59) == []
    asked.do(command) if command else asked.wait(minutes=1)
    assert (asked.decision, asked.ft_ship("Hood").lost) == (None, ("PDAF1",))


def test_a_report_made_meanwhile_waits_behind_the_decision_with_its_own_dice(asked):
    asked.hit("Gorkon", 5, dice="1 1 1 1 1 1 1 1 1 1 1 1 1 6")
    assert asked.ft_ship("Gorkon").damage == 0
    asked.do(Answer(decision=asked.decision.id, player=ALICE.id), ALICE)
    assert (asked.ft_ship("Gorkon").damage, asked.officer("Gorkon/captain").health) == (5, "injured")


@pytest.mark.parametrize(
    ("policy", "reserve", "lost", "actions"),
    [("auto", 0, ["PDAF1"], 1), ("auto", 2, ["A1", "PDAF1"], 2), ("never", 0, ["A1", "Screen1", "PDAF1"], 3)],
)
def test_a_standing_order_answers_at_once_and_keeps_its_reserve(policy, reserve, lost, actions):
    table = crewed(engineer=30)
    stand(table, policy, "save-system", reserve)
    table.hit("Hood", 5, dice=THREE_LOST)
    assert (table.decision, list(table.ft_ship("Hood").lost)) == (None, lost)
    assert table.officer("Hood/engineer").actions == actions


@pytest.mark.parametrize(("points", "damage", "actions"), [(4, 4, 3), (5, 0, 0)])
def test_on_auto_three_actions_avoid_only_damage_that_would_fill_a_row(points, damage, actions):
    table = crewed(captain=30)
    stand(table, "auto")
    table.hit("Hood", points)
    assert (table.ft_ship("Hood").damage, table.officer("Hood/captain").actions) == (damage, actions)


def test_a_captain_who_is_asked_may_avoid_even_a_fatal_attack():
    table = crewed(captain=30)
    table.hit("Hood", 20)
    table.do(Act(ship="Hood", action="avoid-damage"), ALICE)
    assert (table.ship("Hood").active, table.ft_ship("Hood").damage) == (True, 0)


def test_a_reaction_before_the_dice_is_never_asked():
    assert "never asked" in crewed().refused(SetStanding(ship="Hood", reaction="evade", policy="ask"), ALICE)


@pytest.mark.parametrize(("member", "sees"), [(ALICE, 1), (BOB, 0), (UMPIRE, 0)])
def test_standing_orders_are_sealed_even_from_the_umpire(member, sees):
    table = crewed()
    stand(table, "never")
    view = engine.view(table.campaign, member.id)
    assert len(view.all(StandingOrders)) == len(table.journal[-1].as_seen_by(member.id, view.side).events) == sees


def test_nothing_waits_for_a_player_who_is_away():
    table = crewed()
    table.do(Away(days=3), ALICE)
    table.hit("Hood", 5, dice=THREE_LOST)
    assert (table.decision, table.ft_ship("Hood").lost) == (None, ("PDAF1",))


def test_a_replacement_inherits_the_open_decision(asked):
    asked.do(ReplacePlayer(member=ALICE, by=CAROL))
    answer = Answer(decision=asked.decision.id, player=CAROL.id)
    assert "you have no side" in asked.refused(answer, ALICE)
    asked.do(answer, CAROL)
    assert asked.decision is None
