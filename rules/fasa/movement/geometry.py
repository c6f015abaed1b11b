"""Range, arc and the shield struck, from the bearing between the centres of two hexes."""

from functools import lru_cache
from typing import NamedTuple

from rules.battle.maps.hexes import Hex, axial, distance, off_the_bow, shifted
from rules.fasa.arcs import SIDES

_QUADRANTS = {"f": 0, "fs": 45, "s": 90, "as": 135, "a": 180, "ap": -135, "p": -90, "fp": -45}
_SHIELDS = dict(zip(SIDES, (-60, 0, 60, 120, 180, -120), strict=True))
"""The bearing on which each is centred."""


class Pose(NamedTuple):
    at: Hex
    course: int


class Sight(NamedTuple):
    """Where another hex lies from a ship."""

    distance: int
    arc: str
    quadrants: tuple[str, ...]
    """Those of heavy weapons that hold it."""
    shields: tuple[int, ...]
    """The side that faces it, or both sides if it lies on the line between two."""


def sight(pose: Pose, other: Hex) -> Sight:
    (x, y), (to_x, to_y) = axial(pose.at), axial(other)
    return _sight(pose.course, shifted((0, 0), to_x - x, to_y - y))


@lru_cache(maxsize=8192)
def _sight(course: int, other: Hex) -> Sight:
    bearing = round(off_the_bow((0, 0), course, other), 6)

    def within(middle: int, degrees: int) -> bool:
        return abs((bearing - middle + 180) % 360 - 180) <= degrees

    return Sight(
        distance=distance((0, 0), other),
        arc="s" if within(90, 30) else "p" if within(-90, 30) else "f" if abs(bearing) < 90 else "a",
        quadrants=tuple(name for name, middle in _QUADRANTS.items() if within(middle, 45)),
        shields=tuple(side for side, middle in _SHIELDS.items() if within(middle, 30)),
    )
