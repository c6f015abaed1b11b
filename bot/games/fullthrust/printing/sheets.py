"""A whole deck, laid out on sheets with cut marks. Any thread may call this."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO

from PIL import Image, ImageDraw

from bot.games.fullthrust.printing.card_faces import Faces, write
from bot.games.fullthrust.printing.paper import ACROSS, BLACK, CARD, DOWN, DPI, WHITE, Paper, mm
from bot.pictures.canvas import Text
from rules.cards.event_deck import EventCard
from rules.cards.threshold_deck import make_deck

_FOUR_GREYS = [85 * round(level / 85) for level in range(256)]
"""Enough for smooth edges, at half the size of file."""


@dataclass(frozen=True)
class PrintRun:
    symbols: tuple[str, ...]
    events: tuple[EventCard, ...]
    paper: Paper = Paper.a4
    ftl_explosion: bool = False
    seed: int | None = None
    pictures: Mapping[str, Image.Image] = field(default_factory=dict)
    """RGBA icons by symbol, in place of ours."""


def print_sheets(run: PrintRun) -> list[bytes]:
    """As PNGs. The extra cards and the events start a new sheet, so that a club without them prints no more."""
    faces = Faces(run.pictures, run.ftl_explosion)
    deck = make_deck(run.symbols, True, run.seed)
    plain = [partial(faces.threshold, card) for card in deck if card.rows]
    others = [partial(faces.threshold, card) for card in deck if card.special]
    others += [partial(faces.event, card) for card in run.events]
    each = ACROSS * DOWN
    pages = [cards[n : n + each] for cards in (plain, others) for n in range(0, len(cards), each)]
    deck_name = f"{len(run.symbols)} symbols" + ("" if run.seed is None else f", seed {run.seed}")
    return [
        _sheet([face() for face in page], run.paper, (f"Wardroom: {deck_name}", f"Sheet {n} of {len(pages)}"))
        for n, page in enumerate(pages, 1)
    ]


def cuts(paper: Paper) -> tuple[list[int], list[int]]:
    """Where the knife goes: each x, and each y."""
    (width, height), (wide, high) = paper.size, CARD
    left, top = (width - ACROSS * wide) // 2, (height - DOWN * high) // 2
    return [left + n * wide for n in range(ACROSS + 1)], [top + n * high for n in range(DOWN + 1)]


def _sheet(faces: Sequence[Image.Image], paper: Paper, notes: tuple[str, str]) -> bytes:
    sheet = Image.new(faces[0].mode, paper.size, WHITE)
    xs, ys = cuts(paper)
    for n, face in enumerate(faces):
        sheet.paste(face, (xs[n % ACROSS], ys[n // ACROSS]))
    draw = ImageDraw.Draw(sheet)
    for mark in _cut_marks(xs, ys):
        draw.line(mark, BLACK, 2)
    for x, note in zip(xs, (*notes, f"{paper.label}: print at actual size"), strict=False):
        write(sheet, Text((note,), 28, bold=False), x + CARD[0] / 2, ys[-1] + mm(1.5))
    file = BytesIO()
    (sheet.point(_FOUR_GREYS) if sheet.mode == "L" else sheet).save(file, "PNG", dpi=(DPI, DPI), compress_level=4)
    return file.getvalue()


def _cut_marks(xs: Sequence[int], ys: Sequence[int]) -> Iterator[tuple[int, int, int, int]]:
    """The first cuts take the margins away, so each corner has a small cross too."""
    long, short = mm(5), mm(1)
    for x in xs:
        for y in ys:
            yield x - (long if x == xs[0] else short), y, x + (long if x == xs[-1] else short), y
            yield x, y - (long if y == ys[0] else short), x, y + (long if y == ys[-1] else short)
