"""Working out which ships each line of a sheet is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rapidfuzz import fuzz, process

from rules.battle.orders.plain_words import FIELD, FIRE_STARTERS, HOLD, MOVE_STARTERS, PORT, STARBOARD, without_fields
from rules.battle.orders.text import Names, among, lines_of, one_of
from rules.core.names import LONGEST_NAME, fold, matching, quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship, labels_in
from rules.core.state import View

_ALL = r"(?:all(?: (?:my |our )?ships)?|every(?:one|body| ship)|(?:the |whole )?fleet)"
_OTHERS = r"(?:(?:all |the )?(?:others|other ships|rest)|everyone else)"
_GROUP = re.compile(f"{_ALL}|{_OTHERS}")
_START_OF_A_MOVE = re.compile(r"[0-9]*\s*[ps]?[0-9\s,+-]*")
_TURN_HEADING = re.compile(r"(?:[^:]*\borders\b.*|subject:.*|\W*)\bturn:? #?([0-9]{1,4})(?: orders)?\W*")
_LETTER = re.compile(
    r"(?:from|subject|date|player|side|game|battle|campaign|notes?|comments?):.*|sent from my .*"
    r"|(?:(?:my |begin |end |end of )?orders|end|(?:hi|hello)(?: [a-z]+)?)\W*"
)
_COUNTED = rf"points?|[a-z]+$|(?:to |the )*(?:{PORT}|{STARBOARD}|l|r|pts?|forward|hex\w*)\b(?! ?[0-9])"
_AFTER_A_NAME = re.compile(rf"(?i)^(?:[,;.=→]|-+>|=>|-{{2,}}|- (?![0-9]+(?:$|[,;. ](?! ?(?:{_COUNTED})))))\s*")
"""A dash before a number alone is a minus."""
_COMMENT = re.compile(r"(?:^| )(?:#(?![0-9]+\b)|//).*")
_SIGN_OFF = re.compile(r"(?:thanks|thank you|cheers|(?:best |kind )?regards)\W*")
_AN_ORDER = re.compile(f"{FIRE_STARTERS}|{MOVE_STARTERS}|{HOLD.pattern}")
_LABEL = re.compile("[A-Za-z][0-9]+")
_MOST_WORDS = 8


@dataclass
class Line:
    """Orders as they were written for some ships, or the reason why no ship can be found for them."""

    number: int
    orders: str
    ships: Sequence[Ship] = ()
    shared: bool = False
    """It is for `all`, and gives way to a ship's own line."""
    fault: str | None = None
    continues: bool = False
    """It names no ship, and stands or falls with the line above."""
    passed_over: bool = False
    """A note, a header or a signature, whose words are not read as orders."""


def _whole_names(view: View, battle: int) -> dict[str, Ship]:
    """The battle's ships by label and by name, with and without apostrophes. A name wins over a label."""
    ships = [ship for ship in view.where(Ship, "battle", battle) if ship.active]
    labels = {label.lower(): ship for label, ship in labels_in(view, battle).items()}
    return labels | {ship.name_key.replace("'", ""): ship for ship in ships} | {ship.name_key: ship for ship in ships}


