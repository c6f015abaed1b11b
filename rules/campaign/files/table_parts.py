"""Starting places and bodies, as scenarios and objectives write them."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from rules.battle.maps.map_view import Body
from rules.battle.setup import FARTHEST, FASTEST, LARGEST_BODY, MOST_GRAVITY, Start, usual_sort
from rules.campaign.fleet.point_awards import MOST_POINTS
from rules.core.files.decoding import Name, UserFileModel, Word

Coordinate = Annotated[float, Field(ge=-FARTHEST, le=FARTHEST)]


class Placed(UserFileModel):
    """A side, a ship or a role, which a file may give a place to start from."""

    name: Name
    x: Coordinate | None = None
    y: Coordinate | None = None
    course: int | None = Field(None, ge=1, le=12)
    velocity: int = Field(0, ge=0, le=FASTEST)

    @model_validator(mode="after")
    def _is_placed_in_full(self) -> Self:
        given = self.model_fields_set & {"x", "y", "course", "velocity"}
        if given and not given >= {"x", "y", "course"}:
            raise ValueError("needs all of x, y and course, or none of them")
        return self

    def start(self) -> list[Start]:
        if self.x is None or self.y is None or self.course is None:
            return []
        return [Start(name=self.name, at=(self.x, self.y), course=self.course, velocity=self.velocity)]


class WrittenBody(UserFileModel):
    name: Name
    x: Coordinate
    y: Coordinate
    diameter: float = Field(gt=0, le=LARGEST_BODY)
    course: int = Field(12, ge=1, le=12)
    velocity: int = Field(0, ge=0, le=FASTEST)
    sort: Annotated[Literal["asteroid", "planet", "swarm", "dust"], Word] | None = None
    gravity: float | None = Field(None, ge=0, le=MOST_GRAVITY)
    atmosphere: bool = False
    splash_limit: int | None = Field(None, ge=0, le=100_000)
    splash_penalty: int = Field(0, ge=0, le=MOST_POINTS)

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if self.sort in ("swarm", "dust") and (self.gravity is not None or self.atmosphere):
            raise ValueError("is not solid, so it has no gravity or atmosphere")
        if self.splash_penalty and self.splash_limit is None:
            raise ValueError("has a splash_penalty, so it needs a splash_limit")
        return self

    def body(self) -> Body:
        sort = self.sort or usual_sort(self.diameter, self.gravity is not None or self.atmosphere)
        return Body(at=(self.x, self.y), sort=sort, **self.model_dump(exclude={"x", "y", "sort"}))
