"""Where fleets start in a game that is fought on hexes."""

from collections.abc import Mapping

from rules.battle.maps.hexes import COURSES, ahead, distance, turned
from rules.battle.setup import Start
from rules.campaign.starmap.battlefield.turning import points_between

HEXSIDES_APART = 2
"""The least, where there is room, between two fleets that come the same way."""


def round_the_centre_hex(
    starts: Mapping[int, Start], bearings: Mapping[int, float], apart: int | None
) -> dict[int, Start]:
    """Each in turn faces the centre from the hexside nearest its bearing that is free."""
    taken: dict[int, int] = {}

    def room(course: int) -> float:
        return min([HEXSIDES_APART, *(points_between(course, other) / 2 for other in taken.values())])

    for side, wanted in bearings.items():
        taken[side] = min(COURSES, key=lambda course: (-room(course), points_between(course, wanted)))
    reach = {side: distance((0, 0), (int(start.at[0]), int(start.at[1]))) for side, start in starts.items()}
    return {
        side: start.replace(
            at=ahead((0, 0), taken[side], apart // 2 if apart else reach[side]), course=turned(taken[side], 3)
        )
        for side, start in starts.items()
    }
