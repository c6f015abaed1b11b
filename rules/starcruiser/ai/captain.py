"""The two lower levels, at which each ship fights the nearest enemy where it now is."""

from collections.abc import Iterator

from rules.battle.maps.hexes import Hex, distance, off_the_bow
from rules.starcruiser.ai.situation import HexSituation, still_to_go
from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.design import Ordnance
from rules.starcruiser.movement import Route
from rules.starcruiser.orders.intents import helmsman_of
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, Task
from rules.starcruiser.records import Contact, RemoteMission
from rules.starcruiser.sectors import SECTORS, sector_of
from rules.starcruiser.units import largest_flight, working_stations

STAND_OFF = 7
"""How far from the enemy a ship keeps while it has missiles left."""
MOVES_TO_ARRIVE = 2
ENOUGH = 0.75
"""Missiles to send for each hull hit that a target has left."""
WIDEST_FLIGHT = 3
"""A larger one is too slow to catch a ship."""
OBJECTIVE_FIRST = 3
"""What a hex nearer to the objective is worth, in hexes nearer to the enemy."""


class HexCaptain:
    def __init__(self, now: HexSituation) -> None:
        self._now, self._position, self._design = now, now.position, now.cruiser.design
        self._after = now.missiles_after()
        self._target = min(now.seen or now.suspects, key=lambda each: distance(each.at, now.position.at), default=None)
        self._goal = self._target.at if self._target else now.search
        has_missiles = any(type.shots for type in now.aboard()) and now.cruiser.cq >= 0
        stands_off = has_missiles or self._design.bays or not self._design.gun
        self._range = STAND_OFF if self._target and stands_off else 1

    def order(self) -> StarCruiserOrder:
        tasks, lit = tuple(self._tasks()), self._sensors()
        return StarCruiserOrder(
            move=self._route().move,
            lit=lit,
            tasks=tasks,
            launches=tuple(self._launches()),
            decoy=None if lit else self._decoy(),
        )

    def _decoy(self) -> Hex | None:
        """As early as it can."""
        return self._now.decoy_towards(self._goal)

    def _route(self) -> Route:
        """A player's crippled ship is taken out of harm's way."""
        now = self._now
        if now.stands_in and now.crippled and now.known:
            return helmsman_of(now.view, now.ship).break_off(map(now.likely_at, now.known))
        return max(now.routes, key=self._worth)

    def _sensors(self) -> tuple[int, ...] | None:
        """It lights up only when listening has failed, and the enemy should be near. That would betray its decoy."""
        now, active = self._now, self._now.unit.active
        if self._position.decoys and now.suspects:
            return () if self._position.lit else None
        if (
            active
            and not now.seen
            and (now.known or now.plot.blips)
            and distance(self._position.at, self._goal) <= active
        ):
            return SECTORS
        return () if self._position.lit else None

    def _worth(self, route: Route) -> float:
        at, course, apart = route.end, route.course, distance(route.end, self._goal)
        bearing = (gun for gun in self._design.gun if not apart or sector_of(at, course, self._goal) in gun.sectors)
        shots = (long_shot(gun.damage, apart) for gun in bearing) if self._target and self._range == 1 else ()
        to_go = min((still_to_go(goal, route) for goal in self._now.places), default=0)
        miss = abs(apart - self._range) + abs(off_the_bow(at, course, self._goal)) / 120
        return sum(shot[0] for shot in shots if shot) - miss - OBJECTIVE_FIRST * to_go

    def _target_for(self, at: Hex, type: Ordnance) -> Contact | None:
        """The nearest ship in reach that has not already enough missiles after it; or else a blip, one move away."""
        for contacts, moves in ((self._now.seen, MOVES_TO_ARRIVE), (self._now.suspects, 1)):
            for contact in sorted(contacts, key=lambda contact: distance(contact.at, at)):
                wanted = self._now.hull_left(contact.ship) * ENOUGH
                if distance(contact.at, at) <= moves * type.ma and self._after[contact.ship] < wanted:
                    return contact
        return None

    def _tasks(self) -> Iterator[Task]:
        """A flight whose target is gone or lost is given another. One with no link only blocks its station."""
        now = self._now
        for remote in self._position.remotes:
            type = self._design.carried(remote.type)
            if (self._position.id, remote.tag) not in self._now.links:
                yield Task(tag=remote.tag, word="scuttle")
            elif type.shots and not now.target_of(remote.mission) and (target := self._target_for(remote.at, type)):
                self._after[target.ship] += remote.count
                yield Task(tag=remote.tag, word="send", mission=now.mission_at(target))

    def _launches(self) -> Iterator[Launch]:
        """A drone goes ahead while nothing is seen, if that leaves a station for missiles."""
        now, position = self._now, self._position
        free = working_stations(now.view, position.id) - len(position.remotes)
        for type in now.aboard():
            left = position.left(type)
            if not type.shots and not now.known and not position.remotes and free > 1:
                yield Launch(type=type.name, count=1, mission=RemoteMission(goal=self._goal))
                return
            while type.shots and free > 0 and left and (target := self._target_for(position.at, type)):
                number = min(largest_flight(now.view, position.id, type), WIDEST_FLIGHT, left)
                free, left = free - 1, left - number
                self._after[target.ship] += number
                yield Launch(type=type.name, count=number, mission=now.mission_at(target))


class HexCadet(HexCaptain):
    """For a first battle: it is easy to find, sends no drone or decoy, and fires single missiles every other turn."""

    def _sensors(self) -> tuple[int, ...] | None:
        return SECTORS if self._design.active else None

    def _launches(self) -> Iterator[Launch]:
        launch = next(super()._launches(), None)
        if launch and not launch.mission.goal and self._now.battle.turn % 2:
            yield launch.replace(count=1)

    def _decoy(self) -> Hex | None:
        return None
