"""A ship's facing is stored apart from its direction of travel. Before, its course was both."""

from rules.core.upgrades.upgrade import Stored, Upgrade


def _with_facing(stored: Stored) -> Stored:
    return {"facing": stored.get("course"), **stored}


def _map(stored: Stored) -> Stored:
    return stored | {key: [_with_facing(each) for each in stored[key]] for key in ("marks", "plots") if key in stored}


BY_KIND: dict[str, Upgrade] = {"position": _with_facing, "chart": _map}
