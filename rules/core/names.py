"""Names as people type them on phones: cleaning new ones, and finding the one that is meant."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from functools import lru_cache
from typing import Literal, Protocol, TypeVar

from rapidfuzz import fuzz, process

from rules.core.english import listed, shortened
from rules.core.grouping import grouped
from rules.core.refusal import Refusal

LONGEST_NAME = 60
STRAIGHT = str.maketrans("‘’‛ʼ′´`“”„″‐‑‒–—−", "'''''''\"\"\"\"------")
_JOINERS = "\u200c\u200d"  # emoji and several scripts need these
_LONGEST_FOLDED = 50_000
"""More than the longest orders. One character can unfold into 18, so a file's worth would fill memory."""
_PIECE = re.compile(r"[^ ]{1,200}")
_MARKS = str.maketrans("", "", "' .-")
_GAPS = re.compile(r"[\s_-]+")


class Named(Protocol):
    @property
    def name(self) -> str: ...


N = TypeVar("N", bound=Named)
V = TypeVar("V")


def tidy(text: str) -> str:
    """One line of text, without the marks that the bot keeps for itself: backticks and the warning sign."""
    line = " ".join(text.replace("`", "'").replace("⚠", "!").split())
    if line.isascii() and line.isprintable():
        return line
    seen = _without(line, lambda c: c not in _JOINERS and unicodedata.category(c) in ("Cc", "Cf", "Cs"))
    return " ".join(_normal("NFC", seen).split())


def _without(text: str, unwanted: Callable[[str], object]) -> str:
    doomed = dict.fromkeys(map(ord, filter(unwanted, set(text))))
    return text.translate(doomed) if doomed else text


def _normal(form: Literal["NFC", "NFKD"], text: str) -> str:
    """A piece at a time, because normalising takes the square of the length of a run of accents."""
    return _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)


def quoted(typed: str) -> str:
    """Typed text made safe to repeat in a refusal."""
    return f"“{shortened(tidy(typed), LONGEST_NAME)}”"


def fold(text: str) -> str:
    """The form in which two spellings of one name are equal."""
    return _fold_name(text) if len(text) <= LONGEST_NAME else _fold(text)


def _fold(text: str) -> str:
    line = tidy(text if len(text) <= _LONGEST_FOLDED else f"{text[:_LONGEST_FOLDED]}…")
    if line.isascii():
        return line.lower()
    return _without(_normal("NFKD", line.translate(STRAIGHT).casefold()), unicodedata.combining)


_fold_name = lru_cache(maxsize=8192)(_fold)
"""Every search folds all the names that it looks through."""


def slug(text: str) -> str:
    """The form in which `First Officer`, `first_officer` and `first-officer` are equal."""
    return _GAPS.sub("-", fold(text)).strip("-")


def new_name(typed: str, what: str, taken: Iterable[str] = ()) -> str:
    name = tidy(typed)
    if not fold(name):
        raise Refusal(f"The {what} needs a name.")
    if len(name) > LONGEST_NAME:
        raise Refusal(f"That {what} name has {len(name)} characters; the most is {LONGEST_NAME}.")
    if re.fullmatch(r"#\d+", name) or fold(name) == "all":
        raise Refusal(f"{quoted(name)} has its own meaning in commands. Give the {what} another name.")
    if fold(name) in map(fold, taken):
        raise Refusal(f"The name {quoted(name)} is taken. Give the {what} another.")
    return name


def repeated(names: Iterable[str]) -> str | None:
    """The first that stands more than once, in any spelling."""
    return next((same[0] for same in grouped(names, fold).values() if same[1:]), None)


def matching(typed: str, candidates: Iterable[N]) -> list[N]:
    """All that the text may mean: the exact name, else names that start with it, else a later word does."""
    wanted = fold(typed)
    if not wanted:
        return []
    folded = []
    for candidate in candidates:
        if (name := _fold_name(candidate.name)) == wanted:
            return [candidate]
        folded.append((name, candidate))
    bare = _unmarked(wanted)
    return (
        [candidate for name, candidate in folded if bare and _unmarked(name) == bare]
        or [candidate for name, candidate in folded if name.startswith(wanted)]
        or [candidate for name, candidate in folded if f" {wanted}" in name]
        or [candidate for name, candidate in folded if bare and f" {bare}" in " " + name.replace("'", "")]
    )


