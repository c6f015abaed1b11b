"""What happens on the star map, but for fleets' orders and moves.

Most name ships without a `Ref`, since a ship's log is not to say where it was.
"""

from typing import Literal

from pydantic import AwareDatetime

from rules.campaign.fleet.events import OfficerPosted
from rules.campaign.news import News
from rules.campaign.starmap.records import Gain
from rules.core.events import Event, Ref
from rules.core.model import Frozen, Subkind


class MapNews(News):
    """It may be posted by itself, as well as in a dispatch or a gazette."""

    quiet: bool = False

    @property
    def is_quiet(self) -> bool:
        return self.quiet


class MapGenerated(News):
    kind: Literal["map-generated"] = "map-generated"
    sides: int
    seed: int


class SeasonBegun(News):
    kind: Literal["season-begun"] = "season-begun"
    systems: int
    homes: tuple[tuple[str, str], ...]
    """Each side, with its home."""
    vacant: tuple[str, ...]
    last_week: int
    target: int | None
    pay_rises: tuple[int, ...] = ()


class HomeGiven(MapNews):
    kind: Literal["home-given"] = "home-given"
    side: str
    system: str


class ShipPlacedOnMap(MapNews):
    kind: Literal["placed-on-map"] = "placed-on-map"
    ship: Ref
    system: str | None = None
    """Only its own side is told where."""


class MissionsAdded(MapNews):
    kind: Literal["missions-added"] = "missions-added"
    names: tuple[str, ...]
    total: int


class OfficerNameShown(MapNews):
    """Other sides learn an officer's new name."""

    kind: Literal["officer-name-shown"] = "officer-name-shown"
    was: str
    officer: Ref
    name: str


class NewShip(Frozen):
    name: str
    design: str


class FleetRaised(MapNews):
    """A side with no ships is given some."""

    kind: Literal["fleet-raised"] = "fleet-raised"
    side: str
    ships: tuple[NewShip, ...]


class LaidDown(MapNews):
    kind: Literal["laid-down"] = "laid-down"
    ship: NewShip
    yard: str
    cost: int
    supply_left: int | None = None
    """None when the computer gave the order."""


class BuildCancelled(MapNews):
    kind: Literal["build-cancelled"] = "build-cancelled"
    name: str
    refund: int


class FleetsMet(MapNews):
    kind: Literal["fleets-met"] = "fleets-met"
    sides: tuple[str, ...]
    system: str
    lane_to: str | None
    ambushes: tuple[tuple[str, bool], ...]
    """Each side that tried for surprise, and whether it had it."""
    planet: float | None = None
    """At a table, the diameter of the planet to set up."""
    apart: int | None = None
    """At a table, the starting range after a try for surprise."""
    on_hexes: bool = False
    stake: tuple[str, Gain] | None = None
    """A side, and what it gains by winning in place of the system or the lane."""


class NoBattle(MapNews):
    """Only one of the sides that met is left."""

    kind: Literal["no-battle"] = "no-battle"
    system: str
    lane_to: str | None


class TableDeadlineSet(Event):
    kind: Literal["table-deadline"] = "table-deadline"
    until: AwareDatetime


class BattleTakenOver(MapNews):
    """The referee finishes a battle that was begun at a table."""

    kind: Literal["taken-over"] = "taken-over"
    battle: str


class Withdrawal(Frozen):
    side: str
    struck: tuple[str, ...]
    """Its ships that could not leave."""
    fell_back: bool


class SystemDecided(MapNews):
    kind: Literal["system-decided"] = "system-decided"
    system: str
    holder: str | None
    taken: bool
    loser: str | None
    """Who held it before it was taken."""
    beaten: tuple[Withdrawal, ...]
    far_stronger: str | None = None
    """The side that has the field after a draw."""
    left: str | None = None
    """The winner, if it came only to raid or to get away."""
    yard_reopens: int | None = None
    """If the yard was wrecked."""


class LaneDecided(MapNews):
    kind: Literal["lane-decided"] = "lane-decided"
    victor: str | None
    far_stronger: str | None = None
    through: bool = False
    """Whether the victor fought to get to the far end."""


class YardReopened(MapNews):
    kind: Literal["yard-reopened"] = "yard-reopened"
    system: str


class PrizeCrewed(MapNews):
    kind: Literal["prize-crewed"] = "prize-crewed"
    ship: str
    postings: tuple[OfficerPosted, ...]

    def refs(self) -> set[Ref]:
        return set()


class StoryRevealed(MapNews):
    """A mission's report that was still sealed when the campaign closed."""

    kind: Literal["story-revealed"] = "story-revealed"
    report: Subkind[Event]

    def refs(self) -> set[Ref]:
        return set()
