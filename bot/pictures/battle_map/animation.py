"""A battle's maps as the frames of an animation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, dist
from typing import TypeVar

from bot.pictures.battle_map.brush import between
from bot.pictures.battle_map.label_layout import SQUADRON
from bot.pictures.battle_map.ship_markers import DEGREES_A_POINT, ShipMarker, in_tow
from bot.pictures.battle_map.viewport import Viewport
from bot.pictures.canvas import Point
from rules.battle.maps.map_view import Body, MapShip, MapView, Token

FIRE_MS, GLIDE_MS, TURN_MS, END_MS = 800, 110, 1100, 4000
MOST_FRAMES = 110
"""It bounds both the file's size and the time to make it."""
MOST_GLIDES = 5
_Mover = TypeVar("_Mover", MapShip, Token)


@dataclass(frozen=True)
class Frame:
    map_view: MapView
    milliseconds: int
    gliding: list[ShipMarker] | None = None
    labelled: bool = True


def animation_frames(map_views: Sequence[MapView], frame: Viewport) -> list[Frame]:
    """A long battle loses its glides, then shows fire and movement together, and then skips turns."""
    turns = len(map_views) - 1
    frames_a_turn = (MOST_FRAMES - 1) // max(1, turns)
    frames = [Frame(map_views[0], TURN_MS)]
    if frames_a_turn >= 2:
        most_glides = MOST_GLIDES if frame.ships <= SQUADRON else 3
        for before, after in pairwise(map_views):
            frames += _turn(before, after, frame, min(most_glides, frames_a_turn - 2))
    else:
        stride = ceil(turns / (MOST_FRAMES - 1))
        frames += [Frame(map_view, FIRE_MS) for map_view in reversed(map_views[:0:-stride])]
    return [*frames[:-1], replace(frames[-1], milliseconds=END_MS)]


def _turn(before: MapView, after: MapView, frame: Viewport, glides: int) -> Iterator[Frame]:
    if after.fire:
        waiting = tuple(token.replace(trail=()) for token in before.tokens if token.sort != "blast")
        firing = before.replace(
            title=after.title, marks=_firing(before, after), tokens=waiting, fire=after.fire, plots=()
        )
        # A fleet's labels and leader lines would hide its fire.
        yield Frame(firing, FIRE_MS, labelled=frame.ships <= SQUADRON)
    facings = {mark.ship.id: mark.facing for mark in before.marks}
    for step in range(1, glides + 1):
        share = step / (glides + 1)
        marks = tuple(_under_way(mark, share) for mark in after.marks)
        hulls = [_turning(mark, facings.get(mark.ship.id, mark.facing), share, frame) for mark in marks]
        tokens = tuple(_under_way(token, share) for token in after.tokens)
        bodies = tuple(_drifting(body, before.bodies, share) for body in after.bodies)
        # Labels would jump about from frame to frame.
        moving = after.replace(marks=marks, tokens=tokens, bodies=bodies, fire=(), plots=())
        yield Frame(moving, GLIDE_MS, in_tow(marks, hulls), labelled=False)
    yield Frame(after.replace(fire=()), TURN_MS)


def _firing(before: MapView, after: MapView) -> tuple[MapShip, ...]:
    """The ships as they were before the damage, with any newcomers, where their moves began."""
    marks = {mark.ship.id: mark.replace(trail=()) for mark in before.marks}
    for mark in after.marks:
        marks[mark.ship.id] = marks.get(mark.ship.id, mark).replace(at=(*mark.trail, mark.at)[0], trail=())
    return tuple(marks.values())


def _under_way(mark: _Mover, share: float) -> _Mover:
    path: tuple[Point, ...] = (*mark.trail, mark.at)
    left = share * sum(dist(start, end) for start, end in pairwise(path))
    for leg, (start, end) in enumerate(pairwise(path), 1):
        if left < (length := dist(start, end)):
            return mark.replace(at=between(start, end, left / length), trail=path[:leg])
        left -= length
    return mark


def _turning(mark: MapShip, old_facing: int, share: float, frame: Viewport) -> ShipMarker:
    points = (mark.facing - old_facing + 6) % 12 - 6
    return replace(ShipMarker.of(mark, frame), bearing=(old_facing + points * share) * DEGREES_A_POINT)


def _drifting(body: Body, earlier: Sequence[Body], share: float) -> Body:
    """Names need not be unique, so it came from the nearest of its name."""
    starts = [old.at for old in earlier if old.name == body.name]
    return body.replace(at=between(min(starts, key=lambda at: dist(at, body.at), default=body.at), body.at, share))
