"""An icon for each threshold symbol and core system. Each is in one ink, and has an outline of its own."""

import re
from collections.abc import Callable
from functools import cache, lru_cache

from PIL import Image

from bot.pictures.canvas import Colour, star, towards
from bot.pictures.icon_strokes import MIDDLE, Pen
from rules.cards.symbols import symbol_key
from rules.core import data

QUERY = "?"
"""The symbol for a system that we do not know."""

_SHORT = {
    "A": "A battery",
    "B": "B battery",
    "C": "C battery",
    "AA": "AA battery",
    "Needle beam": "Needle",
    "Pulse torpedo": "Torpedo",
    "Submunition": "Sub pack",
    "Nova cannon": "Nova",
    "Needle missile": "Needle msl",
    "EMP missile": "EMP msl",
    "Enhanced sensors": "Enh. sensor",
    "Superior sensors": "Sup. sensor",
    "Individual ECM": "ECM",
    "Damage control": "Dmg control",
    "Minesweeper": "Sweeper",
}

_Drawing = Callable[[Pen], None]
_DRAWINGS: dict[str, _Drawing] = {}


def icon(symbol: str, size: int, ink: Colour) -> Image.Image:
    """A square RGBA picture, clear wherever there is no ink. A symbol with no drawing gets its initials."""
    picture = Image.new("RGBA", (size, size), ink)
    picture.putalpha(_stencil(symbol, size))
    return picture


def has_drawing(symbol: str) -> bool:
    return symbol_key(symbol) in _DRAWINGS or symbol_key(symbol) in _from_data()


def short_name(symbol: str) -> str:
    """What is written under its icon."""
    return _SHORT.get(symbol, symbol)


@lru_cache(maxsize=256)
def _stencil(symbol: str, size: int) -> Image.Image:
    pen = Pen(size)
    if symbol_key(symbol) in _DRAWINGS:
        _DRAWINGS[symbol_key(symbol)](pen)
    elif has_drawing(symbol):
        for stroke in _from_data()[symbol_key(symbol)]:
            _stroke(pen, stroke)
    else:
        _lettered(pen, symbol)
    return pen.stencil()


@cache
def _from_data() -> dict[str, list[str]]:
    rows = (row for family in data.names("systems") for row in data.table(f"systems/{family}").values())
    return {symbol_key(row.get("symbol", row["name"])): row["icon"] for row in rows if "icon" in row}


def _stroke(pen: Pen, stroke: str) -> None:
    """Such as `dot 50 50 20` or `cut letters K 50 50 60`."""
    cut = stroke.startswith("cut ")
    sort, *words = stroke.removeprefix("cut ").split()
    if sort == "stock":
        _DRAWINGS[symbol_key(" ".join(words))](pen)
        return
    numbers = [float(word) for word in words[sort == "letters" :]]
    points = list(zip(numbers[::2], numbers[1::2], strict=False))
    strokes: dict[str, Callable[[], None]] = {
        "shape": lambda: pen.shape(*points, cut=cut),
        "line": lambda: pen.line(*points, cut=cut),
        "dot": lambda: pen.dot(points[0], numbers[2], cut),
        "star": lambda: pen.shape(*star(points[0], numbers[2], numbers[3], int(numbers[4])), cut=cut),
        "arc": lambda: pen.arc(points[0], numbers[2], int(numbers[3]), int(numbers[4])),
        "letters": lambda: pen.letters(words[0], numbers[2], points[0], cut=cut),
    }
    strokes[sort]()


def _lettered(pen: Pen, symbol: str) -> None:
    words = re.findall(r"[^\W_]+", symbol) or [QUERY]
    initials = (words[0][0] + words[1][0]).upper() if len(words) > 1 else words[0][:2].title()
    pen.loop((8, 8), (92, 8), (92, 92), (8, 92), weight=6)
    pen.letters(initials, 72 if len(initials) == 1 else 56, room=68)


def _draws(symbol: str) -> Callable[[_Drawing], _Drawing]:
    return lambda drawing: _DRAWINGS.setdefault(symbol_key(symbol), drawing)


@_draws("A")
def _a_battery(pen: Pen) -> None:
    pen.shape((50, 2), (96, 36), (84, 96), (16, 96), (4, 36))
    pen.letters("A", 70, (50, 54), cut=True)


