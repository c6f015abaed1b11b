"""The files in the `data` folder: the game's numbers, names and texts as TOML, and the fonts.

The folder is found by its place beside this package. Importing it would find a user's own `data.py` first.
"""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parents[2] / "data"


def read(path: str) -> bytes:
    return (FOLDER / path).read_bytes()


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(read(f"{name}.toml").decode())


def names(folder: str) -> list[str]:
    """The tables in a folder, without their `.toml`."""
    return sorted(path.stem for path in (FOLDER / folder).glob("*.toml"))
