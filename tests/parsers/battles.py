"""Battles for the parsers that read a ship's name or state."""

from tests.rules.starcruiser.arena import arena, gorkon, hood


def cruiser_arena():
    return arena(hood(), gorkon("Alpha", y=9))
