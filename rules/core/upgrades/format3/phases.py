"""A phase is stored by its id. Before, it was stored by its name."""

from functools import partial

from rules.core.upgrades.upgrade import Stored, Upgrade

_IDS = {
    "fire and movement": "fire-and-movement",
    "late moves": "late-moves",
    "the Intruder's move": "intruder-move",
    "the Native's move": "native-move",
}
_BEFORE_A_SQUADRON = "the move of "


def _with_id(field: str, stored: Stored) -> Stored:
    name = stored.get(field)
    if not isinstance(name, str):
        return stored
    if name.startswith(_BEFORE_A_SQUADRON):
        return {**stored, field: "squadron-move", "squadron": name.removeprefix(_BEFORE_A_SQUADRON)}
    return {**stored, field: _IDS.get(name, name)}


BY_KIND: dict[str, Upgrade] = {
    "call": partial(_with_id, "asks"),
    "orders-called": partial(_with_id, "asks"),
    "turn-fought": partial(_with_id, "part"),
}
