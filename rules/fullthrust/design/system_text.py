"""Reading one entry of a design's `systems`, such as `2 A (F P)` or `Class 2 battery (FP-FS)`."""

import re
from functools import cache, lru_cache

from rapidfuzz import fuzz, process

from rules.core import data
from rules.core.english import count, listed
from rules.core.files.decoding import key
from rules.core.names import LONGEST_NAME, fold, quoted
from rules.core.refusal import Refusal
from rules.fullthrust.design.carried_craft import read_craft, usual_craft
from rules.fullthrust.design.systems import UNKNOWN, Cost, Edition, System, catalogue, clockwise, spellings
from rules.fullthrust.design.turrets import fits_a_turret

_ITEM = re.compile(r"(?:([0-9]{1,3}) ?[x×]? )?([^()]+?) ?(?:\(([^()]*)\))?(?: ?[x×] ?([0-9]{1,3}))?", re.IGNORECASE)
_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTED = re.compile(rf"([0-9]{{1,3}})[x×]?(.+)|({'|'.join(_NUMBERS)}) (.+)")
"""`3B` and `two PDS`, which are counts only where the rest is a system that we know."""
_LEVEL = re.compile(r"(?:level|class|l)?([1-9])(?:screen|shield)s?|(?:screen|shield)s?(?:level|class|l)?([1-9])")
_BEAM = r"(?:beam|battery|beambattery)"
_GRADED = re.compile(rf"(?:class)?([1-5abc]){_BEAM}|{_BEAM}(?:class)?([1-5abc])|class([1-5abc])")
_PRICE = re.compile(r"(mass|points?|pts) ?[=:]? ?([0-9]{1,4})|([0-9]{1,4}) ?(mass|points?|pts)")
_ALL_ROUND = re.compile(r"all([ -](arcs|a?round))?|360( ?°| degrees)?")
_ARC_WORDS = {"fore": "f", "forward": "f", "front": "f", "port": "p", "starboard": "s", "aft": "a", "rear": "a"}
_SPAN = r" ?(?:-+|\.\.+|\bto\b|\bthrough\b) ?"


@lru_cache(maxsize=1024)
def read_item(item: str, edition: Edition) -> tuple[int, System, tuple[int, int]]:
    """How many, of what, and for a system that we do not know its mass and points."""
    match = _ITEM.fullmatch(item.replace("[", "(").replace("]", ")"))
    if not match or len(match[2]) > LONGEST_NAME:
        raise Refusal(f"{quoted(item)} is not a system. Write it like `2 A (F P)`.")
    name, details = match[2], fold(match[3] or "")
    times, type, details = _known(fold(name), details)
    number = int(match[1] or 1) * int(match[4] or 1) * times
    if type is None or (type not in _first_books() and catalogue()[type].cost(edition) is None):
        return number, *_unknown(name, details)
    if type not in _first_books() and (_PRICE.search(details) or "weapon" in details):
        return number, *_house_made(type, name, details, edition)
    return number, _fitted(type, details, edition), (0, 0)


def _fitted(type: str, details: str, edition: Edition) -> System:
    spec = catalogue()[type]
    if spec.role in ("drive", "core"):
        raise Refusal(f"{spec.name} is not listed among `systems`: `thrust` and `ftl` give the drives.")
    cost = spec.cost(edition)
    if cost is None:
        alike = (other for other in catalogue().values() if other.cost(edition) and other.symbol == spec.symbol)
        twins = [other.name for other in alike if spec.symbol and not other.numbers]
        hint = f" Its nearest is {listed(twins, 'or')}." if twins else ""
        raise Refusal(f"the {edition.label} has no {spec.name}.{hint}")
    return _with_details(System.of(type), details, cost, edition)


def _house_made(type: str, name: str, details: str, edition: Edition) -> tuple[System, tuple[int, int]]:
    """A later book's system, written as an unknown one is. It is played, at any price that its author gives."""
    unknown, price = _unknown(name, details)
    rest = " ".join(re.sub(r"weapon|[,;]", " ", _PRICE.sub("", details)).split())
    try:
        return _fitted(type, rest, edition).replace(price=price if _PRICE.search(details) else None), (0, 0)
    except Refusal:
        return unknown, price


@cache
def _first_books() -> frozenset[str]:
    return frozenset(data.table("systems/human"))


def _known(name: str, details: str) -> tuple[int, str | None, str]:
    """A count within the name, the type if we know it, and the details."""
    readings = [(1, name)]
    if counted := _COUNTED.fullmatch(name):
        readings.append((int(counted[1]), counted[2]) if counted[1] else (_NUMBERS.index(counted[3]) + 1, counted[4]))
    for times, words in readings:
        if level := _LEVEL.fullmatch(key(f"{words} {details}")):
            return times * int(level[1] or level[2]), "screen", ""
        if type := _type_named(words):
            return times, type, details
    for times, words in readings:
        for gap in reversed(list(re.finditer(r",? |: ?", words))):
            head, tail = words[: gap.start()], words[gap.end() :]
            if (type := _type_named(head)) and not details and _looks_like_arcs(tail):
                return times, type, tail
    return 1, None, details


