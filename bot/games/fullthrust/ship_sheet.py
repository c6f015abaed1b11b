"""A Full Thrust ship's sheet: as text, and as what its picture is drawn from."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from bot.messages.markdown import headed, lines, paragraphs, plain
from rules.core.english import count
from rules.core.model import Tagged
from rules.core.ships import Ship
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.systems import DRIVE, System
from rules.fullthrust.ship import FullThrustShip, Scan


class FullThrustSheet(Tagged):
    kind: Literal["ship-sheet"] = "ship-sheet"
    title: str
    subtitle: str
    vessel: FullThrustShip


def _system(vessel: FullThrustShip, system: System) -> str:
    tag = system.tag
    states = {
        "unknown system": not system.known,
        "damaged": tag == DRIVE and tag in vessel.lost and vessel.works(tag),
        "knocked out": tag in vessel.lost and not vessel.works(tag),
        "spent": tag in vessel.spent,
        f"{vessel.left_in(system)} left": tag in vessel.drawn,
        f"charge {dict(vessel.charges).get(tag)}": tag in dict(vessel.charges),
        "group launched": tag in vessel.launched,
        "group lost": tag in vessel.groups_lost,
    }
    facts = ", ".join(filter(None, [plain(system.details), *(state for state, holds in states.items() if holds)]))
    return (plain(tag) if vessel.works(tag) else f"~~{plain(tag)}~~") + (f" ({facts})" if facts else "")


def _systems(vessel: FullThrustShip) -> Iterable[str]:
    systems = (*vessel.design.systems, *(system for system in vessel.core if not vessel.works(system.tag)))
    for name, alike in groupby(systems, key=lambda system: system.name):
        yield f"{plain(name)}: {', '.join(_system(vessel, system) for system in alike)}"


def full_thrust_sheet(vessel: FullThrustShip) -> str:
    design = vessel.design
    return paragraphs(
        lines(
            f"{vessel.condition}; rows {'/'.join(map(str, design.rows))}, {vessel.rows_filled} filled",
            f"Thrust {vessel.thrust}, turning with {vessel.turn_limit}; screen level {vessel.screens}; "
            + count(vessel.parties, "damage control party", "damage control parties"),
        ),
        headed("Systems", _systems(vessel)),
        headed("Notes", map(plain, (*_roles(design), *design.notes))),
    )


def _roles(design: FullThrustDesign) -> Iterator[str]:
    if design.base:
        yield "a base: only what pierces armour reaches it"
    if design.tows:
        yield f"a tug, for up to mass {design.tows}"
    if design.streamlining != "none":
        yield f"{design.streamlining} streamlining"


def as_scanned(ship: Ship, vessel: FullThrustShip) -> list[str]:
    """What the reader's side has learnt of an enemy. The view shows it as it was built."""
    known = {
        Scan.MASS: f"Mass {ship.mass}, {'a merchant' if vessel.design.merchant else 'a warship'}.",
        Scan.DRIVES: f"As built: thrust {vessel.design.thrust}, screen level {vessel.standing_screens}.",
        Scan.SYSTEMS: headed("Systems, as built", _systems(vessel)),
    }
    return [text for level, text in known.items() if level <= vessel.known]
