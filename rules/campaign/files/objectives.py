"""Objectives as they are written: the built-in ones, and those in an umpire's file."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.battle.maps.map_view import Body, Edge, Point
from rules.battle.objectives.events import ObjectivesLoaded
from rules.battle.objectives.objective import Deed, Goal, Objective, Role, Selection, Situation
from rules.battle.setup import FARTHEST, FASTEST, MOST_BODIES
from rules.campaign.files.table_parts import Coordinate, Placed, WrittenBody
from rules.campaign.games import GAMES
from rules.core import data
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.files.decoding import Name, Text, UserFileModel, Word, read_as
from rules.core.model import Record
from rules.core.names import fold, keyword, quoted, repeated, slug
from rules.core.refusal import Refusal
from rules.core.state import Campaign

MOST_OBJECTIVES = 50
MOST_GOALS = 6
MOST_WORTH = 100
NONE = "none"
"""Typed for an objective, a plain fight."""
_NEEDS: dict[Deed, set[str]] = {
    "hold": {"place", "within"},
    "leave": {"place", "edge"},
    "attack": set(),
    "protect": set(),
    "land": {"place", "within", "speed"},
    "bombard": {"place", "within"},
}


class _Place(UserFileModel):
    name: Name
    x: Coordinate
    y: Coordinate


class _Goal(UserFileModel):
    do: Annotated[Deed, Word]
    worth: int = Field(ge=1, le=MOST_WORTH)
    which: Annotated[Selection, Word] = "all"
    ships: tuple[Name, ...] = Field((), max_length=50)
    place: Name | None = None
    within: float = Field(0, gt=0, le=FARTHEST)
    edge: Annotated[Edge, Word] | None = None
    speed: int = Field(0, ge=0, le=FASTEST)
    most: int | None = Field(None, ge=1, le=MOST_WORTH)
    wins: bool = False

    @model_validator(mode="after")
    def _has_what_it_needs(self) -> Self:
        given = self.model_fields_set & {"place", "within", "edge", "speed"}
        if missing := sorted(_NEEDS[self.do] - given):
            raise ValueError(f"is to {self.do}, so it needs `{missing[0]}`")
        if spare := sorted(given - _NEEDS[self.do]):
            raise ValueError(f"is to {self.do}, so it takes no `{spare[0]}`")
        if self.do == "protect" and (self.wins or self.most):
            raise ValueError("is to protect, which scores from the start, so it takes no `wins` or `most`")
        if self.wins and self.do in ("hold", "bombard") and self.most is None:
            raise ValueError("wins, so it needs `most`: the points that win")
        if self.most and self.do not in ("hold", "bombard") and self.most > self.worth:
            raise ValueError("needs `most` to be no more than `worth`")
        return self

    def goal(self, places: dict[str, tuple[str, Point]]) -> Goal:
        name, at = places[fold(self.place)] if self.place else ("", (0, 0))
        same = self.model_dump(include={"do", "worth", "which", "edge", "speed", "most", "wins"})
        return Goal(named=self.ships, place=name, at=at, radius=self.within, **same)


class _Role(Placed):
    line: Text = Field(min_length=1, max_length=200)
    head_start: int = Field(0, ge=0, le=MOST_WORTH)
    hex_head_start: int | None = Field(None, ge=0, le=MOST_WORTH)
    head_starts: dict[Annotated[str, Word], Annotated[int, Field(ge=0, le=MOST_WORTH)]] = Field(default_factory=dict)
    starts: dict[Annotated[str, Word], tuple[Coordinate, Coordinate]] = Field(default_factory=dict)
    goal: tuple[_Goal, ...] = Field((), max_length=MOST_GOALS)

    @model_validator(mode="after")
    def _names_hex_games(self) -> Self:
        games = [game.name for game in GAMES.values() if game.map_units == "hexes"]
        for key, named in (("head_starts", self.head_starts), ("starts", self.starts)):
            if unknown := sorted(set(named) - set(games)):
                raise ValueError(f"has `{key}` for {quoted(unknown[0])}, which is not {listed(games, 'or')}")
        return self

    def role(self, places: dict[str, tuple[str, Point]]) -> Role:
        start = next(iter(self.start()), None)
        return Role(
            name=self.name,
            line=self.line,
            goals=tuple(goal.goal(places) for goal in self.goal),
            head_start=self.head_start,
            hex_head_start=self.head_start if self.hex_head_start is None else self.hex_head_start,
            head_starts=tuple(self.head_starts.items()),
            starts=tuple(self.starts.items()),
            **start.model_dump(include={"at", "course", "velocity"}) if start else {},
        )


class WrittenObjective(UserFileModel):
    name: Name
    turns: int | None = Field(None, ge=1, le=100)
    when: tuple[Annotated[Situation, Word], ...] = Field((), max_length=20)
    hex_scale: float = Field(0.5, gt=0, le=1)
    body: tuple[WrittenBody, ...] = Field((), max_length=MOST_BODIES)
    place: tuple[_Place, ...] = Field((), max_length=2 * MOST_GOALS)
    role: tuple[_Role, ...]

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if len(self.role) != 2:
            raise ValueError(f"needs two roles, the attacker's first, and has {len(self.role)}")
        if not any(role.goal for role in self.role):
            raise ValueError("needs a goal for at least one role")
        if slug(self.name) in ("", NONE):
            raise ValueError(f"needs a name that can be typed as an option, not {quoted(self.name)}")
        if twice := repeated([*(body.name for body in self.body), *(place.name for place in self.place)]):
            raise ValueError(f"has two places called {twice}")
        if twice := repeated(role.name for role in self.role):
            raise ValueError(f"has two roles called {twice}")
        return self

    def objective(self, beside: Sequence[Body] = ()) -> Objective:
        """A scenario's own objective may name the bodies `beside` it."""
        bodies = tuple(written.body() for written in self.body)
        places = {fold(body.name): (body.name, body.at) for body in (*beside, *bodies) if not body.velocity}
        places |= {fold(place.name): (place.name, (place.x, place.y)) for place in self.place}
        for name in (goal.place for role in self.role for goal in role.goal):
            if name and fold(name) not in places:
                raise Refusal(f"{self.name} has a goal at {quoted(name)}, and no `place` or still `body` of that name.")
        first, second = (role.role(places) for role in self.role)
        return Objective(
            name=self.name,
            roles=(first, second),
            bodies=bodies,
            turns=self.turns,
            when=self.when,
            hex_scale=self.hex_scale,
        )


