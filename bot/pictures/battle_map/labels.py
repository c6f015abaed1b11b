"""What a label says and how it looks."""

from dataclasses import dataclass
from functools import lru_cache
from math import dist

from PIL import Image, ImageDraw

from bot.pictures.battle_map.brush import Brush, between, faint, mix
from bot.pictures.battle_map.side_colours import EMBLEM, colour, draw_emblem
from bot.pictures.canvas import (
    INK,
    MUTED,
    RULE,
    SCALE,
    SMALLEST_TEXT,
    SPACE,
    Box,
    Colour,
    Point,
    Text,
    fit,
    text_width,
)
from bot.pictures.fonts import draw_text
from rules.battle.maps.map_view import MapShip, Token
from rules.core.ships import State

HEIGHT = 28
LONGEST = 200
BADGES = {"white": "W", "green": "G", "yellow-one": "Y1", "yellow-two": "Y2"}
"""For each alert but red."""
_BADGE = 32
_TOKEN_EMBLEM = 11
"""At full size it would pass for another token."""
_PAD = 3
_WHITE = (255, 255, 255)


@dataclass(frozen=True)
class Label:
    text: str
    box: Box
    anchor: Point
    radius: float
    """Of the thing at the anchor."""
    mark: MapShip | None
    """None for a body or a token."""
    token: Token | None = None

    @property
    def side(self) -> int | None:
        owner = self.mark or self.token
        return owner.side if owner else None

    @property
    def foot(self) -> Point:
        """Where its leader line meets it."""
        x, y = self.anchor
        return max(self.box.left, min(self.box.right, x)), max(self.box.top, min(self.box.bottom, y))

    @property
    def gap(self) -> float:
        return dist(self.anchor, self.foot)


def tag_of(mark: MapShip) -> str:
    return shortened(mark.tag, _bold(mark))


def name_of(mark: MapShip) -> str:
    """Long names may differ only in the part that is cut, so those keep their tags."""
    name = " ".join(mark.ship.name.split())
    whole = name and text_width(name, SMALLEST_TEXT, _bold(mark)) <= LONGEST
    return name if whole else shortened(f"{mark.tag} {name}", _bold(mark))


def shortened(text: str, bold: bool = False) -> str:
    return "".join(fit(text, LONGEST, bold=bold).lines)


def badge_of(mark: MapShip | None) -> str | None:
    return BADGES.get(mark.alert) if mark and mark.state is State.ACTIVE else None


def width_of(text: str, mark: MapShip | None, token: Token | None = None) -> float:
    extras = (EMBLEM + _PAD if mark or token else 0) + (_BADGE + _PAD if badge_of(mark) else 0)
    return _stencil_width(text, _bold(mark)) / SCALE + 2 * _PAD + extras


def draw_badge(brush: Brush, centre: Point, badge: str) -> None:
    plate = Box(centre[0] - _BADGE / 2, centre[1] - 12, _BADGE, 24)
    brush.box(plate, INK, radius=5)
    brush.label(Text((badge,), SMALLEST_TEXT, bold=True), plate, SPACE)


def draw_leader(brush: Brush, label: Label) -> None:
    """A ship's label is always tied to it, since another ship may be as near."""
    if label.gap > (0 if label.mark else label.radius):
        start = between(label.anchor, label.foot, 0 if label.mark else 0.6 * label.radius / label.gap)
        brush.stroke([start, label.foot], faint(MUTED, 0.75), 1.5)
        brush.disc(Box.around(label.foot, 5), MUTED)


def draw_label(brush: Brush, label: Label) -> None:
    box, mark = label.box, label.mark
    brush.shade(box.inset(1), faint(SPACE, 0.72))
    left, middle = box.left + _PAD, box.top + 13
    if badge := badge_of(mark):
        draw_badge(brush, (box.right - _PAD - _BADGE / 2, middle), badge)
    if label.side is not None:
        draw_emblem(brush, label.side, (left + EMBLEM / 2, middle), EMBLEM if mark else _TOKEN_EMBLEM)
        left += EMBLEM + _PAD
    # Text needs more contrast than a hull does.
    ink = mix(colour(label.side or 0), _WHITE, 0.25) if label.token or _bold(mark) else MUTED
    stencil = _lettering(label.text, _bold(mark))
    brush.stamp(stencil, (left + stencil.width / SCALE / 2, middle), ink)
    if mark and mark.state is State.ACTIVE and mark.hull < 1:
        draw_hull_bar(brush, Box(left, box.bottom - 4, stencil.width / SCALE, 3), mark.hull, ink)


def draw_hull_bar(brush: Brush, box: Box, share: float, ink: Colour) -> None:
    brush.shade(box, RULE)
    brush.shade(box._replace(width=box.width * max(0, share)), ink)


def _bold(mark: MapShip | None) -> bool:
    return mark is not None and mark.state is State.ACTIVE


def _stencil_width(text: str, bold: bool) -> int:
    return round(text_width(text, SMALLEST_TEXT, bold) * SCALE) + SCALE


@lru_cache(maxsize=512)
def _lettering(text: str, bold: bool) -> Image.Image:
    """Kept because an animation repeats every label. Threads share it, so it is only ever read."""
    stencil = Image.new("L", (_stencil_width(text, bold), (HEIGHT - 2) * SCALE))
    draw_text(ImageDraw.Draw(stencil), (0, stencil.height / 2), text, 255, SMALLEST_TEXT * SCALE, bold)
    return stencil
