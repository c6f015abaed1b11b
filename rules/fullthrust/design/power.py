"""A Sa'Vasku ship's power: what its generators give, what things cost, and the plans by which it is shared."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

from rules.core import data
from rules.core.files.decoding import UserFileModel
from rules.core.model import Frozen
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.fullthrust.design.hull_rows import split_rows
from rules.fullthrust.design.systems import System

POWER = "power"
"""The id of the effect that holds a ship's plan."""
DEFAULT = "balanced"
GENERATOR = "generator"
WOMB = "drone-womb"
_OTHER_NAMES = {"auto": DEFAULT, "default": DEFAULT, "move": "speed", "movement": "speed", "repair": "mend"}


class Preset(UserFileModel):
    thrust: int
    move: float
    screens: bool
    repair: float
    detail: str


class SharingRules(UserFileModel):
    thrust_percent: tuple[int, int]
    most_thrust: int
    repairs_on: int
    calm_beyond: int
    cruise: int
    presets: dict[str, Preset]


@cache
def sharing_rules() -> SharingRules:
    return SharingRules(**data.table("power"))


class Split(NamedTuple):
    """Power for each of the four pools."""

    move: int = 0
    attack: int = 0
    defence: int = 0
    repair: int = 0

    def __str__(self) -> str:
        return f"M{self.move} A{self.attack} D{self.defence} R{self.repair}"

    def cut_to(self, power: int) -> "Split":
        """Attack takes up any slack, and is the first to go short; then repair, defence and movement."""
        move = min(self.move, power)
        defence = min(self.defence, power - move)
        repair = min(self.repair, power - move - defence)
        return Split(move, power - move - defence - repair, defence, repair)


class Pools(Frozen):
    """One turn's power, from when orders are carried out. Other sides learn only what its screens have."""

    side: int
    move: int | None = None
    attack: int | None = None
    """What is left of it."""
    kept: int = 0
    """The part of that which is held back for point defence."""
    defence: int = 0
    repair: int = 0


@lru_cache(maxsize=1024)
def read_plan(text: str) -> Preset | Split:
    """A preset's name, `M4 A10 D3 R0` in any order, or `4/10/3/0`."""
    text, presets = text.casefold().removeprefix("to "), sharing_rules().presets
    if figures := re.fullmatch(r"[ /]+".join(["([0-9]{1,4})"] * 4), text):
        return Split(*map(int, figures.groups()))
    if re.fullmatch(r"(?:[madr] ?[0-9]{1,4}[ ,/]*)+", text):
        pools = re.findall(r"([madr]) ?([0-9]+)", text)
        if len(dict(pools)) < len(pools):
            raise Refusal("Give each pool once, as in `power M4 A10 D3 R0`.")
        return Split(*(int(dict(pools).get(letter, 0)) for letter in "madr"))
    if not text or re.search("[0-9]", text):
        raise Refusal(f"Say `power` and one of {', '.join(presets)}; or all its figures, as in `power M4 A10 D3 R0`.")
    return presets[choose(text, {name: name for name in presets} | _OTHER_NAMES, "way to share power")]


def plan_words(plan: Preset | Split) -> str:
    return next((name for name, preset in sharing_rules().presets.items() if preset is plan), None) or str(plan)


def thrust_cost(mass: int, thrust: int, damaged: bool = False) -> int:
    """To the nearest, as the book's tables have it, and never free."""
    return thrust and max(1, (sharing_rules().thrust_percent[damaged] * thrust * mass + 50) // 100)


@lru_cache(maxsize=4096)
def thrust_for(mass: int, power: int, damaged: bool = False) -> int:
    return max(n for n in range(sharing_rules().most_thrust + 1) if thrust_cost(mass, n, damaged) <= power)


@lru_cache(maxsize=1024)
def generators_of(power: int, rows: Sequence[int]) -> tuple[System, ...]:
    """One for each hull row, the larger ones lower. Each one's `load` is its power."""
    shares = split_rows(power, sum(map(bool, rows)), spares_first=False)
    return tuple(System.of(GENERATOR).replace(tag=f"Gen{n}", load=share) for n, share in enumerate(shares, 1))