class _ObjectivesFile(UserFileModel):
    objective: tuple[WrittenObjective, ...] = Field(min_length=1, max_length=MOST_OBJECTIVES)


class LoadedObjective(Record):
    kind: Literal["loaded-objective"] = "loaded-objective"
    lasts: ClassVar[bool] = True
    objective: Objective


def read_objectives(document: Any) -> list[Objective]:
    found = [written.objective() for written in read_as(_ObjectivesFile, document, "In the objectives").objective]
    if twice := repeated(slug(objective.name) for objective in found):
        raise Refusal(f"That file has two objectives called {twice}.")
    return found


@cache
def built_in_objectives() -> tuple[Objective, ...]:
    return tuple(read_objectives(data.table("objectives")))


def objectives(campaign: Campaign) -> dict[str, Objective]:
    """By the name that is typed. One that was loaded replaces a built-in one of its name."""
    loaded = (record.objective for record in campaign.all(LoadedObjective))
    return {slug(objective.name): objective for objective in (*built_in_objectives(), *loaded)}


def objective_named(campaign: Campaign, typed: str) -> Objective | None:
    known = objectives(campaign)
    return known.get(keyword(typed, (*known, NONE), "objective"))


def add_objectives(draft: Draft, new: Sequence[Objective]) -> None:
    """A battle that is under way keeps the objective that it began with."""
    ids = {slug(record.objective.name): record.id for record in draft.all(LoadedObjective)}
    if (total := len({*ids, *(slug(objective.name) for objective in new)})) > MOST_OBJECTIVES:
        raise Refusal(f"That would make {total} loaded objectives; the most in a campaign is {MOST_OBJECTIVES}.")
    for objective in new:
        draft.put(LoadedObjective(id=ids.get(slug(objective.name)) or draft.new_id(), objective=objective))
    draft.emit(ObjectivesLoaded(names=tuple(objective.name for objective in new)))
