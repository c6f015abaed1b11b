"""How far a hex map runs, and how much of it a menu offers."""

from rules.battle.maps.hexes import Hex
from rules.battle.setup import FARTHEST
from rules.core.refusal import Refusal

AROUND = 12
"""The columns and rows that are offered to each side of a hex, so that they fill one menu."""


def require_on_map(at: Hex) -> None:
    if max(map(abs, at)) > FARTHEST:
        raise Refusal(f"The map runs from -{FARTHEST} to {FARTHEST}.")


def offered_around(middle: int) -> range:
    """The columns, or the rows, near this one."""
    return range(max(-FARTHEST, middle - AROUND), min(FARTHEST, middle + AROUND) + 1)
