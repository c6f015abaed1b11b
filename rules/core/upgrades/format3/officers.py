"""Service records, deaths, promotions and awards of points, from sentences to facts."""

import re

from rules.core.upgrades.upgrade import Stored

_RANKS = {"Entered the service as": "enlisted", "Promoted to": "promoted"}
_CAUSES = {
    "Killed in action aboard": "action",
    "Lost with": "wreck",
    "Killed on the mission": "mission",
    "Assassinated by": "assassin",
}
_SOURCES = {"the last of the pool": "last-of-pool", "awarded by the umpire": "umpire"}


def _deed(text: str, mark: str | None) -> Stored:
    """Deaths, honours and routine lines become facts, since the gazette and the chronicle pick them out."""
    if match := re.fullmatch(rf"({'|'.join(_CAUSES)}) (.+)\.", text):
        cause, name = _CAUSES[match[1]], match[2]
        if cause in ("action", "wreck"):
            return {"what": "killed", "cause": cause, "ship": {"what": "ship", "id": 0, "name": name}}
        return {"what": "killed", "cause": cause, "name": name}
    if match := re.fullmatch(rf"({'|'.join(_RANKS)}) (.+)\.", text):
        return {"what": _RANKS[match[1]], "rank": match[2]}
    if match := re.fullmatch(r"Reached level ([0-9]{1,9})\.", text):
        return {"what": "level", "level": int(match[1])}
    if match := re.fullmatch(r"Awarded ([0-9]{1,9}) points?(?:: (.+))?\.", text):
        return {"what": "awarded", "points": int(match[1]), "citation": match[2] or ""}
    if text == "Retired with honour.":
        return {"what": "retired"}
    return {"what": "stored", "text": text, "mark": mark}


def _line(line: object) -> object:
    if isinstance(line, dict) and isinstance(line.get("text"), str):
        deed = _deed(line.pop("text"), line.pop("mark", None))
        return line | {"deed": deed}
    return line


def _officer(stored: Stored) -> Stored:
    service = stored.get("service")
    return stored | {"service": [*map(_line, service)]} if isinstance(service, list) else stored


def _died(stored: Stored) -> Stored:
    cause = stored.get("cause")
    return stored | {"cause": _deed(f"{cause}.", "death")} if isinstance(cause, str) else stored


def _promoted(stored: Stored) -> Stored:
    posting = str(stored.get("posting", ""))
    if match := re.fullmatch(r"They wait at (.+) for a ship of their own\.", posting):
        return stored | {"posting": "awaits-ship", "headquarters": match[1]}
    if match := re.fullmatch(r"They take a desk at (.+)\.", posting):
        return stored | {"posting": "headquarters", "headquarters": match[1]}
    return stored | {"posting": "keeps-command" if posting else None}


def _points_gained(stored: Stored) -> Stored:
    why = str(stored.get("why"))
    left = re.fullmatch(r"from the pool, which has ([0-9]{1,9}) left", why)
    return stored | ({"why": "pool", "left": int(left[1])} if left else {"why": _SOURCES.get(why, why)})


def _wounds_rolled(stored: Stored) -> Stored:
    return stored | {"what": "pods" if stored.get("what") == "Escape pods" else "casualties"}


def _throw(stored: Stored) -> Stored:
    """A season's gazette gathers the rolls for promotion."""
    level = re.fullmatch(r"reaches level ([0-9]{1,9})", str(stored.get("what")))
    if stored.get("kind") != "throw" or not level:
        return stored
    needed = re.match(r"a Captain needs ([0-9]{1,9})", str(stored.get("result")))
    kept = {key: stored.get(key) for key in ("audience", "die", "need")}
    facts = {"officer": stored.get("subject"), "level": int(level[1]), "points_needed": needed and int(needed[1])}
    return {"kind": "promotion-rolled", **kept, **facts}


BY_KIND = {
    "throw": _throw,
    "officer": _officer,
    "died": _died,
    "promoted": _promoted,
    "points-gained": _points_gained,
    "wounds-rolled": _wounds_rolled,
}
