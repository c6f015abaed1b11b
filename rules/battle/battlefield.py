"""Where a refereed battle is fought, and where its ships begin."""

from typing import Literal

from pydantic import Field

from rules.battle.chart import Body, Point
from rules.core.model import Frozen

FARTHEST = 1000
FASTEST = 200
MOST_BODIES = 50
LARGEST_BODY = 100
LARGEST_ASTEROID = 6
MOST_GRAVITY = 1000
SORTS = ("asteroid", "planet", "swarm", "dust")


class Start(Frozen):
    """For the ship of this name; or for the side of this name, whose ships form a line abreast there."""

    name: str
    at: Point
    course: int = Field(ge=1, le=12)
    velocity: int = Field(ge=0, le=FASTEST)


class Battlefield(Frozen):
    bodies: tuple[Body, ...] = ()
    sides: tuple[Start, ...] = ()
    ships: tuple[Start, ...] = ()
    alerts: tuple[tuple[str, str], ...] = ()
    """Ships by name, each with the alert status in which it is caught."""
    tows: tuple[tuple[str, str], ...] = ()
    """Tugs by name, each with a ship that it has attached."""
    scramble: bool = False


OPEN_SPACE = Battlefield()


def usual_sort(diameter: float, has_gravity_or_air: bool) -> Literal["asteroid", "planet"]:
    return "planet" if diameter > LARGEST_ASTEROID or has_gravity_or_air else "asteroid"
