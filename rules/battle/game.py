"""What a campaign needs from each game whose ships are in it."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, Literal, Protocol

from rules.battle.agenda import Step
from rules.battle.battle import Battle
from rules.battle.referee import Referee
from rules.battle.season import GameSeason
from rules.battle.setup import Battlefield
from rules.battle.tabletop_choices import TabletopChoices
from rules.battle.workshop import Workshop
from rules.core import data
from rules.core.draft import Command, Draft
from rules.core.events import Event
from rules.core.model import Frozen, Record
from rules.core.ships import Design, Ship
from rules.core.state import Campaign, View
from rules.core.todo import TodoItem


class Hit(Frozen):
    """All the damage of one attack."""

    ship: int
    by: int | None
    points: int
    pierce: int = 0
    """How many of the points go past the outer layer of armour."""
    deep: int = 0
    """How many of those go past every layer of it."""
    deeper: tuple[int, ...] = ()
    """How many of the others go past two layers, three, and so on."""
    piercing: tuple[int, ...] = ()
    """Hits among the rest of the points that leave one point on each layer, and the others on the hull."""
    aimed: tuple[str, ...] = ()
    """Systems that it knocks out for the rest of the battle."""
    shock: int | None = None
    """A score on which each of the ship's systems is lost."""
    told: bool = False
    """Whether a referee has already reported the shots that did it."""
    cause: str | None = None
    """What did it, when that was not a ship's fire. Such damage cannot be avoided."""


class GameDesigns(Protocol):
    """Its designs, and any other files of its own."""

    name: str
    design_keys: tuple[str, ...] = ()
    """Keys by which a file with no `[[design]]` heading is known to hold its designs."""
    file_keys: tuple[str, ...] = ()
    """Keys by which `/umpire load` knows any other file of its own."""
    file_hint: str | None = None
    """That file, as a refusal lists it."""
    spreadsheet_hint: str | None = None
    """A sentence on the CSV files that it reads, for the refusal of a table that no game knows."""
    workshop: Workshop | None = None
    """None for a game whose designs come only from files."""

    def read_design(self, table: Any, place: str) -> Design:
        """One `[[design]]` of a file, or a refusal that names `place`."""

    def designs(self) -> Sequence[Design]:
        """The built-in ones, from the game's file in `data/designs`."""
        return _built_in(self.name, self.read_design)

    def peoples(self) -> Mapping[str, Sequence[Design]]:
        """Further built-in designs, which are bought only by name: a file for each people, in the game's folder."""
        folder = f"designs/{self.name}"
        return {name: _built_in(f"{self.name}/{name}", self.read_design) for name in _names_in(folder)}

    def every_design(self) -> Sequence[Design]:
        return [*self.designs(), *(design for designs in self.peoples().values() for design in designs)]

    def recognises(self, table: Any) -> bool:
        """Whether a design is its own by the way that it is written, without a `game` key to say so."""
        return False

    def designs_in(self, document: Any) -> Sequence[Any]:
        """Each design's part of a file in a format of its own. Nothing if the file is in none."""
        return ()

    def remarks(self, campaign: Campaign, design: Design) -> Iterable[str]:
        """What whoever imports a design should know."""
        return ()

    def plays_more(self, earlier: Design, design: Design) -> bool:
        """Whether it is the earlier design imported again, with parts that were not played then."""
        return False

    def write_design(self, design: Design) -> dict[str, Any] | None:
        """A `[[design]]` that reads back as this one, if there is any."""
        return None

    def export_format(self, design: Design) -> str | None:
        """The name of another program's JSON, if it has designs of this sort."""
        return None

    def export_design(self, design: Design) -> dict[str, Any]:
        """That JSON, or a refusal that says what it cannot hold."""
        raise TypeError(f"{self.name} has an export_format, and no export_design")

    def load_document(self, draft: Draft, document: Any) -> None:
        """Take in a file that has any of `file_keys`."""
        raise TypeError(f"{self.name} has file_keys, and no load_document")

    def load_spreadsheet(self, draft: Draft, text: str) -> bool:
        """Take in a CSV file if it is one of the game's, and say whether it was."""
        return False


