"""The face of each card, in black on white."""

import re
from collections.abc import Mapping

from PIL import Image, ImageDraw

from bot.games.fullthrust.printing.paper import BLACK, CARD, WHITE, mm
from bot.pictures.canvas import Text, fit
from bot.pictures.fonts import draw_text
from bot.pictures.icons import icon, short_name
from rules.cards.event_deck import EventCard
from rules.cards.threshold_deck import COLUMNS, Card
from rules.core.english import count
from rules.fullthrust.design.systems import FTL

_WIDTH, _HEIGHT = CARD
_EDGE = mm(2)
"""Kept clear, for a cut that strays."""
_INNER = _WIDTH - 2 * _EDGE
_HEAD = _EDGE + mm(4)
_BODY = _HEIGHT - _HEAD - _EDGE
_CELL = _INNER // COLUMNS
_TALLEST_ROW = mm(14)
_LARGEST_ICON = mm(8)
_OWN_TIMES = {"sabotage": "for the next 1d6 turns", "mutiny": "from next turn"}
_SPECIALS = {
    "no effect": ("No effect", "Nothing is damaged."),
    "draw 2": ("Draw 2", "Draw two more threshold cards."),
    "draw 3": ("Draw 3", "Draw three more threshold cards."),
    "event": ("Draw an event", "Take the top card of the event deck."),
}


def write(picture: Image.Image, text: Text, x: float, top: float, anchor: str = "mm") -> None:
    draw = ImageDraw.Draw(picture)
    for n, line in enumerate(text.lines):
        draw_text(draw, (x, top + (n + 0.5) * text.leading), line, BLACK, text.size, text.bold, anchor)


class Faces:
    """`pictures` stand in for our icons. Only they can bring colour."""

    def __init__(self, pictures: Mapping[str, Image.Image], ftl_explosion: bool) -> None:
        self.mode = "RGB" if pictures else "L"
        self._pictures = pictures
        self._ftl_explosion = ftl_explosion
        self._cells: dict[tuple[str, int], Image.Image] = {}
        self._events: dict[EventCard, Image.Image] = {}

    def threshold(self, card: Card) -> Image.Image:
        if card.special:
            title, words = _SPECIALS[card.special]
            return self._worded(self._blank("Extra card", str(card.number)), fit(title, _INNER, 84, bold=True), words)
        face = self._blank(count(len(card.rows), "system"), str(card.number))
        if self._ftl_explosion and any(FTL in row for row in card.rows):
            write(face, fit("FTL lost: explodes on a 6", _INNER, 28, bold=True), _WIDTH * 0.58, _EDGE + 4)
        height = min(_TALLEST_ROW, _BODY // len(card.rows))
        first = _HEAD + (_BODY - height * len(card.rows)) // 2
        for n, row in enumerate(card.rows):
            top = first + n * height
            for column, symbol in enumerate(row):
                face.paste(self._cell(symbol, height), (_EDGE + column * _CELL, top + 3))
            if n:
                ImageDraw.Draw(face).line((_EDGE, top, _WIDTH - _EDGE, top), BLACK, 1)
        return face

    def event(self, card: EventCard) -> Image.Image:
        if card not in self._events:
            face = self._blank("Event", _lasting(card))
            title = fit(card.name, _INNER, 56, bold=True)
            if title.size < 40:
                title = fit(card.name, _INNER, 36, bold=True, lines=2)
            self._events[card] = self._worded(face, title, _sentence(card.text))
        return self._events[card]

    def _blank(self, left: str, right: str) -> Image.Image:
        face = Image.new(self.mode, CARD, WHITE)
        write(face, Text((left,), 34, bold=True), _EDGE, _EDGE, "lm")
        write(face, Text((right,), 34, bold=False), _WIDTH - _EDGE, _EDGE, "rm")
        ImageDraw.Draw(face).line((_EDGE, _HEAD - 2, _WIDTH - _EDGE, _HEAD - 2), BLACK, 3)
        return face

    def _worded(self, face: Image.Image, title: Text, words: str) -> Image.Image:
        room = _BODY - title.height - 24
        for size in (38, 32, 27, 22):
            if (text := fit(words, _INNER, size, lines=room // round(size * 1.2))).size == size:
                break
        top = _HEAD + (_BODY - title.height - 12 - text.height) / 2
        write(face, title, _WIDTH / 2, top)
        write(face, text, _WIDTH / 2, top + title.height + 12)
        return face

    def _cell(self, symbol: str, height: int) -> Image.Image:
        if (symbol, height) not in self._cells:
            cell = self._cells[symbol, height] = Image.new(self.mode, (_CELL, height - 3), WHITE)
            label = fit(short_name(symbol), _CELL - 4, 24)
            if label.lines[0].endswith("…"):
                label = fit(symbol.replace("-", " "), _CELL - 4, lines=2)
            size = min(_LARGEST_ICON, cell.height - label.height - 8)
            picture = self._picture(symbol, size)
            top = (cell.height - size - label.height) // 2
            cell.paste(picture, ((_CELL - picture.width) // 2, top + (size - picture.height) // 2), picture)
            write(cell, label, _CELL / 2, top + size + 2)
        return self._cells[symbol, height]

    def _picture(self, symbol: str, size: int) -> Image.Image:
        if symbol not in self._pictures:
            return icon(symbol, size, (0, 0, 0))
        own = self._pictures[symbol]
        scale = size / max(own.size)
        return own.resize((max(1, round(own.width * scale)), max(1, round(own.height * scale))))


def _sentence(text: str) -> str:
    """An event's text is written to follow the ship's name."""
    text = re.sub(r"^it\b", "the ship", re.sub(r"^its\b", "the ship’s", text))
    return text[:1].upper() + text[1:] + "." * text[-1:].isalnum()


def _lasting(card: EventCard) -> str:
    """An event that lasts starts with the next turn."""
    if card.kept:
        return "keep, and play once"
    if card.id in _OWN_TIMES:
        return _OWN_TIMES[card.id]
    return {0: "at once", 1: "next turn"}.get(card.turns, f"for the next {card.turns} turns")
