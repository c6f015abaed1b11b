"""Receipts for fleet orders, and what each side learns of the week's moves."""

from typing import Literal

from rules.campaign.starmap.events import MapNews
from rules.campaign.starmap.records import Stance
from rules.core.model import Frozen
from rules.core.ships import WeeklyOrder


class Voyage(Frozen):
    ships: tuple[str, ...]
    start: str
    route: tuple[str, ...]
    arrives: int | None
    """The week. None while a battle holds any of the ships."""


class LeftBehind(Frozen):
    """A ship with no FTL and no tug."""

    ship: str
    system: str
    mass: int
    base: bool


class FleetOrdered(MapNews):
    kind: Literal["fleet-ordered"] = "fleet-ordered"
    voyages: tuple[Voyage, ...]
    stance: Stance
    left: tuple[LeftBehind, ...]


class ShipSentByOther(MapNews):
    """For the ship's owner."""

    kind: Literal["sent-by-other"] = "sent-by-other"
    by: str
    ship: str
    destination: str


class DutyOrdered(MapNews):
    kind: Literal["duty-ordered"] = "duty-ordered"
    ships: tuple[str, ...]
    order: WeeklyOrder
    alert: str | None
    """The one in which an enemy would find them."""
    route_waits: bool
    in_battle: tuple[str, ...]
    """Those whose order lapses if their battle outlasts the week."""


class FleetOrdersCancelled(MapNews):
    kind: Literal["fleet-orders-cancelled"] = "fleet-orders-cancelled"
    ships: tuple[str, ...]
    system: str
    """Where the first of them is."""


class OrdersKept(MapNews):
    kind: Literal["orders-kept"] = "orders-kept"


class StaffAnswered(MapNews):
    kind: Literal["staff-answered"] = "staff-answered"
    what: Literal["orders-given", "nothing-to-order"]


class StaffOrder(MapNews):
    kind: Literal["staff-order"] = "staff-order"
    ships: tuple[str, ...]
    system: str
    destination: str | None
    stance: Stance
    order: WeeklyOrder


class FleetStayed(MapNews):
    kind: Literal["fleet-stayed"] = "fleet-stayed"
    ships: tuple[str, ...]
    system: str
    why: Literal["battle", "no-tug", "right-of-way", "truce"]
    battle_at: str | None = None
    victor: str | None = None
    truce_with: str | None = None


class FleetArrived(MapNews):
    kind: Literal["fleet-arrived"] = "fleet-arrived"
    ships: tuple[str, ...]
    system: str
    bound_for: str | None


class SlippedPast(MapNews):
    kind: Literal["slipped-past"] = "slipped-past"
    ships: tuple[str, ...]
    lane: tuple[str, ...]


class BattleAvoided(MapNews):
    kind: Literal["battle-avoided"] = "battle-avoided"
    ships: tuple[str, ...]
    system: str
    refuge: str


class EnemySlippedAway(MapNews):
    kind: Literal["enemy-slipped-away"] = "enemy-slipped-away"
    ships: tuple[str, ...]
    side: str
    system: str


class AvoidanceFailed(MapNews):
    kind: Literal["avoidance-failed"] = "avoidance-failed"
    ships: tuple[str, ...]
    die: int
    need: int


class EnemyMet(MapNews):
    kind: Literal["enemy-met"] = "enemy-met"
    ships: tuple[str, ...]
    system: str
    lane_to: str | None


class SystemClaimed(MapNews):
    """Without a fight."""

    kind: Literal["system-claimed"] = "system-claimed"
    system: str
    loser: str | None


class SystemLost(MapNews):
    """Without a fight."""

    kind: Literal["system-lost"] = "system-lost"
    system: str
    to: str


class FellBack(MapNews):
    """After a battle."""

    kind: Literal["fell-back"] = "fell-back"
    ships: tuple[str, ...]
    system: str


class PutBack(MapNews):
    """After a battle on a lane, to the end that they left."""

    kind: Literal["put-back"] = "put-back"
    ships: tuple[str, ...]
    system: str
    bound_for: str | None
