"""The news of aid, relief, latecomers and an early end."""

from typing import Literal

from rules.campaign.news import News, SideRef
from rules.campaign.starmap.events import MapNews, NewShip


class PayRises(News):
    kind: Literal["pay-rises"] = "pay-rises"
    times: int
    """From the coming week."""


class AidSent(News):
    kind: Literal["aid-sent"] = "aid-sent"
    behind: int
    supply: int


class ReliefCalled(MapNews):
    kind: Literal["relief-called"] = "relief-called"
    system: str
    points: int
    depot: bool


class ReliefArrived(News):
    kind: Literal["relief-arrived"] = "relief-arrived"
    system: str
    ships: tuple[NewShip, ...]
    depot: bool


class PlaceRequested(MapNews):
    kind: Literal["place-requested"] = "place-requested"
    player: str
    side: str
    system: str
    holder: str | None


class LateStartGiven(MapNews):
    kind: Literal["late-start-given"] = "late-start-given"
    side: str
    former: str | None
    """The side whose system has become its home."""
    system: str
    ships: tuple[NewShip, ...]
    victory_points: int


class EndVoted(MapNews):
    kind: Literal["end-voted"] = "end-voted"
    side: str
    agrees: bool
    waiting: tuple[str, ...]
    """The sides that would play on."""


class EndedEarly(News):
    kind: Literal["ended-early"] = "ended-early"
    out_of_reach: SideRef | None
    """None if it was by agreement."""
