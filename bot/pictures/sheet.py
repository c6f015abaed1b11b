"""A Full Thrust ship's status sheet."""

from collections.abc import Iterator

from bot.pictures.canvas import INK, MUTED, PANEL, YELLOW, Box, Canvas, fit
from bot.pictures.page import INNER, MARGIN, Band, caption, gap, heading, page
from bot.pictures.tiles import tiles
from bot.pictures.track import armour_track, hull_track
from rules.fullthrust.vessel import Vessel

_GAP = 6
_FIGURES_HEIGHT = 80


def ship_sheet(title: str, subtitle: str, vessel: Vessel) -> bytes:
    """As a PNG."""
    tracks = [*armour_track(vessel), *hull_track(vessel)]
    return page([*heading(title, subtitle), gap(12), _figures(vessel), *tracks, *_systems(vessel)])


def _figures(vessel: Vessel) -> Band:
    """Each as it stands; one that has fallen also shows what it was as built."""
    built = Vessel(id=vessel.id, design=vessel.design)
    figures = {
        "Thrust": (vessel.thrust, built.thrust),
        "Turn limit": (vessel.turn_limit, built.turn_limit),
        "Screens": (vessel.screens, built.screens),
        "Damage control": (vessel.parties, built.parties),
    }
    pitch = (INNER + _GAP) / len(figures)

    def draw(canvas: Canvas, top: int) -> None:
        for n, (name, (now, whole)) in enumerate(figures.items()):
            box = Box(MARGIN + n * pitch, top, pitch - _GAP, _FIGURES_HEIGHT)
            value, colour = (f"{now} of {whole}", YELLOW) if now < whole else (str(now), INK)
            canvas.box(box, PANEL)
            canvas.write(fit(value, box.width - 12, 36, bold=True), (box.centre[0], top + 4), colour, "centre")
            canvas.write(fit(name, box.width), (box.centre[0], top + 47), MUTED, "centre")

    return Band(_FIGURES_HEIGHT, draw)


def _systems(vessel: Vessel) -> Iterator[Band]:
    if systems := vessel.design.systems:
        yield caption("Systems", "arcs: bow at the top" * any(system.arcs for system in systems))
        yield from tiles(vessel, systems)
    if vessel.core:
        yield caption("Core systems")
        yield from tiles(vessel, vessel.core)
