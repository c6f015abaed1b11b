"""The game's numbers, names and texts as TOML, and the font that pictures use."""

import tomllib
from importlib.resources import files
from typing import Any


def read(path: str) -> bytes:
    return files(__name__).joinpath(*path.split("/")).read_bytes()


def table(name: str) -> dict[str, Any]:
    return tomllib.loads(read(f"{name}.toml").decode())


def names(folder: str) -> list[str]:
    """The tables in a folder, without their `.toml`."""
    entries = files(__name__).joinpath(folder).iterdir()
    return sorted(entry.name.removesuffix(".toml") for entry in entries if entry.name.endswith(".toml"))
