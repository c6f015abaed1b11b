"""Shield sides, numbered clockwise from the front left, and firing arcs, which are kept as letters: `fp`."""

import re

from rules.core.names import fold, quoted
from rules.core.refusal import Refusal

SIDES = (1, 2, 3, 4, 5, 6)
SIDE_NAMES = dict(zip(SIDES, ("front left", "front", "front right", "rear right", "rear", "rear left"), strict=True))
ALL_ROUND = "faps"
DIAGONALS = ("fp", "fs", "ap", "as")
QUADRANTS = (*ALL_ROUND, *DIAGONALS)
EXPOSED = dict(zip(SIDES, ("fp", "f", "fs", "as", "a", "ap"), strict=True))
"""The arcs of the mounts that can be hit through each side."""
_WORDS = {"forward": "f", "fore": "f", "front": "f", "port": "p", "starboard": "s", "aft": "a", "rear": "a"}


def flanks(side: int) -> tuple[int, int]:
    return (side - 2) % 6 + 1, side % 6 + 1


def require_side(side: int) -> None:
    if side not in SIDES:
        raise Refusal(f"A shield side is 1 to 6, clockwise from the front left, not {side}.")


def parse_arcs(typed: str) -> str:
    words = re.split(r"[\s/,+-]+", fold(typed))
    letters = "".join(ALL_ROUND if word == "all" else _WORDS.get(word, word) for word in words)
    if not letters or not set(letters) <= set(ALL_ROUND):
        raise Refusal(f"{quoted(typed)} is not an arc. The arcs are f, p, s and a, and `f/p` joins two.")
    if "-" in fold(typed) and sorted(letters) in (["p", "s"], ["a", "f"]):
        raise Refusal(f"{quoted(typed)} could be two arcs, or all between them. List each, as in `f/p/s`.")
    return "".join(arc for arc in ALL_ROUND if arc in letters)


def parse_quadrant(typed: str) -> str:
    """One arc, or the 90 degrees between two that are neighbours."""
    if (arcs := parse_arcs(typed)) not in QUADRANTS:
        raise Refusal(f"A target lies in one arc, such as `f`, or one diagonal, such as `f/p`; not in {shown(arcs)}.")
    return arcs


def shown(arcs: str) -> str:
    return "/".join(arcs)
