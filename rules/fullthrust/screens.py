"""Screens: a ship's level, and what a beam's die does through it."""

from functools import cache

from rules.core import data
from rules.fullthrust.design.design import design_rules
from rules.fullthrust.design.systems import Edition

MOST_REINFORCED = 3
DOWN_DURING = ("shields-down", "virus-attack", "nova-cannon", "cloak")
"""The effects under which a ship has no screens."""


def screen_level(edition: Edition, generators: int, reinforcements: int) -> int:
    """Generators beyond the edition's limit are spares."""
    return min(MOST_REINFORCED, min(generators, design_rules(edition).most_screens) + reinforcements)


@cache
def _beam_scores() -> list[list[int]]:
    return list(data.table("weapons")["beam"]["scores"])


def stops_every_beam(level: int) -> bool:
    return level >= len(_beam_scores())


def damage_through(level: int, face: int) -> int:
    return 0 if stops_every_beam(level) else _beam_scores()[level][face - 1]
