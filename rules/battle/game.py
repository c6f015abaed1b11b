"""What a campaign needs from each game whose ships sail in it."""

from collections.abc import Sequence
from typing import Protocol

from rules.battle.agenda import Step
from rules.core.draft import Draft
from rules.core.model import Frozen
from rules.core.ships import Design, Ship
from rules.core.state import Campaign


class Hit(Frozen):
    """All the damage of one attack."""

    ship: int
    by: int | None
    points: int
    pierce: int = 0
    """How many of the points go past armour."""
    cause: str | None = None
    """What did it, when that was not a ship's fire. Such damage cannot be avoided."""


class Game(Protocol):
    name: str
    carries_officers: bool
    corrections: tuple[str, ...]
    """The fields of its ships that an umpire may set."""

    def designs(self) -> Sequence[Design]:
        """The built-in ones."""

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

    def end_turn(self, ships: Sequence[Ship]) -> Step: ...

    def stand_down(self, draft: Draft, ship: Ship) -> None:
        """End all that lasts only for a battle."""

    def correct(self, draft: Draft, ship: Ship, field: str, typed: str) -> str:
        """Set one of `corrections`, triggering nothing, and return the value as it now reads."""
