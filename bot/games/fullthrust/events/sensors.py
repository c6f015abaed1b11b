"""Cloaks and scans."""

from bot.messages.markdown import plain
from bot.messages.post import Post
from bot.messages.render import render
from rules.core.english import listed
from rules.fullthrust.sensors.events import (
    CloakChanged,
    CloakedShipDetected,
    ScanOutOfReach,
    SensorWizardScanned,
    ShipScanned,
)
from rules.fullthrust.ship import Scan
from rules.fullthrust.table.geometry import shown

_CLOAK = {"cloaks": "cloaks", "uncloaks": "uncloaks", "forced-out": "is forced out of its cloak"}
_LEARNT = {
    Scan.IDENTIFIED: "nothing but what it is",
    Scan.MASS: "its mass",
    Scan.DRIVES: "its drives and screens as built",
    Scan.SYSTEMS: "all its systems as built",
    Scan.DAMAGE: "everything, and its damage until the next scans",
}


@render.register
def _(event: CloakChanged) -> Post:
    return Post(plain(f"{event.ship.name} {_CLOAK[event.what]}."))


@render.register
def _(event: CloakedShipDetected) -> Post:
    found = f"{event.ship.name} is detected at {shown(event.at)} (rolled {event.die}, needing {event.need}+)."
    return Post(plain(f"{found} It can be fired on, as at double range."))


@render.register
def _(event: ScanOutOfReach) -> Post:
    return Post(plain(f"{event.ship.name} could not scan: its target is out of sight or range."))


@render.register
def _(event: ShipScanned) -> Post:
    bonus = f" +{event.bonus}" if event.bonus else ""
    jamming = f", less {event.jamming} for ECM" if event.jamming else ""
    dice = f" (rolled {event.die}{bonus}{jamming})" if event.die else ""
    return Post(plain(f"{event.scanner} scans {event.target.name}{dice}, and learns {_LEARNT[event.result]}."))


@render.register
def _(event: SensorWizardScanned) -> Post:
    cards = listed(event.cards) if event.cards else "none"
    orders = listed(map(" ".join, event.standing_orders)) if event.standing_orders else "none"
    facts = f"{event.condition}; working: {listed(event.working)}; kept cards: {cards}; standing orders: {orders}"
    return Post(plain(f"Scan of {event.target.name}: {facts}."))
