"""Where a refereed battle is fought, and where its ships begin."""

from math import isfinite
from typing import Literal

from pydantic import Field

from rules.battle.battle import Battle
from rules.battle.maps.map_view import Body, Point
from rules.battle.objectives.objective import Objective
from rules.core.model import Frozen
from rules.core.refusal import Refusal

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
    by_default: bool = False
    """Nobody chose the course, so a ship may be turned clear of a planet or asteroid."""


def abreast(file: int) -> int:
    """How many places from the middle of a line: 0, 1, -1, 2, -2 and so on."""
    return (file + 1) // 2 * (1 if file % 2 else -1)


class Assignment(Frozen):
    """A ship's place in the chain of command, in a game that has one."""

    ship: str
    squadron: str | None = None
    rating: int = 1
    fleet_rating: int = 0


class Battlefield(Frozen):
    bodies: tuple[Body, ...] = ()
    sides: tuple[Start, ...] = ()
    ships: tuple[Start, ...] = ()
    alerts: tuple[tuple[str, str], ...] = ()
    """Ships by name, each with the alert status in which it is caught."""
    tows: tuple[tuple[str, str], ...] = ()
    """Tugs by name, each with a ship that it has attached."""
    movements: tuple[tuple[str, str], ...] = ()
    """Ships by name, each with the movement system that it flies by."""
    scramble: bool = False
    assignments: tuple[Assignment, ...] = ()
    objective: Objective | None = None
    attacker: str | None = None
    """The side that takes the objective's first role. Otherwise it is the side of the first ship."""
    convoy: tuple[str, ...] = ()
    """The ships that an objective means by the convoy. Otherwise they are the merchants, or else the cheapest."""


OPEN_SPACE = Battlefield()


def usual_sort(diameter: float, has_gravity_or_air: bool) -> Literal["asteroid", "planet"]:
    return "planet" if diameter > LARGEST_ASTEROID or has_gravity_or_air else "asteroid"


def require_setting_up(battle: Battle, at: Point, course: int, velocity: int) -> None:
    if not battle.refereed:
        raise Refusal(f"{battle.name} is fought at a table, where the players keep the map.")
    if battle.joined:
        raise Refusal(f"The table is set before the first turn, and {battle.name} has begun.")
    if not all(isfinite(part) and abs(part) <= FARTHEST for part in at):
        raise Refusal(f"`x` and `y` are -{FARTHEST} to {FARTHEST}. The table's centre is at 0, 0.")
    if not 1 <= course <= 12:
        raise Refusal(f"A course is a clock number from 1 to 12, not {course}.")
    if not 0 <= velocity <= FASTEST:
        raise Refusal(f"A velocity is 0 to {FASTEST}, not {velocity}.")
