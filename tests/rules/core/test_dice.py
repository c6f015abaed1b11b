import pytest

from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.chat import RollDice
from rules.core.events import DiceRolled
from tests.table import ALICE, CAROL, Table, duel, events, text


@pytest.mark.parametrize(("dice", "total"), [("3d6+1", 16), ("D6", 6), ("2d6 - d6 − 2", 5)])
def test_dice_showing_6_5_4_add_up(load, dice, total):
    table = Table()
    load(6, 5, 4)
    assert events(table.do(RollDice(dice=dice), CAROL), DiceRolled)[0].total == total


@pytest.mark.parametrize(
    ("dice", "cause"), [("three", "not dice"), ("0d6", "at least one"), ("101d6", "most"), ("7", "no dice")]
)
def test_bad_dice_are_refused(dice, cause):
    assert cause in Table().refused(RollDice(dice=dice))


def test_typed_dice_are_used_first_and_marked_and_the_bot_rolls_the_rest():
    entry = duel(thresholds="dice").hit("Hood", 5, dice="1, 2 3")
    assert [(roll.value, roll.typed, roll.secret) for roll in entry.rolls[:3]] == [(n, True, None) for n in (1, 2, 3)]
    assert [(roll.n, roll.typed) for roll in entry.rolls[3:5]] == [(0, False), (1, False)]
    assert "typed in from the table: 1 2 3" in text(entry)


@pytest.mark.parametrize("dice", ["7", "0", "641", "six"])
def test_a_typed_die_must_be_a_face(dice):
    assert "not a face of a d6" in duel().refused(ReportDamage(ship="Hood", points=5, dice=dice))


def test_loose_rolls_leave_the_games_own_dice_alone():
    fields = []
    for loose in (0, 3):
        table = Table(recruits=1)
        for _ in range(loose):
            table.do(RollDice(dice="d6"), ALICE)
        fields.append([(roll.n, roll.value) for entry in table.wait(days=7) for roll in entry.rolls])
    assert fields[0] == fields[1] != []
