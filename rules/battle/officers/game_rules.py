"""What the officers' shared rules ask of a ship's game."""

from abc import ABC, abstractmethod
from contextlib import AbstractContextManager, nullcontext
from typing import ClassVar, Literal, NamedTuple

from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.officers.officer import Officer

Measure = Literal["rows", "quarters"]
_STREAM = "officers"
_BY_GAME: dict[str, "OfficerRules"] = {}


class AskedAction(NamedTuple):
    """What `/officer act` was given. `target` and `dice` are as typed."""

    action: str
    officer: Officer | None = None
    target: str | None = None
    times: int = 1
    dice: str | None = None


class OfficerRules(ABC):
    """A game makes one, by which its ships' rules are then found."""

    game: ClassVar[str]
    title: ClassVar[str]
    optional: ClassVar[bool] = False
    """Whether its ships have officers only on a star map, or by an option."""
    measure: ClassVar[Measure] = "rows"

    def __init__(self) -> None:
        _BY_GAME[self.game] = self

    def offers(self, campaign: Campaign, action: str) -> bool:
        return True

    @abstractmethod
    def rows_lost(self, campaign: Campaign, ship: Ship) -> int:
        """Its filled hull rows, or what stands for them. Each makes surrender likelier."""

    @abstractmethod
    def why_no_answer(self, campaign: Campaign, ship: Ship, target: Ship) -> str | None:
        """What keeps this enemy, which is still fighting, from answering the ship's hail."""

    @abstractmethod
    def order_hail(self, draft: Draft, ship: Ship, target: Ship, officer: Officer | None, dice: str | None) -> None:
        """Add it to the ship's order, in a refereed battle."""

    @abstractmethod
    def act(self, draft: Draft, ship: Ship, asked: AskedAction) -> None:
        """Do it at once, or add it to the ship's order. It is no hail, and answers no decision."""


def officer_rules(ship: Ship) -> OfficerRules:
    if ship.game not in _BY_GAME:
        raise Refusal(f"{ship.name} has no officers.")
    return _BY_GAME[ship.game]


def officers_are_optional(game: str) -> bool:
    return game in _BY_GAME and _BY_GAME[game].optional


def sails_without_officers(ship: Ship) -> bool:
    """A fighter, or a ship that was stored without berths."""
    return not ship.berths and officers_are_optional(ship.game)


def officers_dice(draft: Draft, ship: Ship) -> AbstractContextManager[None]:
    """Optional officers roll apart, so that a battle's own dice are the same with them and without."""
    return draft.dice.apart(_STREAM) if officers_are_optional(ship.game) else nullcontext()
