"""The pictures, as many as there is room for."""

import logging
from base64 import b64encode
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from itertools import zip_longest

from PIL import Image

from bot.chronicle.battles import BattleChapter
from bot.chronicle.weeks import Chapter
from bot.pictures.dispatch import draw
from rules.campaign.starmap.map_view import StarMapView
from rules.core.model import Tagged

MOST_IMAGES = 120
"""Each takes about a sixth of a second, for which the reader waits."""
_MARKUP = 400
"""Bytes about each picture, at the most."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class EmbeddedImage:
    source: str
    width: int
    height: int


def wanted(final: StarMapView | None, weeks: Sequence[Chapter], battles: Sequence[BattleChapter]) -> dict[str, Tagged]:
    """By the anchor of its place, best first: the weeks evenly spread, in turn with the costliest battles."""
    charted = [(f"week-{chapter.number}", chapter.week.chart) for chapter in weeks if chapter.week.chart]
    fought = [(f"battle-{b.number}", b.chart) for b in sorted(battles, key=lambda b: b.weight, reverse=True) if b.chart]
    pairs = zip_longest((charted[n] for n in _spread(len(charted))), fought)
    subjects: dict[str, Tagged] = {"ending": final} if final else {}
    return subjects | {each[0]: each[1] for pair in pairs for each in pair if each}


def _spread(length: int) -> Iterator[int]:
    """The last and the first, and then ever finer steps between them."""
    steps = (2**power for power in range(length.bit_length(), -1, -1))
    yield from dict.fromkeys((*range(length)[-1:], *(n for step in steps for n in range(0, length, step))))


def embedded_images(subjects: dict[str, Tagged], room: int) -> dict[str, EmbeddedImage]:
    drawn: dict[str, EmbeddedImage] = {}
    for anchor, subject in list(subjects.items())[:MOST_IMAGES]:
        try:
            image = embedded_image(subject)
        except Exception:
            log.exception("A picture could not be drawn, so the chronicle goes without it")
            continue
        room -= len(image.source) + _MARKUP
        if room < 0:
            break
        drawn[anchor] = image
    return drawn


def embedded_image(subject: Tagged) -> EmbeddedImage:
    """WebP holds these in about half the bytes of a PNG."""
    picture, file = Image.open(BytesIO(draw(subject)[1])), BytesIO()
    picture.convert("RGB").save(file, "WEBP", quality=82, method=2)
    return EmbeddedImage(f"data:image/webp;base64,{b64encode(file.getvalue()).decode()}", *picture.size)
