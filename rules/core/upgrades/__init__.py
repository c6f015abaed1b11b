"""The version of everything stored, and the one chain of upgrades that brings old data up to it.

To change what a stored class holds, append a function to `UPGRADES`. It is given every JSON object of
an older record, journal entry, queued message or export, innermost first, and picks out its own by `kind`.
"""

from collections.abc import Callable
from typing import Any

from rules.core.refusal import Refusal

Upgrade = Callable[[dict[str, Any]], dict[str, Any]]


def _with_fasa_and_the_star_map(stored: dict[str, Any]) -> dict[str, Any]:
    """Format 2 only adds kinds, and fields that have defaults. Its number keeps an older release from misreading it."""
    return stored


def _to_format_3(stored: dict[str, Any]) -> dict[str, Any]:
    return stored


UPGRADES: list[Upgrade] = [_with_fasa_and_the_star_map, _to_format_3]


def current() -> int:
    return len(UPGRADES) + 1


def upgraded(document: Any, version: int) -> Any:
    if version > current():
        raise Refusal(f"This was saved by a newer Wardroom (format {version}). Update Wardroom to open it.")
    for upgrade in UPGRADES[version - 1 :]:
        document = _apply(upgrade, document)
    return document


def _apply(upgrade: Upgrade, value: Any) -> Any:
    if isinstance(value, list):
        return [_apply(upgrade, item) for item in value]
    if isinstance(value, dict):
        return upgrade({key: _apply(upgrade, item) for key, item in value.items()})
    return value
