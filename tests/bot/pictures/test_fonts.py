"""Names in any script are drawn as letters."""

import pytest
from PIL import Image, ImageDraw

from bot.pictures.fonts import draw_text, length
from bot.pictures.icon_strokes import Pen


def drawn(text, bold=False, anchor="lm", x=10):
    picture = Image.new("L", (400, 80))
    draw_text(ImageDraw.Draw(picture), (x, 40), text, 255, 40, bold, anchor)
    return picture


@pytest.mark.parametrize("bold", [False, True])
def test_no_two_letters_of_any_script_look_alike(bold):
    letters = "大和やマ거북कखเรதঅሀאبЖΩ🚀🛸?"
    assert len({drawn(letter, bold).tobytes() for letter in letters}) == len(letters)


def test_a_letter_that_no_font_has_is_a_question_mark():
    assert drawn("a\U000f0001") == drawn("a?")


def test_an_emoji_selector_is_not_drawn():
    assert drawn("🚀\ufe0f") == drawn("🚀")


@pytest.mark.parametrize(("anchor", "x"), [("lm", 0), ("mm", 0.5), ("rm", 1)])
def test_mixed_scripts_fill_their_measured_length(anchor, x):
    width = length("大和 Maru", 40)
    left, _, right, _ = drawn("大和 Maru", anchor=anchor, x=50 + x * width).getbbox()
    assert (left, right) == pytest.approx((50, 50 + width), abs=4)


def test_an_icons_initials_may_be_in_any_script():
    first, second = Pen(40), Pen(40)
    first.letters("大", 72)
    second.letters("和", 72)
    assert first.stencil() != second.stencil()
