"""A FASA ship from above, inside its six shields."""

from bot.games.fasa.ship_sheet import FasaSheet
from bot.pictures.bands import MARGIN, Band
from bot.pictures.canvas import (
    BLUE,
    DIM,
    INK,
    MUTED,
    ORANGE,
    PANEL,
    RULE,
    SPACE,
    WIDTH,
    YELLOW,
    Box,
    Canvas,
    Colour,
    Point,
    fit,
    towards,
)
from rules.core.english import count
from rules.fasa.arcs import SIDE_NAMES, SIDES
from rules.fasa.ship import FasaShip, generator

_OUTER, _INNER = 176, 110
"""From the middle to the corners of the ring."""
_FLAT = 0.866
"""How much nearer the middle of a hexagon's side is than its corners."""
_LINE = 28
_SEAM = 3
_MOST_PIPS = 4


def shield_ring(sheet: FasaSheet) -> Band:
    height = round(2 * (_OUTER * _FLAT + _LINE + 6))

    def draw(canvas: Canvas, top: int) -> None:
        centre = (WIDTH / 2, top + height / 2)
        _hull(canvas, centre, sheet.fasa_ship)
        for side in SIDES:
            _shield(canvas, centre, side, sheet)
            _armour(canvas, centre, side, sheet.fasa_ship)
            _legend(canvas, centre, side, sheet)

    return Band(height, draw)


def _bearing(side: int) -> int:
    return 60 * (side - 2)


def _hull(canvas: Canvas, centre: Point, fasa_ship: FasaShip) -> None:
    size = 52
    if fasa_ship.design.globe:
        canvas.disc(Box.around(centre, 2 * size), RULE)
        size = 38
    corners = ((0, size), (140, size), (180, size * 0.4), (220, size))
    canvas.polygon([towards(centre, *corner) for corner in corners], DIM if fasa_ship.cloaked else MUTED)


def _is_primary(sheet: FasaSheet, side: int) -> bool:
    return sheet.readings is not None and sheet.readings.primary == side


def _shield(canvas: Canvas, centre: Point, side: int, sheet: FasaSheet) -> None:
    """One whose generator is out still shows any points that it has left."""
    bearing = _bearing(side)
    points = sheet.readings.shields[side - 1] if sheet.readings else None
    corners = ((-30, _INNER), (-30, _OUTER), (30, _OUTER), (30, _INNER))
    fill = (YELLOW if _is_primary(sheet, side) else BLUE) if points else PANEL
    origin = towards(centre, bearing, 2 * _SEAM)
    canvas.polygon([towards(origin, bearing + turn, reach - 2 * _SEAM) for turn, reach in corners], fill)
    box = Box.around(towards(centre, bearing, (_INNER + _OUTER) / 2 * _FLAT), 60)
    if not (points or sheet.fasa_ship.can_raise(side)):
        canvas.cross(box.inset(16), ORANGE, 5)
    elif points is not None or sheet.in_battle:
        canvas.label(
            fit("?" if points is None else str(points), box.width, 38, bold=True), box, SPACE if points else DIM
        )


def _armour(canvas: Canvas, centre: Point, side: int, fasa_ship: FasaShip) -> None:
    """More than a few points are left to the legend."""
    whole, bearing = fasa_ship.design.armour, _bearing(side)
    for n in range(whole if whole <= _MOST_PIPS else 0):
        spot = towards(towards(centre, bearing, _INNER * _FLAT - 15), bearing + 90, (n - (whole - 1) / 2) * 22)
        if n < fasa_ship.armour[side - 1]:
            canvas.disc(Box.around(spot, 17), INK)
        else:
            canvas.cross(Box.around(spot, 12), ORANGE, 3)


def _facts(side: int, sheet: FasaSheet) -> list[tuple[str, Colour]]:
    fasa_ship, track = sheet.fasa_ship, sheet.fasa_ship.track(generator(side))
    facts = [("primary", YELLOW)] * _is_primary(sheet, side)
    if sheet.readings and side in sheet.readings.threatened:
        facts.append(("faces the enemy", ORANGE))
    if fasa_ship.design.armour:
        facts.append((f"armour {fasa_ship.armour[side - 1]}", MUTED))
    if track.boxes:
        state = "out" if track.out else "repaired"
        facts.append((f"{state}, {count(track.boxes, 'box', 'boxes')}", ORANGE if track.out else MUTED))
    return facts


def _legend(canvas: Canvas, centre: Point, side: int, sheet: FasaSheet) -> None:
    """In a row above and below the ring, and in a column at either hand."""
    room = WIDTH / 2 - _OUTER - MARGIN - 4
    texts = [(fit(f"{side} {SIDE_NAMES[side]}", room, 24, bold=True), INK)]
    texts += [(fit(fact, room), colour) for fact, colour in _facts(side, sheet)]
    x, y = towards(centre, _bearing(side), _OUTER * _FLAT + _LINE / 2 + 4)
    if side in (2, 5):
        x -= (sum(text.width + 16 for text, _ in texts) - 16) / 2
        for text, colour in texts:
            canvas.write(text, (x, y - text.height / 2), colour)
            x += text.width + 16
        return
    left = side in (1, 6)
    x = centre[0] + (_OUTER + 4) * (-1 if left else 1)
    for n, (text, colour) in enumerate(texts):
        canvas.write(text, (x, y + (n - len(texts) / 2) * _LINE), colour, "right" if left else "left")
