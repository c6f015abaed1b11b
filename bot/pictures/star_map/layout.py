"""Where the systems and lanes lie in the picture.

Only the lanes count in play, so a map is stretched to suit a phone. It depends on the systems alone, and so holds
still from week to week.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, combinations, pairwise
from math import dist, sqrt
from statistics import median_low

from bot.pictures.battle_map.brush import between
from bot.pictures.canvas import WIDTH, Box, Point
from rules.campaign.starmap.map import StarSystem

CLEARANCE = 38
"""A lane bends rather than pass nearer than this to a third system."""
_EDGE = 72
_LEAST_HEIGHT, _HEIGHT_A_SYSTEM = 520, 34
_FARTHEST_APART = 150
_TALLEST = 2
"""In widths. Discord shrinks a taller picture, so a map that needs more room grows wider too."""
_AREA_A_SYSTEM, _AREA_A_LETTER = 20_000, 2_000
_ROUNDS = 60
_BENDS = (0, 30, -30, 48, -48, 66, -66, 90, -90)
_PIECES = 16

Path = tuple[Point, ...]


@dataclass(frozen=True)
class StarLayout:
    width: int
    height: int
    places: dict[str, Point]
    lanes: dict[tuple[str, str], Path]

    def path(self, start: str, end: str) -> Path:
        return self.lanes.get((start, end)) or self.lanes[end, start][::-1]


@lru_cache(maxsize=16)
def layout_of(systems: tuple[StarSystem, ...]) -> StarLayout:
    width, height = _size(systems)
    within = Box(0, 0, width, height).inset(_EDGE)
    across, down = _shares([s.x for s in systems]), _shares([-s.y for s in systems])
    if len(set(down)) == 1:
        across, down = down, across
    points = [
        (within.left + x * within.width, within.top + y * within.height) for x, y in zip(across, down, strict=True)
    ]
    places = dict(zip((system.name for system in systems), _spread(points, within), strict=True))
    ends = sorted({(min(s.name, end), max(s.name, end)) for s in systems for end in s.lanes})
    return StarLayout(width, height, places, {(a, b): _lane(places, a, b, within.inset(10 - _EDGE)) for a, b in ends})


def _size(systems: Sequence[StarSystem]) -> tuple[int, int]:
    area = sum(_AREA_A_SYSTEM + _AREA_A_LETTER * len(system.name) for system in systems)
    if area > _TALLEST * WIDTH**2:
        width = round(sqrt(area / _TALLEST))
        return width, _TALLEST * width
    usual = _LEAST_HEIGHT + _HEIGHT_A_SYSTEM * max(0, len(systems) - 3)
    return WIDTH, min(_TALLEST * WIDTH, max(usual, area // WIDTH))


def _shares(values: Sequence[float]) -> list[float]:
    """Each from 0 to 1, in the same order, with great gaps closed so that outliers cannot squeeze the rest."""
    steps = sorted(set(values))
    if len(steps) == 1:
        return [0.5] * len(values)
    gaps = [b - a for a, b in pairwise(steps)]
    longest = max(1.5 * median_low(gaps), sum(sorted(gaps)[: len(gaps) * 3 // 4]) / 4)
    along = dict(zip(steps, accumulate((min(gap, longest) for gap in gaps), initial=0), strict=True))
    return [along[value] / along[steps[-1]] for value in values]


def _spread(points: list[Point], within: Box) -> list[Point]:
    """Crowded systems push each other apart."""
    apart = min(_FARTHEST_APART, 0.92 * sqrt(within.width * within.height / len(points)))
    # Without the nudge, systems in a straight line could only ever push along it.
    points = [(x + 0.01 * (-1) ** n, y + 0.01 * (n % 3)) for n, (x, y) in enumerate(points)]
    for _ in range(_ROUNDS):
        for a, b in combinations(range(len(points)), 2):
            if 0 < (gap := dist(points[a], points[b])) < apart:
                share = -0.3 * (apart - gap) / gap
                points[a], points[b] = between(points[a], points[b], share), between(points[b], points[a], share)
        points = [(max(within.left, min(within.right, x)), max(within.top, min(within.bottom, y))) for x, y in points]
    return points


def _lane(places: dict[str, Point], start: str, end: str, within: Box) -> Path:
    a, b = places[start], places[end]
    middle, reach = between(a, b, 0.5), dist(a, b) / 2 + CLEARANCE
    others = [at for name, at in places.items() if name not in (start, end) and dist(at, middle) < reach]
    best, most = _curve(a, b, 0), 0.0
    for bend in _BENDS:
        path = _curve(a, b, bend)
        room = min((_distance(at, *piece) for at in others for piece in pairwise(path)), default=CLEARANCE)
        if room > most and all(map(within.holds, path)):
            best, most = path, room
        if most >= CLEARANCE:
            break
    return best


def _curve(a: Point, b: Point, bend: float) -> Path:
    length, (x, y) = dist(a, b) or 1, between(a, b, 0.5)
    pull = x + 2 * bend * (a[1] - b[1]) / length, y + 2 * bend * (b[0] - a[0]) / length
    shares = (n / _PIECES for n in range(_PIECES + 1))
    return tuple(between(between(a, pull, share), between(pull, b, share), share) for share in shares)


def _distance(point: Point, a: Point, b: Point) -> float:
    along = ((point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1])) / (dist(a, b) ** 2 or 1)
    return dist(point, between(a, b, max(0, min(1, along))))