@_draws("B")
def _b_battery(pen: Pen) -> None:
    pen.shape((28, 8), (72, 8), (90, 26), (90, 92), (10, 92), (10, 26))
    pen.letters("B", 70, (51, 52), cut=True)


@_draws("C")
def _c_battery(pen: Pen) -> None:
    pen.shape((50, 1), (99, 50), (50, 99), (1, 50))
    pen.letters("C", 60, (48, 50), cut=True)


@_draws("AA")
def _aa_battery(pen: Pen) -> None:
    pen.block(26, 2, 42, 42)
    pen.block(58, 2, 74, 42)
    pen.shape((14, 36), (86, 36), (98, 96), (2, 96))
    pen.letters("AA", 54, (50, 67), room=74, cut=True)


@_draws("Needle beam")
def _needle_beam(pen: Pen) -> None:
    pen.shape((98, 2), (34, 80), (20, 66))
    pen.dot((22, 78), 18)
    pen.dot((22, 78), 8, cut=True)


@_draws("Pulse torpedo")
def _pulse_torpedo(pen: Pen) -> None:
    pen.dot((66, 34), 27)
    pen.line((38, 62), (10, 90), weight=9)
    pen.line((28, 42), (10, 60), weight=9)
    pen.line((58, 72), (40, 90), weight=9)


@_draws("Submunition")
def _submunition(pen: Pen) -> None:
    for x, y in ((50, 4), (22, 52), (78, 52)):
        pen.shape((x, y), (x + 20, y + 44), (x, y + 33), (x - 20, y + 44))


def _rocket(pen: Pen, x: float) -> None:
    pen.shape((x, 2), (x + 13, 24), (x + 13, 62), (x + 26, 84), (x + 26, 97), (x, 84), (x, 2))
    pen.shape((x, 2), (x - 13, 24), (x - 13, 62), (x - 26, 84), (x - 26, 97), (x, 84), (x, 2))
    pen.block(x - 14, 28, x + 14, 34, cut=True)


@_draws("Missile")
def _missile(pen: Pen) -> None:
    _rocket(pen, 50)


@_draws("Needle missile")
def _needle_missile(pen: Pen) -> None:
    _rocket(pen, 30)
    pen.shape((80, 2), (88, 72), (72, 72))
    pen.dot((80, 80), 15)
    pen.dot((80, 80), 7, cut=True)


@_draws("EMP missile")
def _emp_missile(pen: Pen) -> None:
    _rocket(pen, 28)
    pen.shape((88, 2), (54, 50), (72, 50), (64, 90), (99, 36), (80, 36))


@_draws("Nova cannon")
def _nova_cannon(pen: Pen) -> None:
    pen.shape(*star(MIDDLE, 49, 27, 10))
    pen.dot(MIDDLE, 13, cut=True)


@_draws("Wave gun")
def _wave_gun(pen: Pen) -> None:
    for y in (22, 50, 78):
        pen.line(*((x, towards((0, y), (x - 8) * 6.4 + 90, 9)[1]) for x in range(8, 93, 2)), weight=10)


@_draws("Fighter bay")
def _fighter_bay(pen: Pen) -> None:
    pen.line((7, 30), (7, 93), (93, 93), (93, 30))
    pen.shape((50, 2), (60, 38), (80, 60), (80, 76), (50, 66), (20, 76), (20, 60), (40, 38))


def _mine(pen: Pen, x: float, y: float, radius: float) -> None:
    pen.dot((x, y), radius)
    for bearing in range(0, 360, 60):
        pen.line((x, y), towards((x, y), bearing + 30, radius * 1.45), weight=radius * 0.42)


@_draws("Minelayer")
def _minelayer(pen: Pen) -> None:
    pen.shape((24, 2), (76, 2), (50, 28))
    _mine(pen, 50, 65, 23)


@_draws("Minesweeper")
def _minesweeper(pen: Pen) -> None:
    _mine(pen, 50, 30, 18)
    pen.block(6, 62, 94, 74)
    for x in range(10, 91, 20):
        pen.line((x, 70), (x, 93))


@_draws("Ortillery")
def _ortillery(pen: Pen) -> None:
    pen.dot((50, 128), 58)
    pen.block(41, 2, 59, 34)
    pen.shape((22, 30), (78, 30), (50, 64))


@_draws("Screen")
def _screen(pen: Pen) -> None:
    pen.shape((50, 2), (90, 16), (88, 54), (74, 80), (50, 98), (26, 80), (12, 54), (10, 16))
    pen.shape((50, 15), (78, 25), (76, 51), (65, 72), (50, 83), cut=True)


