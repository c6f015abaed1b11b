"""A ship's facing is stored apart from its direction of travel. Before, its course was both."""

from rules.core.upgrades.upgrade import Stored, Upgrade


def _position(stored: Stored) -> Stored:
    return {"facing": stored.get("course"), **stored}


BY_KIND: dict[str, Upgrade] = {"position": _position}
