"""FASA's rolls, hits and tallies held sentences, and become notices. A crew's notes become typed changes."""

import re

from rules.core.english import count, or_less
from rules.core.upgrades.upgrade import Stored, Upgrade

_CHANGES = {
    "gained": r"Gained (?P<number>\d+) ",
    "earned": r"Earned (?P<perks>.+)\.",
    "saved": r"Saved (?P<perks>.+)\.",
    "not-saved": r"Failed to save (?P<perks>.+), for",
    "suspended": r"Lost (?P<perks>.+) for the battle, at (?P<number>\d+)%",
    "lost": r"Lost (?P<perks>.+) for good, at (?P<number>\d+)%",
}


def _notice(old: Stored, text: str) -> Stored:
    return {"kind": "notice", "audience": old.get("audience"), "text": text, "about": [old["ship"]]}


def _roll(old: Stored) -> Stored:
    die = f"rolled {old['die']}{' on a d100' * (old['sides'] == 100)}, needing {or_less(old['need'])}"
    return _notice(old, f"🎲 {old['ship']['name']} {old['what']}: {die}; {old['result']}.")


def _struck(old: Stored) -> Stored:
    through = old["points"] - old["shield"] - old.get("armour", 0)
    facts = [f"the shield stops {old['shield']}"] * bool(old["shield"])
    facts += [f"armour stops {old.get('armour')}"] * bool(old.get("armour"))
    facts += [f"{through} through"] * bool(through)
    facts += [f"location {', then '.join(map(str, old['dice']))}"] if old.get("dice") else []
    facts += [old["harm"]] if old.get("harm") else []
    where = f"{old['points']} on shield {old['side']} of {old['ship']['name']}"
    return _notice(old, f"{old['cause']}, {where}: {'; '.join(facts)}.")


def _tally(old: Stored) -> Stored:
    score = f"{count(old['hits'], 'hit')} in {count(old['shots'], 'shot')}. " * bool(old["shots"])
    return _notice(old, f"🎯 {score}{old['ship']['name']}: {old['condition']}.")


def _change(note: Stored) -> Stored:
    for what, pattern in _CHANGES.items():
        if match := re.match(pattern, note["text"]):
            parts = match.groupdict()
            perks = re.split(", | and ", parts["perks"]) if "perks" in parts else []
            return {"week": note["week"], "what": what, "perks": perks, "number": int(parts.get("number", 0))}
    raise ValueError(f"unknown crew note {note['text']!r}")


def _ship(old: Stored) -> Stored:
    if "notes" in old.get("crew", {}):
        old["crew"]["changes"] = [_change(note) for note in old["crew"].pop("notes")]
    return old


BY_KIND: dict[str, Upgrade] = {"rolled-under": _roll, "struck": _struck, "tally": _tally, "starship": _ship}
