"""Where a refereed battle is fought, and where its ships begin."""

from pydantic import Field

from rules.battle.chart import Body, Point
from rules.core.model import Frozen

FARTHEST = 1000
FASTEST = 200
MOST_BODIES = 50
LARGEST_BODY = 100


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


OPEN_SPACE = Battlefield()