@_draws("PDAF")
def _pdaf(pen: Pen) -> None:
    pen.dot((50, 92), 32)
    pen.block(0, 93, 100, 100, cut=True)
    for bearing in (-32, 0, 32):
        pen.line(towards((50, 92), bearing, 46), towards((50, 92), bearing, 78), weight=10)


@_draws("ADAF")
def _adaf(pen: Pen) -> None:
    pen.dot((50, 92), 24)
    pen.block(0, 93, 100, 100, cut=True)
    pen.arc((50, 56), 44, -85, 85, weight=10)
    for bearing in (-34, 0, 34):
        pen.line(towards((50, 92), bearing, 36), towards((50, 92), bearing, 56), weight=9)


@_draws("Reflex field")
def _reflex_field(pen: Pen) -> None:
    pen.block(4, 82, 96, 96)
    pen.line((10, 16), (46, 70), (76, 26), weight=10)
    pen.shape((92, 2), (90, 44), (54, 20))


@_draws("Enhanced sensors")
def _enhanced_sensors(pen: Pen) -> None:
    pen.dot((20, 80), 14)
    for radius in (38, 66):
        pen.arc((20, 80), radius, -5, 95, weight=11)


@_draws("Superior sensors")
def _superior_sensors(pen: Pen) -> None:
    pen.arc((50, 72), 50, -62, 62, weight=9)
    pen.arc((50, 28), 50, 118, 242, weight=9)
    pen.dot(MIDDLE, 17)


@_draws("Individual ECM")
def _individual_ecm(pen: Pen) -> None:
    pen.line((6, 50), (20, 50), (33, 14), (48, 86), (63, 24), (74, 64), (81, 50), (94, 50), weight=9)


@_draws("Area ECM")
def _area_ecm(pen: Pen) -> None:
    for bearing in range(0, 360, 90):
        pen.arc(MIDDLE, 44, bearing + 13, bearing + 77)
    pen.line((22, 52), (31, 52), (41, 28), (55, 72), (66, 42), (70, 52), (78, 52))


@_draws("Fire control")
def _fire_control(pen: Pen) -> None:
    pen.arc(MIDDLE, 33)
    pen.dot(MIDDLE, 8)
    for bearing in range(0, 360, 90):
        pen.line(towards(MIDDLE, bearing, 22), towards(MIDDLE, bearing, 45))


@_draws("Damage control")
def _damage_control(pen: Pen) -> None:
    pen.line((16, 84), (62, 38), weight=19)
    pen.dot((68, 32), 27)
    pen.line((70, 30), (96, 4), weight=21, cut=True)


@_draws("Thrust")
def _thrust(pen: Pen) -> None:
    pen.shape((34, 4), (66, 4), (66, 16), (86, 44), (14, 44), (34, 16))
    pen.shape((22, 52), (78, 52), (76, 82), (63, 70), (50, 99), (37, 70), (24, 82))


@_draws("FTL")
def _ftl(pen: Pen) -> None:
    for x in (8, 36, 64):
        pen.line((x, 20), (x + 27, 50), (x, 80), weight=11)


@_draws("Hold")
def _hold(pen: Pen) -> None:
    for x, y in ((29, 6), (5, 53), (53, 53)):
        pen.block(x, y, x + 42, y + 41)
        pen.block(x + 15, y, x + 27, y + 15, cut=True)


@_draws("Bridge")
def _bridge(pen: Pen) -> None:
    pen.arc(MIDDLE, 30, weight=9)
    pen.dot(MIDDLE, 11)
    for bearing in range(0, 360, 45):
        pen.line(MIDDLE, towards(MIDDLE, bearing, 45), weight=7)


@_draws("Life support")
def _life_support(pen: Pen) -> None:
    pen.dot((29, 34), 25)
    pen.dot((71, 34), 25)
    pen.shape((10, 50), (50, 30), (90, 50), (50, 94))
    pen.line((4, 48), (32, 48), (42, 32), (55, 64), (64, 48), (96, 48), weight=6, cut=True)


@_draws("Power core")
def _power_core(pen: Pen) -> None:
    pen.shape(*(towards(MIDDLE, bearing, 49) for bearing in range(0, 360, 60)))
    pen.shape((58, 16), (28, 56), (47, 56), (42, 84), (72, 44), (53, 44), cut=True)
