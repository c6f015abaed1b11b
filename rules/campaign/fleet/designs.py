"""The designs that a campaign can build to, and bringing in more."""

from collections.abc import Iterator
from itertools import count
from typing import Any, Literal

from rules.battle.game import Game
from rules.campaign.events import DesignsImported, ImportedDesign
from rules.campaign.games import GAMES
from rules.campaign.starmap.map import require_the_seasons_game
from rules.core.draft import Command, Draft
from rules.core.files import decoding
from rules.core.grouping import grouped
from rules.core.names import LONGEST_NAME, find, fold, keyword, quoted
from rules.core.refusal import Refusal
from rules.core.ships import CampaignDesign, Design, fleet
from rules.core.state import Campaign

MOST_DESIGNS = 500


def designs(campaign: Campaign) -> list[Design]:
    """The club's own first."""
    built_in = (design for game in GAMES.values() for design in game.every_design())
    return [*(campaign_design.design for campaign_design in campaign.all(CampaignDesign)), *built_in]


def design_named(campaign: Campaign, typed: str) -> Design:
    return find(typed, designs(campaign), "design")


def holds_designs(document: Any) -> bool:
    keys = (key for game in GAMES.values() for key in game.design_keys)
    return isinstance(document, list) or decoding.section(document, "design", "designs", *keys) is not None


def read_designs(document: Any) -> list[Design]:
    """Ours are `[[design]]` tables, or one design alone. A game may read other formats too."""
    ours = decoding.section(document, "design", "designs")
    if ours is not None:
        _require_only_designs(document)
        tables = ours if isinstance(ours, list) else [ours]
    elif isinstance(document, dict) and not holds_designs(document):
        raise Refusal("That file holds no designs. It should be Ship Builder JSON, or TOML with `[[design]]` tables.")
    else:
        found = (game.designs_in(document) for game in reversed(GAMES.values()))
        tables = list(next(filter(None, found), ()))
    if not 0 < len(tables) <= MOST_DESIGNS:
        raise Refusal(f"That file holds {len(tables)} designs; it should hold 1 to {MOST_DESIGNS}.")
    return [_read(table, n) for n, table in enumerate(tables, 1)]


def _require_only_designs(document: dict[str, Any]) -> None:
    """A misspelt heading would otherwise lose its design without a word."""
    keys = [name for name in document if decoding.key(name) != "name"]
    ours = next(name for name in keys if decoding.key(name) in ("design", "designs"))
    if other := next((name for name in keys if name != ours), None):
        raise Refusal(
            f"That file has {quoted(other)} as well as {quoted(ours)}. Give every design the same heading, and keep "
            "anything else in a file of its own. An umpire loads a scenario with `/umpire load`."
        )


def _read(table: Any, n: int) -> Design:
    name = decoding.section(table, "name")
    place = f"Design {n}" + (f", {quoted(name)}" if isinstance(name, str) else "")
    return _game_of(table).read_design(table, place)


def _game_of(table: Any) -> Game:
    """The first game is the default, so the others are asked before it."""
    if game := next((game for game in reversed(GAMES.values()) if game.recognises(table)), None):
        return game
    return GAMES[keyword(str(decoding.section(table, "game") or next(iter(GAMES))), GAMES, "game")]


def import_designs(draft: Draft, incoming: list[Design], built: bool = False) -> dict[str, Design]:
    """A design replaces one of its name that the same member brought earlier, and never anyone else's.

    Returns the designs as they were taken in, perhaps renamed, by the folded names that they came with.
    """
    brought: dict[str, Design] = {}
    replaceable = {fold(b.design.name): b for b in draft.all(CampaignDesign) if b.brought_by == draft.author.id}
    known = {fold(design.name): design for design in designs(draft)}
    own = (ship for ship in fleet(draft) if draft.by_umpire or ship.side == draft.side_of(draft.author.id))
    refittable = grouped((ship for ship in own if ship.battle is None), lambda ship: fold(ship.design))
    imported = []
    for original in dict.fromkeys(incoming):
        require_the_seasons_game(draft, original)
        for name in _names_for(original.name):
            earlier, other = replaceable.pop(fold(name), None), known.get(fold(name))
            if earlier or other is None or (other.points == original.points and other == original.replace(name=name)):
                break
        design = original.replace(name=name)
        brought.setdefault(fold(original.name), design)
        remarks = [*GAMES[design.game].remarks(draft, design)]
        if name != original.name:
            remarks.append(f"renamed, as there is another {original.name}")
        before = known.get(fold(original.name))
        if before and not built and GAMES[design.game].plays_more(before, design):
            remarks.append("more of it now works, also in your ships that are not in a battle")
        elif earlier and earlier.design != design:
            remarks.append("replaces the earlier design for new ships")
        if earlier or fold(name) not in known:
            id = earlier.id if earlier else draft.new_id()
            known[fold(name)] = draft.put(CampaignDesign(id=id, design=design, brought_by=draft.author.id)).design
        for ship in () if built else refittable.get(fold(original.name), ()):
            if ship.game == design.game:
                GAMES[ship.game].refit(draft, ship, design)
        imported.append(ImportedDesign(name=name, points=design.points, remarks=tuple(remarks)))
    if len(draft.all(CampaignDesign)) > MOST_DESIGNS:
        raise Refusal(f"That would make {len(draft.all(CampaignDesign))} imported designs; the most is {MOST_DESIGNS}.")
    draft.emit(DesignsImported(by=draft.author.name, designs=tuple(imported), built=built))
    return brought


def _names_for(name: str) -> Iterator[str]:
    yield name
    for n in count(2):
        yield f"{name[: LONGEST_NAME - 6]} ({n})"


class ImportDesigns(Command):
    kind: Literal["import-designs"] = "import-designs"
    text: str

    def apply(self, draft: Draft) -> None:
        if not draft.by_umpire:
            draft.own_side("")
        import_designs(draft, read_designs(decoding.parse(self.text)))

    def summary(self) -> str:
        return "import designs"
