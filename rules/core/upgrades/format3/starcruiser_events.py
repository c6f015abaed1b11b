"""Star Cruiser's shots and Kafer rolls held words, and now hold facts."""

import re

from rules.core.upgrades.upgrade import Stored, Upgrade

_HITS = {
    "armour": r"stopped by armour \((?P<die>\d+)\)",
    "knocked-out": r"(?P<system>\S+) knocked out \((?P<die>\d+)\)",
    "critical": r"critical, (?P<points>\d+) to the hull \((?P<die>\d+)\)",
    "hull": r"(?P<points>\d+) to the hull \((?P<die>\d+)\)",
    "destroyed": "one destroyed",
}


def _combatant(label: str, ships: set[str]) -> Stored:
    match = None if label in ships else re.fullmatch(r"a (?:lone|flight of ([2-9]|[1-9]\d+)) (\S+)", label)
    return {"name": match[2], "count": int(match[1] or 1)} if match else {"name": label}


def _hit(result: str) -> Stored | None:
    for effect, pattern in _HITS.items():
        if match := re.fullmatch(pattern, result):
            return {"effect": effect} | {k: v if k == "system" else int(v) for k, v in match.groupdict().items()}
    return None


def _shots(old: Stored) -> Stored:
    ships = {ref["name"] for ref in old.get("about", ())}
    for shot in old["shots"]:
        shot["hit"] = _hit(shot.pop("result"))
    return old | {role: _combatant(old[role], ships) for role in ("firer", "target")}


def _kafer_rolls(old: Stored) -> Stored:
    rolls = [roll | {"stimulus": None} if roll["stimulus"] == "a quiet turn" else roll for roll in old["rolls"]]
    return old | {"rolls": rolls}


BY_KIND: dict[str, Upgrade] = {"lasers-fired": _shots, "shots-rolled": _shots, "kafers-rolled": _kafer_rolls}
