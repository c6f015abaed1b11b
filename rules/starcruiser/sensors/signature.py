"""A ship's signature, by its crew quality and aspect."""

from fractions import Fraction
from functools import cache

from rules.starcruiser.crew_quality import (
    _crew,
    rounded,
)

FROM_ASTERN = Fraction(3, 2)


@cache
def signature(value: int, cq: int, astern: bool = False) -> int:
    return rounded(value * Fraction(_crew(cq).signature) * (FROM_ASTERN if astern else 1))
