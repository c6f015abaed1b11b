"""The systems of a ship's sheet: a tile for each, with its icon, its arcs and its state."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from bot.pictures.bands import INNER, MARGIN, Band, gap
from bot.pictures.canvas import (
    BLUE,
    DIM,
    INK,
    MUTED,
    ORANGE,
    PANEL,
    RULE,
    SCALE,
    SPACE,
    YELLOW,
    Box,
    Canvas,
    Colour,
    Point,
    Text,
    fit,
    towards,
)
from bot.pictures.icons import QUERY, icon
from rules.fullthrust.design.systems import DRIVE, Edition, System
from rules.fullthrust.ship import FullThrustShip

_GAP = 6
_PADDING = 8
_ICON = 52
_NARROWEST = (INNER - 4 * _GAP) // 5
_WIDEST_TEXT = (INNER - _GAP) // 2 - 2 * _PADDING

_State = Literal["working", "halved", "spent", "lost"]


@dataclass(frozen=True)
class _Tile:
    system: System
    edition: Edition
    state: _State
    tag: Text
    note: Text

    @property
    def width(self) -> float:
        return max(_NARROWEST, self.tag.width + 2 * _PADDING, self.note.width + 2 * _PADDING)

    @property
    def height(self) -> int:
        return _ICON + self.tag.height + self.note.height + 2 * _PADDING


def tiles(ft_ship: FullThrustShip, systems: Sequence[System]) -> Iterator[Band]:
    """In order, and as many to a line as fit. A long name widens its tile, so that no text shrinks."""
    lines: list[list[_Tile]] = []
    for tile in (_tile(ft_ship, system) for system in systems):
        if not lines or _spare([*lines[-1], tile]) < 0:
            lines.append([])
        lines[-1].append(tile)
    for line in lines:
        if line is not lines[0]:
            yield gap(_GAP)
        full = line is not lines[-1] or _spare(line) < _NARROWEST
        height = max(tile.height for tile in line)
        yield Band(height, partial(_draw_line, line, _spare(line) / len(line) * full, height))


def _spare(line: Sequence[_Tile]) -> float:
    return INNER - sum(tile.width for tile in line) - _GAP * (len(line) - 1)


def _tile(ft_ship: FullThrustShip, system: System) -> _Tile:
    state = _state(ft_ship, system.tag)
    tag = fit(system.tag, _WIDEST_TEXT, bold=True)
    note = fit(", ".join(_notes(ft_ship, system, state)), _WIDEST_TEXT, lines=5)
    return _Tile(system, ft_ship.design.edition, state, tag, note)


def _state(ft_ship: FullThrustShip, tag: str) -> _State:
    if tag in ft_ship.lost:
        return "halved" if tag == DRIVE and ft_ship.works(tag) else "lost"
    return "spent" if tag in ft_ship.spent else "working"


def _notes(ft_ship: FullThrustShip, system: System, state: _State) -> Iterator[str]:
    """What the icon and the tag leave unsaid."""
    if not system.known:
        yield system.name
    if note := ft_ship.setting(system.tag) or system.spec.note:
        yield note
    elif system.type.startswith("extended-"):
        yield "extended"
    if (beam := ft_ship.beam_class(system)) > min(3, system.spec.beam):
        yield f"class {beam}"
    if system.turret:
        yield system.details
    if system.tag in ft_ship.groups_lost:
        yield "group lost"
    elif system.tag in ft_ship.launched:
        yield "launched"
    elif system.fighters:
        yield system.fighters
    if state in ("halved", "spent"):
        yield state
    elif system.load:
        yield f"{'power' if system.spec.role == 'core' else 'holds'} {system.load}"


def _draw_line(line: Sequence[_Tile], stretch: float, height: int, canvas: Canvas, top: int) -> None:
    left: float = MARGIN
    for tile in line:
        box = Box(left, top, tile.width + stretch, height)
        _draw_tile(canvas, tile, box)
        left = box.right + _GAP


def _draw_tile(canvas: Canvas, tile: _Tile, box: Box) -> None:
    system, out = tile.system, tile.state in ("spent", "lost")
    ground = SPACE if out else PANEL
    edge = {"working": None, "halved": YELLOW, "spent": RULE, "lost": ORANGE}[tile.state]
    canvas.box(box, ground, edge)
    x, y = box.centre[0], box.top + _PADDING + _ICON / 2
    aside = _ICON / 2 + 4 if system.arcs else 0
    symbol = system.symbol if system.known else QUERY
    canvas.paste(icon(symbol, _ICON * SCALE, DIM if out else INK), (x - aside, y))
    if system.arcs:
        _rose(canvas, (x + aside, y), system.arcs, tile.edition, DIM if out else BLUE, ground)
    mark = Box.around((x - aside, y), _ICON - 6)
    if tile.state in ("lost", "halved"):
        strike = canvas.cross if out else canvas.slash
        strike(mark, ground, 10)
        strike(mark, ORANGE if out else YELLOW, 6)
    top = y + _ICON / 2 + 3
    canvas.write(tile.tag, (x, top), DIM if tile.state == "spent" else edge or INK, "centre")
    canvas.write(tile.note, (x, top + tile.tag.height), DIM if out else edge or MUTED, "centre")


def _rose(canvas: Canvas, centre: Point, arcs: Sequence[str], edition: Edition, lit: Colour, ground: Colour) -> None:
    """The bow is at the top. An arc that is covered is both brighter and longer than one that is not."""
    step = 360 / len(edition.arcs)
    for n, arc in enumerate(edition.arcs):
        size, colour = (_ICON, lit) if arc in arcs else (_ICON * 0.72, RULE)
        canvas.wedge(Box.around(centre, size), (n - 0.5) * step, (n + 0.5) * step, colour)
    for n in range(len(edition.arcs)):
        canvas.line(centre, towards(centre, (n + 0.5) * step, _ICON / 2 + 1), ground, 3)
    canvas.disc(Box.around(centre, 16), ground)
