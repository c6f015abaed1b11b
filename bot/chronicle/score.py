"""The score week by week, as the geometry of a graph; and the emblems that tell the sides apart."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from bot.chronicle.timeline import Timeline
from bot.pictures.battle_map.side_colours import colour, emblem
from bot.pictures.canvas import Box
from rules.campaign.events import Placing
from rules.core.participants import Side
from rules.core.state import View

PLOT = Box(40, 12, 306, 170)
_MOST_RULES, _MOST_WEEKS_MARKED = 8, 13


@dataclass(frozen=True)
class Flag:
    number: int
    colour: str
    outline: str


@dataclass(frozen=True)
class Graph:
    title: str
    rules: list[tuple[float, int]]
    """Where each level line lies, and its score."""
    weeks: list[tuple[float, int]]
    lines: dict[str, list[tuple[float, float]]]
    marked: int
    """Every so many weeks have a number and an emblem."""
    table: list[tuple[int, list[int]]]


def flags(view: View) -> dict[str, Flag]:
    """As on the maps."""
    sides = [side.id for side in view.all(Side)]
    return {
        view.side_name(side): Flag(n, f"#{bytes(colour(n)).hex()}", " ".join(f"{x:.2f},{y:.2f}" for x, y in emblem(n)))
        for n, side in enumerate(sides)
    }


def graph(timeline: Timeline, sides: Sequence[Side]) -> Graph | None:
    """Of victory points; or where none were ever earned, of battles won."""
    standings = {n: week.gazette.standings for n, week in sorted(timeline.weeks.items()) if week.gazette}
    for title, measure in (("Victory points", "victory_points"), ("Battles won", "won")):
        table = [(n, [_score(placings, side.id, measure) for side in sides]) for n, placings in standings.items()]
        if len(table) > 1 and any(any(scores) for _, scores in table):
            return _graph(title, [side.name for side in sides], table)
    return None


def _score(placings: Sequence[Placing], side: int, measure: str) -> int:
    return next((getattr(placing, measure) for placing in placings if placing.side_id == side), 0)


def _graph(title: str, sides: Sequence[str], table: list[tuple[int, list[int]]]) -> Graph:
    scores = [0, *(score for _, row in table for score in row)]
    step = _round_step((max(scores) - min(scores)) / _MOST_RULES)
    low, high = min(scores) // step * step, ceil(max(scores) / step) * step
    first, last, marked = table[0][0], table[-1][0], ceil(len(table) / _MOST_WEEKS_MARKED)

    def x(week: int) -> float:
        return round(PLOT.left + PLOT.width * (week - first) / (last - first), 1)

    def y(score: int) -> float:
        return round(PLOT.bottom - PLOT.height * (score - low) / (high - low), 1)

    return Graph(
        title,
        rules=[(y(score), score) for score in range(low, high + 1, step)],
        weeks=[(x(week), week) for week, _ in table[::-marked]],
        lines={side: [(x(week), y(row[n])) for week, row in table] for n, side in enumerate(sides)},
        marked=marked,
        table=table,
    )


def _round_step(least: float) -> int:
    power: int = 10 ** (len(str(int(least))) - 1)
    return next(power * digit for digit in (1, 2, 5, 10) if power * digit >= least)
