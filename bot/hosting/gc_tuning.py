"""Keeping Python's collector of cycles from holding up commands.

A full collection visits every object, which with 50 campaigns in memory stops the bot for a fifth of a second. By
default one is set off by every few dozen campaigns that are loaded, although those are freed without it.
"""

import gc

YOUNG_OBJECTS = 20_000
"""More than a campaign has, so that one loaded for a deadline comes and goes without a collection."""


def tune_gc() -> None:
    """Call it once everything is imported: what exists by then is never visited again."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(YOUNG_OBJECTS, 1, 100)
