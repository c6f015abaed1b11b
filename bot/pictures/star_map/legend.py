"""The key to the star map, which names only what is on it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from bot.pictures.bands import INNER, MARGIN
from bot.pictures.battle_map.brush import Brush
from bot.pictures.canvas import INK, MUTED, Box, Point, Text, fit
from bot.pictures.star_map import symbols
from bot.pictures.star_map.labels import line
from rules.campaign.starmap.map_view import Star, StarMapView

ROW = 36
_SAMPLE, _GAP = 36, 22
_SIGHTS: dict[symbols.Sight, str] = {"now": "in sight", "old": "out of sight", "never": "never seen"}
_Sample = Callable[[Brush, Point], None]


@dataclass(frozen=True)
class StarLegendEntry:
    text: Text
    sample: _Sample
    corner: Point


def sight_of(star: Star, chart: StarMapView) -> symbols.Sight:
    """An onlooker has seen nothing, so that chart is drawn plainly and not as a fog. So is any system that is held."""
    if star.in_sight:
        return "now"
    return "never" if star.seen is None and chart.viewer and not star.holder else "old"


def legend_of(chart: StarMapView) -> list[StarLegendEntry]:
    sides = [
        (fit(name, INNER / 2 - _SAMPLE - _GAP, bold=True), partial(symbols.draw_flag, side=n))
        for n, name in enumerate(chart.sides)
    ]
    entries, top = [], 0
    for group in (sides, [(line(text), sample) for text, sample in (*_places(chart), *_activity(chart))]):
        left = 0.0
        for text, sample in group:
            if left + _SAMPLE + text.width > INNER:
                left, top = 0, top + ROW
            entries.append(StarLegendEntry(text, sample, (MARGIN + left, top)))
            left += _SAMPLE + text.width + _GAP
        top += ROW * bool(group)
    return entries


def draw_legend(brush: Brush, entries: list[StarLegendEntry], top: float) -> None:
    for entry in entries:
        x, y = entry.corner[0], top + entry.corner[1] + ROW / 2
        entry.sample(brush, (x + 14, y))
        brush.write(entry.text, (x + _SAMPLE, y - entry.text.height / 2), INK if entry.text.bold else MUTED)


def _system(sight: symbols.Sight, planet: bool = True, value: int = 0) -> _Sample:
    return partial(symbols.draw_system, sight=sight, holder=None, planet=planet, value=value, radius=13)


def _places(chart: StarMapView) -> Iterator[tuple[str, _Sample]]:
    systems = [star.system for star in chart.stars]
    plain = sight_of(chart.stars[0], chart) if chart.viewer is None else "now"
    if any(system.planet for system in systems):
        yield "planet, and its points a week", _system(plain, value=2)
    if not all(system.planet for system in systems):
        yield "no planet", _system(plain, planet=False)
    if any(star.is_home for star in chart.stars):
        yield "home", _home
    if any(system.yard for system in systems):
        yield "yard", symbols.draw_yard
    for sight, words in _SIGHTS.items():
        if chart.viewer and any(sight_of(star, chart) == sight for star in chart.stars):
            yield words, _system(sight)


def _activity(chart: StarMapView) -> Iterator[tuple[str, _Sample]]:
    squadrons = [squadron for star in chart.stars for squadron in star.squadrons]
    side = chart.sides.index(chart.viewer) if chart.viewer else 0
    if squadrons:
        yield "ships · points", partial(_fleet, side=side)
    if any(squadron.route for squadron in squadrons):
        yield "route", lambda brush, at: symbols.draw_leg(brush, [(at[0] - 15, at[1]), (at[0] + 17, at[1])], side, True)
    if chart.clashes:
        yield "battle", partial(symbols.draw_battle, radius=16)
    if any(star.mission for star in chart.stars):
        yield "mission", symbols.draw_mission


def _home(brush: Brush, at: Point) -> None:
    symbols.draw_home(brush, at, MUTED, 15)
    brush.disc(Box.around(at, 17), MUTED)


def _fleet(brush: Brush, at: Point, side: int) -> None:
    symbols.draw_plate(brush, Box(at[0] - 16, at[1] - 10, 32, 20), side, current=True)