def _type_named(name: str) -> str | None:
    plain = key(name).replace("defense", "defence").replace("batteries", "battery")
    for singular in (plain, plain.removesuffix("s"), plain.removesuffix("es")):
        if graded := _GRADED.fullmatch(singular):
            grade = graded[1] or graded[2] or graded[3]
            return f"beam-{grade}" if grade.isdecimal() else f"{grade}-battery"
        if type := spellings().get(singular):
            return type
    return None


def _unknown(name: str, details: str) -> tuple[System, tuple[int, int]]:
    if re.fullmatch(rf"{_BEAM}s?|batteries", key(name)):
        raise Refusal(f"{quoted(name)} needs its class in its name, as in `Beam-2` or `B battery`.")
    price = {(first or last)[0]: int(after or before) for first, after, before, last in _PRICE.findall(details)}
    return System(type=UNKNOWN, name=name, armed="weapon" in details), (price.get("m", 0), price.get("p", 0))


def _with_details(system: System, details: str, cost: Cost, edition: Edition) -> System:
    if housed := re.fullmatch(r"(?:in )?turret ?([1-9][0-9]?)?", details):
        gun = _with_details(system, "", cost, edition)
        if edition is Edition.SECOND:
            raise Refusal(f"the {edition.label} has no turrets.")
        if not fits_a_turret(gun):
            raise Refusal(
                f"{system.name} cannot go in a turret, which takes no launcher, spinal mount or point defence."
            )
        return gun.replace(turret=int(housed[1] or 1))
    if cost.arcs:
        return system.replace(arcs=_read_arcs(system, details or cost.arcs.lower(), cost, edition))
    if usual_craft(system.type):
        return system.replace(fighters=read_craft(system.type, details, edition))
    if cost.each and (load := re.fullmatch(r"([0-9]{1,3})( (salvo(e?s)?|mines?))?", details)):
        return system.replace(load=int(load[1]))
    if details:
        wanted = "only a number in brackets, such as `(3)`" if cost.each else "nothing in brackets"
        raise Refusal(f"{system.name} takes {wanted}, not {quoted(details)}.")
    return system


def _looks_like_arcs(text: str) -> bool:
    words = re.findall(r"[^\W_]+", re.sub(_SPAN, " ", text))
    return bool(_ALL_ROUND.fullmatch(text)) or all(w in _ARC_WORDS or re.fullmatch("[fpsa]{1,3}", w) for w in words)


def _read_arcs(system: System, text: str, cost: Cost, edition: Edition) -> tuple[str, ...]:
    allowed = [arc for arc in edition.arcs if arc != "A" or edition is Edition.FLEET_BOOK]
    allowed = cost.arcs.split() if cost.fixed else allowed
    arcs = allowed if _ALL_ROUND.fullmatch(text) else _arcs_in(text, edition)
    if not arcs or not set(arcs) <= set(allowed):
        raise Refusal(f"{system.name} cannot cover {quoted(text.upper())}. Its arcs may be {listed(allowed, 'or')}.")
    if len(set(arcs)) > cost.most_arcs:
        raise Refusal(f"{system.name} covers {count(cost.most_arcs, 'arc')} at most, not {len(set(arcs))}.")
    return clockwise(arcs, edition)


def _arcs_in(text: str, edition: Edition) -> list[str]:
    if edition is Edition.SECOND:
        text = re.sub(r"[a-z]+", lambda word: _ARC_WORDS.get(word[0], word[0]), text)
    letters = r"[A-Z]" if edition is Edition.SECOND else r"[A-Z]+"
    arcs: list[str] = []
    for run in re.findall(r"\w+(?:-\w+)*", re.sub(_SPAN, "-", text).upper()):
        named = re.findall(rf"{letters}|[0-9]+", run)
        arcs += _spanned(named, edition) if "-" in run and set(named) <= set(edition.arcs) else named
    return arcs


def _spanned(named: list[str], edition: Edition) -> list[str]:
    """Arcs joined by dashes are neighbours, or the two ends of three that run clockwise."""
    ring = edition.arcs * 2
    starts = range(len(edition.arcs))
    if any(set(named) == set(ring[n : n + len(named)]) for n in starts):
        return named
    for n in starts:
        if named == [ring[n], ring[n + 2]]:
            return list(ring[n : n + 3])
    raise Refusal(f"{quoted('-'.join(named))} could run either way round the ship. List each arc, with spaces between.")


@cache
def _spellings_in(edition: Edition) -> dict[str, str]:
    specs = {spelling: catalogue()[type] for spelling, type in spellings().items()}
    return {spelling: spec.name for spelling, spec in specs.items() if spec.cost(edition)}


@lru_cache(maxsize=1024)
def likely_meant(unknown: str, edition: Edition) -> str | None:
    """The known system that an unknown one may be a slip for."""
    names = _spellings_in(edition)
    same_class = [name for name in names if re.findall("[0-9]", name) == re.findall("[0-9]", unknown)]
    near = process.extractOne(key(unknown), same_class, scorer=fuzz.ratio, score_cutoff=80)
    return names[near[0]] if near else None
