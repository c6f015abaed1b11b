"""A Full Thrust ship's sheet: as text, and as what its picture is drawn from."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Literal

from bot.messages.markdown import headed, lines, paragraphs, plain
from rules.core.english import count, listed
from rules.core.model import Tagged
from rules.core.ships import Ship
from rules.fullthrust.defences.stealth import stealth_level
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.imported_again import now_played
from rules.fullthrust.design.limits import irregularities
from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip, Scan


class FullThrustSheet(Tagged):
    kind: Literal["ship-sheet"] = "ship-sheet"
    title: str
    subtitle: str
    ft_ship: FullThrustShip


def _system(ft_ship: FullThrustShip, system: System) -> str:
    tag = system.tag
    states = {
        "unknown system": not system.known,
        "damaged": tag in ft_ship.lost and ft_ship.works(tag),
        "knocked out": tag in ft_ship.lost and not ft_ship.works(tag),
        f"set to {ft_ship.setting(tag)}": ft_ship.setting(tag),
        "spent": tag in ft_ship.spent,
        f"{ft_ship.left_in(system)} left": tag in ft_ship.drawn,
        f"charge {dict(ft_ship.charges).get(tag)}": tag in dict(ft_ship.charges),
        "group launched": tag in ft_ship.launched,
        "group lost": tag in ft_ship.groups_lost,
    }
    facts = ", ".join(filter(None, [plain(system.details), *(state for state, holds in states.items() if holds)]))
    return (plain(tag) if ft_ship.works(tag) else f"~~{plain(tag)}~~") + (f" ({facts})" if facts else "")


def _systems(ft_ship: FullThrustShip) -> Iterable[str]:
    systems = (
        *ft_ship.design.systems,
        *(system for system in ft_ship.core if system.load or not ft_ship.works(system.tag)),
    )
    for name, alike in groupby(systems, key=lambda system: system.name):
        yield f"{plain(name)}: {', '.join(_system(ft_ship, system) for system in alike)}"


def _power(ft_ship: FullThrustShip) -> str:
    spent = f"; {ft_ship.consumed} biomass spent" * bool(ft_ship.consumed)
    return f"power {ft_ship.power} of {ft_ship.design.power}{spent}"


def full_thrust_sheet(ft_ship: FullThrustShip) -> str:
    design = ft_ship.design
    return paragraphs(
        lines(
            f"{ft_ship.condition}; rows {'/'.join(map(str, design.rows))}, {ft_ship.rows_filled} filled",
            f"Thrust {ft_ship.thrust}, turning with {ft_ship.turn_limit}; screen level {ft_ship.screens}; "
            + f"stealth {stealth_level(ft_ship)}; " * bool(stealth_level(ft_ship))
            + (
                _power(ft_ship)
                if design.power
                else count(ft_ship.parties, "damage control party", "damage control parties")
            ),
        ),
        headed("Systems", _systems(ft_ship)),
        headed("A house design", map(plain, irregularities(design))),
        headed("Notes", map(plain, (*_roles(design), *design.notes))),
    )


def _roles(design: FullThrustDesign) -> Iterator[str]:
    if played := now_played(design):
        yield f"Wardroom now plays its {listed(played, most=3)}: send its file to /ship import again"
    if design.base:
        yield "a base: only what pierces armour reaches it"
    if design.layers:
        yield f"armour in layers of {listed(map(str, design.layers))}, from the outside in"
    if design.regenerating:
        yield f"regenerating armour: {sum(design.regenerating)} of its {count(design.armour, 'box', 'boxes')}"
    if design.stealth:
        yield f"a stealth hull of level {design.stealth}"
    if design.flawed:
        yield "a flawed design: its systems fail sooner at thresholds"
    if design.advanced_drive:
        yield "an advanced drive: it can turn with all its thrust"
    if design.tows:
        yield f"a tug, for up to mass {design.tows}"
    if design.in_bays:
        yield f"a tender, for up to mass {design.in_bays}"
    if design.streamlining != "none":
        yield f"{design.streamlining} streamlining"


def as_scanned(ship: Ship, ft_ship: FullThrustShip) -> list[str]:
    """What the reader's side has learnt of an enemy. The view shows it as it was built."""
    known = {
        Scan.MASS: f"Mass {ship.mass}, {'a merchant' if ft_ship.design.merchant else 'a warship'}.",
        Scan.DRIVES: f"As built: thrust {ft_ship.design.thrust}, screen level {ft_ship.standing_screens}.",
        Scan.SYSTEMS: headed("Systems, as built", _systems(ft_ship)),
    }
    return [text for level, text in known.items() if level <= ft_ship.known]
