"""A battle's charts as the frames of an animation."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import ceil, dist
from typing import TypeVar

from bot.pictures.canvas import Point
from bot.pictures.charting.brush import between
from bot.pictures.charting.frame import Frame
from bot.pictures.charting.hulls import DEGREES_A_POINT, Hull, in_tow
from bot.pictures.charting.layout import SQUADRON
from rules.battle.chart import Body, Chart, Mark, Token

FIRE_MS, GLIDE_MS, TURN_MS, END_MS = 800, 110, 1100, 4000
MOST_FRAMES = 110
"""It bounds both the file's size and the time to make it."""
MOST_GLIDES = 5
_Mover = TypeVar("_Mover", Mark, Token)


@dataclass(frozen=True)
class Shot:
    chart: Chart
    milliseconds: int
    gliding: list[Hull] | None = None
    labelled: bool = True


def shots(charts: Sequence[Chart], frame: Frame) -> list[Shot]:
    """A long battle loses its glides, then shows fire and movement together, and then skips turns."""
    turns = len(charts) - 1
    frames_a_turn = (MOST_FRAMES - 1) // max(1, turns)
    film = [Shot(charts[0], TURN_MS)]
    if frames_a_turn >= 2:
        most_glides = MOST_GLIDES if frame.ships <= SQUADRON else 3
        for before, after in pairwise(charts):
            film += _turn(before, after, frame, min(most_glides, frames_a_turn - 2))
    else:
        stride = ceil(turns / (MOST_FRAMES - 1))
        film += [Shot(chart, FIRE_MS) for chart in reversed(charts[:0:-stride])]
    return [*film[:-1], replace(film[-1], milliseconds=END_MS)]


def _turn(before: Chart, after: Chart, frame: Frame, glides: int) -> Iterator[Shot]:
    if after.fire:
        waiting = tuple(token.but(trail=()) for token in before.tokens if token.sort != "blast")
        firing = before.but(title=after.title, marks=_firing(before, after), tokens=waiting, fire=after.fire, plots=())
        # A fleet's labels and leader lines would hide its fire.
        yield Shot(firing, FIRE_MS, labelled=frame.ships <= SQUADRON)
    courses = {mark.ship.id: mark.course for mark in before.marks}
    for step in range(1, glides + 1):
        share = step / (glides + 1)
        marks = tuple(_under_way(mark, share) for mark in after.marks)
        hulls = [_turning(mark, courses.get(mark.ship.id, mark.course), share, frame) for mark in marks]
        tokens = tuple(_under_way(token, share) for token in after.tokens)
        bodies = tuple(_drifting(body, before.bodies, share) for body in after.bodies)
        # Labels would jump about from frame to frame.
        moving = after.but(marks=marks, tokens=tokens, bodies=bodies, fire=(), plots=())
        yield Shot(moving, GLIDE_MS, in_tow(marks, hulls), labelled=False)
    yield Shot(after.but(fire=()), TURN_MS)


def _firing(before: Chart, after: Chart) -> tuple[Mark, ...]:
    """The ships as they were before the damage, with any newcomers, where their moves began."""
    marks = {mark.ship.id: mark.but(trail=()) for mark in before.marks}
    for mark in after.marks:
        marks[mark.ship.id] = marks.get(mark.ship.id, mark).but(at=(*mark.trail, mark.at)[0], trail=())
    return tuple(marks.values())


def _under_way(mark: _Mover, share: float) -> _Mover:
    path: tuple[Point, ...] = (*mark.trail, mark.at)
    left = share * sum(dist(start, end) for start, end in pairwise(path))
    for leg, (start, end) in enumerate(pairwise(path), 1):
        if left < (length := dist(start, end)):
            return mark.but(at=between(start, end, left / length), trail=path[:leg])
        left -= length
    return mark


def _turning(mark: Mark, old_course: int, share: float, frame: Frame) -> Hull:
    points = (mark.course - old_course + 6) % 12 - 6
    return replace(Hull.of(mark, frame), bearing=(old_course + points * share) * DEGREES_A_POINT)


def _drifting(body: Body, earlier: Sequence[Body], share: float) -> Body:
    """Names need not be unique, so it came from the nearest of its name."""
    starts = [old.at for old in earlier if old.name == body.name]
    return body.but(at=between(min(starts, key=lambda at: dist(at, body.at), default=body.at), body.at, share))
