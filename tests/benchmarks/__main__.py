"""The benchmarks: `python -m tests.benchmarks [part ...]`. It fails if a goal is missed.

A part is a module here, listed in `PARTS`. Its `async def measure(folder)` is given an empty folder, and returns
`Figure`s or `Finding`s.
"""

import argparse
import asyncio
import sys
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.hosting.gc_tuning import tune_gc

PARTS = (
    "orders",
    "journal",
    "turns",
    "maps",
    "crowd",
    "tap_speed",
    "stalls",
    "disk",
    "exports",
    "computer",
    "cruisers",
    "fasa",
    "objectives",
    "peoples",
    "vector",
    "any_fleet",
    "calls",
    "seasons",
    "contest",
    "club",
    "wars",
    "reports",
    "catch_up",
    "tap_counts",
    "random_taps",
)


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="part", help=f"{', '.join(PARTS)}; by default all")
    parts = parser.parse_args().parts or PARTS
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part {min(unknown)}; the parts are {', '.join(PARTS)}")
    tune_gc()
    missed = False
    for part in parts:
        # Not in /tmp, which is often in memory, where a commit costs nothing.
        with TemporaryDirectory(prefix=".bench-", dir=".") as folder:
            for figure in asyncio.run(import_module(f"tests.benchmarks.{part}").measure(Path(folder))):
                print(figure, flush=True)
                missed |= not figure.holds
    return missed


if __name__ == "__main__":
    sys.exit(main())
