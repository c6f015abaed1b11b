"""Calls and reports that stored their phase by its name."""

import pytest

from bot.games.starcruiser.events import phases  # noqa: F401
from bot.messages.phases import phase_name
from rules.core.upgrades import upgraded


@pytest.mark.parametrize("version", [1, 2])
@pytest.mark.parametrize(("kind", "field"), [("call", "asks"), ("orders-called", "asks"), ("turn-fought", "part")])
@pytest.mark.parametrize(
    ("name", "id"),
    [
        ("fire and movement", "fire-and-movement"),
        ("fire", "fire"),
        ("movement", "movement"),
        ("late moves", "late-moves"),
        ("the Intruder's move", "intruder-move"),
        ("the Native's move", "native-move"),
        ("the move of Task-Force {0}", "squadron-move"),
    ],
)
def test_a_phase_gains_its_id_and_reads_as_before(version, kind, field, name, id):
    stored = upgraded({"kind": kind, field: name}, version)
    assert (stored[field], phase_name(stored[field], stored.get("squadron", ""))) == (id, name)
