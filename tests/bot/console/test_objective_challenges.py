"""Choosing an objective by tap."""

from rules.battle.objectives.scoresheet import sheet_of
from tests.bot.console.test_decisions import fleets
from tests.bot.console.walking import Console
from tests.table import ALICE, BOB


def test_challenge_for_an_objective_gives_the_challenger_the_first_role():
    table = fleets()
    Console(table, BOB).tap("Challenge a side", "For an objective", "Run the blockade")
    Console(table, ALICE).tap("Accept")
    sheet = sheet_of(table.campaign, table.battle)
    assert (sheet.objective, sheet.role_of(table.side("Klingon").id).name) == ("Run the blockade", "Runners")


def test_challenge_has_an_objective_unless_a_plain_fight_is_picked():
    for taps, objective in (
        (["All ships, refereed"], "Hold the orbit"),
        (["For an objective", "None: a plain fight"], ""),
    ):
        table = fleets()
        Console(table, BOB).tap("Challenge a side", *taps)
        Console(table, ALICE).tap("Accept")
        assert sheet_of(table.campaign, table.battle).objective == objective
