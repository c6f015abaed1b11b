"""Cutting a ship's line into its orders."""

import re

_STARTERS = (
    "fire|evade|halve|hail|tas|eas|na|ftl|play|repair|boost|cure"
    "|attack|escort|intercept|swarm|cloak|uncloak|charge|lay|sweep|orbit"
)
_BREAK = re.compile(
    r"\s*;\s*"
    rf"|\s*,\s*(?=(?:{_STARTERS}|hold)\b)"
    # Even the comma may be left out after a move: `P2+4 fire at Kethra`.
    rf"|(?<=[0-9])\s+(?=(?:hold fire|{_STARTERS})\b)",
    re.IGNORECASE,
)
_BEFORE_A_JOB = re.compile(r"(?<![ ,])[ ,]++(?=ftl\b|fire[ -]control)", re.IGNORECASE)


def clauses_of(orders: str) -> list[str]:
    return [clause for piece in _BREAK.split(_as_jobs(orders)) if (clause := piece.strip(" .,*"))]


def _as_jobs(orders: str) -> str:
    """In a list of repairs, `FTL` and `fire control` are systems and begin no new order."""
    return re.sub(r"(?i)\brepair [^;]*", lambda jobs: _BEFORE_A_JOB.sub(" and ", jobs[0]), orders)
