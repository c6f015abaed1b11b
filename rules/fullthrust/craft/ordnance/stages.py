"""Two-stage missiles and salvoes, which fly on for a turn if their first stage finds no prey."""

from math import dist

from rules.battle.maps.map_view import Point
from rules.core.draft import Draft
from rules.fullthrust.craft.craft import Craft, target_of
from rules.fullthrust.table.geometry import ahead, bearing
from rules.fullthrust.table.orbit_and_landing import holding_on

SHORTEST, LONGEST = 16, 24
MOST_TURN = 30
"""Degrees to either side."""


def first_stage(start: Point, aim: Point) -> Point:
    """It leaves room for a second stage, if the aim is beyond a first."""
    distance = dist(start, aim)
    wanted = distance if distance <= LONGEST + 3 else distance - SHORTEST
    return ahead(start, bearing(start, 12, aim) / 30, max(SHORTEST, min(LONGEST, wanted)))


def second_stage(draft: Draft, craft: Craft, turn: int) -> None:
    """Towards where its target, or else the nearest enemy, will be."""
    course = bearing(craft.trail[0], 12, craft.at) / 30
    target = target_of(draft, craft)
    aim = holding_on(draft, target[1]) if target else ahead(craft.at, course, LONGEST)
    course += max(-MOST_TURN, min(MOST_TURN, bearing(craft.at, course, aim))) / 30
    at = ahead(craft.at, course, max(SHORTEST, min(LONGEST, dist(craft.at, aim))))
    draft.update(craft, at=at, trail=(craft.at,), since=turn, endurance=0)
