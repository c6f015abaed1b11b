"""The version of everything stored, and the one chain of upgrades that brings old data up to it.

To change what a stored class holds, append a function to `UPGRADES`. It is given every JSON object of
an older record, journal entry, queued message or export, innermost first, and picks out its own by `kind`.
"""

from typing import Any

from rules.core.refusal import Refusal
from rules.core.upgrades import format3
from rules.core.upgrades.upgrade import Stored, Upgrade


def _to_format_2(stored: Stored) -> Stored:
    """Format 2 only adds kinds, and fields that have defaults. Its number keeps an older release from misreading it."""
    return stored


UPGRADES: list[Upgrade] = [_to_format_2, format3.upgrade]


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
