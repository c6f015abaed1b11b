"""A battle on hexes as its map shows it."""

from typing import Literal

from rules.battle.maps.hexes import Hex
from rules.battle.maps.map_view import Zone
from rules.core.events import Event
from rules.core.model import Frozen, Tagged

Sort = Literal["ship", "fighter", "missile", "drone", "decoy", "blip"]


class HexCounter(Frozen):
    name: str
    label: str
    """A shorter name, for the picture."""
    sort: Sort
    own: bool
    at: Hex
    course: int
    speed: int
    facts: tuple[str, ...] = ()
    stale: bool = False
    trail: tuple[Hex, ...] = ()
    plan: tuple[Hex, ...] = ()
    lit: tuple[int, ...] = ()
    """The eighths of the circle that it lights up, clockwise, with 1 centred on the bow."""
    lit_to: int = 0
    reachable: tuple[Hex, ...] = ()
    """Every hex in which a legal move would end."""
    team: int = 0
    """Which of several enemies it belongs to, from 0."""
    stops: tuple[tuple[int, Hex], ...] = ()
    """Each phase of its plan, and where that ends."""
    last_course: int | None = None
    """At the end of its plan."""


class HexShot(Frozen):
    """One ship's fire at another, from and to where they were then. `own` and `team` are the firer's."""

    ends: tuple[Hex, Hex]
    hit: bool
    own: bool = False
    team: int = 0


class Tie(Frozen):
    """A line between friends: two ships in contact, or a leg of a link to a missile or drone."""

    sort: Literal["contact", "link", "weak-link"]
    ends: tuple[Hex, Hex]


class HexMapView(Tagged):
    kind: Literal["hex-chart"] = "hex-chart"
    title: str
    counters: tuple[HexCounter, ...]
    ties: tuple[Tie, ...]
    networks: tuple[tuple[str, ...], ...]
    zones: tuple[Zone, ...] = ()
    shots: tuple[HexShot, ...] = ()
    teams: tuple[str, ...] = ()
    """For a map that all sides may see: the name of the `own` team, and then of each other."""


class HexMapEvent(Event):
    """The base of the events that show a hex map, which each game words for itself."""

    chart: HexMapView


class HexMapShown(HexMapEvent):
    """One side's own map."""

    kind: Literal["plotted"] = "plotted"
