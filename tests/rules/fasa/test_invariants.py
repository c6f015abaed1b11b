"""What `wardroom check` and an import demand of a FASA battle."""

import pytest

from rules.campaign.invariants import broken
from rules.core.state import Campaign
from rules.fasa.phases import Phases
from rules.fasa.power.state import Power
from tests.rules.fasa.arena import duel


@pytest.mark.parametrize(
    ("lost", "fault"),
    [
        (Power, "a FASA ship's power and its battle do not go together"),
        (Phases, "a FASA battle has lost count of its phases"),
    ],
)
def test_battle_that_has_lost_a_record_is_broken(lost, fault):
    records = [record for record in duel().campaign.records() if not isinstance(record, lost)]
    assert broken(Campaign.of(records)) == [fault]
