"""The places that an objective names, as any map draws them."""

from collections.abc import Callable, Iterator, Sequence
from statistics import fmean

from bot.pictures.canvas import Box, Colour, Point, towards
from rules.battle.maps.hexes import centre
from rules.battle.maps.map_view import Zone

GOAL: Colour = (110, 220, 150)
Pixel = Callable[[Point], Point]
_INSET = 40
"""Pixels from the picture's side to the name of a line."""


def on_hexes(zones: Sequence[Zone]) -> list[Zone]:
    """In the units of `hexes.centre`, with each place taking in the whole of its outer hexes."""
    return [
        zone.replace(at=centre((round(zone.at[0]), round(zone.at[1]))), radius=zone.radius and zone.radius + 0.5)
        for zone in zones
    ]


def extent(zones: Sequence[Zone], ships: Sequence[Point]) -> Iterator[Point]:
    """What a map must hold to show them: a whole circle, or the part of a line that lies abreast of the ships."""
    for zone in zones:
        x, y = zone.at
        if zone.edge and ships:
            xs, ys = zip(*ships, strict=True)
            yield (x, fmean(ys)) if zone.edge in ("left", "right") else (fmean(xs), y)
        else:
            yield from ((x - zone.radius, y - zone.radius), (x + zone.radius, y + zone.radius))


def outline(zone: Zone, pixel: Pixel, box: Box, corners: int = 36) -> list[Point]:
    """In pixels. A line crosses the whole picture. The hexes within a range make a figure of six corners."""
    x, y = pixel(zone.at)
    if zone.edge in ("left", "right"):
        return [(x, box.top), (x, box.bottom)]
    if zone.edge:
        return [(box.left, y), (box.right, y)]
    radius = pixel((zone.at[0] + zone.radius, zone.at[1]))[0] - x
    return [towards((x, y), bearing, radius) for bearing in range(0, 361, 360 // corners)]


def names(zones: Sequence[Zone], pixel: Pixel, box: Box, taken: Sequence[str] = ()) -> Iterator[tuple[str, Point]]:
    """Each with the pixel that it belongs to. A place that is a body has its name already, which is `taken`."""
    for zone in {zone.name: zone for zone in zones if zone.name not in taken}.values():
        x, y = pixel(zone.at)
        if zone.edge:
            x, y = (x, box.top + _INSET) if zone.edge in ("left", "right") else (box.left + 2 * _INSET, y)
        if box.holds((x, y)):
            yield zone.name.removeprefix("the "), (x, y)
