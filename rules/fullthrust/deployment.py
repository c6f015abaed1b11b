"""Setting up the table: default positions, a scenario's, and the umpire's own."""

from collections.abc import Iterator, Sequence
from math import cos, dist, radians, sin, tau
from typing import Literal

from rules.battle.approach.deployment import Deployable, Deployment, Speed
from rules.battle.battle import Battle, battle_of, enter_battle, ships_in
from rules.battle.maps.map_view import Body, Edges, Point
from rules.battle.objectives.goals import places_in
from rules.battle.setup import (
    LARGEST_BODY,
    MOST_BODIES,
    MOST_GRAVITY,
    SORTS,
    Battlefield,
    Start,
    require_setting_up,
    usual_sort,
)
from rules.battle.teams import teams_among
from rules.core.draft import Command, Draft
from rules.core.grouping import grouped
from rules.core.names import fold, keyword, new_name
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.events import BodyPlaced, ShipPlaced
from rules.fullthrust.table.geometry import FULL_CIRCLE, ahead, bearing, turned
from rules.fullthrust.table.orbit_and_landing import on_surface
from rules.fullthrust.table.positions import BattleTable, Position
from rules.fullthrust.table.towing import attach, towed_by, why_not_tow

TABLE = Edges(left=-36, bottom=-24, right=36, top=24)
MARGIN = 12
"""The table grows to leave this much beyond any ship that starts near its edge, or outside it."""
BEYOND_A_GOAL = 6
FROM_THE_CENTRE = 22
STARTING_VELOCITY = 6
ABREAST = 3
FLANK = 10
"""MU from the direct line."""
FASTER_BY = 4
CLEARANCE = 1
"""The least by which a default course misses a planet or asteroid."""


def usual_start(n: int, sides: int) -> Start:
    """Evenly round the centre and facing it, the first side from the left."""
    course = turned(3, round(FULL_CIRCLE * n / sides))
    radius = FROM_THE_CENTRE * max(1, sides / 4)
    at = ahead((0, 0), course, -radius)
    if sides > FULL_CIRCLE:  # some must share a course, so they stand between the points of the clock
        at = -radius * cos(tau * n / sides), radius * sin(tau * n / sides)
    return Start(name="", at=at, course=course, velocity=STARTING_VELOCITY, by_default=True)


def _starting(ship: Ship, start: Start) -> Position:
    return Position(id=ship.id, at=start.at, facing=start.course, course=start.course, velocity=start.velocity)


def _formation(start: Start, ships: Sequence[Ship]) -> Iterator[Position]:
    """Lines abreast, the heaviest ships in the middle of the first."""
    for n, ship in enumerate(sorted(ships, key=lambda ship: -ship.mass)):
        yield _starting(ship, start.replace(at=_station(start, n, Deployment())))


def _station(start: Start, number: int, deployment: Deployment) -> Point:
    file, rank = deployment.station(number)
    across = file * ABREAST + deployment.to_starboard * FLANK
    return ahead(ahead(start.at, turned(start.course, 3), across), start.course, -rank * ABREAST)


