"""What a service record adds up to, and the medals that it earns. Nothing here is stored on an officer."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from typing import Literal

from rules.core import data
from rules.core.last_seen import LastSeen
from rules.core.model import Frozen
from rules.core.state import Campaign
from rules.officers.officer import Officer, ServiceLine

Counted = Literal["battles", "kills", "captures", "lives", "missions", "wounds"]
_COUNTED: dict[str, Counted] = {
    "fought": "battles",
    "destroyed-ship": "kills",
    "captured-ship": "captures",
    "took-ship": "captures",
    "saved-life": "lives",
    "succeeded": "missions",
    "injured": "wounds",
    "wounded": "wounds",
}
_SEEN_BY_ALL = ("fought", "destroyed-ship", "captured-ship", "took-ship")


class Medal(Frozen):
    name: str
    deed: Counted
    needs: int
    ribbon: tuple[str, ...]


class DeedCounts(Frozen):
    battles: int = 0
    kills: int = 0
    captures: int = 0
    lives: int = 0
    missions: int = 0
    wounds: int = 0

    @property
    def medals(self) -> list[Medal]:
        """Highest first."""
        return [medal for medal in _medals() if getattr(self, medal.deed) >= medal.needs]


@cache
def _medals() -> tuple[Medal, ...]:
    return tuple(Medal(**medal) for medal in data.table("medals")["medal"])


def count_deeds(service: Iterable[ServiceLine]) -> DeedCounts:
    return DeedCounts(**Counter[str](_COUNTED[line.deed.what] for line in service if line.deed.what in _COUNTED))


def public_record(campaign: Campaign, officer: Officer) -> Iterable[ServiceLine]:
    """The lines that other sides have been shown, and what the officer has since done before their eyes."""
    last = campaign.find(LastSeen, officer.id)
    if not (last and isinstance(known := last.known, Officer)):
        return officer.service
    return [
        *(line for line in known.service if line.deed.what not in _SEEN_BY_ALL),
        *(line for line in officer.service if line.deed.what in _SEEN_BY_ALL),
    ]
