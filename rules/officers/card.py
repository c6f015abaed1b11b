"""What an officer's card shows. It names no ship, so that sharing it places nobody."""

from typing import Literal

from rules.core.model import Tagged
from rules.officers.medals import DeedCounts
from rules.officers.officer import Rank


class OfficerCard(Tagged):
    kind: Literal["officer-card"] = "officer-card"
    name: str
    rank: Rank
    rank_title: str
    side: int
    """Its place among the campaign's sides, which gives its colour and emblem."""
    standing: str
    character: str
    deeds: DeedCounts
    dead: bool