def starting_velocity(place: Deployable, speed: Speed) -> int:
    usual = place.start.velocity
    return {"slow": usual // 2, "cruising": usual, "fast": usual + FASTER_BY}[speed]


def deployed(position: Position, deployment: Deployment, table: BattleTable) -> Position:
    """It keeps inside the table. If its station is in a body, it stays where it would usually be."""
    place, edges = position.deployable, table.edges
    assert place
    x, y = _station(place.start, place.number, deployment)
    at = (
        min(max(x, edges.left + CLEARANCE), edges.right - CLEARANCE),
        min(max(y, edges.bottom + CLEARANCE), edges.top - CLEARANCE),
    )
    blocked = any(body.solid and dist(at, body.at) < body.diameter / 2 + CLEARANCE for body in table.bodies)
    moved = position.replace(
        at=place.usual.at if blocked else at,
        velocity=starting_velocity(place, deployment.speed),
        deployable=place.replace(chosen=deployment),
    )
    return _turned_clear(moved.heading(place.start.course), table.bodies)


def _deployable(draft: Draft, position: Position, start: Start, number: int) -> Position:
    """A base has no say in where it begins, and nor has a ship that is caught unready."""
    ft_ship = draft.get(FullThrustShip, position.id)
    if ft_ship.design.base or ft_ship.alert is not Alert.RED:
        return position
    usual = start.replace(at=position.at, course=position.facing)
    side = draft.get(Ship, position.id).side
    return position.replace(deployable=Deployable(side=side, start=start, number=number, usual=usual))


def _turned_clear(position: Position, bodies: Sequence[Body]) -> Position:
    """By the fewest points that leave nothing solid ahead of it."""
    turns = sorted(range(FULL_CIRCLE // 2, -FULL_CIRCLE // 2, -1), key=abs)
    courses = (position.heading(turned(position.facing, points)) for points in turns)
    return next((each for each in courses if not any(_is_aimed_at(each, body) for body in bodies)), position)


def _is_aimed_at(position: Position, body: Body) -> bool:
    off = radians(bearing(position.at, position.course, body.at))
    misses_by = dist(position.at, body.at) * abs(sin(off)) - body.diameter / 2
    return body.solid and cos(off) > 0 and misses_by < CLEARANCE


def deploy(draft: Draft, battle: Battle, field: Battlefield) -> None:
    ships = ships_in(draft, battle)
    by_side, by_ship = ({fold(start.name): start for start in starts} for starts in (field.sides, field.ships))
    teams = teams_among(draft, battle.id, battle.sides)
    starts = {
        side: by_side.get(fold(draft.side_name(side))) or usual_start(n, len(teams))
        for n, team in enumerate(teams)
        for side in team
    }
    for start, fleet in grouped(ships, lambda ship: starts[ship.side].replace(name="")).items():
        for number, position in enumerate(_formation(start, fleet)):
            if start.by_default:
                draft.put(_deployable(draft, _turned_clear(position, field.bodies), start, number))
            else:
                draft.put(position)
    for ship in ships:
        if own := by_ship.get(fold(ship.name)):
            draft.put(_starting(ship, own))
    movements = {fold(name): movement for name, movement in field.movements}
    for ship in ships:
        if movements.get(fold(ship.name), draft.options.of(FullThrustOptions).movement) == "vector":
            draft.update(draft.get(Position, ship.id), vector=True)
    draft.put(BattleTable(id=battle.id, edges=_edges_round(draft, battle), bodies=field.bodies))
    named = {fold(ship.name): ship for ship in ships}
    for tug, load in ((named.get(fold(tug)), named.get(fold(load))) for tug, load in field.tows):
        if tug and load and tug.side == load.side:
            if hindrance := why_not_tow(draft, tug, load):
                raise Refusal(f"In the scenario, {hindrance}")
            attach(draft, tug, load)
            for ship in (tug, load):
                draft.update(draft.get(Position, ship.id), deployable=None)
    _dig_in(draft, battle)


def _dig_in(draft: Draft, battle: Battle) -> None:
    """A base stands on the nearest planet, at the point nearest to where it was put. It never moves."""
    planets = [body for body in draft.get(BattleTable, battle.id).bodies if body.solid and not body.velocity]
    for position in (draft.get(Position, id) for id in battle.ships if draft.get(FullThrustShip, id).design.base):
        nearest = min(planets, key=lambda planet: dist(planet.at, position.at) - planet.diameter / 2, default=None)
        draft.put(on_surface(position, nearest) if nearest else position.replace(velocity=0))


def _edges_round(draft: Draft, battle: Battle) -> Edges:
    ships = [(draft.get(Position, id).undeployed.at, MARGIN) for id in battle.ships]
    held = [*ships, *((goal.at, 0 if goal.edge else BEYOND_A_GOAL) for goal in places_in(draft, battle))]
    return Edges(
        left=min(TABLE.left, *(round(x - margin) for (x, _), margin in held)),
        bottom=min(TABLE.bottom, *(round(y - margin) for (_, y), margin in held)),
        right=max(TABLE.right, *(round(x + margin) for (x, _), margin in held)),
        top=max(TABLE.top, *(round(y + margin) for (_, y), margin in held)),
    )


def place(draft: Draft, ship: Ship, start: Start) -> None:
    battle = battle_of(draft, ship)
    draft.put(_starting(ship, start).replace(vector=draft.get(Position, ship.id).vector))
    for load in towed_by(draft, ship):
        attach(draft, ship, load)
    draft.update(draft.get(BattleTable, battle.id), edges=_edges_round(draft, battle))
    _dig_in(draft, battle)
    put = draft.get(Position, ship.id)
    draft.emit(ShipPlaced(ship=ship.ref, at=put.at, course=put.facing, velocity=put.velocity))


class PlaceBody(Command):
    kind: Literal["place-body"] = "place-body"
    x: float
    y: float
    diameter: float
    name: str | None = None
    course: int = 12
    velocity: int = 0
    sort: str | None = None
    gravity: float | None = None
    atmosphere: bool = False
    battle: str | None = None

    def apply(self, draft: Draft) -> None:
        draft.require_umpire("place an asteroid or planet")
        battle, at = enter_battle(draft, self.battle), (self.x, self.y)
        require_setting_up(battle, at, self.course, self.velocity)
        battle_table = draft.find(BattleTable, battle.id)
        if battle_table is None:
            raise Refusal(f"Asteroids and planets are for Full Thrust, and {battle.name} is of another game.")
        if not 0 < self.diameter <= LARGEST_BODY or len(battle_table.bodies) >= MOST_BODIES:
            raise Refusal(f"A battle has up to {MOST_BODIES} bodies, each over 0 and up to {LARGEST_BODY} MU across.")
        if not 0 <= (self.gravity or 0) <= MOST_GRAVITY:
            raise Refusal(f"`gravity` is 0 to {MOST_GRAVITY} m/s². The Earth's is 9.8.")
        usual = usual_sort(self.diameter, self.gravity is not None or self.atmosphere)
        sort = keyword(self.sort or usual, SORTS, "sort of body")
        if sort in ("swarm", "dust") and (self.gravity is not None or self.atmosphere):
            raise Refusal("A meteor swarm or a dust cloud has no gravity or atmosphere.")
        name = new_name(
            self.name or f"{sort.title()} {len(battle_table.bodies) + 1}", "body", (b.name for b in battle_table.bodies)
        )
        given = self.model_dump(include={"diameter", "course", "velocity", "gravity", "atmosphere"})
        draft.update(
            battle_table,
            bodies=(*battle_table.bodies, Body.model_validate({"name": name, "at": at, "sort": sort, **given})),
        )
        _dig_in(draft, battle)
        draft.emit(BodyPlaced(name=name, at=at, diameter=self.diameter))
