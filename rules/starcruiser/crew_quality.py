"""What a crew of each quality can get out of a ship."""

from fractions import Fraction
from functools import cache
from math import floor
from typing import Literal

from rules.core import data
from rules.core.files.decoding import UserFileModel
from rules.core.model import Frozen

WORST_CQ = -3
BEST_CQ = 3
Breach = Literal["none", "minor", "major"]
BREACHES: dict[Breach, Fraction] = {"none": Fraction(1), "minor": Fraction(3, 4), "major": Fraction(1, 2)}
"""The share of its speed that a ship keeps."""
LEAST_RADIUS = 5


class _Crew(UserFileModel):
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


@cache
def limits(ma: int, cq: int, breach: Breach = "none", flight: int = 1) -> Limits:
    """Shares are taken of the rounded max speed, and a ship that can move at all has none below 1.

    `flight` is the number of missiles that one station is flying together.
    """
    crew = _crew(cq)

    def share(fraction: str | Fraction, of: int) -> int:
        return max(min(1, ma), rounded(Fraction(fraction) * of))

    speed = max(min(1, ma), share(Fraction(crew.speed) * BREACHES[breach], ma) - (flight - 1))
    return Limits(
        crew=crew.name,
        max_speed=speed,
        speed_change=share(crew.change, speed) if isinstance(crew.change, str) else crew.change,
        one_hexside=crew.one_hexside,
        hexside_cost=share(crew.turning, speed) if isinstance(crew.turning, str) else crew.turning,
    )


@cache
def sensor_range(value: int, cq: int) -> int:
    return rounded(value * Fraction(_crew(cq).sensors))


def contact_radius(*sensors: int) -> int:
    return max(LEAST_RADIUS, *sensors)


def link_cq(radius: int, distance: int, cq: int) -> int | None:
    """The crew quality with which a missile flies on a direct link; None where control is lost."""
    if distance > 2 * radius:
        return None
    return max(WORST_CQ, cq - (distance > radius))


def flight_size(cq: int, generous: bool) -> int:
    """The most missiles that one remote station can fly."""
    return max(1, cq + 1 + generous)
