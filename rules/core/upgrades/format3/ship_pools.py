"""A ship says whether it has a pool of points. Before, all had one but FASA's."""

from rules.core.upgrades.upgrade import Stored


def _ship(stored: Stored) -> Stored:
    return {"has_pool": stored.get("game") != "fasa", **stored}


BY_KIND = {"ship": _ship}
