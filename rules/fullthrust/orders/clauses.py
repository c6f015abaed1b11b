"""Cutting a ship's line into its orders."""

import re
from collections.abc import Iterator, Sequence

from rules.battle.orders.intents import INTENT_STARTERS
from rules.battle.orders.plain_words import FIRE_STARTERS, FULL_SPEED, MOVE_STARTERS, sentences_of
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.devices import ALL

_TAGS = {spec.tag.lower(): spec.role for spec in catalogue().values()}
_DEVICE_WORDS = [device.words[0] for device in ALL if _TAGS.get(device.words[0]) != "weapon"]
"""A weapon's tag starts no order, since a comma may come before it in a list of weapons."""
_STARTERS = "|".join(
    (FIRE_STARTERS, "evade|halve|hail|tas|eas|na|ftl|play|repair|boost|cure", *_DEVICE_WORDS, INTENT_STARTERS)
)
_JOBS = "|".join(
    (
        "ftl",
        "fire[ -]control",
        "power[ -](?:core|generator)",
        *(word for word in _DEVICE_WORDS if word in _TAGS and word != "cloak"),
    )
)
_BREAK = re.compile(
    rf"\s*,\s*(?=(?:{_STARTERS}|hold)\b)"
    # Even the comma may be left out after a move: `P2+4 fire at Kethra`.
    r"|(?:(?<=[0-9])|(?<=[0-9][ps])|(?<=speed|ahead|right|board|point)|(?<=left|port)|(?<=course|points))"
    rf"\s+(?=(?:hold fire|{_STARTERS})\b)",
    re.IGNORECASE,
)
_JOINT = re.compile(r"(?i)(?:, ?| )(?:and then|and|then|but|&|/|-(?! [0-9])) |, ?")
_MOVE = (
    r"[+-][0-9]|(?:(?:md ?|t[ps] ?|p[psr] ?|[ps]|burn |face )[0-9]+|[0-9]+[ps])\b"
    r"|(?:rotate|push) (?:to )?(?:port|left|starboard|stbd|right|astern)\b|(?:roll|vector|cinematic)(?=$|[,;])"
)
_NEXT = re.compile(rf"(?i)(?:{_STARTERS}|{MOVE_STARTERS})\b|{_MOVE}")
_ANOTHER_TARGET = re.compile(r"(?i)(?:[a-z]+[0-9]*[ ,]+){1,12}?at ")
_FIRE_THEN_A_MOVE = re.compile(
    rf"(?i)((?:hold fire|(?:fire|shoot|target)(?: \S+){{0,12}}? (?!(?:at|on|the) )\S+))"
    rf" ((?:{_MOVE}|(?:{MOVE_STARTERS})\b).*)"
)
_BEFORE_A_JOB = re.compile(rf"(?<![ ,])[ ,]++(?=(?:{_JOBS})s?\b)", re.IGNORECASE)


def clauses_of(orders: str) -> list[str]:
    """Full speed comes last, since it takes the thrust that a turn has left."""
    pieces = (piece for sentence in sentences_of(orders) for piece in _BREAK.split(_as_jobs(_as_pools(sentence))))
    parts = (part.strip(" .,*!") for piece in pieces for part in _joined(piece))
    clauses = [each for part in parts if part for each in _run_together(part)]
    return sorted(clauses, key=lambda clause: bool(re.fullmatch(FULL_SPEED, clause.lower())))


def _run_together(part: str) -> Sequence[str]:
    both = _FIRE_THEN_A_MOVE.fullmatch(part)
    return both.groups() if both else [part]


def _joined(piece: str) -> Iterator[str]:
    """Orders with `and`, `then` or a comma between. Those words also join weapons, names and repairs."""
    start = 0
    for joint in () if re.match(r"(?i) *(?:play|repair|arrive|enter)\b", piece) else _JOINT.finditer(piece):
        aimed = re.search(r"(?i) (?:at|on) (?!.* (?:with|using|aim|aiming) )", piece[start : joint.start()][-200:])
        if _NEXT.match(piece, joint.end()) or (aimed and _ANOTHER_TARGET.match(piece, joint.end())):
            yield piece[start : joint.start()]
            start = joint.end()
    yield piece[start:]


def _as_pools(orders: str) -> str:
    """In `power move 4, attack 10`, the pools' names begin no new order."""
    pool = r"[ ,]+(?:and )?(m(?:ove|ovement)?|a(?:ttack)?|d(?:efen[cs]e)?|r(?:epair)?) ?([0-9]{1,4})\b"

    def short(figures: re.Match[str]) -> str:
        return "power" + "".join(f" {name[0]}{n}" for name, n in re.findall(pool, figures[0], re.IGNORECASE))

    return re.sub(rf"(?i)\bpower(?:{pool})+", short, orders)


def _as_jobs(orders: str) -> str:
    """In a list of repairs, `FTL` and `fire control` are systems and begin no new order."""
    return re.sub(r"(?i)\brepair [^;]*", lambda jobs: _BEFORE_A_JOB.sub(" and ", jobs[0]), orders)
