"""The symbols that a deck is made from: the stock ones, or a list of someone's own."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import ClassVar, Literal

from pydantic import Field

from rules.core import data
from rules.core.english import count, listed
from rules.core.files import decoding
from rules.core.files import limits as files_limits
from rules.core.model import Record
from rules.core.names import LONGEST_NAME, quoted, tidy
from rules.core.refusal import Refusal
from rules.core.state import Campaign

FEWEST = 5
MOST = 835
"""A deck has this many places, so any more symbols could not all appear."""
SMALLEST_FITTED_DECK = 10
FEWEST_STOCK = 2
_LIST_MARK = re.compile(r"^(?:\(?[0-9]{1,3}(?:[.:](?![0-9])|\)|\t| -\s)|[-*+–—]\s|[•·◦▪])\s*")


class SymbolList(Record):
    """The umpire's own, which stands in for the stock symbols."""

    kind: Literal["symbol-list"] = "symbol-list"
    lasts: ClassVar[bool] = True
    symbols: tuple[str, ...] = Field(min_length=FEWEST)


@dataclass(frozen=True)
class Listing:
    symbols: tuple[str, ...]
    repeated: tuple[str, ...] = ()
    """ftdeck needs exactly 28 lines, so a list made for it may be padded with repeats."""

    @property
    def remark(self) -> str:
        return f"Listed more than once, and counted once: {listed(self.repeated, most=8)}." if self.repeated else ""


class _SymbolsFile(decoding.UserFileModel):
    symbols: tuple[str, ...]


@cache
def stock_symbols() -> tuple[str, ...]:
    return tuple(data.table("symbols")["stock"])


@lru_cache(maxsize=2048)
def symbol_key(symbol: str) -> str:
    """The form in which a list's `K-Gun` and a design's `K gun` are one symbol."""
    return decoding.key(symbol)


def symbols_of(campaign: Campaign) -> tuple[str, ...]:
    loaded = campaign.all(SymbolList)
    return loaded[-1].symbols if loaded else stock_symbols()


def symbols_for(carried: Iterable[str], fitted: bool, usual: Sequence[str] = ()) -> tuple[str, ...]:
    """A battle's symbols: the usual ones or only those carried, and always any that the usual ones lack."""
    known = {symbol_key(symbol): symbol for symbol in usual or stock_symbols()}
    aboard = {symbol_key(symbol): symbol for symbol in sorted(carried)}
    others = sorted(symbol for key, symbol in aboard.items() if key not in known)
    if not fitted:
        return (*known.values(), *others)
    chosen = [*(symbol for key, symbol in known.items() if key in aboard), *others]
    padding = [symbol for key, symbol in known.items() if key not in aboard]
    return (*chosen, *padding[: max(0, SMALLEST_FITTED_DECK - len(chosen))])


def is_plain_list(text: str) -> bool:
    """Whether it has none of the marks of TOML or JSON."""
    return bool(text.strip()) and not re.search(r"(?m)^[^\S\n]*+[\[{]|^[^#\n]*=", text)


def read_symbols(text: str) -> Listing:
    """One name a line, or TOML or JSON with a list called `symbols`."""
    if text.strip() and not is_plain_list(text):
        return _listing(decoding.read_as(_SymbolsFile, decoding.parse(text), "In the symbol list").symbols, "Symbol")
    text = text.rstrip(files_limits.EMPTY_CELLS)
    files_limits.check_rows(text)
    return _listing(_entries(text), "Line")


def _lines(text: str) -> list[str]:
    # A spreadsheet saves a column with empty cells after it, and a block from a chat brings its fences.
    lines = (re.sub(r"^\s*(```.*|[-=_]{3,}\s*$)|(^|\s)#(?!\d).*", "", line).strip(" \t,;") for line in text.split("\n"))
    return [_LIST_MARK.sub("", line) for line in lines]


def _is_heading(line: str) -> bool:
    return bool(re.search(r"(?i)\bsymbols?\b", line))


def _entries(text: str) -> list[str]:
    """One for each line, empty if it names no symbol."""
    lines = _lines(text)
    first = next((n for n, line in enumerate(lines) if line), 0)
    return ["" if n == first and _is_heading(line) else line for n, line in enumerate(lines)]


def is_symbol_list(text: str) -> bool:
    """Whether a plain list says that it is one: by its heading, or by holding some of the stock symbols."""
    lines = [line for line in _lines(text) if line]
    stock = {symbol_key(symbol) for symbol in stock_symbols() if len(symbol) > 1}
    named = {symbol_key(_bare(line)) for line in lines if len(line) <= 2 * LONGEST_NAME} & stock
    return any(map(_is_heading, lines[:1])) or len(named) >= FEWEST_STOCK


def _bare(entry: str) -> str:
    return re.sub(r"(?i)\.(gif|png)$", "", tidy(entry).strip('"“” ')).strip()


def _listing(entries: Iterable[str], place: str) -> Listing:
    stock = {symbol_key(symbol): symbol for symbol in stock_symbols()}
    symbols: dict[str, str] = {}
    repeated: dict[str, None] = {}
    for n, entry in enumerate(entries, 1):
        if not tidy(entry):
            continue
        name = _name(entry, f"{place} {n}")
        key = symbol_key(name)
        if key in symbols:
            repeated[symbols[key]] = None
        symbols.setdefault(key, stock.get(key, name))
    if not symbols:
        raise Refusal(f"That symbol list is empty. A deck needs at least {FEWEST} symbols, one to a line.")
    if len(symbols) < FEWEST:
        found = count(len(symbols), "different symbol")
        raise Refusal(f"That symbol list has only {found}. A deck needs at least {FEWEST}, one to a line.")
    if len(symbols) > MOST:
        raise Refusal(f"That symbol list has {len(symbols):,} symbols, and a deck has room for {MOST}.")
    return Listing(tuple(symbols.values()), tuple(repeated))


def _name(entry: str, place: str) -> str:
    name = _bare(entry)
    if place.startswith("Line") and re.search(r":( |$)", name):
        raise Refusal(f"{place} of the symbol list, {quoted(entry)}, is a heading or a key. List only the names.")
    if place.startswith("Line") and re.search(r"[,;\t]", entry):
        raise Refusal(f"{place} of the symbol list, {quoted(entry)}, has several names. Put one on each line.")
    if not symbol_key(name) or len(name) > LONGEST_NAME:
        raise Refusal(f"{place} of the symbol list, {quoted(entry)}, is not a name of 1 to {LONGEST_NAME} characters.")
    return name
