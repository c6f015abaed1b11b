"""The eight sectors round a ship, for its arcs and its sensors."""

from rules.battle.maps.hexes import Hex, off_the_bow

SECTORS = (1, 2, 3, 4, 5, 6, 7, 8)
"""Of 45 degrees each, clockwise, with 1 centred on the bow."""
STERN = (4, 5, 6)
END_ON = (1, 5)


def sector_of(at: Hex, course: int, other: Hex) -> int:
    """No hex's centre lies on a boundary."""
    return round(off_the_bow(at, course, other) / 45) % 8 + 1


def run_of(first: int, last: int) -> tuple[int, ...]:
    """The sectors clockwise from one to another."""
    return tuple((first - 1 + n) % 8 + 1 for n in range((last - first) % 8 + 1))


def run_shown(sectors: tuple[int, ...]) -> str:
    return "all" if len(sectors) == len(SECTORS) else f"{sectors[0]}-{sectors[-1]}"
