"""A ship on the map keeps its duty in place of Full Thrust's alert, and a battle's outcome is stored news.

A side's build orders were called `keels`.
"""

from rules.core.upgrades.format3.gazette import stored_news
from rules.core.upgrades.upgrade import Stored, Upgrade

_DUTIES = {"white": "repair", "green": "train"}


def _location(stored: Stored) -> Stored:
    duty = _DUTIES.get(str(stored.pop("alert", None)), "ready")
    return {"duty": duty, **stored}


def _encounter(stored: Stored) -> Stored:
    return stored | {"outcome": stored_news(stored.get("outcome")), "settled": stored.get("outcome") is not None}


def _holdings(stored: Stored) -> Stored:
    return {"builds" if key == "keels" else key: value for key, value in stored.items()}


BY_KIND: dict[str, Upgrade] = {"station": _location, "encounter": _encounter, "admiralty": _holdings}
