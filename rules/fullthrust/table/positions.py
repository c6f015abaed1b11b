"""The table, and where each ship is on it."""

from typing import Literal

from pydantic import Field

from rules.battle.approach.deployment import Deployable
from rules.battle.battle import Battle
from rules.battle.maps.map_view import Body, Edges, LineOfFire, Point
from rules.core.model import Record
from rules.core.ships import Ship, State
from rules.core.state import Campaign
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.cinematic_movement import CinematicMovement
from rules.fullthrust.table.movement import HOLD, FlownMove, Motion, Move, Movement
from rules.fullthrust.table.vector_movement import VectorMovement


class BattleTable(Record):
    """The id is the battle's."""

    kind: Literal["theatre"] = "theatre"
    edges: Edges
    bodies: tuple[Body, ...] = ()
    fire: tuple[LineOfFire, ...] = ()
    """Of the last time that ships could fire."""
    leaving: tuple[int, ...] = ()
    """The sides that had conceded by then, and so leave at the end of this turn."""
    fired_on: int = 0
    """The turn of that fire phase."""
    last_shot: int | None = None
    """The turn in which anyone last did."""


class Position(Record):
    """The id is the ship's."""

    kind: Literal["position"] = "position"
    at: Point
    facing: int = Field(ge=1, le=12)
    """The clock point of its bow, which sets its arcs."""
    course: int | float = Field(gt=0, le=12)
    """Its direction of travel, by the clock."""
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
    arriving: bool = False
    """It is to come out of FTL at this place, on the turn of `returns_on`."""
    steady: bool = False
    """Whether it has held its course and speed in this turn's move."""
    orbit: str | None = None
    clockwise: bool = True
    surface: str | None = None
    towed_by: int | None = None
    hidden_by: int | None = None
    """Its side, while it is cloaked or has yet to arrive."""
    detected_by: tuple[int, ...] = ()
    deployable: Deployable | None = None
    vector: bool = False
    """Whether it flies by vector movement."""
    rolled: bool = False
    """Whether it is upside down, so that its port arcs lie to starboard."""

    @property
    def movement(self) -> type[Movement]:
        """The movement system that it flies by. In orbit every ship faces along its course."""
        return VectorMovement if self.vector and not self.orbit else CinematicMovement

    @property
    def motion(self) -> Motion:
        return Motion(self.at, self.facing, self.course, self.velocity)

    def fly(self, move: Move = HOLD) -> FlownMove:
        """Where a move would take it in open space. `orbits.flown` allows for an orbit."""
        return self.movement.fly(self.motion, move)

    def heading(self, course: int) -> "Position":
        """Both facing and travelling this way."""
        return self.replace(facing=course, course=course)

    @property
    def path(self) -> tuple[Point, ...]:
        """All of its last move."""
        return *self.trail, self.at

    @property
    def halfway(self) -> Point:
        """Along that move: where fighters and mines leave the ship."""
        return self.trail[-1] if self.trail else self.at

    @property
    def undeployed(self) -> "Position":
        """A deployment is sealed, so other sides see the ship where it would be without one."""
        if self.deployable is None:
            return self
        usual = self.deployable.usual
        return self.replace(at=usual.at, velocity=usual.velocity, deployable=None).heading(usual.course)

    def seen_by(self, side: int | None) -> bool:
        return self.hidden_by in (None, side) or side in self.detected_by

    def shown_to(self, side: int | None) -> "Position | None":
        """Its own side is not told that it has been found, which would show that an unseen enemy is near."""
        if not self.seen_by(side):
            return None
        if self.deployable and side != self.deployable.side:
            return self.undeployed
        if not self.detected_by:
            return self
        return self.replace(detected_by=()) if side == self.hidden_by else self.replace(detected_by=(side,), trail=())


def table_of_ship(campaign: Campaign, ship: Ship) -> BattleTable:
    return campaign.get(BattleTable, ship.battle or 0)


def on_the_table(campaign: Campaign, battle: Battle) -> list[Ship]:
    """The ships that can fire and be fired on. In a view, those of them that it can see."""
    here = [position.id for position in campaign.each(Position, battle.ships) if position.returns_on is None]
    return [ship for ship in campaign.each(Ship, here) if ship.active]


def is_on_the_table(campaign: Campaign, ship: Ship) -> bool:
    position = campaign.find(Position, ship.id)
    return ship.active and position is not None and position.returns_on is None


def is_adrift(ship: Ship) -> bool:
    """Out of the fight, and still on the table."""
    return ship.state in (State.SURRENDERED, State.HULK)


def is_surface_base(campaign: Campaign, ft_ship: FullThrustShip) -> bool:
    """Whether it is a base with a planet round it. At a table, where the players keep the map, it is taken to be."""
    position = campaign.find(Position, ft_ship.id) if ft_ship.design.base else None
    return ft_ship.design.base and (position is None or position.surface is not None)
