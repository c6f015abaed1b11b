"""A battle's opening names its game. The first format had only one that was announced."""

from rules.core.upgrades.upgrade import Stored, Upgrade


def _opened(stored: Stored) -> Stored:
    return {"game": "full-thrust", **stored}


BY_KIND: dict[str, Upgrade] = {"battle-opened": _opened}
