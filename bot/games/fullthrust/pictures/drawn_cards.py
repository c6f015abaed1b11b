"""The threshold cards that a ship has just drawn, and where the reading of each row stopped."""

from bot.games.fullthrust.events.thresholds import check_title
from bot.pictures.bands import INNER, MARGIN, Band, gap, heading, page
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
    fit,
)
from bot.pictures.icons import icon, short_name
from rules.cards.threshold_deck import COLUMNS, Row
from rules.core.english import count
from rules.fullthrust.commands.trials import BareCardsDrawn
from rules.fullthrust.design.systems import FTL
from rules.fullthrust.events import CardRead, CardsDrawn, RowHit

_PADDING = 8
_CELL = (INNER - 2 * _PADDING) / COLUMNS
_ICON = 52
_HEAD = 42
_NUMBER_WIDTH = 130
_VERDICT = 34


def cards_drawn(event: CardsDrawn | BareCardsDrawn) -> bytes:
    """As a PNG."""
    cards, bare = count(len(event.cards), "card"), isinstance(event, BareCardsDrawn)
    if isinstance(event, BareCardsDrawn):
        bands = heading(f"Threshold {event.check}", cards)
    else:
        bands = heading(event.ship.name, f"{cards} for {check_title(event)}")
    for read in event.cards:
        bands += [gap(12), _special(read) if read.card.special else _card(read, event.ftl_explosion, bare)]
    return page(bands)


def _blank(canvas: Canvas, read: CardRead, top: int, height: int) -> None:
    canvas.box(Box(MARGIN, top, INNER, height), PANEL, radius=12)
    canvas.write(fit(f"Card {read.card.number}", _NUMBER_WIDTH, 24, bold=True), (MARGIN + 16, top + 8))


def _special(read: CardRead) -> Band:
    words, colour = _special_words(read)
    text = fit(words, INNER - _NUMBER_WIDTH - 32, 24, bold=True, lines=3)
    height = text.height + 16

    def draw(canvas: Canvas, top: int) -> None:
        _blank(canvas, read, top, height)
        canvas.write(text, (MARGIN + 16 + _NUMBER_WIDTH, top + 8), colour)

    return Band(height, draw)


def _special_words(read: CardRead) -> tuple[str, Colour]:
    if read.card.draws:
        return f"Draw {read.card.draws} more cards", BLUE
    if read.card.special == "event":
        return f"Event: {read.event or 'kept for later'}", YELLOW
    return "No effect", MUTED


def _card(read: CardRead, ftl_explosion: bool, bare: bool) -> Band:
    rows = [_row(row, hit, bare) for row, hit in zip(read.card.rows, read.hits, strict=True)]
    height = _HEAD + sum(row.height for row in rows)

    def draw(canvas: Canvas, top: int) -> None:
        _blank(canvas, read, top, height)
        if ftl_explosion and any(FTL in row for row in read.card.rows):
            warning = fit("A lost FTL drive explodes on a 6", INNER - _NUMBER_WIDTH, bold=True)
            canvas.write(warning, (MARGIN + INNER - 16, top + 10), YELLOW, "right")
        top += _HEAD
        for row in rows:
            row.draw(canvas, top)
            top += row.height

    return Band(height, draw)


def _row(row: Row, hit: RowHit | None, bare: bool) -> Band:
    labels = [fit(short_name(symbol), _CELL - 6, lines=2) for symbol in row]
    height = _ICON + 12 + max(label.height for label in labels)
    stop = hit.column if hit else -1 if bare else len(row)

    def draw(canvas: Canvas, top: int) -> None:
        canvas.line((MARGIN, top), (MARGIN + INNER, top), SPACE, 2)
        for column, (symbol, label) in enumerate(zip(row, labels, strict=True)):
            cell = Box(MARGIN + _PADDING + column * _CELL, top + _PADDING, _CELL, height)
            if hit and column == stop:
                _mark(canvas, cell, hit.system)
            ink = DIM if column < stop else SPACE if column == stop else INK
            x = cell.centre[0]
            canvas.paste(icon(symbol, _ICON * SCALE, ink), (x, cell.top + 6 + _ICON / 2))
            canvas.write(label, (x, cell.top + _ICON + 9), ink, "centre")
        if hit is None and not bare:
            strip = Box(MARGIN + _PADDING, top + _PADDING + height, INNER - 2 * _PADDING, _VERDICT)
            canvas.box(strip, RULE)
            canvas.label(fit("No match: no effect", strip.width, bold=True), strip)

    return Band(height + (0 if bare else _VERDICT) + 2 * _PADDING, draw)


def _mark(canvas: Canvas, cell: Box, tag: str) -> None:
    """The tag hangs below the cell, where it may be wider than the cell but not leave the card."""
    text = fit(f"{tag} hit", INNER - 4 * _PADDING, 24, bold=True)
    width = max(cell.width, text.width + 2 * _PADDING)
    left = min(max(cell.centre[0] - width / 2, MARGIN + _PADDING), MARGIN + INNER - _PADDING - width)
    plate = Box(left, cell.bottom, width, _VERDICT)
    canvas.box(cell._replace(height=cell.height + _VERDICT), ORANGE)
    canvas.box(plate, SPACE, ORANGE)
    canvas.label(text, plate)
