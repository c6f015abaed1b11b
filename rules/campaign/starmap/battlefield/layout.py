"""The table for a battle on the star map: each fleet from the way of its lane, among the system's terrain."""

from collections.abc import Mapping, Sequence
from math import dist, hypot

from rules.battle.maps.map_view import Body, Point
from rules.battle.objectives.objective import Objective
from rules.battle.setup import Battlefield, Start
from rules.campaign.starmap.battlefield.hexes import round_the_centre_hex
from rules.campaign.starmap.battlefield.situations import Engagement, Fleets
from rules.campaign.starmap.battlefield.terrain import bodies_of, towards
from rules.campaign.starmap.battlefield.turning import Rotation, bearing, points_between, turned_to
from rules.campaign.starmap.map import StarMap, game_on, season_of
from rules.campaign.starmap.records import Encounter, ShipLocation
from rules.campaign.starmap.season_rules import season_rules
from rules.core.ships import Ship
from rules.core.state import Campaign

POINTS_APART = 3
"""The least, by the clock, between two fleets that come the same way."""
ROOM = 5
"""MU between where a fleet starts and any body."""
Alerts = Mapping[int, str | None]
"""By ship."""


def battlefield(
    campaign: Campaign, encounter: Encounter, fleets: Fleets, alerts: Alerts, engagement: Engagement | None
) -> Battlefield:
    season, sides = season_of(campaign), list(fleets)
    on_hexes = game_on(campaign).map_units == "hexes"
    apart = surprise_range(campaign) if encounter.ambushes and len(sides) == 2 else None
    arrivals = {side: _arrival(campaign, encounter, own) for side, own in fleets.items()}
    starts: dict[int, Start] = {}
    for n, (side, own) in enumerate(fleets.items()):
        if start := season.start(n, len(sides), [alert for ship in own if (alert := alerts[ship.id])]):
            starts[side] = start
    objective = engagement.objective if engagement else None
    if engagement and objective and not _is_even(objective):
        roles = (engagement.attacker, engagement.defender)
        objective = turned_to(objective, [arrivals[side] for side in roles])
        if on_hexes:
            starts = {}
        for side, role in zip(roles, objective.roles, strict=True):
            if role.at and side in starts:
                velocity = role.velocity if starts[side].velocity else 0
                starts[side] = starts[side].replace(at=role.at, course=role.course, velocity=velocity)
        if apart and starts:
            starts[roles[0]] = _within(starts[roles[0]], starts[roles[1]].at, apart)
    else:
        objective = objective and Rotation(centre=objective.roles[0].goals[0].at).objective(objective)
        place = round_the_centre_hex if on_hexes else _round_the_centre
        starts = place(starts, _bearings(arrivals, _homeward(campaign, encounter, sides)), apart) if starts else {}
    terrain: Sequence[Body] = ()
    if season.has_planets and not encounter.lane_to:
        system = campaign.get(StarMap, 0).system(encounter.system)
        terrain = _placed(list(bodies_of(system)), objective, [start.at for start in starts.values()])
    return Battlefield(
        bodies=tuple(terrain),
        sides=tuple(
            start.replace(name=campaign.side_name(ally))
            for side, start in starts.items()
            for ally in sorted({ship.side for ship in fleets[side]})
        ),
        alerts=tuple((ship.name, alert) for own in fleets.values() for ship in own if (alert := alerts[ship.id])),
        scramble=True,
        objective=objective and _without_terrain(objective).at_planet(encounter.system),
        attacker=campaign.side_name(engagement.attacker) if engagement else None,
    )


def surprise_range(campaign: Campaign) -> int:
    """In the game's units."""
    rule = season_rules().stances
    return rule.surprise_hexes if game_on(campaign).map_units == "hexes" else rule.surprise_range


def _is_even(objective: Objective) -> bool:
    """Whether both roles want the same at one point, so that they may come to it from anywhere."""
    one, other = objective.roles
    places = {(goal.at, goal.edge) for goal in one.goals}
    return one.goals == other.goals and places == {(one.goals[0].at, None)}


