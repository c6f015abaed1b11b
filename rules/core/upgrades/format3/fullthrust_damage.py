"""Full Thrust's events of damage and small craft, whose facts were stored as phrases."""

import re

from rules.core.english import or_more
from rules.core.upgrades.upgrade import Stored, Upgrade

_CAUSES = {"core systems": "core-systems", "EMP burst": "emp", "emergency thrust": "emergency-thrust"}


def _numbers(phrase: str) -> list[int]:
    return [int(number) for number in re.findall(r"\d+", phrase)]


def _damage_taken(stored: Stored) -> Stored:
    """What a last hit wasted was not stored, so all that passed the armour counts as on the hull."""
    hull_left, hull, armour_left, armour = [*_numbers(stored.pop("condition")), 0, 0][:4]
    on_hull = (stored["points"] - stored.get("splash", 0) - stored["on_armour"]) * stored.get("multiplied", 1)
    return stored | {
        "on_hull": on_hull,
        "hull_left": hull_left,
        "hull": hull,
        "armour_left": armour_left,
        "armour": armour,
    }


def _check(stored: Stored) -> Stored:
    what = stored.pop("what")
    return stored | {"cause": _CAUSES.get(what, "hull-rows"), "rows": _numbers(what)}


def _systems_lost(stored: Stored) -> Stored:
    return stored | {"systems": [{"label": label} for label in stored["systems"]]}


def _event_card(stored: Stored) -> Stored:
    duration = stored.pop("duration", "")
    later, number = "next" in duration, sum(_numbers(duration))
    turns = None if duration in ("", "from next turn") else max(1, number) if later else 1 + number
    return stored | {"starts_next_turn": later, "turns": turns}


def _craft_rolled(stored: Stored) -> Stored:
    needing = f", needing {or_more(stored['need'])}" if stored.get("need") else ""
    dice = f" ({' '.join(map(str, stored['dice']))}{needing})" if stored["dice"] else ""
    text = f"🚀 {stored['who']} {stored['deed']}{dice}: {stored['result']}."
    return {"kind": "notice", "text": text, "about": stored.get("about", []), "audience": stored.get("audience")}


BY_KIND: dict[str, Upgrade] = {
    "damage-taken": _damage_taken,
    "threshold-rolled": _check,
    "cards-drawn": _check,
    "systems-lost": _systems_lost,
    "event-befell": _event_card,
    "skirmish": _craft_rolled,
}
