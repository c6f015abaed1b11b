"""A picture as a stack of bands, each of which knows its height before anything is drawn."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from bot.pictures.canvas import INK, MUTED, PANEL, WIDTH, Box, Canvas, Colour, Text, fit

MARGIN = 20
INNER = WIDTH - 2 * MARGIN
_PANEL_GAP = 6
_PANEL_HEIGHT = 80


@dataclass(frozen=True)
class Band:
    height: int
    draw: Callable[[Canvas, int], None]
    """Called with the band's top edge."""


def gap(height: int) -> Band:
    return Band(height, lambda canvas, top: None)


def paragraph(text: Text, colour: Colour) -> Band:
    return Band(text.height, lambda canvas, top: canvas.write(text, (MARGIN, top), colour))


def heading(title: str, subtitle: str) -> list[Band]:
    name = fit(title, INNER, 44, bold=True)
    if name.size < 32:
        name = fit(title, INNER, 32, bold=True, lines=2)
    return [paragraph(name, INK), paragraph(fit(subtitle, INNER, 24, lines=3), MUTED)]


def page(bands: Iterable[Band]) -> bytes:
    stack = list(bands)
    canvas = Canvas(WIDTH, sum(band.height for band in stack) + 2 * MARGIN)
    top = MARGIN
    for band in stack:
        band.draw(canvas, top)
        top += band.height
    return canvas.png()


def caption(title: str, key: str = "") -> Band:
    """The head of a section, with a key to its marks at the right."""
    name = fit(title, INNER, 26, bold=True)
    note = fit(key, INNER - name.width - 16)

    def draw(canvas: Canvas, top: int) -> None:
        canvas.write(name, (MARGIN, top + 14))
        canvas.write(note, (MARGIN + INNER, top + 18), MUTED, "right")

    return Band(name.height + 20, draw)


def figures(panels: Mapping[str, tuple[str, Colour]]) -> Band:
    """A row of panels, each with a large value over its name."""
    pitch = (INNER + _PANEL_GAP) / len(panels)

    def draw(canvas: Canvas, top: int) -> None:
        for n, (name, (value, colour)) in enumerate(panels.items()):
            box = Box(MARGIN + n * pitch, top, pitch - _PANEL_GAP, _PANEL_HEIGHT)
            canvas.box(box, PANEL)
            canvas.write(fit(value, box.width - 12, 36, bold=True), (box.centre[0], top + 4), colour, "centre")
            canvas.write(fit(name, box.width), (box.centre[0], top + 47), MUTED, "centre")

    return Band(_PANEL_HEIGHT, draw)
