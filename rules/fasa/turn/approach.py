"""Where ships begin, their deployment, and the turns before they are in range."""

from collections.abc import Sequence

from rules.battle.approach.approach import Approach
from rules.battle.approach.deployment import Deployable, Deployment
from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import COURSES, Hex, ahead, distance, turned
from rules.battle.maps.map_view import Point
from rules.battle.orders.calls import CallForOrders
from rules.battle.setup import Battlefield, Start
from rules.battle.teams import team_of, teams_among
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fasa.charts.charts import charts_of
from rules.fasa.events import FasaMapShown, FireDeclared
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.phases import ALLOCATION, Phases, fighting
from rules.fasa.ship import FasaShip

FROM_THE_CENTRE = 10
RANKS_APART = 2
FLANK = 3
"""Places from the direct line."""
_APPROACHES = {2: (12, 6), 3: (12, 4, 8), 4: (2, 8, 4, 10)}
"""The courses on which so many teams head for the centre."""


def _usual_start(n: int, teams: int) -> Start:
    """Each further six teams start further out."""
    courses = _APPROACHES.get(teams, COURSES)
    ring, place = divmod(n, len(courses))
    out = (FROM_THE_CENTRE + 2 * min(teams - 2, 4)) * (ring + 1)
    return Start(name="", at=ahead((0, 0), courses[place], -out), course=courses[place], velocity=0, by_default=True)


def _station(start: Start, number: int, deployment: Deployment) -> Hex:
    """Neighbours in a line are two hexes apart."""
    across, astern = deployment.station(number)
    across += FLANK * deployment.to_starboard
    at = ahead((int(start.at[0]), int(start.at[1])), start.course, -astern * RANKS_APART)
    return ahead(ahead(at, turned(start.course, 1), across), turned(start.course, 2), across)


def position_at(campaign: Campaign, ship: Ship, start: Start, number: int = 0) -> FasaPosition:
    if start.course not in COURSES or any(part % 1 for part in start.at):
        raise Refusal(
            f"{ship.name} moves on hexes, so it needs whole numbers for x and y, "
            f"and a course of {listed(map(str, COURSES), 'or')}."
        )
    at, team = _station(start, number, Deployment()), team_of(campaign, ship.battle, ship.side)
    deployable = Deployable(side=ship.side, start=start, number=number, usual=start.replace(at=at))
    return FasaPosition(
        id=ship.id, team=team, at=at, course=start.course, deployable=deployable if start.by_default else None
    )


def place_fleets(draft: Draft, battle: Battle, field: Battlefield) -> None:
    by_side, by_ship = ({fold(start.name): start for start in starts} for starts in (field.sides, field.ships))
    teams, ships = teams_among(draft, battle.id, battle.sides), ships_in(draft, battle)
    for n, team in enumerate(teams):
        usual, placed = _usual_start(n, len(teams)), dict[Point, int]()
        for ship in (ship for ship in ships if ship.side in team):
            start = by_ship.get(fold(ship.name)) or by_side.get(fold(draft.side_name(ship.side)), usual)
            draft.put(position_at(draft, ship, start, placed.get(start.at, 0)))
            placed[start.at] = placed.get(start.at, 0) + 1


class FasaApproach(Approach):
    has_speed = False
    table_unless_placed = True

    def deployable(self, view: View, ship: Ship) -> Deployable | None:
        position = view.find(FasaPosition, ship.id)
        return position.deployable if position and ship.active and ship.side == view.side else None

    def deploy(self, draft: Draft, call: CallForOrders, ships: Sequence[Ship], deployment: Deployment) -> None:
        for position in draft.each(FasaPosition, (ship.id for ship in ships)):
            if place := position.deployable:
                at, seen = _station(place.start, place.number, deployment), position.seen or tuple(position.pose)
                draft.update(position, at=at, seen=seen, deployable=place.replace(chosen=deployment))

    def end_deployment(self, draft: Draft, call: CallForOrders) -> None:
        for position in draft.each(FasaPosition, draft.get(Battle, call.battle).ships):
            if position.deployable:
                draft.update(position, seen=None, deployable=None)

    def is_quiet(self, draft: Draft, call: CallForOrders) -> bool:
        """No ship is cloaked, and no two could come within range even with all their power in movement."""
        ships, phases = fighting(draft, call.battle), draft.get(Phases, call.battle)
        fasa_ships = draft.each(FasaShip, (ship.id for ship in ships))
        if phases.phase != ALLOCATION or any(each.cloaked for each in fasa_ships):
            return False
        if any(isinstance(event, FireDeclared) for event in draft.events):
            return False
        charts = charts_of(draft).firing
        reach = max((len(charts.get(m.chart, ())) for each in fasa_ships for m in each.design.mounts), default=0)
        speed = max(each.top_speed for each in fasa_ships)
        return all(_range_to_enemy(draft, ship) > reach + 2 * speed for ship in ships)

    def join_pictures(self, draft: Draft) -> None:
        last = [event for event in draft.events if isinstance(event, FasaMapShown)][-1]
        draft.events[:] = (event for event in draft.events if not isinstance(event, FasaMapShown) or event is last)


def _range_to_enemy(draft: Draft, ship: Ship) -> int:
    at, enemies = draft.get(FasaPosition, ship.id).at, known_enemies(View(draft, 0, ship.side), ship.battle)
    return min((distance(at, enemy.at) for enemy in enemies.nearest(at)), default=0)
