"""What cloaks hide, and what scans find."""

from typing import Literal

from rules.battle.maps.map_view import Point
from rules.core.events import Event, Ref
from rules.fullthrust.ship import Scan


class CloakChanged(Event):
    kind: Literal["cloak-changed"] = "cloak-changed"
    ship: Ref
    what: Literal["cloaks", "uncloaks", "forced-out"]


class CloakedShipDetected(Event):
    kind: Literal["cloaked-ship-detected"] = "cloaked-ship-detected"
    ship: Ref
    at: Point
    need: int
    die: int


class ScanOutOfReach(Event):
    kind: Literal["scan-out-of-reach"] = "scan-out-of-reach"
    ship: Ref


class ShipScanned(Event):
    kind: Literal["ship-scanned"] = "ship-scanned"
    scanner: str
    target: Ref
    result: Scan
    die: int | None = None
    """None for basic sensors, which roll nothing."""
    bonus: int = 0
    jamming: int = 0


class SensorWizardScanned(Event):
    kind: Literal["sensor-wizard-scanned"] = "sensor-wizard-scanned"
    target: Ref
    condition: str
    working: tuple[str, ...]
    """Systems, by tag."""
    cards: tuple[str, ...]
    standing_orders: tuple[tuple[str, str], ...]
    """Each reaction, with its policy."""