class Addresser:
    """`own` are the ships that `all` means."""

    def __init__(self, view: View, names: Names, own: Sequence[Ship], present: Sequence[Ship]) -> None:
        self.view, self.names, self.own, self.present = view, names, own, present
        self._others: Sequence[Ship] = []  # stands for the ships that the sheet does not name
        self._own_names = [ship.name for ship in own]
        battle = self.present[0].battle if self.present else None
        self._exact = view.cached(_whole_names, battle) if battle else {}

    def misspelt_name(self, orders: str) -> str | None:
        """The author's ship that a line nearly begins with."""
        for typed in dict.fromkeys((orders[: 2 * LONGEST_NAME], orders.partition(" ")[0][:LONGEST_NAME])):
            if not _AN_ORDER.fullmatch(fold(typed)) and (
                near := process.extractOne(typed, self._own_names, scorer=fuzz.ratio, processor=fold, score_cutoff=65)
            ):
                return str(near[0])
        return None

    def lines(self, text: str, turn: int | None = None) -> Iterator[Line]:
        """A name alone is a heading for the lines below it. Lines for `others` come last, once those are known."""
        last: Line | None = None
        in_a_block, named, others = False, set[int](), []
        for number, written, passed_over in self._lines_with_orders(text):
            if passed_over:
                yield Line(number, written, passed_over=True)
                continue
            if last is None and turn and self._is_the_heading(written, turn):
                continue
            for part in self._parts(written):
                line = self._addressed(number, part)
                if line and line.shared and line.orders and in_a_block and ":" not in part:
                    line = None  # Under a ship's name, `all stop` is for that ship.
                if line:
                    in_a_block = not line.orders
                elif last and last.ships and (in_a_block or FIELD.match(part)):
                    line = Line(number, without_fields(part), last.ships, last.shared, continues=True)
                elif len(self.own) == 1 and not (last and last.fault):
                    line = Line(number, without_fields(part), self.own)
                else:
                    line = self.unaddressed(number, part)
                last = line
                named |= set() if line.shared else {ship.id for ship in line.ships}
                if line.ships is self._others:
                    others.append(line)
                else:
                    yield line
        for line in others:
            yield Line(line.number, line.orders, [ship for ship in self.own if ship.id not in named], shared=True)

    def unaddressed(self, number: int, orders: str) -> Line:
        hint = f" Did you mean {name}?" if (name := self.misspelt_name(orders)) else ""
        return Line(number, orders, fault=f"{quoted(orders)} does not begin with a ship's name and a colon.{hint}")

    def _lines_with_orders(self, text: str) -> Iterator[tuple[int, str, bool]]:
        """Without comments or greetings, and with whether each is passed over. A Markdown heading may be a ship's."""
        signed_off = False
        for number, written in enumerate(lines_of(text, self.names), 1):
            line = written.lstrip("# ") if re.match("#+ ", written) else written
            bare = fold(line).strip("*_ ")
            if self._exactly(bare.partition(":")[0] if line == written else bare.rstrip(":")):
                yield number, line, False
            elif _SIGN_OFF.fullmatch(bare):
                signed_off = True
            elif signed_off and bare.isalpha() and not _AN_ORDER.fullmatch(bare):
                signed_off = False
                yield number, line, True
            elif not _COMMENT.match(written) and (not (letter := _LETTER.fullmatch(bare)) or bare.partition(":")[2]):
                yield number, line, bool(letter)

    def _is_the_heading(self, written: str, turn: int) -> bool:
        heading = _TURN_HEADING.fullmatch(fold(written)) if len(written) <= 2 * LONGEST_NAME else None
        if heading and int(heading[1]) != turn:
            raise Refusal(f"That sheet is headed turn {heading[1]}, and this is turn {turn}. Nothing is saved.")
        return bool(heading)

    def _exactly(self, typed: str) -> Ship | None:
        name = fold(typed).strip('"*_[] ')
        return self.view.by_number(Ship, name) or self._exact.get(name)

    def _ours(self, word: str) -> Ship | None:
        """By its name or number. A label alone could be a move or a weapon."""
        ship = None if _LABEL.fullmatch(word) else self._exactly(word.rstrip(",;."))
        return ship if ship and ship.side == self.view.side else None

    def _parts(self, written: str) -> Iterator[str]:
        """A line may run on to the next ship's, as it does when several are pasted into a command."""
        parts = self._cut_at_colons(written) if ":" in written else self._cut_at_names(_COMMENT.sub("", written))
        return filter(None, (_COMMENT.sub("", part).strip() for part in parts))

    def _cut_at_names(self, written: str) -> Iterator[str]:
        words, start, has_orders = written.split(), 0, False
        for n, word in enumerate(words):
            if not self._ours(word):
                has_orders = has_orders or word not in ("and", "&")
            elif has_orders and words[n - 1][-1] in ";,." and n + 1 < len(words):
                yield " ".join(words[start:n])
                start, has_orders = n, False
        yield " ".join(words[start:])

    def _cut_at_colons(self, written: str) -> Iterator[str]:
        start = 0
        for before, colon in pairwise(colon.start() for colon in re.finditer(":", written)):
            cut = self._start_of_names(written, before + 1, colon)
            if (
                cut
                and not written.endswith(("# ", "// "), 0, cut)
                and not re.match(r" ?[0-9]+\W*(?:$|;)", written[colon + 1 : colon + 9])
            ):
                yield written[start:cut].rstrip(" ;,")
                start = cut
        yield written[start:]

    def _start_of_names(self, written: str, start: int, colon: int) -> int | None:
        """Where the whole names of the author's ships begin, if they end at this colon."""
        start = max(start, colon - 4 * LONGEST_NAME)
        for gap in re.compile(r"[;,.] ?| ").finditer(written, start, colon):
            if gap.start() == start:
                continue
            head = written[gap.end() : colon]
            several = gap[0][0] in ";." and re.split(r" ?[,&] ?| and ", head)
            ships = [self._exactly(name) for name in several or [head]]
            if all(ship and ship.side == self.view.side for ship in ships) or _GROUP.fullmatch(fold(head)):
                return None if FIELD.fullmatch(f"{head}:") else gap.end()
        return None

    def _addressed(self, number: int, part: str) -> Line | None:
        """None if it names no ship."""
        if form := re.match(r"(?i)\**(?:ship|ship name|name)\** ?:\** ?(?=\S)", part):
            part = part if self._exactly(part.partition(":")[0]) else self.names.hidden(part[form.end() :])
        try:
            found = self._before_a_colon(part) or self._at_the_start(part)
            if found is None:
                self._unknown(part)
        except Refusal as refusal:
            return Line(number, part, fault=str(refusal))
        if found is None:
            return None
        ships, shared, orders = found
        return Line(number, without_fields(orders.strip("* ")), ships, shared)

    def _before_a_colon(self, part: str) -> tuple[Sequence[Ship], bool, str] | None:
        head, colon, orders = part.partition(":")
        name = re.sub(r"(?i)^orders for |'s orders$| ?\([^()]*\)$|\*\*", "", head.strip('"*_ '))
        if not colon:
            return None
        if ship := self._exactly(name):
            return [ship], False, orders
        if FIELD.match(part):
            return None
        if (group := self._group(name)) or group is self._others:
            return group, True, orders
        if ship := one_of(self.view, name, self.present):
            return [ship], False, orders
        several = re.split(r"(?i) ?(?:, and |[,&/]| and ) ?", name)
        if 1 < len(several) <= len(self.present):
            if ships := self._each(several):
                return ships, False, orders
            if all(each.replace("'", "").isalpha() and not FIELD.match(f"{each}:") for each in several[1:]):
                self._unknown(part)
        return ([among(self.view, name, self.present)], False, orders) if matching(name, self.view.all(Ship)) else None

    def _each(self, names: Sequence[str]) -> list[Ship]:
        ships = [self._exactly(name) or one_of(self.view, name, self.present) for name in names]
        return list({ship.id: ship for ship in ships if ship}.values()) if all(ships) else []

    def _group(self, name: str) -> Sequence[Ship]:
        if re.fullmatch(_OTHERS, fold(name)):
            return self._others
        if not (match := re.fullmatch(rf"{_ALL}(?:,? (?:but|except|except for) (.+))?", fold(name))):
            return []
        left_out = re.split(r" ?(?:[,&]| and ) ?", match[1])[: len(self.present)] if match[1] else []
        ids = {among(self.view, each, self.present).id for each in left_out}
        return [ship for ship in self.own if ship.id not in ids]

    def _at_the_start(self, part: str) -> tuple[Sequence[Ship], bool, str] | None:
        """Without a colon, only a whole name will do."""
        ends = [word.end() for word in re.compile(r"[^ ,;+]+").finditer(part, 0, LONGEST_NAME + 10)][:_MOST_WORDS]
        for end in reversed(ends):
            head, rest = part[:end].rstrip("."), part[end:].strip()
            ship, label = self._exactly(head), _LABEL.fullmatch(head)
            if ship and label and fold(ship.name) != fold(head):
                word = rest.partition(" ")[0]
                if self._exactly(word) == ship:
                    rest = rest[len(word) :].strip()
                elif head[0] in "psPS" or re.match(r"(?i)(?:[a-z]+[0-9]+[ ,]*)*(?:at|on) ", rest):
                    continue  # `S1 +2` is a move, and `A1 at Kethra` is fire.
            ships = [ship] if ship else []
            while (
                ship
                and (more := re.match(r"(?:, ?(?:and )?|and |& )([^ ,]+) ?", rest))
                and (other := self._ours(more[1]))
            ):
                ships, rest = ships + [other] * (other not in ships), rest[more.end() :]
            orders = _AFTER_A_NAME.sub("", re.sub(r"^\([^()]*\)(?=$| ?[-,:]) ?", "", rest))
            if ships:
                return ships, False, orders
            if _GROUP.fullmatch(fold(head)) and not re.match(r"(?i)but |except |weapons|guns|at ", rest):
                return (self._group(head), True, orders) if self.own else None
        return None

    def _unknown(self, part: str) -> None:
        """Refuses what stands before a colon, unless that is the start of an order."""
        head, colon, _ = part.partition(":")
        if colon and not FIELD.match(part) and not _START_OF_A_MOVE.fullmatch(fold(head)):
            for name in re.split(r"(?i) ?(?:[,&]| and ) ?", head.strip('"* '))[: len(self.present) + 1]:
                among(self.view, name, self.present)
            raise Refusal(f"{quoted(head)} is not a list of ships in this battle.")
