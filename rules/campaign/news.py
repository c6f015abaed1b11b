"""The gazette, and the items of news that it and each side's dispatch hold."""

from typing import Literal

from pydantic import AwareDatetime

from rules.campaign.events import Owed, Placing
from rules.core.events import Event, Ref, Speech
from rules.core.model import Frozen, Subkind, Tagged
from rules.core.ships import State
from rules.core.state import Campaign
from rules.officers.deeds import Deed
from rules.officers.officer import BridgePost


class SideRef(Frozen):
    """A side, under the name that it had at the time."""

    id: int
    name: str


def side_ref(campaign: Campaign, side: int) -> SideRef:
    return SideRef(id=side, name=campaign.side_name(side))


class News(Event):
    """An item in a gazette or a dispatch."""


class StoredNews(News):
    """A sentence that format 1 or 2 stored."""

    kind: Literal["stored-news"] = "stored-news"
    subject: str | None = None
    """The battle, mission or honour that it began with."""
    text: str


class BattleNews(News):
    kind: Literal["battle-news"] = "battle-news"
    battle: int
    name: str
    turn: int
    open: bool
    sides: tuple[SideRef, ...]
    winner: int | None
    allies: tuple[int, ...] = ()
    """Those that won with the winner."""
    losers: tuple[int, ...]
    aftermath: tuple[Subkind[Event], ...] = ()
    """What became of the place on the star map."""


class ShipLoss(News):
    kind: Literal["ship-loss"] = "ship-loss"
    ship: Ref
    side: SideRef
    """For a prize, its captor."""
    design: str
    fate: State | Literal["prize"]
    crew: tuple[Ref, ...] = ()
    """Those who were lost with it."""


class OfficerNews(News):
    """Officers of one side who died alike, or had the same honours."""

    kind: Literal["officer-news"] = "officer-news"
    side: SideRef
    officers: tuple[Ref, ...]
    deeds: tuple[Deed, ...]


class OpenOffers(News):
    """Captains who have yet to answer the offer of an Admiral's rank."""

    kind: Literal["open-offers"] = "open-offers"
    side: SideRef
    officers: tuple[Ref, ...]
    rank: str


class PoolsShared(News):
    """Ships whose points were left unshared for a week."""

    kind: Literal["pools-shared"] = "pools-shared"
    ships: tuple[Ref, ...]


class ShipsTrained(News):
    kind: Literal["ships-trained"] = "ships-trained"
    ships: tuple[Ref, ...]
    points: int


class TrainedAshore(News):
    kind: Literal["trained-ashore"] = "trained-ashore"
    officers: tuple[Ref, ...]
    points: int


class SystemsRepaired(News):
    kind: Literal["systems-mended"] = "systems-mended"
    ships: tuple[Ref, ...]


class ShipRepaired(News):
    kind: Literal["ship-repaired"] = "ship-repaired"
    ship: Ref
    condition: str
    yard: str | None = None
    supply: int = 0


class RepairUnpaid(News):
    kind: Literal["repair-unpaid"] = "repair-unpaid"
    ship: Ref
    yard: str
    price: int
    """Of one hull box."""


class OfficersReturned(News):
    kind: Literal["officers-returned"] = "officers-returned"
    source: Literal["sickbay", "captivity"]
    officers: tuple[Ref, ...]


class RecruitJoined(News):
    kind: Literal["recruit-joined"] = "recruit-joined"
    side: SideRef
    officer: Ref
    fields: tuple[BridgePost, ...]


class Intake(Frozen):
    side: SideRef
    number: int
    dice: str = ""
    faces: tuple[int, ...] = ()


class Recruitment(News):
    kind: Literal["recruitment"] = "recruitment"
    intakes: tuple[Intake, ...]


Topic = Literal[
    "battles", "missions", "losses", "honours", "crews", "war", "housekeeping",
    "launches", "training", "dockyard", "sickbay", "postings", "recruits",
]  # fmt: skip
"""Those of the second row are only in gazettes of formats 1 and 2."""


class GazetteSection(Frozen):
    topic: Topic
    items: tuple[Subkind[Event], ...]


class Gazette(Event):
    kind: Literal["weekly-gazette"] = "weekly-gazette"
    campaign: str
    week: int
    sections: tuple[GazetteSection, ...]
    standings: tuple[Placing, ...]
    owed: tuple[Owed, ...]
    due: AwareDatetime
    season: bool = False
    """There is a star map, so each side has a dispatch too."""
    last: bool = False
    """The season ends with this week, and no other begins."""
    chart: Subkind[Tagged] | None = None
    """The star map as everyone knows it, before the fleets move."""
    quotation: Speech | None = None

    def on(self, topic: Topic) -> tuple[Event, ...]:
        return tuple(item for section in self.sections if section.topic == topic for item in section.items)

    def refs(self) -> set[Ref]:
        """It is in no one ship's or officer's log."""
        return set()
