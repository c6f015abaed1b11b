"""Locks, questions and cloaks."""

import pytest

from rules.fasa.sensors import Detect, LockSensors
from tests.rules.fasa.arena import BRIDGE, SENSORS, armed, duel, needs, refusal, sent
from tests.table import ALICE, BOB


def lock(table, question=None, dice=None):
    return table.order(LockSensors, target="Gorkon", question=question, dice=dice)


def search(table, hexes=5, **more):
    return table.order(Detect, target="Gorkon", range=hexes, **more)


def hunt():
    table = duel()
    table.load(cloak=[{"up_to": 30, "moving": 6, "still": 2}])
    table.allocate("B1")
    table.allocate("B1", "Gorkon", cloak=True)
    return table.go_to(1)


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("power", "shields 7 and weapons 24"),
        ("shields", "shields up: 2 and 5"),
        ("shield-5", "shield 5 has 4 points"),
        ("weapons", "weapons armed: B7"),
        ("B7", "B7 holds 24 power"),
    ],
)
def test_only_the_asker_hears_the_answer(question, answer):
    table = armed(shields="2:3 5:4", theirs="B7 double")
    asked = lock(table, question)
    assert answer in sent(asked, table, ALICE)
    assert answer not in sent(asked, table, BOB)


def test_a_lock_holds_and_gives_one_question_a_phase():
    table = armed()
    lock(table, "power")
    assert "asked its 1 question for phase 1" in refusal(lock, table, "shields")
    assert needs(lock(table.go_to(2), "shields")) == []


def test_a_failed_roll_earns_no_answer_and_is_the_phases_only_one():
    table = armed()
    assert "power went" not in sent(lock(table, "power", "7"), table, ALICE)
    assert "one sensor roll for phase 1" in refusal(lock, table)


@pytest.mark.parametrize("face", [SENSORS, BRIDGE])
def test_a_hit_on_the_sensors_or_the_bridge_breaks_the_lock(face):
    table = armed()
    lock(table)
    table.strike(1, ship="Hood", dice=str(face))
    assert table.fasa_ship("Hood").lock is None


def test_so_does_the_targets_cloak():
    table = armed()
    lock(table)
    table.allocate(ship="Gorkon", cloak=True)
    assert table.go_to(2).fasa_ship("Hood").lock is None


def test_a_cloaked_ship_cannot_fire_and_must_be_found_in_each_phase_within_30_hexes():
    table = hunt()
    assert "cloaked for this turn" in refusal(table.fire, "B1", "Gorkon")
    assert "0 to 30 hexes, not 31" in refusal(search, table, 31)
    search(table)
    assert "Find it in this phase" in refusal(table.go_to(1, 2).fire, "B1")


@pytest.mark.parametrize(("moving", "to_find", "to_hit"), [(True, 6, 7), (False, 2, 5)])
def test_a_shot_at_a_cloaked_ship_is_3_harder_if_it_moved_and_5_if_not(moving, to_find, to_hit):
    table = hunt()
    assert needs(search(table, moving=moving, dice="1")) == [to_find]
    assert needs(table.fire("B1")) == [to_hit]


def test_finding_it_gives_3_more_in_the_next_phase_only():
    table = hunt()
    search(table)
    assert needs(search(table.go_to(1, 2))) == [9]
    assert needs(search(table.go_to(2))) == [6]
