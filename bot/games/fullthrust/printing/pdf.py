"""Sheets bound as a PDF. Pillow would make each page a JPEG, which blurs small print; img2pdf keeps the PNG."""

from collections.abc import Sequence
from io import BytesIO

from bot.games.fullthrust.printing.paper import DPI


def to_pdf(sheets: Sequence[bytes]) -> bytes:
    """A page for each PNG, marked to be printed at its actual size."""
    # These are large, and most hosts never print a deck.
    import img2pdf
    import pikepdf

    pages = img2pdf.convert(list(sheets), layout_fun=img2pdf.get_fixed_dpi_layout_fun((DPI, DPI)), nodate=True)
    file = BytesIO()
    with pikepdf.open(BytesIO(pages)) as pdf:
        pdf.Root.ViewerPreferences = pikepdf.Dictionary(PrintScaling=pikepdf.Name("/None"))
        pdf.save(file, min_version="1.6", deterministic_id=True)
    return file.getvalue()
