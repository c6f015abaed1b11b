"""The computer captain. It has its side's view, so it hunts as blindly as a player does."""

from collections import Counter
from collections.abc import Iterator

from rules.battle.battle import Battle
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.crew import flight_size, long_shot
from rules.starcruiser.cruiser import Cruiser
from rules.starcruiser.hexes import SECTORS, Hex, distance, off_the_bow, sector_of
from rules.starcruiser.referee.craft import ship_craft, working_stations
from rules.starcruiser.referee.movement import Move, path_of
from rules.starcruiser.referee.orders import CruiserOrder, Launch, Task, helm_of
from rules.starcruiser.referee.records import Bridge, Mission, plot_of

CENTRE = (0, 0)
STAND_OFF = 7
"""How far from the enemy a ship keeps while it has missiles to throw."""
MOVES_TO_ARRIVE = 2
WIDEST_FLIGHT = 3
"""A larger one is too slow to catch a ship."""


class Captain:
    def __init__(self, view: View, battle: Battle, ship: Ship) -> None:
        self._view, self._ship = view, ship
        self._bridge, self._cruiser = view.get(Bridge, ship.id), view.get(Cruiser, ship.id)
        self._plot = plot_of(view, battle.id, ship.side)
        ships = (contact for contact in self._plot.contacts if contact.ship)
        self._quarry = min(ships, key=lambda c: (bool(c.lost_on), distance(c.at, self._bridge.at)), default=None)
        self._seen = self._quarry is not None and not self._quarry.lost_on
        self._goal: Hex = self._quarry.at if self._quarry else CENTRE

    def order(self) -> CruiserOrder:
        tasks, launches = tuple(self._tasks()), tuple(self._launches())
        move = max(helm_of(self._view, self._ship).moves(), key=self._worth)
        return CruiserOrder(move=move, lit=self._sensors(), tasks=tasks, launches=launches)

    def _sensors(self) -> tuple[int, ...] | None:
        """It lights up only when listening has failed, and the enemy should be near."""
        active = ship_craft(self._view, self._ship.id).active
        if active and not self._seen and distance(self._bridge.at, self._goal) <= active:
            return SECTORS
        return () if self._bridge.lit and self._seen else None

    def _left(self) -> Counter[str]:
        carried = Counter({type.name: type.count for type in self._cruiser.design.ordnance})
        return carried - Counter(self._bridge.launched)

    def _worth(self, move: Move) -> float:
        at, course = path_of(self._bridge.at, self._bridge.course, move)[-1]
        design, apart = self._cruiser.design, distance(at, self._goal)
        has_missiles = any(design.carried(type).shots for type in self._left()) and self._cruiser.cq >= 0
        wanted = STAND_OFF if self._seen and (has_missiles or not design.gun) else 1
        bearing = (gun for gun in design.gun if not apart or sector_of(at, course, self._goal) in gun.sectors)
        damage = sum(shot[0] for gun in bearing if (shot := long_shot(gun.damage, apart))) if wanted == 1 else 0
        return damage - abs(apart - wanted) - abs(off_the_bow(at, course, self._goal)) / 120

    def _tasks(self) -> Iterator[Task]:
        for remote in self._bridge.remotes:
            contact = self._plot.contact(remote.mission.target)
            if self._quarry and self._seen and (contact is None or contact.lost_on):
                yield Task(tag=remote.tag, word="send", mission=Mission(target=self._quarry.ship))

    def _launches(self) -> Iterator[Launch]:
        """A drone goes ahead while nothing is seen, if that leaves a station for missiles."""
        design, left, apart = self._cruiser.design, self._left(), distance(self._bridge.at, self._goal)
        free = working_stations(self._view, self._ship.id) - len(self._bridge.remotes)
        size = flight_size(self._cruiser.cq, self._view.options.missile_flight_table == "generous")
        for type in (design.carried(name) for name in left):
            if not type.shots and not self._quarry and not self._bridge.remotes and free > 1:
                yield Launch(type=type.name, count=1, mission=Mission(goal=self._goal))
                return
            while type.shots and self._quarry and self._seen and apart <= MOVES_TO_ARRIVE * type.ma:
                if free <= 0 or not (number := min(size, WIDEST_FLIGHT, left[type.name])):
                    break
                free, left[type.name] = free - 1, left[type.name] - number
                yield Launch(type=type.name, count=number, mission=Mission(target=self._quarry.ship))
