"""The words for a group of small craft, such as `fast attack` or `heavy beam gunboats`, and its price."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from rules.core import data
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.fullthrust.design.design import design_rules
from rules.fullthrust.design.systems import Edition

GUNBOAT_RACK, GUNBOATS = "gunboat-rack", "gunboats"
SQUADRON = 6
PILOTS = ("ace", "turkey")
_FIRST = {"fighter-bay": "standard", "fighter-rack": "standard", GUNBOAT_RACK: f"beam {GUNBOATS}"}


def usual_craft(type: str) -> str | None:
    """What a system of this type carries, unless its design says otherwise."""
    return _FIRST.get(type)


@cache
def _later() -> dict[str, Any]:
    return dict(data.table("later-craft"))


def types_and_mods(carrier: str, edition: Edition) -> tuple[dict[str, int], dict[str, int]]:
    """Each with its points: a gunboat's for one boat, and all else for the group."""
    if carrier == GUNBOAT_RACK:
        return _later()["gunboats"], _later()["gunboat-mods"]
    if edition is Edition.SECOND:
        return design_rules(edition).fighters, {}
    mods = _later()["fighter-mods"]
    return {t: n for t, n in design_rules(edition).fighters.items() if t not in mods} | _later()["fighters"], mods


@cache
def price_of(description: str, edition: Edition) -> int | None:
    """None if a word has no price. A short group of fighters costs as much as a full one."""
    if description in design_rules(edition).fighters:
        return design_rules(edition).fighters[description]
    words = description.split()
    types, mods = types_and_mods(GUNBOAT_RACK if GUNBOATS in words else "", edition)
    number = next((int(word) for word in words if word.isdecimal()), SQUADRON) if GUNBOATS in words else 1
    named = [word for word in words if word not in (*mods, *PILOTS, GUNBOATS) and not word.isdecimal()] or ["standard"]
    if len(named) > 1 or named[0] not in types:
        return None
    return number * types[named[0]] + sum(mods.get(word, 0) for word in words)


def read_craft(carrier: str, text: str, edition: Edition) -> str | None:
    """As a design file gives it. None is `empty`."""
    types, mods = types_and_mods(carrier, edition)
    noun = "type of gunboat" if carrier == GUNBOAT_RACK else "type of fighter"
    for word in (word for word in (*types, *mods) if "-" in word):
        text = text.replace(word.replace("-", " "), word)
    typed = [word for word in text.replace(",", " ").split() if word not in (GUNBOATS, "fighters")]
    number = typed.pop(0) if typed and typed[0] in map(str, range(1, SQUADRON)) else None
    known = [*types, *mods, *(PILOTS if carrier != GUNBOAT_RACK else ()), "empty"]
    words = list(dict.fromkeys(keyword(word, known, noun) for word in typed))
    if words == ["empty"]:
        return None
    if len(named := [word for word in words if word not in (*mods, *PILOTS)]) > 1 or "empty" in words:
        raise Refusal(f"a group has one {noun}, and cannot be {' and '.join(words)}.")
    return described(carrier, [*filter(None, [number]), *(word for word in words if word not in named)], *named)


def described(carrier: str, mods: list[str], type: str | None = None) -> str:
    if carrier == GUNBOAT_RACK:
        return " ".join((*mods, type or "beam", GUNBOATS))
    plain = type in (None, "standard") and any(not word.isdecimal() for word in mods)
    return " ".join(mods if plain else (*mods, type or "standard"))


def refits(carrier: str, description: str | None, edition: Edition) -> Iterator[tuple[str, str]]:
    """Each other type, and each modification put on or taken off, with its label."""
    types, mods = types_and_mods(carrier, edition)
    words, noun = (description or "").split(), GUNBOATS if carrier == GUNBOAT_RACK else "fighters"
    now, has = next((word for word in words if word in types), None), [word for word in words if word in mods]
    for type in types:
        yield f"{type.upper() if type in ('mkp', 'ads') else type.capitalize()} {noun}", described(carrier, has, type)
    for mod in mods if description else ():
        wanted = [each for each in mods if (each in has) != (each == mod)]
        yield (
            f"{'No longer' if mod in has else 'Make them'} {mod.replace('ftl', 'FTL')}",
            described(carrier, wanted, now),
        )
