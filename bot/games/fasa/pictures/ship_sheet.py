"""A FASA ship's status sheet."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.games.fasa.pictures.shield_ring import shield_ring
from bot.games.fasa.ship_sheet import FasaSheet
from bot.pictures.bands import INNER, MARGIN, Band, caption, figures, gap, heading, page, paragraph
from bot.pictures.canvas import BLUE, DIM, INK, MUTED, ORANGE, PANEL, SPACE, YELLOW, Box, Canvas, Colour, fit
from rules.fasa import arcs
from rules.fasa.design.design import Mount
from rules.fasa.power.readings import PowerPicture, Readings
from rules.fasa.ship import FasaShip

_GAP = 6
_BAR_HEIGHT = 30
_TILE_HEIGHT = 64
_SHARES = {"movement": INK, "shields": BLUE, "weapons": YELLOW, "cloak": DIM}
_MODES = {"normal": "", "spread": " spread", "double": " ×2"}


def fasa_sheet_picture(sheet: FasaSheet) -> bytes:
    """As a PNG."""
    fasa_ship = sheet.fasa_ship
    key = "sealed" if sheet.in_battle and not sheet.readings else f"up to {fasa_ship.design.shield_max} points a side"
    return page(
        [
            *heading(sheet.title, sheet.subtitle),
            gap(12),
            _figures(fasa_ship),
            *_alarms(fasa_ship),
            caption("Shields", key),
            shield_ring(sheet),
            *(_power(fasa_ship, sheet.readings) if sheet.readings else ()),
            *_weapons(sheet),
        ]
    )


@lru_cache(maxsize=16)
def power_picture(subject: PowerPicture) -> bytes:
    """The part of the sheet that power changes, as a PNG. It is often the same from one tap to the next."""
    sheet = FasaSheet(title="", subtitle="", fasa_ship=subject.fasa_ship, in_battle=True, readings=subject.readings)
    return page([shield_ring(sheet), *_power(subject.fasa_ship, subject.readings), *_weapons(sheet)])


def _figures(fasa_ship: FasaShip) -> Band:
    design, casualties = fasa_ship.design, int(fasa_ship.crew.casualties)
    amounts = {
        "Superstructure": (fasa_ship.superstructure, design.superstructure),
        "Warp": (fasa_ship.warp, design.warp),
        "Impulse": (fasa_ship.impulse, design.impulse),
    }
    panels = {name: (f"{now}/{whole}", ORANGE if now < whole else INK) for name, (now, whole) in amounts.items()}
    return figures(panels | {"Casualties": (f"{casualties}%", ORANGE if casualties > 0 else INK)})


def _alarms(fasa_ship: FasaShip) -> Iterator[Band]:
    out = ["sensors"] * fasa_ship.track("sensors").out + [grid.replace("-", " ") for grid in fasa_ship.grids_out]
    if out:
        yield gap(10)
        yield paragraph(fit(f"Out: {', '.join(out)}", INNER, 24, bold=True, lines=2), ORANGE)
    if fasa_ship.cloaked:
        yield gap(10)
        yield paragraph(fit("Cloaked", INNER, 24, bold=True), BLUE)


def _power(fasa_ship: FasaShip, readings: Readings) -> Iterator[Band]:
    """The whole bar is the power that the ship was built with."""
    shares = {name: power for name, power in readings.plan.shares.items() if power}
    unit = INNER / max(1, readings.plan.cost, fasa_ship.design.warp + fasa_ship.design.impulse)

    def draw(canvas: Canvas, top: int) -> None:
        canvas.box(Box(MARGIN, top, INNER, _BAR_HEIGHT), PANEL, radius=4)
        left = label = float(MARGIN)
        for name, power in shares.items():
            canvas.box(Box(left, top, max(2, power * unit - 3), _BAR_HEIGHT), _SHARES[name], radius=0)
            text = fit(f"{name} {power}", INNER)
            canvas.box(Box(label, top + _BAR_HEIGHT + 12, 18, 18), _SHARES[name], radius=0)
            canvas.write(text, (label + 24, top + _BAR_HEIGHT + 8))
            left, label = left + power * unit, label + text.width + 46

    yield caption("Power", f"{readings.plan.cost} allocated in turn {readings.turn}")
    yield Band(_BAR_HEIGHT + 36 * bool(shares), draw)


def _weapons(sheet: FasaSheet) -> Iterator[Band]:
    mounts = sheet.fasa_ship.design.mounts
    if mounts:
        yield caption(
            "Weapons", "yellow: armed, with its power" if sheet.readings else "charges sealed" * sheet.in_battle
        )
    columns = 2 if len(mounts) <= 8 else 3 if len(mounts) <= 12 else 4
    for first in range(0, len(mounts), columns):
        yield _row(sheet, mounts[first : first + columns], (INNER + _GAP) / columns)


def _row(sheet: FasaSheet, mounts: Sequence[Mount], pitch: float) -> Band:
    def draw(canvas: Canvas, top: int) -> None:
        for n, mount in enumerate(mounts):
            _tile(canvas, Box(MARGIN + n * pitch, top, pitch - _GAP, _TILE_HEIGHT), sheet, mount)

    return Band(_TILE_HEIGHT + _GAP, draw)


def _state(sheet: FasaSheet, mount: Mount) -> tuple[str, bool]:
    """In words, and whether it is armed. A weapon that is hit keeps its charge until the phase is over."""
    state, readings = sheet.fasa_ship.state_of(mount), sheet.readings
    words: list[str] = [state] * (state != "operational")
    arming = next((arming for arming in readings.armed if arming.tag == mount.tag), None) if readings else None
    if arming:
        words.insert(0, f"{arming.power}{_MODES.get(arming.mode, f' arc {arming.mode}')}")
    elif readings and mount.tag in readings.locked and sheet.fasa_ship.works(mount):
        words = ["locked"]
    elif not readings and mount.tag in sheet.fasa_ship.declared and sheet.fasa_ship.works(mount):
        words.insert(0, "spread")
    return ", ".join(words), arming is not None


def _tile(canvas: Canvas, box: Box, sheet: FasaSheet, mount: Mount) -> None:
    state, armed = _state(sheet, mount)
    broken = not sheet.fasa_ship.works(mount)
    strong: Colour = SPACE if armed else ORANGE if broken else INK
    weak = SPACE if armed else MUTED
    canvas.box(box, YELLOW if armed else PANEL, ORANGE if broken else None)
    left, right = box.left + 8, box.right - 8
    tag, bears = fit(mount.tag, box.width, 24, bold=True), fit(arcs.shown(mount.arcs), box.width)
    canvas.write(tag, (left, box.top + 3), strong)
    words = fit(state, right - left, bold=armed)
    canvas.write(words, (left, box.top + 32), strong)
    if words.width + bears.width + 8 <= right - left:
        canvas.write(fit(mount.name, right - left - tag.width - 8), (left + tag.width + 8, box.top + 5), weak)
        canvas.write(bears, (right, box.top + 32), weak, "right")
    else:  # the arcs matter more than the name
        canvas.write(bears, (right, box.top + 5), weak, "right")
