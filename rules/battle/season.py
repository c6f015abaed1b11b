"""What a season on a star map needs from the game whose ships sail in it. Repairs are in `GameShips`."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from rules.battle.setup import Start
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import Campaign


class Mobility(NamedTuple):
    """How a ship gets from one system to another."""

    ftl: bool = True
    """Whether it can go by itself."""
    base: bool = False
    """Whether it cannot even be towed."""
    tows: int = 0
    """The mass of other ships that it can take along."""


class GameSeason(Protocol):
    """A game subclasses this. It need not write what has a body here. An alert is a word, such as `low`.

    The game needs a referee too, for the battles of sides that nobody plays.
    """

    has_planets: bool = False
    """Whether a system's planet lies on the table in a battle there."""

    def people_of(self, design: Design) -> str | None:
        """The culture whose yards alone build it, and which builds nothing else. None for an ordinary ship."""
        return None

    def require_fit(self, campaign: Campaign, design: Design) -> None:
        """Refuse a design that the referee could not fight with, since a meeting on the map cannot be refused."""
        return

    def show_repairs(self, draft: Draft, ship: Ship) -> None:
        """Make public what a yard has mended, as the ship changes sides."""
        return

    def hull_size(self, campaign: Campaign, ship: Ship) -> int:
        """The boxes of its hull when undamaged."""

    def strength(self, campaign: Campaign, ship: Ship) -> float:
        """The points that the computer takes it to be worth, with the damage that it has."""

    def speed(self, campaign: Campaign, ship: Ship) -> int:
        """A fleet whose slowest ship is faster than the enemy's slowest avoids battle more easily."""

    def mobility(self, campaign: Campaign, ship: Ship) -> Mobility:
        return Mobility()

    def start(self, n: int, sides: int, alerts: Sequence[str]) -> Start | None:
        """Where the nth side's ships, at these alerts, begin, in the game's units. None leaves it to the referee.

        The map keeps its distance from the centre and its velocity, and brings it round to the side's lane.
        """
        return None

    def alert_when_met(self, duty: WeeklyOrder, surprised: bool, failed_to_surprise: bool) -> str | None:
        """The alert in which an enemy finds a ship that spent the week on this duty. None if the game has none."""
        return None

    def alert(self, campaign: Campaign, ship: Ship) -> str | None:
        """Its alert now."""
        return None

    def caught(self, alert: str, ships: Sequence[Ship]) -> Event | None:
        """The news that these ships begin a battle at this alert, unless they are fully ready."""
        return None
