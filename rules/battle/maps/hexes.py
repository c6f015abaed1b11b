"""The hex map. Columns run up the page, and each odd column stands half a hex higher than the even ones."""

from math import atan2, degrees, sqrt

from rules.core.english import count

Hex = tuple[int, int]
COURSES = (12, 2, 4, 6, 8, 10)
"""The hexsides that a ship can face, by the clock. Course 12 is +y."""
_STEPS = {12: (0, 1), 2: (1, 0), 4: (1, -1), 6: (0, -1), 8: (-1, 0), 10: (-1, 1)}
"""In `axial` coordinates."""


def turned(course: int, hexsides: int) -> int:
    """Starboard adds and port subtracts."""
    return (course + 2 * hexsides - 1) % 12 + 1


def axial(at: Hex) -> tuple[int, int]:
    """Along the diagonal of course 2 and along the columns, where a step is the same from every hex."""
    return at[0], at[1] - at[0] // 2


def shifted(at: Hex, across: int, up: int) -> Hex:
    """By a step in `axial` coordinates."""
    x = at[0] + across
    return x, at[1] - at[0] // 2 + up + x // 2


def ahead(at: Hex, course: int, hexes: int = 1) -> Hex:
    across, up = _STEPS[course]
    return shifted(at, across * hexes, up * hexes)


def distance(one: Hex, other: Hex) -> int:
    across = other[0] - one[0]
    up = other[1] - other[0] // 2 - (one[1] - one[0] // 2)
    return max(abs(across), abs(up), abs(across + up))


def centre(at: Hex) -> tuple[float, float]:
    """In units of the distance between neighbours."""
    return at[0] * sqrt(3) / 2, at[1] + at[0] % 2 / 2


def off_the_bow(at: Hex, course: int, other: Hex) -> float:
    """Degrees to starboard up to 180, and to port below 0. Anything in the same hex is dead ahead."""
    if at == other:
        return 0
    (x, y), (to_x, to_y) = centre(at), centre(other)
    return (degrees(atan2(to_x - x, to_y - y)) - 30 * course + 180) % 360 - 180


def course_to(at: Hex, other: Hex) -> int:
    return turned(12, round(off_the_bow(at, 12, other) / 60))


def shown(at: Hex) -> str:
    return f"{at[0]}, {at[1]}"


def motion_shown(at: Hex, course: int, speed: int) -> str:
    return f"at {shown(at)}, course {course}, speed {speed}"


def hex_count(number: int) -> str:
    return count(number, "hex", "hexes")
