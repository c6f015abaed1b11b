"""`/umpire load`: telling one sort of file from another, and taking it in."""

import re
from typing import Any, Literal

from rules.battle.game import Game
from rules.campaign.files.events import CultureLoaded, EventDeckLoaded, SymbolsLoaded
from rules.campaign.files.objectives import add_objectives, read_objectives
from rules.campaign.files.scenarios import read_scenario, set_up
from rules.campaign.fleet.designs import holds_designs, import_designs, read_designs
from rules.campaign.games import GAMES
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
from rules.officers.cultures import LoadedCulture, read_culture

_KEYS_OF_A_SCENARIO = ("side", "sides", "body", "bodies", "options", "briefing", "scramble")
_PARTS_OF_A_SCENARIO = (("map",), ("design", "designs"), ("mission", "missions"))
_KEYS_OF_A_CULTURE = ("given", "family", "ranks", "posts")
_HINTS = (
    "a scenario (`[[side]]`)",
    "a star map (`[[system]]`)",
    "missions (`[[mission]]`)",
    "objectives (`[[objective]]`)",
    "an event deck (`[[event]]`)",
    "a symbol list (`symbols`)",
    "a culture (`given`)",
    "designs (`[[design]]`)",
)
_UNKNOWN_LIST = (
    "Wardroom cannot tell what that file is. It reads TOML, JSON and charts in CSV, but not YAML or prose. "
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
    if (rows or ruled) and _load_spreadsheet(draft, text):
        return
    if rows > 1 or ruled or one_chart:
        hints = "".join(f"{game.spreadsheet_hint} " for game in GAMES.values() if game.spreadsheet_hint)
        raise Refusal(
            f"That file is a table with no heading that Wardroom knows. {hints}"
            "A list of threshold symbols has one name on each line."
        )
    if not is_symbol_list(text):
        raise Refusal(_UNKNOWN_LIST)
    _load_symbols(draft, text)


def _load_spreadsheet(draft: Draft, text: str) -> bool:
    return any(game.load_spreadsheet(draft, text) for game in GAMES.values())


def _load_marked_text(draft: Draft, text: str) -> None:
    try:
        document = decoding.parse(text)
    except Refusal:
        if not _load_spreadsheet_with_marks(draft, text):
            raise
        return
    if decoding.section(document, "symbols") is not None:
        _load_symbols(draft, text)
    else:
        _load_document(draft, document)


def _load_spreadsheet_with_marks(draft: Draft, text: str) -> bool:
    """Its title may hold a bracket or an equals sign."""
    text = text.rstrip(files_limits.EMPTY_CELLS)
    try:
        files_limits.check_rows(text)
    except Refusal:
        return False
    return _load_spreadsheet(draft, text)


def _game_of_file(document: Any) -> Game | None:
    """The game with most of its keys in the file; of equals, the last."""
    keys = {game: sum(decoding.section(document, key) is not None for key in game.file_keys) for game in GAMES.values()}
    best = max(reversed(keys), key=lambda game: keys[game])
    return best if keys[best] else None


def _is_scenario(document: Any) -> bool:
    parts = sum(decoding.section(document, *keys) is not None for keys in _PARTS_OF_A_SCENARIO)
    objective = decoding.section(document, "objective", "objectives")
    if objective is not None and (isinstance(objective, str) or len(document) > 1):
        return True
    return parts > 1 or decoding.section(document, *_KEYS_OF_A_SCENARIO) is not None


def _load_symbols(draft: Draft, text: str) -> None:
    listing = read_symbols(text)
    draft.put(SymbolList(id=draft.new_id(), symbols=listing.symbols))
    draft.emit(SymbolsLoaded(symbols=listing.symbols, repeated=listing.repeated))


def _load_document(draft: Draft, document: Any) -> None:
    inner = None if holds_designs(document) else decoding.section(document, "map")
    if _is_scenario(document) or (inner is not None and len(document) > 1):
        set_up(draft, read_scenario(document))
    elif decoding.section(document, "objective", "objectives") is not None:
        add_objectives(draft, read_objectives(document))
    elif inner is not None:
        lay_out(draft, read_map(inner))
    elif decoding.section(document, "system", "systems") is not None and not holds_designs(document):
        lay_out(draft, read_map(document))
    elif decoding.section(document, "mission", "missions") is not None and not holds_designs(document):
        add_missions(draft, read_missions(document))
    elif decoding.section(document, "event", "events") is not None:
        deck = draft.put(EventDeck(id=draft.new_id(), cards=read_events(document)))
        draft.emit(EventDeckLoaded(cards=len(deck.cards)))
    elif decoding.section(document, *_KEYS_OF_A_CULTURE) is not None:
        culture = draft.put(LoadedCulture(id=draft.new_id(), culture=read_culture(document))).culture
        draft.emit(CultureLoaded(name=culture.name))
    elif holds_designs(document):
        import_designs(draft, read_designs(document))
    elif game := _game_of_file(document):
        game.load_document(draft, document)
    else:
        hints = (*_HINTS, *(game.file_hint for game in GAMES.values() if game.file_hint))
        raise Refusal(f"That file is not {listed(hints, 'or')}.")
