"""Text in any script: DejaVu where it has the letter, and Unifont where it has not."""

import threading
from functools import lru_cache
from unicodedata import category

from PIL import ImageDraw, ImageFont

from rules.core import data

_FALLBACKS = ("unifont.otf", "unifont_upper.otf")
_NO_LETTER = "\U0010ffff"
_loaded = threading.local()


def _face(file: str, size: int, layout: ImageFont.Layout | None = None) -> ImageFont.FreeTypeFont:
    """A FreeType face may serve only one thread at a time, so each thread loads its own."""
    faces: dict[object, ImageFont.FreeTypeFont] = vars(_loaded).setdefault("faces", {})
    if (key := (file, size, layout)) not in faces:
        faces[key] = ImageFont.truetype(str(data.FOLDER / "fonts" / file), size, layout_engine=layout)
    return faces[key]


def _dejavu(bold: bool) -> str:
    return f"DejaVuSansCondensed{'-Bold' * bold}.ttf"


def font(size: int, bold: bool = False) -> ImageFont.FreeTypeFont:
    """DejaVu alone, which will not do for users' text."""
    return _face(_dejavu(bold), size)


@lru_cache(maxsize=8192)
def _has(file: str, letter: str) -> bool:
    face = _face(file, 16, ImageFont.Layout.BASIC)
    return bytes(face.getmask(letter)) != bytes(face.getmask(_NO_LETTER))


def _runs(text: str, bold: bool) -> list[tuple[str, str]]:
    """Each stretch of the text, after its font's file. A letter that no font has becomes a question mark."""
    usual = _dejavu(bold)
    if text.isascii():
        return [(usual, text)]
    runs: list[tuple[str, str]] = []
    for letter in text:
        # An accent or a joiner is shaped with the letter before it.
        joined = [runs[-1][0]] if runs and category(letter) in ("Mn", "Mc", "Me", "Cf") else []
        file = next((file for file in (*joined, usual, *_FALLBACKS) if _has(file, letter)), None)
        if "\ufe00" <= letter <= "\ufe0f" or (category(letter) == "Cf" and [file] != joined):
            continue
        file, shown = (file, letter) if file else (usual, "?")
        if runs and runs[-1][0] == file:
            shown = runs.pop()[1] + shown
        runs.append((file, shown))
    return runs


def length(text: str, size: int, bold: bool = False) -> float:
    return sum(_face(file, size).getlength(run) for file, run in _runs(text, bold))


def draw_text(
    draw: ImageDraw.ImageDraw,
    at: tuple[float, float],
    text: str,
    ink: int | str | tuple[int, int, int],
    size: int,
    bold: bool = False,
    anchor: str = "lm",
) -> None:
    """One line. The anchor is Pillow's `lm`, `mm` or `rm`."""
    runs, usual = _runs(text, bold), font(size, bold)
    if [file for file, _ in runs] == [_dejavu(bold)]:
        draw.text(at, runs[0][1], ink, usual, anchor)
        return
    ascent, descent = usual.getmetrics()
    x, baseline = at[0] - length(text, size, bold) * "lmr".index(anchor[0]) / 2, at[1] + (ascent - descent) / 2
    for file, run in runs:
        face = _face(file, size)
        # Unifont is thin and has no bold.
        stroke = size / (60 if bold else 120) if file in _FALLBACKS else 0
        draw.text((x, baseline), run, ink, face, "ls", stroke_width=stroke)
        x += face.getlength(run)
