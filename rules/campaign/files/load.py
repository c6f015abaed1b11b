"""`/umpire load`: telling one sort of file from another, and taking it in."""

import re
from typing import Any, Literal

from rules.campaign.files.scenarios import read_scenario, set_up
from rules.campaign.fleet.designs import KEYS_OF_DESIGNS, import_designs, read_designs
from rules.campaign.starmap.missions.deck import add_missions, read_missions
from rules.campaign.starmap.setup.homes import lay_out
from rules.campaign.starmap.setup.map_file import read_map
from rules.cards.event_deck import EventDeck, read_events
from rules.cards.symbols import SymbolList, is_plain_list, is_symbol_list, read_symbols
from rules.core.draft import Command, Draft
from rules.core.english import listed
from rules.core.files import decoding
from rules.core.files import limits as files_limits
from rules.core.refusal import Refusal
from rules.fasa.charts import charts
from rules.fasa.charts.csv_import import read_sheet
from rules.officers.cultures import LoadedCulture, read_culture
from rules.starcruiser import tables

_KEYS_OF_A_SCENARIO = ("side", "sides", "body", "bodies", "options", "briefing", "scramble")
_PARTS_OF_A_SCENARIO = (("map",), ("design", "designs"), ("mission", "missions"))
_KEYS_OF_A_CULTURE = ("given", "family", "ranks", "posts")
_NO_HEADING = (
    "That file is a table with no heading that Wardroom knows. FASA charts need a heading row such as "
    "`Range, A, B` or `Damage A, Location`. A list of threshold symbols has one name on each line."
)
_UNKNOWN_LIST = (
    "Wardroom cannot tell what that file is. It reads TOML, JSON and FASA charts in CSV, but not YAML or prose. "
    "If it is a list of threshold symbols, put the heading `Symbols` on its first line."
)


class Load(Command):
    kind: Literal["load"] = "load"
    text: str

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("load a file; a player brings designs with `/ship import`")
        (_load_plain_text if is_plain_list(self.text) else _load_marked_text)(draft, self.text)
        draft.give_reason(None)

    def summary(self) -> str:
        return "load a file"


def _load_plain_text(draft: Draft, text: str) -> None:
    """One column may be a list of symbols. More are a spreadsheet."""
    text = text.rstrip(files_limits.EMPTY_CELLS)
    files_limits.check_rows(text)
    lines = [line for each in text.split("\n") if (line := re.sub(r"(^|\s)#(?!\d).*", "", each).strip(" \t,;"))]
    rows = sum(bool(re.search(r"[,;\t]", line)) for line in lines)
    # Bars and spaces may be part of a name, so they make a table only if most lines have them.
    ruled = 2 * sum(bool(re.search(r"\||\s[0-9][0-9-]*\s+[0-9]", line)) for line in lines) > len(lines)
    one_chart = re.fullmatch(r".*(\n[0-9 –-]+)+", "\n".join(lines))
    if (rows or ruled) and (sheet := read_sheet(text)):
        _load_charts(draft, sheet)
    elif rows > 1 or ruled or one_chart:
        raise Refusal(_NO_HEADING)
    elif is_symbol_list(text):
        _load_symbols(draft, text)
    else:
        raise Refusal(_UNKNOWN_LIST)


def _load_marked_text(draft: Draft, text: str) -> None:
    try:
        document = decoding.parse(text)
    except Refusal:
        if (sheet := _sheet_with_marks(text)) is None:
            raise
        _load_charts(draft, sheet)
        return
    if decoding.section(document, "symbols") is not None:
        _load_symbols(draft, text)
    else:
        _load_document(draft, document)


def _sheet_with_marks(text: str) -> charts.Charts | None:
    """A sheet's title may hold a bracket or an equals sign."""
    text = text.rstrip(files_limits.EMPTY_CELLS)
    try:
        files_limits.check_rows(text)
    except Refusal:
        return None
    return read_sheet(text)


def _holds_only_charts(document: Any) -> bool:
    """Other files may have a `repair`, a `cloak` or a `location`, so any key of theirs comes first."""
    others = ("detection", "tohit", "event", "events", *_KEYS_OF_A_CULTURE, *KEYS_OF_DESIGNS)
    return charts.holds_charts(document) and decoding.section(document, *others) is None


def _holds_designs(document: Any) -> bool:
    return isinstance(document, list) or decoding.section(document, *KEYS_OF_DESIGNS) is not None


def _is_scenario(document: Any) -> bool:
    parts = sum(decoding.section(document, *keys) is not None for keys in _PARTS_OF_A_SCENARIO)
    return parts > 1 or decoding.section(document, *_KEYS_OF_A_SCENARIO) is not None


def _load_charts(draft: Draft, loaded: charts.Charts) -> None:
    if not (contents := charts.contents(loaded)):
        raise Refusal("Those FASA charts hold no table.")
    draft.put(charts.LoadedCharts(id=draft.new_id(), charts=loaded))
    draft.announce(f"FASA battles now take these from “{loaded.name}”: {contents}. Any others stay as they were.")


def _load_symbols(draft: Draft, text: str) -> None:
    listing = read_symbols(text)
    symbols = draft.put(SymbolList(id=draft.new_id(), symbols=listing.symbols)).symbols
    news = f"Threshold cards are now made from {len(symbols)} symbols: {listed(symbols, most=40)}."
    draft.announce(f"{news} {listing.remark}".strip())


def _load_document(draft: Draft, document: Any) -> None:
    inner = None if _holds_designs(document) else decoding.section(document, "map")
    if _is_scenario(document) or (inner is not None and len(document) > 1):
        set_up(draft, read_scenario(document))
    elif inner is not None:
        lay_out(draft, read_map(inner))
    elif decoding.section(document, "system", "systems") is not None and not _holds_designs(document):
        lay_out(draft, read_map(document))
    elif decoding.section(document, "mission", "missions") is not None and not _holds_designs(document):
        add_missions(draft, read_missions(document))
    elif _holds_only_charts(document):
        _load_charts(draft, charts.read_charts(document))
    elif decoding.section(document, *tables.KEYS) is not None:
        loaded = draft.put(tables.LoadedTables(id=draft.new_id(), tables=tables.read_tables(document))).tables
        draft.announce(f"Star Cruiser detection, hits and damage now follow: {loaded.name}.")
    elif decoding.section(document, "event", "events") is not None:
        deck = draft.put(EventDeck(id=draft.new_id(), cards=read_events(document)))
        draft.announce(f"A new event deck of {len(deck.cards)} cards replaces the old one.")
    elif decoding.section(document, *_KEYS_OF_A_CULTURE) is not None:
        culture = draft.put(LoadedCulture(id=draft.new_id(), culture=read_culture(document))).culture
        draft.announce(f"The culture {culture.name} is ready for any side.")
    elif _holds_designs(document):
        import_designs(draft, read_designs(document))
    else:
        raise Refusal(
            "That file is not a scenario (`[[side]]`), a star map (`[[system]]`), missions (`[[mission]]`), "
            "an event deck (`[[event]]`), "
            "a symbol list (`symbols`), a culture (`given`), designs (`[[design]]`), "
            "Star Cruiser tables (`detection`) or FASA charts (`[firing]`)."
        )
