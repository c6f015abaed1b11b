"""The table, and where each ship is on it."""

from typing import Literal

from pydantic import Field

from rules.battle.battle import Battle, ships_in
from rules.battle.chart import Body, Edges, LineOfFire, Point
from rules.core.model import Record
from rules.core.ships import Ship
from rules.core.state import Campaign


class Theatre(Record):
    """The id is the battle's."""

    kind: Literal["theatre"] = "theatre"
    edges: Edges
    bodies: tuple[Body, ...] = ()
    fire: tuple[LineOfFire, ...] = ()
    """Of the last time that ships could fire."""
    leaving: tuple[int, ...] = ()
    """The sides that had conceded by then, and so leave at the end of this turn."""
    last_shot: int | None = None
    """The turn in which anyone last did."""


class Position(Record):
    """The id is the ship's."""

    kind: Literal["position"] = "position"
    at: Point
    course: int = Field(ge=1, le=12)
    velocity: int = Field(ge=0)
    trail: tuple[Point, ...] = ()
    turned: bool = False
    """Whether its last move changed its course."""
    fired: bool = False
    """Whether it has fired in the turn under way."""
    attackers: tuple[int, ...] = ()
    """Every ship that has fired on it in this battle."""
    returns_on: int | None = None
    """The turn at whose end it comes back, if it has left the table."""
    jumps_on: int | None = None


def on_the_table(campaign: Campaign, battle: Battle) -> list[Ship]:
    """The ships that can fire and be fired on."""
    ships = (ship for ship in ships_in(campaign, battle) if ship.active)
    return [ship for ship in ships if campaign.get(Position, ship.id).returns_on is None]