def _arrival(campaign: Campaign, encounter: Encounter, fleet: Sequence[Ship]) -> float | None:
    """The bearing of the system from which its heaviest newcomer came. None if all were here already."""
    for ship in sorted(fleet, key=lambda ship: -ship.mass):
        location = campaign.get(ShipLocation, ship.id)
        if encounter.lane_to:
            far_end = encounter.lane_to if location.system == encounter.system else encounter.system
            return _bearing_of(campaign, far_end, location.system)
        if location.came_from:
            return _bearing_of(campaign, encounter.system, location.came_from)
    return None


def _homeward(campaign: Campaign, encounter: Encounter, sides: Sequence[int]) -> dict[int, float]:
    """The bearing of the lane to each side's home. At its home, that of the last lane listed."""
    star_map = campaign.get(StarMap, 0)
    routes, lanes = star_map.routes_from(encounter.system), star_map.system(encounter.system).lanes
    ways = {side: routes[star_map.home_of(side) or encounter.system] or lanes[::-1] for side in sides}
    return {side: _bearing_of(campaign, encounter.system, way[0]) for side, way in ways.items()}


def _bearing_of(campaign: Campaign, here: str, there: str) -> float:
    start, end = map(campaign.get(StarMap, 0).system, (here, there))
    return bearing((start.x, start.y), (end.x, end.y))


def _bearings(arrivals: Mapping[int, float | None], homeward: Mapping[int, float]) -> dict[int, float]:
    """Those that were here already come last, and so give way."""
    sides = sorted(arrivals, key=lambda side: arrivals[side] is None)
    return {side: homeward[side] if (arrival := arrivals[side]) is None else arrival for side in sides}


def _round_the_centre(
    starts: Mapping[int, Start], bearings: Mapping[int, float], apart: int | None
) -> dict[int, Start]:
    """Each in turn faces the centre from as near its lane as there is room."""
    points: dict[int, int] = {}
    for side, wanted in bearings.items():
        points[side] = _free_point(wanted, list(points.values()))
    reach = {side: hypot(*start.at) for side, start in starts.items()}
    if apart and starts:
        reach = dict.fromkeys(starts, apart / dist(*(towards(point, 1) for point in points.values())))
    return {
        side: start.replace(at=towards(points[side], reach[side]), course=(points[side] + 6) % 12 or 12)
        for side, start in starts.items()
    }


def _free_point(wanted: float, taken: Sequence[int]) -> int:
    def room(point: int) -> float:
        return min([POINTS_APART, *(points_between(point, other) for other in taken)])

    return min(range(12), key=lambda point: (-room(point), points_between(point, wanted)))


def _within(start: Start, enemy: Point, distance: float) -> Start:
    return start.replace(at=_sum(enemy, towards(bearing(enemy, start.at), distance)))


def _without_terrain(objective: Objective) -> Objective:
    """The system has its own, so it keeps only the bodies that its goals name."""
    places = {goal.place for role in objective.roles for goal in role.goals}
    return objective.replace(bodies=tuple(body for body in objective.bodies if body.name in places))


def _placed(terrain: Sequence[Body], objective: Objective | None, starts: Sequence[Point]) -> list[Body]:
    """All moved as one: the planet to where the objective needs it, or else as near the centre as is out of the way.

    A body that would still be in the way is left off the table.
    """
    named = _without_terrain(objective).bodies if objective else ()
    planets = [body for body in named if body.sort == "planet"]
    goals = [goal for role in objective.roles for goal in role.goals] if objective else []
    keep_clear = [
        *((at, ROOM) for at in starts),
        *((body.at, ROOM + body.diameter / 2) for body in named if body not in planets),
        *((goal.at, 0) for goal in goals if goal.radius and all(goal.place != body.name for body in named)),
    ]

    def clear_at(centre: Point) -> list[Body]:
        moved = (body.replace(at=_sum(body.at, centre)) for body in terrain)
        return [
            body
            for body in moved
            if (planets and body.sort == "planet")
            or all(dist(body.at, at) >= body.diameter / 2 + room for at, room in keep_clear if body.solid)
        ]

    ring = season_rules().terrain.ring
    anywhere = [(0, 0), *(towards(point, reach) for reach in (ring / 2, ring, 2 * ring) for point in range(12))]
    choices = map(clear_at, [body.at for body in planets[:1]] or anywhere)
    return max(choices, key=lambda bodies: sum(body.diameter for body in bodies))


def _sum(one: Point, other: Point) -> Point:
    return one[0] + other[0], one[1] + other[1]
