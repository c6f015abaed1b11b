"""What sides offer, sign, give and write to each other."""

from typing import Literal

from rules.campaign.diplomacy.treaties import TreatyKind
from rules.campaign.news import News, SideRef
from rules.core.events import Event, Ref

Objection = Literal["betrayed", "faithless", "leader", "leaders-ally", "leading", "no-enemy", "uneven"]


class BetweenSides(Event):
    side: SideRef
    """The one that acts."""
    other: SideRef


class TreatyOffered(BetweenSides):
    kind: Literal["treaty-offered"] = "treaty-offered"
    terms: TreatyKind


class TreatySigned(BetweenSides):
    kind: Literal["treaty-signed"] = "treaty-signed"
    terms: TreatyKind
    battles: tuple[str, ...] = ()
    """Those that the two are still fighting against each other."""


class NoticeGiven(BetweenSides):
    kind: Literal["treaty-notice-given"] = "treaty-notice-given"
    terms: TreatyKind
    week: int
    """The last in which it holds."""
    for_ally: SideRef | None = None
    """The computer's ally, which the other side has betrayed."""
    mentions: tuple[int, ...] = ()


class TreatyNews(News):
    kind: Literal["treaty-news"] = "treaty-news"
    side: SideRef
    other: SideRef
    terms: TreatyKind
    ended: bool


class ComputerDeclined(BetweenSides):
    kind: Literal["computer-declined"] = "computer-declined"
    what: TreatyKind | Literal["exchange"]
    why: Objection


class SupplyGiven(BetweenSides):
    kind: Literal["supply-given"] = "supply-given"
    supply: int

    @property
    def is_quiet(self) -> bool:
        return True


class ShipCeded(BetweenSides):
    kind: Literal["ship-ceded"] = "ship-ceded"
    ship: Ref
    design: str


class ShipDelivered(Event):
    """For the side that is given it."""

    kind: Literal["ship-delivered"] = "ship-delivered"
    ship: str
    system: str


class SystemCeded(BetweenSides):
    kind: Literal["system-ceded"] = "system-ceded"
    system: str


class ExchangeOffered(BetweenSides):
    kind: Literal["exchange-offered"] = "exchange-offered"
    gives: int
    takes: int


class PrisonersFreed(BetweenSides):
    kind: Literal["prisoners-freed"] = "prisoners-freed"
    officers: tuple[Ref, ...]
