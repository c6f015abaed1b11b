"""What the computer knows as it gives one ship its orders."""

from collections import Counter
from functools import cached_property

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import Hex, ahead, distance
from rules.battle.objectives.goals import goals_for
from rules.battle.objectives.objective import Goal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.design import Ordnance
from rules.starcruiser.movement import Route
from rules.starcruiser.orders.intents import FAR_SIDE, enemies_known, hex_of
from rules.starcruiser.orders.model import Launch, move_limits, order_of
from rules.starcruiser.records import Contact, HexPosition, Remote
from rules.starcruiser.sensors.control_links import ControlLink, links_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import Key, ship_unit, units_in

CENTRE = (0, 0)
TURNS_TO_EXTRAPOLATE = 2
SEARCHED_WITHIN = 2


class HexSituation:
    def __init__(self, view: View, battle: Battle, ship: Ship) -> None:
        self.view, self.battle, self.ship = view, battle, ship
        self.position, self.cruiser = view.get(HexPosition, ship.id), view.get(StarCruiserShip, ship.id)
        self.unit = ship_unit(view, ship.id)
        self.fleet = [each for each in ships_in(view, battle) if each.active and each.side == ship.side]
        self.known = enemies_known(view, ship)
        self.seen = [contact for contact in self.known if not contact.lost_on]
        self.goals = goals_for(view, battle, ship.side)
        self.stands_in = ship.owner is not None

    @property
    def crippled(self) -> bool:
        return self.cruiser.breach == "major"

    @cached_property
    def routes(self) -> list[Route]:
        """One for each hex, course and speed in which the ship can end."""
        ends: dict[tuple[Hex, int, int], Route] = {}
        for route in move_limits(self.view, self.ship).routes(self.position.at, self.position.course):
            ends.setdefault((route.end, route.course, route.speed), route)
        return list(ends.values())

    @cached_property
    def links(self) -> dict[Key, ControlLink]:
        if not self.position.remotes:
            return {}
        return links_of(self.view, list(units_in(self.view, self.battle, self.ship.side)))

    @cached_property
    def places(self) -> list[Goal]:
        """The goals that this ship meets by going somewhere."""
        return [goal for goal in self.goals if goal.do not in ("attack", "protect") and self.ship.id in goal.ships]

    def aboard(self) -> list[Ordnance]:
        return [type for type in self.cruiser.design.ordnance if self.position.left(type)]

    def hull_left(self, id: int | None) -> int:
        return self.view.get(StarCruiserShip, id or 0).hull_left

    def likely_at(self, contact: Contact) -> Hex:
        """A ship that is no longer seen is taken to have held its course for a while."""
        turns = min(TURNS_TO_EXTRAPOLATE, self.battle.turn - contact.lost_on) if contact.lost_on else 0
        return ahead(contact.at, contact.course, contact.speed * turns)

    @cached_property
    def search(self) -> Hex:
        """Where the fleet looks while it sees nothing: the freshest trail, or else the centre and the far side."""
        ours = [self.view.get(HexPosition, ship.id) for ship in self.fleet]
        trails = sorted(self.known, key=lambda contact: -(contact.lost_on or 0))
        far = hex_of(ours[0], FAR_SIDE)
        short = min(distance(position.at, far) for position in ours) > distance(CENTRE, far) + 2 * SEARCHED_WITHIN
        for at in (*map(self.likely_at, trails), CENTRE if short else far):
            if all(distance(position.at, at) > SEARCHED_WITHIN for position in ours):
                return at
        return CENTRE

    def flights(self) -> list[tuple[StarCruiserShip, Remote | Launch]]:
        """The side's missiles and drones that are out, and those that its other ships have been ordered to launch."""
        flights: list[tuple[StarCruiserShip, Remote | Launch]] = []
        for ship in self.fleet:
            launches = () if ship.id == self.ship.id else order_of(self.view, ship).launches
            own: list[Remote | Launch] = [*self.view.get(HexPosition, ship.id).remotes, *launches]
            flights += ((self.view.get(StarCruiserShip, ship.id), flight) for flight in own)
        return flights

    def missiles_after(self) -> Counter[int | None]:
        """By target."""
        after: Counter[int | None] = Counter()
        for _, flight in self.flights():
            after[flight.mission.target] += flight.count
        return after


def still_to_go(goal: Goal, route: Route) -> float:
    """In hexes. A ship that is to land must also shed its speed."""
    gap = max(0, goal.gap(route.end))
    return gap + (max(0, route.speed - goal.speed - gap / 2) if goal.do == "land" else 0)
