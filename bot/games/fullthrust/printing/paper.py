"""Sizes of paper and of cards, in pixels at the printer's resolution."""

from enum import StrEnum

DPI = 300
ACROSS, DOWN = 3, 7
"""Cards on a sheet. They are of one size on either paper, so two clubs' prints can be mixed."""
BLACK, WHITE = "black", "white"


def mm(length: float) -> int:
    return round(length * DPI / 25.4)


CARD = (mm(64), mm(37))


class Paper(StrEnum):
    a4 = "a4"
    letter = "letter"

    @property
    def size(self) -> tuple[int, int]:
        return (mm(210), mm(297)) if self is Paper.a4 else (mm(215.9), mm(279.4))

    @property
    def label(self) -> str:
        return self.value.title()
