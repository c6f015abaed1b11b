"""Dice that anyone can check, and the two ways in which people write dice down."""

import hashlib
import hmac
import re
from collections.abc import Iterable
from typing import TypeVar

from rules.core.model import Frozen
from rules.core.names import fold, quoted
from rules.core.refusal import Refusal

MOST_DICE = 100
MOST_SIDES = 1000
LARGEST_CONSTANT = 999_999
T = TypeVar("T")


def commitment(secret: bytes) -> str:
    """What is posted while a secret is in use: its SHA-256, in hex."""
    return hashlib.sha256(secret).hexdigest()


def roll(secret: bytes, stream: str, n: int, sides: int) -> int:
    """Roll number `n` (from 0) of a stream."""
    return 1 + int.from_bytes(hmac.digest(secret, f"{stream}:{n}".encode(), "sha256"), "big") % sides


def shuffled(items: Iterable[T], seed: str) -> list[T]:
    """An order that looks random and depends on the seed alone, on every Python."""
    numbered = sorted(enumerate(items), key=lambda pair: hashlib.sha256(f"{seed}:{pair[0]}".encode()).digest())
    return [item for _, item in numbered]


class Roll(Frozen):
    """One die, as it goes on record. A die typed in from a real table has no secret, stream or number."""

    secret: int | None = None
    stream: str | None = None
    n: int | None = None
    sides: int
    value: int
    why: str
    typed: bool = False
    hidden_for: int | None = None


class Expression(Frozen):
    """`3d6+1`: groups of (count, sides), where a negative count subtracts, and a constant."""

    groups: tuple[tuple[int, int], ...]
    constant: int

    @classmethod
    def parse(cls, typed: str) -> "Expression":
        text = re.sub(r" ?([-+]) ?", r"\1", fold(typed))
        term = r"(?:[0-9]{0,6}d[0-9]{1,6}|[0-9]{1,6})"
        if not re.fullmatch(rf"[+-]?{term}(?:[+-]{term})*", text):
            raise Refusal(f"{quoted(typed)} is not dice. Try `3d6+1` or `d10`.")
        groups, constant = [], 0
        for sign, number, sides in re.findall(r"([+-]?)(?=.)([0-9]*)(?:d([0-9]+))?", text):
            if sides:
                groups.append((int(sign + (number or "1")), int(sides)))
            else:
                constant += int(sign + number)
        if any(not number or not 2 <= sides <= MOST_SIDES for number, sides in groups):
            raise Refusal(f"Roll at least one die, of 2 to {MOST_SIDES} sides. Try `3d6+1`.")
        if (dice := sum(abs(number) for number, _ in groups)) > MOST_DICE:
            raise Refusal(f"That is {dice} dice; the most in one roll is {MOST_DICE}.")
        if abs(constant) > LARGEST_CONSTANT:
            raise Refusal(f"That adds {constant:,} to the dice; the most is {LARGEST_CONSTANT:,}.")
        return cls(groups=tuple(groups), constant=constant)

    def __str__(self) -> str:
        terms = [f"{number:+d}d{sides}" for number, sides in self.groups]
        if self.constant or not terms:
            terms.append(f"{self.constant:+d}")
        return "".join(terms).removeprefix("+")


def parse_thrown(typed: str, sides: int) -> tuple[int, ...]:
    """Dice thrown at a real table: `6 4 1` or `6,4,1`."""
    faces = re.split(r"[\s,;]+", fold(typed).strip("\"' ,;"))
    for face in faces:
        if not re.fullmatch(r"[0-9]{1,3}", face) or not 1 <= int(face) <= sides:
            raise Refusal(f"{quoted(face)} is not a face of a d{sides}. Give each die apart: `dice:6 4 1`.")
    if len(faces) > MOST_DICE:
        raise Refusal(f"That is {len(faces)} dice; the most in one command is {MOST_DICE}.")
    return tuple(map(int, faces))
