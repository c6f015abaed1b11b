"""Cutting a sheet, as typed on a phone or pasted from a post, into the lines of its ships."""

import re
from collections.abc import Iterator, Sequence

from rules.core.names import STRAIGHT, fold, matching, quoted, tidy
from rules.core.refusal import Refusal
from rules.core.ships import Ship, ship_named
from rules.core.state import View
from rules.officers.officer import Officer

LONGEST_SHEET = 40_000
_NAMERS = "at|on|and|evade|halve|attack|launch|swarm|escort|salvo|scan|tow|release|hail|surrender"
_BEFORE_A_NAME = rf"(?:^|\| ?)(?:[-*•>] )*?\**?|\b(?:{_NAMERS}|fire(?! at\b)|(?P<officer>by|cure)) "
_LIKE_NOTATION = re.compile(r'[|;:,"#]|^\W|^will$|x ?[0-9]+$|\b(?:at|on|and|by|with|aim|aiming)\b')


def spelt(name: str) -> str:
    """A name as a line prints it: in quotes if any of it could be read as notation."""
    return f'"{name}"' if _LIKE_NOTATION.search(fold(name)) else name


class Names:
    """A name may hold anything, even the marks and words that the notation uses. Before a sheet is cut up,
    one that is in quotes, or is awkward and stands where a name may, is replaced by its number."""

    def __init__(self, view: View, battle: int) -> None:
        ships = sorted(view.where(Ship, "battle", battle), key=lambda ship: ship.afloat)
        crew = [officer for officer in view.where(Officer, "battle", battle) if officer.side == view.side]
        known: list[Ship | Officer] = [*crew, *ships]
        self._names = {f"#{each.id}": each.name for each in known}
        self._ships = {fold(ship.name): ship.id for ship in ships}
        self._crew = {fold(officer.name): officer.id for officer in crew}
        names = sorted((each.name.translate(STRAIGHT) for each in known), key=len, reverse=True)
        awkward = [name for name in names if not name.isalnum() or re.search("[xX][0-9]+$", name)]
        every, bare = ("|".join(map(re.escape, some)) or "(?!)" for some in (names, awkward))
        self._pattern = re.compile(
            rf'(?P<lead>{_BEFORE_A_NAME})(?:"(?P<quoted>{every})"|(?P<bare>{bare}))(?!\w)', re.IGNORECASE
        )

    def hidden(self, text: str) -> str:
        return self._pattern.sub(self._number, tidy(text).translate(STRAIGHT))

    def _number(self, match: re.Match[str]) -> str:
        id = (self._crew if match["officer"] else self._ships).get(fold(match["quoted"] or match["bare"]))
        return f"{match['lead']}#{id}" if id else match[0]

    def restored(self, text: str) -> str:
        return re.sub(r"#[0-9]+", lambda number: self._names.get(number[0], number[0]), text)


def lines_of(text: str, names: Names) -> Iterator[str]:
    """Lines end at a line break or `|`. Code fences, list marks and blank lines are passed over."""
    if len(text) > LONGEST_SHEET:
        raise Refusal(f"That sheet has {len(text):,} characters; the most is {LONGEST_SHEET:,}.")
    bare = re.sub(r"```(?:[a-z]+(?=\r?\n))?|(?<!\w)`|`(?!\w)", "", text)
    for written in bare.splitlines():
        for line in names.hidden(written).split("|"):
            if line := re.sub(r"^(?:[-*•>] )+", "", line.strip()):
                yield line


def addressed(view: View, line: str, own: Sequence[Ship], present: Sequence[Ship]) -> tuple[list[Ship], str]:
    """The ships that a line is for, and the rest of it. A player with one ship need not name it."""
    name, colon, orders = line.partition(":")
    name = name.strip('"* ')
    if colon and fold(name) == "all" and own:
        return list(own), orders
    if colon and (ship := view.by_number(Ship, name) or _only(matching(name, present))):
        return [ship], orders
    if colon and matching(name, view.all(Ship)):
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
    return view.by_number(Ship, typed) or _only(matching(typed, present)) or ship_named(view, typed)


def _only(ships: Sequence[Ship]) -> Ship | None:
    return ships[0] if len(ships) == 1 else None