class GameShips(Protocol):
    """A ship's life in the campaign."""

    carries_officers: bool = False
    why_no_pool: str | None = None
    """If its ships earn no points, the refusal of an order to train."""
    corrections: tuple[str, ...] = ()
    """The fields of its ships that an umpire may set."""

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        """Make the game's own record for a new ship."""

    def refit(self, draft: Draft, ship: Ship, design: Design) -> None:
        """Give a ship its design as it has been imported again, if that `plays_more` than the ship's own."""
        return

    def forget(self, draft: Draft, ship: Ship) -> None:
        """Drop that record."""

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        """Such as `Hull 9/16`."""

    def hull_left(self, campaign: Campaign, ship: Ship) -> int: ...

    def is_merchant(self, campaign: Campaign, ship: Ship) -> bool:
        return False

    def hides_damage(self, campaign: Campaign) -> bool:
        """Whether a refereed battle keeps a ship's damage from the enemy."""
        return False

    def on_commission(self, draft: Draft, design: Design) -> None:
        """Once a new ship has been announced."""
        return

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool:
        return False

    def repair(self, draft: Draft, ship: Ship) -> None:
        """One week's work, without a star map."""
        return

    def repair_systems(self, draft: Draft, ship: Ship) -> bool:
        """On a star map, all that a crew can mend without a yard. Returns whether there was any."""
        return False

    def hull_damage(self, campaign: Campaign, ship: Ship) -> int:
        """How many boxes a yard could mend."""
        return 0

    def repair_hull(self, draft: Draft, ship: Ship, boxes: int) -> None:
        """A yard's work, of which other sides learn when the ship next fights."""
        return

    def values(self, view: View, ship: Ship) -> Mapping[str, object]:
        """The present value of each of `corrections` that the reader may know."""
        return {}

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str | None:
        """Set one of `corrections`, triggering nothing. Returns the value as it now reads, or None if it is sealed."""
        raise TypeError(f"{ship.game} has corrections, and no correct")

    def unscanned(self, view: View) -> Sequence[Record]:
        """Its records, by ships' ids, whose designs the reader may not read although their view holds them."""
        return ()


class GameBattles(Protocol):
    """Its part in any battle, and its turns at a table."""

    referee: Referee | None = None
    """None for a game that is fought only at a table."""
    map_units: Literal["mu", "hexes"] | None = None
    """None if its refereed battles have no places, and so no objectives."""
    has_labels: bool = False
    """Whether its refereed map marks ships F1, K2 and so on, by which players may then name them."""
    tabletop: TabletopChoices = TabletopChoices()
    """What the console offers at a table."""
    has_phases: bool = False
    """Whether `/battle next` goes through phases. Such a game sets the turn of a mixed battle."""
    alerts: tuple[str, ...] = ()
    """The states of readiness in which a scenario may have its ships caught."""

    def strike(self, hit: Hit) -> Step:
        """The first step of a ship's taking damage."""

    def on_battle_start(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        """Whatever a ship does as any battle opens."""
        return

    def on_battle_opened(self, draft: Draft, battle: Battle) -> None:
        """Once a battle with any of its ships has been announced."""
        return

    def next_phase(self, draft: Draft, battle: Battle, phase: int | None, dice: str | None) -> bool:
        """Move a table battle on from this phase, if the turn has another, and say whether it had."""
        return False

    def end_of_turn_dice(self, draft: Draft, typed: str | None) -> tuple[int, ...]:
        """Dice thrown at a table where all the ships are its own."""
        return draft.thrown(typed)

    def end_turn(self, ships: Sequence[Ship]) -> Step | None:
        """What its ships do at the end of a turn at a table."""
        return None

    def on_table_turn(self, draft: Draft, battle: Battle) -> None:
        """Once a new turn at a table has been announced."""
        return

    def use_spare_actions(self, draft: Draft, ship: Ship) -> None:
        """What a ship's officers do with the actions that they have left when a battle ends."""
        return

    def on_battle_end(self, draft: Draft, ship: Ship) -> None:
        """End all that lasts only for a battle."""
        return


class Game(GameDesigns, GameShips, GameBattles, Protocol):
    """A game subclasses this. It need not write what has a value or a body here, or in the three parts."""

    title: str
    """As its players write it."""
    season: GameSeason | None = None
    """None for a game whose ships stay off the star map."""
    sealed_rulings: tuple[type[Command], ...] = ()
    """An umpire's commands that may set a sealed value. Undo counts them even if they changed nothing."""

    def todo_items(self, campaign: Campaign, ships: Sequence[Ship]) -> Iterable[TodoItem]:
        """What waits on the player who answers for these ships, which may be of any game."""
        return ()

    def news(self, campaign: Campaign) -> Iterable[Event]:
        """Its own items for this week's gazette."""
        return ()

    def without_settled_choices(self, campaign: Campaign, event: Event) -> Event:
        """An event of any game, less the choices in it that the same command went on to settle."""
        return event

    def faults(self, campaign: Campaign) -> Iterable[str]:
        """Its own invariants that are broken."""
        return ()


_names_in = cache(data.names)


@cache
def _built_in(game: str, read: Callable[[Any, str], Design]) -> tuple[Design, ...]:
    return tuple(read(table, table["name"]) for table in data.table(f"designs/{game}")["design"])
