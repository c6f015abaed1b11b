"""What the computer knows as it gives one ship its orders."""

from collections import Counter
from functools import cached_property
from itertools import cycle
from math import dist

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import Hex, ahead, course_to, distance, turned
from rules.battle.objectives.goals import goals_for
from rules.battle.objectives.objective import Goal
from rules.battle.objectives.scoresheet import sheet_of
from rules.battle.setup import FARTHEST
from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.design import Ordnance
from rules.starcruiser.movement import Route
from rules.starcruiser.orders.intents import FAR_SIDE, enemies_known, hex_of
from rules.starcruiser.orders.model import Launch, move_limits, order_of
from rules.starcruiser.records import Contact, HexPosition, Remote, RemoteMission, contacts_of
from rules.starcruiser.sensors.control_links import ControlLink, links_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import Key, decoys_left, ship_unit, units_in

CENTRE = (0, 0)
TURNS_TO_EXTRAPOLATE = 2
SEARCHED_WITHIN = 2
TOO_NEAR_TO_HIDE = 4
DECOY_WIDE = 6


class HexSituation:
    def __init__(self, view: View, battle: Battle, ship: Ship) -> None:
        self.view, self.battle, self.ship = view, battle, ship
        self.position, self.cruiser = view.get(HexPosition, ship.id), view.get(StarCruiserShip, ship.id)
        self.unit = ship_unit(view, ship.id)
        self.fleet = [each for each in ships_in(view, battle) if each.active and each.side == ship.side]
        self.known = enemies_known(view, ship)
        self.seen = [contact for contact in self.known if not contact.lost_on]
        self.plot = contacts_of(view, battle.id, ship.side)
        self.goals = goals_for(view, battle, ship.side)
        self.stands_in = ship.owner is not None

    @property
    def crippled(self) -> bool:
        return self.cruiser.breach == "major"

    @cached_property
    def enemies(self) -> list[Ship]:
        """Which ships they are is public."""
        return [
            each
            for each in ships_in(self.view, self.battle)
            if each.active and is_enemy(self.view, self.ship, each.side)
        ]

    @cached_property
    def suspects(self) -> list[Contact]:
        """A guess at each blip in sight: one of the enemies that are not, the brightest first, coming this way."""
        seen = {contact.ship for contact in self.seen}
        unseen = self.view.each(StarCruiserShip, (each.id for each in self.enemies if each.id not in seen))
        unseen.sort(key=lambda ship: -ship.design.signature)
        return [
            Contact(
                ship=ship.id,
                name=blip.name,
                sort=ship.design.sort,
                count=1,
                at=blip.at,
                course=course_to(blip.at, self.position.at),
                speed=ship.now.limits.max_speed,
                blip=blip.number,
            )
            for blip, ship in zip(self.plot.live_blips, cycle(unseen))
        ]

    def is_a_guess(self, contact: Contact) -> bool:
        return any(contact is suspect for suspect in self.suspects)

    def mission_at(self, contact: Contact) -> RemoteMission:
        return RemoteMission(blip=contact.blip) if self.is_a_guess(contact) else RemoteMission(target=contact.ship)

    def target_of(self, mission: RemoteMission) -> Contact | None:
        """If it is in sight."""
        if mission.blip:
            return next((contact for contact in (*self.suspects, *self.seen) if contact.blip == mission.blip), None)
        return next((contact for contact in self.seen if contact.ship == mission.target), None)

    def decoy_towards(self, goal: Hex) -> Hex | None:
        """To one side of it, if the ship has a decoy and is far enough from the enemy for one to be of use."""
        at = self.position.at
        if not decoys_left(self.view, self.ship) or any(distance(at, each.at) < TOO_NEAR_TO_HIDE for each in self.seen):
            return None
        side = 1 if (self.ship.id + len(self.position.decoys)) % 2 else -1
        x, y = ahead(goal, turned(course_to(at, goal), 2 * side), DECOY_WIDE)
        return max(-FARTHEST, min(FARTHEST, x)), max(-FARTHEST, min(FARTHEST, y))

    @cached_property
    def routes(self) -> list[Route]:
        """One for each hex, course and speed in which the ship can end. A fighter must leave its carrier."""
        ends: dict[tuple[Hex, int, int], Route] = {}
        for route in move_limits(self.view, self.ship).routes(self.position.at, self.position.course):
            if route.speed or not self.position.aboard:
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
    def launch_sites(self) -> list[Hex]:
        """Where the missiles in sight seem to have come from."""
        return [ahead(each.at, each.course, -each.speed) for each in self.plot.contacts if each.sort == "missile"]

    @cached_property
    def expected(self) -> Hex | None:
        """Where an enemy that makes straight for its objective will be in two moves."""
        sheet = sheet_of(self.view, self.battle)
        goals = {side: goals_for(self.view, self.battle, side) for side in self.battle.sides}
        for enemy in self.enemies:
            role = sheet.role_of(enemy.side)
            goal = next((goal for goal in goals[enemy.side] if goal.place and enemy.id in goal.ships), None)
            if role and role.at and goal:
                aim, speed = goal.aim_from(role.at), self.view.get(StarCruiserShip, enemy.id).now.limits.max_speed
                gone = min(1, speed * (self.battle.turn + 1) / max(1, dist(role.at, aim)))
                x, y = (round(start + (end - start) * gone) for start, end in zip(role.at, aim, strict=True))
                return x, y
        return None

    @cached_property
    def search(self) -> Hex:
        """Where the fleet looks while it sees nothing.

        The freshest trail; or else the enemy's way to its objective; or else the centre and the far side.
        """
        ours = [self.view.get(HexPosition, ship.id) for ship in self.fleet]
        trails = [(contact.lost_on, self.likely_at(contact)) for contact in self.known]
        trails += ((blip.lost_on, blip.at) for blip in self.plot.blips)
        trails += ((self.battle.turn, at) for at in self.launch_sites)
        trails.sort(key=lambda trail: -(trail[0] or self.battle.turn + 1))
        far = hex_of(ours[0], FAR_SIDE)
        short = min(distance(position.at, far) for position in ours) > distance(CENTRE, far) + 2 * SEARCHED_WITHIN
        for at in (*(at for _, at in trails), self.expected or (CENTRE if short else far)):
            if all(distance(position.at, at) > SEARCHED_WITHIN for position in ours):
                return at
        return self.expected or CENTRE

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
            target = self.target_of(flight.mission)
            after[target.ship if target else flight.mission.target] += flight.count
        return after


def still_to_go(goal: Goal, route: Route) -> float:
    """In hexes. A ship that is to land must also shed its speed."""
    gap = max(0, goal.gap(route.end))
    return gap + (max(0, route.speed - goal.speed - gap / 2) if goal.do == "land" else 0)
