"""Cutting a sheet, as typed on a phone or pasted from a post, into lines and clauses."""

import re
from collections.abc import Iterator, Sequence

from rules.core.names import STRAIGHT, fold, matching, quoted, tidy
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.core.state import View
from rules.officers.officer import Officer

LONGEST_SHEET = 40_000
_STARTERS = r"fire|evade|halve|hail|tas|eas|na|ftl|play|repair|boost|cure"
_BREAK = re.compile(
    r"\s*;\s*"
    rf"|\s*,\s*(?=(?:{_STARTERS}|hold)\b)"
    # Even the comma may be left out after a move: `P2+4 fire at Kethra`.
    rf"|(?<=[0-9])\s+(?=(?:hold fire|{_STARTERS})\b)",
    re.IGNORECASE,
)


class Names:
    """A name may hold anything, even the marks and words that the notation uses. Before a sheet is cut
    up, each that is more than one plain word is replaced by its number, which every look-up accepts."""

    def __init__(self, view: View, battle: int) -> None:
        ships = [ship for ship in view.all(Ship) if ship.battle == battle]
        crew = [officer for officer in view.all(Officer) if officer.battle == battle and officer.side == view.side]
        known: list[Ship | Officer] = [*crew, *ships]
        self._names = {f"#{each.id}": each.name for each in known}
        awkward = {each.name.translate(STRAIGHT).lower(): each.id for each in known if not each.name.isalnum()}
        self._ids = awkward
        spelt = "|".join(map(re.escape, sorted(awkward, key=len, reverse=True))) or "(?!)"
        self._pattern = re.compile(rf"(?<![\w#])(?:{spelt})(?!\w)", re.IGNORECASE)

    def hidden(self, text: str) -> str:
        return self._pattern.sub(self._number, tidy(text).translate(STRAIGHT))

    def _number(self, name: re.Match[str]) -> str:
        id = self._ids.get(name[0].lower())
        return f"#{id}" if id else name[0]

    def restored(self, text: str) -> str:
        return re.sub(r"#[0-9]+", lambda number: self._names.get(number[0], number[0]), text)


def lines_of(text: str, names: Names) -> Iterator[str]:
    """Lines end at a line break or `|`. Code fences, list marks and blank lines are passed over."""
    if len(text) > LONGEST_SHEET:
        raise Refusal(f"That sheet has {len(text):,} characters; the most is {LONGEST_SHEET:,}.")
    bare = re.sub(r"```(?:[a-z]+(?=\n))?|(?<!\w)`|`(?!\w)", "", text)
    for written in bare.splitlines():
        for line in names.hidden(written).split("|"):
            if line := re.sub(r"^(?:[-*•>] )+", "", line.strip()):
                yield line


def clauses_of(orders: str) -> list[str]:
    return [clause for piece in _BREAK.split(orders) if (clause := piece.strip(" .,"))]


def addressed(view: View, line: str, own: Sequence[Ship], present: Sequence[Ship]) -> tuple[list[Ship], str]:
    """The ships that a line is for, and the rest of it. A player with one ship need not name it."""
    name, colon, orders = line.partition(":")
    name = name.strip('"* ')
    if colon and fold(name) == "all" and own:
        return list(own), orders
    if colon and (view.by_number(Ship, name) or matching(name, view.all(Ship))):
        return [among(view, name, present)], orders
    first, _, rest = line.partition(" ")
    if view.by_number(Ship, first) or any(fold(first) == fold(ship.name) for ship in present):
        return [among(view, first, present)], rest
    if colon and not re.fullmatch(r"[0-9]*\s*[ps]?[0-9\s,+-]*", fold(name)):
        return [among(view, name, present)], orders
    if len(own) == 1:
        return list(own), line
    raise Refusal(f"{quoted(line)} does not begin with a ship's name and a colon.")


def among(view: View, typed: str, present: Sequence[Ship]) -> Ship:
    """Ships in the battle come first, so that a short prefix is enough."""
    typed = typed.strip('" ')
    fits = matching(typed, present)
    return fits[0] if len(fits) == 1 else ship_named(view, typed)
