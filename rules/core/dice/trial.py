"""A roll or a draw that is only tried: it follows the rules in force, has dice of its own, and is never stored."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.model import Tagged
from rules.core.ships import Design, Ship
from rules.core.state import View

Subject = Ship | Design | None


@dataclass(frozen=True)
class TrialChoice:
    label: str
    trial: "Trial"


class Trial(Tagged):
    ship: str | None = None
    """One of the reader's ships or a design, as it was typed."""

    @abstractmethod
    def run(self, view: View, scratch: Draft, subject: Subject) -> Iterable[TrialChoice]:
        """Emit what happens, and return the ways to go again. `scratch` holds only the options and fresh dice."""

    @property
    def names_a_ship(self) -> bool:
        """Besides `ship`. What the reader knows of one is not for the channel."""
        return False

    def die_sides(self, view: View) -> int:
        """Of the dice that may be typed in for it."""
        return 6

    @classmethod
    def choices(cls, view: View, ship: Ship) -> Iterable[TrialChoice]:
        """The trials of this kind that the console offers for a ship, five at most."""
        return ()


@dataclass(frozen=True)
class TrialResult:
    events: tuple[Event, ...]
    again: tuple[TrialChoice, ...]
    private: bool
    """Whether it could tell others of a ship or a design that is hidden from them."""


def stand_in(scratch: Draft, subject: Ship | Design) -> Ship:
    """Put the ship in the scratch draft, or a new one of the design. Its game's record is still to be added."""
    if isinstance(subject, Ship):
        return scratch.put(subject)
    name, game = subject.name, subject.game
    return scratch.put(Ship(id=1, name=name, side=1, owner=None, game=game, design=name, points=0, mass=0, berths=0))
