"""Sheets bound as a PDF.

Pillow's own writer would make each page a JPEG, which blurs small print and is several times larger.
A PDF can hold a PNG's compressed rows just as they are.
"""

import struct
from collections.abc import Iterator, Sequence

from bot.pictures.printing.paper import DPI

_POINTS_AN_INCH = 72
_GREY = 0


def bind(sheets: Sequence[bytes]) -> bytes:
    """A page for each PNG, which must be grey or RGB, of 8 bits."""
    firsts = [3 + 3 * n for n in range(len(sheets))]
    kids = " ".join(f"{first} 0 R" for first in firsts)
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R /ViewerPreferences << /PrintScaling /None >> >>",
        f"<< /Type /Pages /Count {len(sheets)} /Kids [{kids}] >>".encode(),
        *(part for first, sheet in zip(firsts, sheets, strict=True) for part in _page(sheet, first)),
    ]
    file = bytearray(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n")
    index = f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(file):010d} 00000 n \n"
        file += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    trailer = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(file)}\n%%EOF\n"
    return bytes(file) + (index + trailer).encode()


def _page(png: bytes, number: int) -> Iterator[bytes]:
    """The page, what it draws, and its picture."""
    width, height, _, colour = struct.unpack_from(">IIBB", png, 16)
    wide, high = (f"{pixels * _POINTS_AN_INCH / DPI:.2f}" for pixels in (width, height))
    space, channels = ("Gray", 1) if colour == _GREY else ("RGB", 3)
    yield (
        f"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 {wide} {high}] /Contents {number + 1} 0 R "
        f"/Resources << /XObject << /Sheet {number + 2} 0 R >> >> >>"
    ).encode()
    yield _stream("", f"{wide} 0 0 {high} 0 0 cm /Sheet Do".encode())
    yield _stream(
        f"/Type /XObject /Subtype /Image /Width {width} /Height {height} /ColorSpace /Device{space} "
        f"/BitsPerComponent 8 /Filter /FlateDecode "
        f"/DecodeParms << /Predictor 15 /Colors {channels} /Columns {width} >>",
        b"".join(_rows(png)),
    )


def _stream(entries: str, content: bytes) -> bytes:
    return b"<< %b /Length %d >>\nstream\n%b\nendstream" % (entries.encode(), len(content), content)


def _rows(png: bytes) -> Iterator[bytes]:
    at = 8
    while at < len(png):
        length, name = struct.unpack_from(">I4s", png, at)
        if name == b"IDAT":
            yield png[at + 8 : at + 8 + length]
        at += length + 12
