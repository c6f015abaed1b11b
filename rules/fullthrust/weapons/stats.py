"""The ranges, dice and scores in `weapons.toml`, which serve craft and devices as well as weapons."""

from functools import cache
from typing import Any

from rules.core import data


@cache
def weapon_stats(system: str) -> dict[str, Any]:
    return dict(data.table("weapons")[system])
