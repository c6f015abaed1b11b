"""What other sides know of a Full Thrust ship's sheet is its `hidden_sheet`."""

from rules.core.upgrades.upgrade import Stored, Upgrade


def _ship(stored: Stored) -> Stored:
    return {"hidden_sheet" if key == "veil" else key: value for key, value in stored.items()}


BY_KIND: dict[str, Upgrade] = {"vessel": _ship}