def _unmarked(name: str) -> str:
    """`O'Hara`, `O Hara` and `Ohara` are one name."""
    return name if name.isalnum() else name.translate(_MARKS)


def find(typed: str, candidates: Iterable[N], what: str) -> N:
    """The one candidate that the text names. Of two with the same name, the earlier wins."""
    known = list(candidates)
    fits = matching(typed, known)
    if len(fits) != 1:
        raise _miss(typed, [fit.name for fit in fits], [candidate.name for candidate in known], what)
    return fits[0]


def names_in(typed: str, known: Iterable[str]) -> list[str]:
    """Names with commas or "and" between. A known one that has either of its own is still one name."""
    folded = [fold(name) for name in known]
    with_commas = {name for name in folded if "," in name}
    pieces, names = re.split(r"(?<=,)", typed), []
    while pieces:
        longest = min(len(pieces), LONGEST_NAME) if with_commas else 1
        span = next((n for n in range(longest, 1, -1) if fold("".join(pieces[:n]).rstrip(", ")) in with_commas), 1)
        names.append("".join(pieces[:span]).rstrip(", ").strip())
        del pieces[:span]
    return [part.strip() for name in names for part in _either_side_of_and(name, folded) if part.strip()]


def _either_side_of_and(typed: str, known: Iterable[str]) -> list[str]:
    parts = re.split(r"(?i)(?:^|\s)(?:and|&)\s", typed)
    return parts if parts[1:] and not any(fold(typed) in name for name in known) else [typed]


def choose(typed: str, choices: Mapping[str, V], what: str) -> V:
    """Like `find`, for the game's own words. Several spellings may stand for one value."""
    wanted = slug(typed)
    fits = [word for word in choices if slug(word) == wanted] or [
        word for word in choices if wanted and slug(word).startswith(wanted)
    ]
    if not fits or any(choices[word] != choices[fits[0]] for word in fits):
        raise _miss(typed, fits, list(choices), what)
    return choices[fits[0]]


def keyword(typed: str, words: Iterable[str], what: str) -> str:
    return choose(typed, {word: word for word in words}, what)


def nearest(typed: str, names: Iterable[str], most: int = 3, cutoff: int = 60) -> list[str]:
    start = typed[: 2 * LONGEST_NAME]
    # A name of one letter, such as the key `y`, is part of too many words to be a near miss for them.
    names = [name for name in names if len(name) > 1 or len(start) < 3]
    found = process.extract(start, names, scorer=fuzz.WRatio, processor=fold, limit=most, score_cutoff=cutoff)
    return [name for name, _, _ in found]


def _miss(typed: str, fits: list[str], known: list[str], what: str) -> Refusal:
    if fits:
        return Refusal(f"{quoted(typed)} could be {listed(fits, 'or', most=6)}. Type more of it.")
    cause = f"There is no {what} called {quoted(typed)}."
    if near := nearest(typed, known):
        return Refusal(f"{cause} Did you mean {listed(near, 'or')}?")
    return Refusal(f"{cause} Try {listed(known, 'or', most=10)}." if known else cause)


class OutOfRange(Refusal):
    def __init__(self, cause: str, nearest: int) -> None:
        super().__init__(cause)
        self.nearest = nearest


def whole_number(typed: str, what: str, least: int, most: int) -> int:
    text = fold(typed)
    cause = f"{quoted(typed)} will not do for {what}: give a whole number from {least} to {most}."
    if not re.fullmatch(r"[+-]?[0-9]{1,12}", text):
        raise Refusal(cause)
    if not least <= int(text) <= most:
        raise OutOfRange(cause, min(max(int(text), least), most))
    return int(text)
