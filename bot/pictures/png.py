"""A full-colour PNG, written in a third of the time that Pillow takes.

Pillow tries several filters on every row, and cannot be told not to. On a map's flat colours they save nothing.
"""

import struct
import zlib

from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _TRUE_COLOUR = 8, 2
_UNFILTERED = b"\0"


def png_of(picture: Image.Image) -> bytes:
    """The picture must be RGB."""
    pixels, stride = memoryview(picture.tobytes("raw", "RGB")), 3 * picture.width
    rows = _UNFILTERED.join([b"", *(pixels[start : start + stride] for start in range(0, len(pixels), stride))])
    header = struct.pack(">IIBB3x", *picture.size, _BITS, _TRUE_COLOUR)
    return _SIGNATURE + _chunk(b"IHDR", header) + _chunk(b"IDAT", zlib.compress(rows, 1)) + _chunk(b"IEND", b"")


def _chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))
