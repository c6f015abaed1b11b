"""What a campaign needs from each game whose ships sail in it."""

from collections.abc import Callable, Iterable, Sequence
from functools import cache
from typing import Any, Protocol

from rules.battle.agenda import Step
from rules.battle.battle import Battle
from rules.battle.events import TurnFought
from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.entry import OrderEntry
from rules.battle.setup import Battlefield, Start
from rules.core import data
from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Design, Ship
from rules.core.state import Campaign, View
from rules.core.todo import TodoItem


class Hit(Frozen):
    """All the damage of one attack."""

    ship: int
    by: int | None
    points: int
    pierce: int = 0
    """How many of the points go past armour."""
    deep: int = 0
    """How many of those go past every layer of it."""
    aimed: tuple[str, ...] = ()
    """Systems that it knocks out for the rest of the battle."""
    shock: int | None = None
    """A score on which each of the ship's systems is lost."""
    told: bool = False
    """Whether a referee has already reported the shots that did it."""
    cause: str | None = None
    """What did it, when that was not a ship's fire. Such damage cannot be avoided."""


class Referee(Protocol):
    """A game that the bot can fight from sealed sheets."""

    order_entry: type[OrderEntry]

    def why_not(self, ships: Sequence[Ship]) -> str | None:
        """What keeps it from refereeing a battle between these ships of its game."""

    def is_set_up(self, campaign: Campaign, battle: Battle) -> bool:
        """Whether every ship has its place."""

    def place(self, draft: Draft, ship: Ship, start: Start) -> None:
        """Move a ship before the first turn."""

    def line(self, view: View, ship: Ship) -> str:
        """The ship's orders as they stand, in the game's notation."""

    def warnings(self, view: View, call: CallForOrders, ship: Ship) -> Sequence[str]:
        """How the ship's orders as they stand would crash it or take it off the table."""

    def begin(self, draft: Draft, battle: Battle, field: Battlefield) -> None:
        """Deploy the ships, and issue the first call."""

    def give_ai_orders(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship]) -> None:
        """Have the computer give these ships their orders."""

    def heading(self, campaign: Campaign, call: CallForOrders) -> TurnFought: ...

    def resolve(self, call: CallForOrders) -> Sequence[Step]:
        """The steps that lead from this call to the next."""

    def clear(self, draft: Draft, battle: Battle) -> None:
        """Drop what it kept for a battle that is over."""


class Game(Protocol):
    """A game subclasses this, and need not write the methods that have a body here."""

    referee: Referee | None
    """None for a game that is fought only at a table."""
    name: str
    carries_officers: bool
    corrections: tuple[str, ...]
    """The fields of its ships that an umpire may set."""

    def read_design(self, table: Any, place: str) -> Design:
        """One `[[design]]` of a file, or a refusal that names `place`."""

    def designs(self) -> Sequence[Design]:
        """The built-in ones, from the game's file in `data/designs`."""
        return _built_in(self.name, self.read_design)

    def remarks(self, campaign: Campaign, design: Design) -> Iterable[str]:
        """What whoever imports a design should know."""
        return ()

    def launch(self, draft: Draft, ship: int, design: Design) -> None:
        """Make the game's own record for a new ship."""

    def forget(self, draft: Draft, ship: Ship) -> None:
        """Drop that record."""

    def condition(self, campaign: Campaign, ship: Ship) -> str:
        """Such as `Hull 9/16`."""

    def hull_left(self, campaign: Campaign, ship: Ship) -> int: ...

    def needs_repair(self, campaign: Campaign, ship: Ship) -> bool: ...

    def repair(self, draft: Draft, ship: Ship) -> None:
        """One week's work."""

    def strike(self, hit: Hit) -> Step:
        """The start of the game's damage pipeline."""

    def on_battle_start(self, draft: Draft, ship: Ship, field: Battlefield) -> None:
        """Whatever a ship does as any battle opens."""

    def end_turn(self, ships: Sequence[Ship]) -> Step: ...

    def on_battle_end(self, draft: Draft, ship: Ship) -> None:
        """End all that lasts only for a battle."""

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str:
        """Set one of `corrections`, triggering nothing, and return the value as it now reads."""

    def on_commission(self, draft: Draft, design: Design) -> None:
        """Once a new ship has been announced."""
        return

    def on_battle_opened(self, draft: Draft, battle: Battle) -> None:
        """Once a battle with any of its ships has been announced."""
        return

    def on_table_turn(self, draft: Draft, battle: Battle) -> None:
        """Once a new turn of any table battle has been announced."""
        return

    def chores(self, campaign: Campaign, ships: Sequence[Ship]) -> Iterable[TodoItem]:
        """What waits on the player who answers for these ships, which may be of any game."""
        return ()

    def faults(self, campaign: Campaign) -> Iterable[str]:
        """Its own invariants that are broken."""
        return ()


@cache
def _built_in(game: str, read: Callable[[Any, str], Design]) -> tuple[Design, ...]:
    return tuple(read(table, table["name"]) for table in data.table(f"designs/{game}")["design"])
