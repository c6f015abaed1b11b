"""Cutting a sheet, as typed on a phone or pasted from a post, into lines, and finding names in them."""

import re
from collections.abc import Iterator, Sequence

from rules.battle.orders.plain_words import FIRE_STARTERS, MOVE_STARTERS
from rules.core.names import STRAIGHT, fold, matching, tidy
from rules.core.refusal import Refusal
from rules.core.ships import Ship, labelled, ship_named, untitled
from rules.core.state import View
from rules.officers.officer import Officer

LONGEST_SHEET = 40_000
_NAMERS = (
    "at|on|and|from|follow|evade|halve|attack|launch|swarm|escort|salvo|scan|tow|release|hail|surrender"
    "|shoot|target|engage|place|screen|missile|antimatter|bolt"
)
_LIST_MARK = r"(?:[-*•·◦>] |\(?[0-9]{1,3}[.)](?: |(?=[A-Za-z]{2}))|\(?[a-z]\) )"
_BEFORE_A_NAME = rf"(?:^|\| ?){_LIST_MARK}*?\**?|\b(?:{_NAMERS}|fire(?! at\b)|(?P<officer>by|cure)) "
_LIKE_NOTATION = re.compile(
    r'[|;:,"#(!]|//|^\W|^will$|x ?[0-9]+$|\b(?:at|on|and|then|by|with|using|aim|aiming)\b'
    rf"|^(?:{FIRE_STARTERS}|{MOVE_STARTERS})$"
)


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
            rf'(?P<lead>{_BEFORE_A_NAME}|[;,:&] (?="))(?:"(?P<quoted>{every})"|(?P<bare>{bare}))(?!\w)', re.IGNORECASE
        )

    def hidden(self, text: str) -> str:
        return self._pattern.sub(self._number, tidy(text).translate(STRAIGHT))

    def _number(self, match: re.Match[str]) -> str:
        id = (self._crew if match["officer"] else self._ships).get(fold(match["quoted"] or match["bare"]))
        return f"{match['lead']}#{id}" if id else match[0]

    def restored(self, text: str) -> str:
        return re.sub(r"#[0-9]+", lambda number: self._names.get(number[0], number[0]), text)

    def retyped(self, text: str) -> str:
        """Like `restored`, for text that will be read again."""
        return re.sub(r"#[0-9]+", lambda n: spelt(self._names[n[0]]) if n[0] in self._names else n[0], text)


def lines_of(text: str, names: Names) -> Iterator[str]:
    """Lines end at a line break or `|`. Code fences, list marks, rules and blank lines are passed over."""
    if len(text) > LONGEST_SHEET:
        raise Refusal(f"That sheet has {len(text):,} characters; the most is {LONGEST_SHEET:,}.")
    bare = re.sub(r"```(?:[a-z]+(?=\r?\n))?|(?<!\w)`|`(?!\w)", "", text)
    for written in bare.splitlines():
        for line in names.hidden(written).split("|"):
            line = re.sub(rf"^(?:{_LIST_MARK}|[•>])+", "", line.strip())
            if line.strip("-=_*~ "):
                yield line


def among(view: View, typed: str, present: Sequence[Ship]) -> Ship:
    """Ships in the battle come first, so that a short prefix is enough."""
    return one_of(view, typed, present) or ship_named(view, typed.strip('" '))


def one_of(view: View, typed: str, present: Sequence[Ship]) -> Ship | None:
    """By its number, its whole name, its label on this battle's map, or a part of its name."""
    typed = typed.strip('" ')
    if ship := view.by_number(Ship, typed):
        return ship
    fits = matching(typed, present)
    if present and not (fits and fold(fits[0].name) == fold(typed)):
        fits = labelled(view, typed, present[0].battle) or fits or matching(untitled(typed), present)
    return fits[0] if len(fits) == 1 else None
