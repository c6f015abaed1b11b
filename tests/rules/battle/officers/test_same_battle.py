"""Without `officer_actions`, officers change nothing about a battle that the computer fights."""

from unittest.mock import patch

import pytest

from rules.campaign.fleet import ships
from rules.core.dice import roller
from rules.core.ships import Ship
from rules.officers.events import WoundsRolled
from rules.officers.officer import Officer
from tests.duels import QuickTable, duel


def fought(design):
    """Officers take ids, from which secrets and hidden streams are named, so those are made alike."""
    with (
        patch.object(QuickTable, "entropy", lambda table, id: bytes(32)),
        patch.object(roller, "hidden_stream", lambda side: "side-0"),
    ):
        return duel(0, ("captain", "captain"), ([design], [design]), starting_points=0)


def outcome(table):
    rolls = [roll for entry in table.journal for roll in entry.rolls if roll.stream != "officers"]
    dice = [(roll.why, roll.value) for roll in rolls if not roll.why.startswith(("field", "promotion"))]
    return dice, table.winner, table.battle.turn, [ship.state for ship in table.campaign.all(Ship)]


@pytest.mark.parametrize("design", ["Colonial Frigate", "Klingon Harrier"])
def test_the_dice_and_the_result_are_the_same(design):
    crewed = fought(design)
    assert any(isinstance(event, WoundsRolled) for entry in crewed.journal for event in entry.events)
    with patch.object(ships, "create_crew"):
        empty = fought(design)
    assert not empty.campaign.all(Officer)
    assert outcome(crewed) == outcome(empty)
