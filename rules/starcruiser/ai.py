"""The computer's orders. It has only its side's view, so it knows no more than a player does."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.battle import Battle, ships_in
from rules.battle.hexes import Hex, distance, off_the_bow
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.crew_quality import long_shot
from rules.starcruiser.design import Ordnance
from rules.starcruiser.movement import HexMove, path_of
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task, move_limits, order_of
from rules.starcruiser.records import HexPosition, Remote, RemoteMission, contacts_of
from rules.starcruiser.sectors import SECTORS, sector_of
from rules.starcruiser.sensors.networks import links_of
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import largest_flight, ship_unit, units_in, working_stations

CENTRE = (0, 0)
STAND_OFF = 7
"""How far from the enemy a ship keeps while it has missiles left."""
MOVES_TO_ARRIVE = 2
ENOUGH = 0.75
"""Missiles to send for each hull hit that a target has left."""
WIDEST_FLIGHT = 3
"""A larger one is too slow to catch a ship."""


class StarCruiserAI:
    def __init__(self, view: View, battle: Battle, ship: Ship) -> None:
        self._view, self._battle, self._ship = view, battle, ship
        self._after = _missiles_after(view, battle)
        self._position, self._cruiser = view.get(HexPosition, ship.id), view.get(StarCruiserShip, ship.id)
        plot = contacts_of(view, battle.id, ship.side)
        ships = tuple(contact for contact in plot.contacts if contact.ship and view.get(Ship, contact.ship).active)
        self._plot = plot.replace(contacts=ships)
        self._target = min(ships, key=lambda c: (bool(c.lost_on), distance(c.at, self._position.at)), default=None)
        self._seen = self._target is not None and not self._target.lost_on
        self._goal: Hex = self._target.at if self._target else CENTRE

    def order(self) -> StarCruiserOrder:
        tasks, launches = tuple(self._tasks()), tuple(self._launches())
        move = max(move_limits(self._view, self._ship).moves(), key=self._worth)
        return StarCruiserOrder(move=move, lit=self._sensors(), tasks=tasks, launches=launches)

    def _sensors(self) -> tuple[int, ...] | None:
        """It lights up only when listening has failed, and the enemy should be near."""
        active = ship_unit(self._view, self._ship.id).active
        if active and not self._seen and distance(self._position.at, self._goal) <= active:
            return SECTORS
        return () if self._position.lit and self._seen else None

    def _left(self) -> Counter[str]:
        carried = Counter({type.name: type.count for type in self._cruiser.design.ordnance})
        return carried - Counter(self._position.launched)

    def _worth(self, move: HexMove) -> float:
        at, course = path_of(self._position.at, self._position.course, move)[-1]
        design, apart = self._cruiser.design, distance(at, self._goal)
        has_missiles = any(design.carried(type).shots for type in self._left()) and self._cruiser.cq >= 0
        wanted = STAND_OFF if self._seen and (has_missiles or not design.gun) else 1
        bearing = (gun for gun in design.gun if not apart or sector_of(at, course, self._goal) in gun.sectors)
        damage = sum(shot[0] for gun in bearing if (shot := long_shot(gun.damage, apart))) if wanted == 1 else 0
        return damage - abs(apart - wanted) - abs(off_the_bow(at, course, self._goal)) / 120

    def _target_for(self, at: Hex, type: Ordnance) -> int | None:
        """The nearest ship in reach that has not already enough missiles after it."""
        seen = [contact for contact in self._plot.contacts if not contact.lost_on]
        for contact in sorted(seen, key=lambda contact: distance(contact.at, at)):
            hull = self._view.get(StarCruiserShip, contact.ship or 0).hull_left
            if distance(contact.at, at) <= MOVES_TO_ARRIVE * type.ma and self._after[contact.ship] < hull * ENOUGH:
                return contact.ship
        return None

    def _tasks(self) -> Iterator[Task]:
        """A flight whose target is gone or lost is given another. One with no link only blocks its station."""
        links = links_of(self._view, list(units_in(self._view, self._battle, self._ship.side)))
        for remote in self._position.remotes:
            contact, type = self._plot.contact(remote.mission.target), self._cruiser.design.carried(remote.type)
            if (self._ship.id, remote.tag) not in links:
                yield Task(tag=remote.tag, word="scuttle")
            elif type.shots and (contact is None or contact.lost_on) and (target := self._target_for(remote.at, type)):
                self._after[target] += remote.count
                yield Task(tag=remote.tag, word="send", mission=RemoteMission(target=target))

    def _launches(self) -> Iterator[Launch]:
        """A drone goes ahead while nothing is seen, if that leaves a station for missiles."""
        left, free = self._left(), working_stations(self._view, self._ship.id) - len(self._position.remotes)
        for type in (self._cruiser.design.carried(name) for name in left):
            if not type.shots and not self._target and not self._position.remotes and free > 1:
                yield Launch(type=type.name, count=1, mission=RemoteMission(goal=self._goal))
                return
            while type.shots and free > 0 and left[type.name] and (target := self._target_for(self._position.at, type)):
                number = min(largest_flight(self._view, self._ship.id, type), WIDEST_FLIGHT, left[type.name])
                free, left[type.name] = free - 1, left[type.name] - number
                self._after[target] += number
                yield Launch(type=type.name, count=number, mission=RemoteMission(target=target))


def _missiles_after(view: View, battle: Battle) -> Counter[int | None]:
    """By target: the side's missiles in flight, and those that its ships have been ordered to launch."""
    after: Counter[int | None] = Counter()
    for ship in (ship for ship in ships_in(view, battle) if ship.active and ship.side == view.side):
        flights: list[Remote | Launch] = [*view.get(HexPosition, ship.id).remotes, *order_of(view, ship).launches]
        for flight in flights:
            after[flight.mission.target] += flight.count
    return after
