"""What a crew of each quality can get out of a ship."""

from fractions import Fraction
from functools import cache
from math import floor

import data
from rules.core.files import Typed
from rules.core.model import Frozen

WORST_CQ = -3
BEST_CQ = 3


class _Crew(Typed):
    cq: int
    name: str
    speed: str = "1"
    change: int | str | None = None
    turning: int | str
    one_hexside: bool = False
    sensors: str = "1"
    signature: str = "1"


@cache
def _crews() -> dict[int, _Crew]:
    return {row["cq"]: _Crew(**row) for row in data.table("crew-quality")["crew"]}


def _crew(cq: int) -> _Crew:
    if cq not in _crews():
        raise ValueError(f"crew quality runs from {WORST_CQ} to {BEST_CQ}, not {cq}")
    return _crews()[cq]


def rounded(value: Fraction) -> int:
    """Halves go up. Python's own `round` sends them to the even number, which is wrong here."""
    return floor(value + Fraction(1, 2))


class Limits(Frozen):
    crew: str
    max_speed: int
    speed_change: int | None
    """None where last turn's speed does not matter."""
    one_hexside: bool
    hexside_cost: int


def limits(ma: int, cq: int) -> Limits:
    """Shares are taken of the rounded max speed, and a ship that can move at all has none below 1."""
    crew = _crew(cq)

    def share(fraction: str, of: int) -> int:
        return max(min(1, ma), rounded(Fraction(fraction) * of))

    speed = share(crew.speed, ma)
    return Limits(
        crew=crew.name,
        max_speed=speed,
        speed_change=share(crew.change, speed) if isinstance(crew.change, str) else crew.change,
        one_hexside=crew.one_hexside,
        hexside_cost=share(crew.turning, speed) if isinstance(crew.turning, str) else crew.turning,
    )


def sensor_range(value: int, cq: int) -> int:
    return rounded(value * Fraction(_crew(cq).sensors))


def signature(value: int, cq: int) -> int:
    return rounded(value * Fraction(_crew(cq).signature))
