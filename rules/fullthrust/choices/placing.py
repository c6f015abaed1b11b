"""Placing fighters and ordnance by hand: a named place by a ship, and then nudges."""

from collections.abc import Callable, Iterator
from functools import partial
from math import dist

from rules.core.choices import Choice, Menu, dotted, submenu
from rules.core.ships import Ship
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.devices.device import Device
from rules.fullthrust.order import DeviceOrder
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.spots import USUAL, Spot

NUDGE = 2
_NAMED = {
    "Where it will be if it holds": Spot(),
    "Ahead of that": Spot(ahead=USUAL),
    "Astern of that": Spot(ahead=-USUAL),
    "To port of that": Spot(starboard=-USUAL),
    "To starboard of that": Spot(starboard=USUAL),
    "Where it is now": Spot("now"),
    "Between us and it": Spot("halfway"),
}
Offer = Callable[[str, DeviceOrder, str], Iterator[Choice]]


def place_menus(chooser: Chooser, device: Device, tags: tuple[str, ...], offer: Offer) -> Iterator[Menu]:
    """Each stays open, so that the map shows every nudge."""
    for ship in (*chooser.enemies, chooser.ship, *chooser.friends):
        places = partial(_places, chooser, device, device.use(ship=ship.id, tags=tags), offer)
        yield from submenu(f"By {ship.name}", places, chooser.about(ship) * (ship != chooser.ship), stays=True)


def _places(chooser: Chooser, device: Device, use: DeviceOrder, offer: Offer) -> Iterator[Choice]:
    view = chooser.view
    ship, there = view.get(Ship, use.ship or 0), view.get(Position, use.ship or 0)
    given = next((each for each in chooser.order.uses if each.replace(text="") == use), None)
    ways = ("up", "down", "left", "right") if given else ()
    nudged = {f"Nudge {way}": Spot.read(given.text).moved(way, NUDGE) for way in ways if given}
    for label, spot in (nudged | _NAMED).items():
        if spot.start == "halfway" and ship == chooser.ship:
            continue
        wanted, point = use.replace(text=str(spot)), spot.point(view, chooser.position.at, there)
        for choice in offer(label, wanted, ""):
            ends = [token.at for token in device.placed(chooser.solver, wanted)] or [point]
            short = max(dist(end, point) for end in ends)
            off = min(dist(end, holding_on(view, there)) for end in ends)
            detail = dotted(choice.detail, f"{off:.0f} MU from where it will be", f"{short:.0f} short" * (short >= 1))
            yield Choice(label, choice.command, detail, choice.chosen)
