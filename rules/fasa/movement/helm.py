"""Steering for an intent, one phase at a time, from what the ship's side knows."""

import re
from functools import cache
from typing import NamedTuple

from rules.battle.maps.hex_bounds import require_on_map
from rules.battle.maps.hexes import Hex, ahead, axial, distance, off_the_bow, shifted, shown
from rules.battle.objectives.goals import goal_at
from rules.battle.objectives.objective import OUTWARD
from rules.battle.orders.intents import Intent
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fasa.movement.geometry import Pose
from rules.fasa.movement.plot import ASTERN, FORWARD, PORT, STARBOARD, path_of
from rules.fasa.movement.positions import FasaPosition, known_enemies

CENTRE = "the centre"
CLOSE = 2
"""The range at which a ship stops closing."""
WELL_PAST = 20
"""Hexes beyond an edge to steer for."""
LOOK_AHEAD = 4
"""Movement points that are planned together."""
HEXES_A_HEXSIDE = 2.5
"""How many hexes of range are worth giving up to bring the bow one hexside nearer."""
_HEX = re.compile(r"(?:hex )?\(?(-?[0-9]{1,6})[ ,]+(-?[0-9]{1,6})\)?")


class Waypoint(NamedTuple):
    at: Hex
    range: int = 0
    """To be kept from it, bow on."""
    flee: bool = False


def place_named(campaign: Campaign, ship: Ship, typed: str) -> str:
    """As an intent spells it: a place that the objective names, a hex, or the centre."""
    if goal := goal_at(campaign, ship, typed):
        return goal.place
    return CENTRE if _is_the_centre(typed) else shown(_hex_named(typed))


def _is_the_centre(typed: str) -> bool:
    return typed.removeprefix("the ") in ("centre", "center")


def _hex_named(typed: str) -> Hex:
    if _is_the_centre(typed):
        return 0, 0
    if not (match := _HEX.fullmatch(typed)):
        raise Refusal(f"There is no place {quoted(typed)}. Name a hex, such as `4, -2`, or `{CENTRE}`.")
    at = int(match[1]), int(match[2])
    require_on_map(at)
    return at


def waypoint_for(view: View, ship: Ship, intent: Intent) -> Waypoint:
    """Or a refusal. A cloaked enemy is sought where it was last seen."""
    intent.require_complete()
    at = view.get(FasaPosition, ship.id).at
    if intent.goal == "go-to":
        if not (goal := goal_at(view, ship, intent.place or "")):
            return Waypoint(_hex_named(intent.place or ""))
        x, y = goal.aim_from(at)
        out_x, out_y = OUTWARD[goal.edge] if goal.edge and ship.id in goal.ships else (0, 0)
        return Waypoint((round(x + out_x * WELL_PAST), round(y + out_y * WELL_PAST)))
    if intent.goal == "break-off":
        if not (nearest := known_enemies(view, ship.battle).nearest(at)):
            raise Refusal("No enemy is left.")
        return Waypoint(nearest[0].at, flee=True)
    other = view.find(Ship, intent.ship)
    if other is None or other.battle != ship.battle or not other.active:
        raise Refusal(f"{other.name if other else 'That ship'} is not in this fight.")
    if other.id == ship.id:
        raise Refusal(f"Name a ship other than {ship.name}.")
    position = view.get(FasaPosition, other.id)
    if intent.goal == "follow":
        return Waypoint(ahead(position.at, position.course, -CLOSE))
    return Waypoint(position.at, intent.distance or CLOSE)


@cache
def moves_from(course: int, points: int, astern: bool = True) -> tuple[tuple[str, int, int, int], ...]:
    """The shortest steps to each place that so many points reach, with its `axial` offset and its course."""
    found = {Pose((0, 0), course): ""}
    edge = dict(found)
    for _ in range(points):
        reached: dict[Pose, str] = {}
        for pose, steps in edge.items():
            for step in FORWARD + PORT + STARBOARD + ASTERN * (astern and ASTERN not in steps):
                if (end := path_of(pose, step)[-1]) not in found:
                    found[end] = reached[end] = steps + step
        edge = reached
    return tuple((steps, *axial(pose.at), pose.course) for pose, steps in found.items())


def steer(pose: Pose, points: int, waypoint: Waypoint) -> str:
    """One phase's steps."""
    steps = ""
    while points > 0:
        moves = moves_from(pose.course, min(points, LOOK_AHEAD), ASTERN not in steps)
        ends = {each: Pose(shifted(pose.at, across, up), course) for each, across, up, course in moves}
        _, _, best = min((_shortfall(end, waypoint), n, each) for n, (each, end) in enumerate(ends.items()))
        if not best:
            break
        pose, steps, points = ends[best], steps + best, points - len(best)
    return steps


def _shortfall(pose: Pose, waypoint: Waypoint) -> float:
    gap, bearing = distance(pose.at, waypoint.at), abs(off_the_bow(pose.at, pose.course, waypoint.at))
    hexes, astray = (-gap, 180 - bearing) if waypoint.flee else (abs(gap - waypoint.range), bearing)
    return round(hexes + max(0, astray - 30) / 60 * HEXES_A_HEXSIDE, 6)
