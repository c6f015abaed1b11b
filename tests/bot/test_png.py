"""The PNG that we write ourselves."""

from io import BytesIO
from random import Random

import pytest
from PIL import Image

from bot.pictures.png import png_of


@pytest.mark.parametrize("size", [(1, 1), (1, 7), (7, 1), (301, 203)])
def test_png_is_sound_and_holds_every_pixel(size):
    picture = Image.frombytes("RGB", size, Random(0).randbytes(3 * size[0] * size[1]))
    Image.open(BytesIO(png_of(picture))).verify()
    read = Image.open(BytesIO(png_of(picture)))
    assert (read.mode, read.size, read.tobytes()) == ("RGB", size, picture.tobytes())
