"""A ship says whether it has a pool of points and a label on the map. Before, those went by its game's name."""

from rules.core.upgrades.upgrade import Stored


def _ship(stored: Stored) -> Stored:
    return {"has_pool": stored.get("game") != "fasa", "has_label": stored.get("game") == "full-thrust", **stored}


BY_KIND = {"ship": _ship}
