"""Fire arcs: which a weapon covers, and which a target is in."""

from rules.battle.maps.map_view import Point
from rules.fullthrust.design.systems import Edition, System
from rules.fullthrust.table.geometry import arc_of, bearing
from rules.fullthrust.table.positions import Position

AFT = "A"


def arcs_covered(weapon: System, edition: Edition) -> tuple[str, ...]:
    """A mount that names no arc covers all. None fires aft."""
    return tuple(arc for arc in weapon.arcs or edition.arcs if arc != AFT)


def rolled_over(weapon: System) -> System:
    """With its arcs as they lie on the map while its ship is upside down."""
    return weapon.replace(arcs=tuple(arc.translate(str.maketrans("PS", "SP")) for arc in weapon.arcs))


def arc_to(firer: Position, target: Point, edition: Edition) -> str:
    """The ship's own arc: when it has rolled, what lies to port is in its starboard arcs."""
    off = bearing(firer.at, firer.facing, target)
    return arc_of(-off if firer.rolled else off, edition)
