"""What a label says and how it looks."""

from dataclasses import dataclass
from functools import lru_cache
from math import dist

from PIL import Image, ImageDraw

from bot.pictures.canvas import MUTED, RULE, SCALE, SMALLEST_TEXT, SPACE, Box, Colour, Point, fit, font, text_width
from bot.pictures.charting.brush import Brush, between, faint, mix
from bot.pictures.charting.sides import EMBLEM, colour, draw_emblem
from rules.battle.chart import Mark
from rules.core.ships import State

HEIGHT = 28
LONGEST = 200
_PAD = 3
_WHITE = (255, 255, 255)


@dataclass(frozen=True)
class Label:
    text: str
    box: Box
    anchor: Point
    radius: float
    """Of the thing at the anchor."""
    mark: Mark | None
    """None for a body."""

    @property
    def foot(self) -> Point:
        """Where its leader line meets it."""
        x, y = self.anchor
        return max(self.box.left, min(self.box.right, x)), max(self.box.top, min(self.box.bottom, y))

    @property
    def gap(self) -> float:
        return dist(self.anchor, self.foot)


def name_of(mark: Mark) -> str:
    """Long names may differ only in the part that is cut, so those keep their tags."""
    name = " ".join(mark.ship.name.split())
    whole = name and text_width(name, SMALLEST_TEXT, _bold(mark)) <= LONGEST
    return name if whole else shortened(f"{mark.tag} {name}", _bold(mark))


@lru_cache(maxsize=512)
def shortened(text: str, bold: bool = False) -> str:
    return "".join(fit(text, LONGEST, bold=bold).lines)


def width_of(text: str, mark: Mark | None) -> float:
    return _lettering(text, _bold(mark)).width / SCALE + 2 * _PAD + (EMBLEM + _PAD if mark else 0)


def draw_leader(brush: Brush, label: Label) -> None:
    if label.gap > label.radius:
        start = between(label.anchor, label.foot, 0.6 * label.radius / label.gap)
        brush.stroke([start, label.foot], faint(MUTED, 0.75), 1.5)


def draw_label(brush: Brush, label: Label) -> None:
    box, mark = label.box, label.mark
    brush.shade(box.inset(1), faint(SPACE, 0.72))
    left, middle = box.left + _PAD, box.top + 13
    if mark:
        draw_emblem(brush, mark.side, (left + EMBLEM / 2, middle))
        left += EMBLEM + _PAD
    # Text needs more contrast than a hull does.
    ink = mix(colour(mark.side), _WHITE, 0.25) if mark and mark.state is State.ACTIVE else MUTED
    stencil = _lettering(label.text, _bold(mark))
    lettering = Image.new("RGBA", stencil.size, ink)
    lettering.putalpha(stencil)
    brush.paste(lettering, (left + stencil.width / SCALE / 2, middle))
    if mark and mark.state is State.ACTIVE and mark.hull < 1:
        draw_hull_bar(brush, Box(left, box.bottom - 4, stencil.width / SCALE, 3), mark.hull, ink)


def draw_hull_bar(brush: Brush, box: Box, share: float, ink: Colour) -> None:
    brush.shade(box, RULE)
    brush.shade(box._replace(width=box.width * max(0, share)), ink)


def _bold(mark: Mark | None) -> bool:
    return mark is not None and mark.state is State.ACTIVE


@lru_cache(maxsize=512)
def _lettering(text: str, bold: bool) -> Image.Image:
    """Kept because an animation repeats every label. Threads share it, so it is only ever read."""
    face = font(SMALLEST_TEXT * SCALE, bold)
    stencil = Image.new("L", (round(face.getlength(text)) + SCALE, (HEIGHT - 2) * SCALE))
    ImageDraw.Draw(stencil).text((0, stencil.height / 2), text, 255, face, "lm")
    return stencil
