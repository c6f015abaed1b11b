"""The admiral's missiles and drones: salvos that swamp one ship's guns, and no more than will destroy it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from rules.battle.maps.hexes import Hex, ahead, course_to, distance
from rules.battle.objectives.scoresheet import last_turn
from rules.starcruiser.ai.captain import MOVES_TO_ARRIVE, WIDEST_FLIGHT
from rules.starcruiser.ai.odds import HexOdds
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.crew_quality import contact_radius, limits, link_cq
from rules.starcruiser.design import Ordnance
from rules.starcruiser.movement import HexMoveLimits, path_of
from rules.starcruiser.orders.model import Launch, Task
from rules.starcruiser.records import Contact, HexPosition, Remote, RemoteMission
from rules.starcruiser.sectors import sector_of
from rules.starcruiser.units import largest_flight, working_stations

AWAKE_ENOUGH = -2
"""The crew quality below which Kafers keep their missiles."""
OVERKILL = 1.2
"""Damage to send for each hull hit that a target has left."""
A_TURN_LATE = 0.5
"""What a flight is worth that needs a second move."""
UNSEEN = 0.7
"""What a flight is worth that has to find its target."""


@lru_cache(maxsize=1024)
def _passes_near(helm: HexMoveLimits, at: Hex, course: int, target: Hex) -> bool:
    return any(distance(each, target) <= 1 for each, _ in path_of(at, course, helm.towards(at, course, target)))


class Salvos:
    def __init__(self, now: HexSituation, odds: HexOdds) -> None:
        self._now, self._odds, self._id = now, odds, now.ship.id
        self._coming: dict[int, float] = defaultdict(float)
        """By target, the damage of the missiles that are after it."""
        for owner, flight in now.flights():
            if (contact := now.target_of(flight.mission)) and contact.ship and (owner.id != self._id):
                each = odds.missile(owner.id, owner.design.carried(flight.type), contact.ship)
                self._coming[contact.ship] += flight.count * each
        guessed = {suspect.ship for suspect in now.suspects}
        fresh = (c for c in now.known if not c.lost_on or (c.lost_on >= now.battle.turn - 1 and c.ship not in guessed))
        self.enemies = [*fresh, *now.suspects]
        """Those in sight or lately lost, and a guess at each blip."""
        self._ending = now.crippled or now.battle.turn + 1 >= last_turn(now.view, now.battle)
        self._salvo = sum(self._rate(ship.id) for ship in now.fleet)
        self._flown: list[tuple[Ordnance, int, Contact]] = []
        self.tasks = tuple(self._tasks())
        self.launches = tuple(self._launches())

    def _rate(self, id: int) -> int:
        """The missiles that a ship can launch in a turn."""
        view, types = self._now.view, self._odds.ships[id].design.ordnance
        left = sum(view.get(HexPosition, id).left(type) for type in types if type.shots)
        return min(left, working_stations(view, id))

    def reach(self, type: Ordnance) -> int:
        """From how far a flight strikes in one move."""
        return limits(type.ma, self._now.cruiser.cq).max_speed + 1

    @property
    def waits_to_wake(self) -> bool:
        """A drowsy crew would waste its missiles, so it keeps them while the ship and the battle last."""
        now = self._now
        return now.cruiser.design.kafer and now.cruiser.cq < AWAKE_ENOUGH and not self._ending

    def link_loss(self, at: Hex) -> float:
        """The points that its flights would lose by a weak link or none, with the ship in this hex."""
        unit, loss = self._now.unit, 0.0
        for type, number, target in self._flown:
            radius = contact_radius(unit.active, unit.passive, type.active, type.passive)
            cq = link_cq(radius, distance(at, target.at) - 1, 0)
            full = self._odds.missile(self._id, type, target.ship or 0)
            kept = 0 if cq is None else self._odds.missile(self._id, type, target.ship or 0, weak=cq < 0)
            loss += self._odds.points(target.ship or 0, number * (full - kept))
        return loss

    def _strikes(self, type: Ordnance, number: int, target: Hex, flight: Remote | None = None) -> bool:
        """Whether a flight, or else a launch, gets there in this move. A turn on the way costs it distance."""
        at = flight.at if flight else self._now.position.at
        helm = HexMoveLimits(limits(type.ma, self._now.cruiser.cq, flight=number), flight.speed if flight else None)
        if distance(at, target) > helm.speeds[-1] + 1:
            return False
        return _passes_near(helm, at, flight.course if flight else course_to(at, target), target)

    def _promise(self, contact: Contact, type: Ordnance, flight: Remote | None) -> float:
        """Points for each missile, if the fleet's whole salvo goes the same way."""
        now, odds, target = self._now, self._odds, contact.ship or 0
        at = flight.at if flight else now.position.at
        each = odds.missile(self._id, type, target, sector=sector_of(contact.at, contact.course, at))
        stopped = odds.shot_down(target, type) * each
        wanted = now.hull_left(target) * OVERKILL + stopped - self._coming[target]
        if not each or wanted <= 0 or distance(contact.at, at) > MOVES_TO_ARRIVE * (self.reach(type) - 1):
            return 0
        sent = self._coming[target] + min(wanted, max(1, self._salvo) * each)
        gain = odds.points(target, max(sent / 4, sent - stopped)) / sent * each
        if not self._strikes(type, flight.count if flight else 1, contact.at, flight):
            gain *= A_TURN_LATE if flight or not self._is_closing(contact) else 0
        return gain * (UNSEEN if contact.lost_on or now.is_a_guess(contact) else 1)

    def _is_closing(self, enemy: Contact) -> bool:
        """Such a ship overruns a flight that falls short, which then wastes turns in coming about."""
        at = self._now.position.at
        nearer = distance(at, enemy.at) - distance(at, ahead(enemy.at, enemy.course, enemy.speed))
        return nearer > 1 and not self._ending

    def _target_for(self, type: Ordnance, flight: Remote | None = None) -> Contact | None:
        promises = [self._promise(contact, type, flight) for contact in self.enemies]
        return self.enemies[promises.index(max(promises))] if any(promises) else None

    def _send(self, target: Contact, type: Ordnance, number: int) -> RemoteMission:
        self._coming[target.ship or 0] += number * self._odds.missile(self._id, type, target.ship or 0)
        self._flown.append((type, number, target))
        return self._now.mission_at(target)

    def _tasks(self) -> Iterator[Task]:
        """A drone keeps the enemy in sight, and gives up its station once the ship can see for itself."""
        now = self._now
        for remote in now.position.remotes:
            type = now.cruiser.design.carried(remote.type)
            if (self._id, remote.tag) not in now.links or (not type.shots and self._sees_for_itself()):
                yield Task(tag=remote.tag, word="scuttle")
            elif not type.shots:
                yield Task(
                    tag=remote.tag, word="send", mission=RemoteMission(goal=remote.at if now.seen else now.search)
                )
            elif target := self._target_for(type, remote):
                if (mission := self._send(target, type, remote.count)) != remote.mission:
                    yield Task(tag=remote.tag, word="send", mission=mission)
            elif not now.target_of(remote.mission) and remote.mission.target not in {each.ship for each in now.known}:
                yield Task(tag=remote.tag, word="scuttle")

    def _sees_for_itself(self) -> bool:
        now = self._now
        near = any(distance(contact.at, now.position.at) < now.unit.passive for contact in (*now.seen, *now.suspects))
        return near and self._rate(self._id) > 0

    def _launches(self) -> Iterator[Launch]:
        now, position = self._now, self._now.position
        scuttled = sum(task.word == "scuttle" for task in self.tasks)
        free = working_stations(now.view, self._id) - len(position.remotes) + scuttled
        for type in (type for type in now.aboard() if type.shots and not self.waits_to_wake):
            left = position.left(type)
            while free > 0 and left and (target := self._target_for(type)):
                most = min(largest_flight(now.view, self._id, type), WIDEST_FLIGHT, left)
                in_one_move = (n for n in range(most, 0, -1) if self._strikes(type, n, target.at))
                number = next(in_one_move, most)
                free, left = free - 1, left - number
                yield Launch(type=type.name, count=number, mission=self._send(target, type, number))
        drone = next((type for type in now.aboard() if not type.shots), None)
        if drone and free > 1 and not now.seen and not position.remotes:
            yield Launch(type=drone.name, count=1, mission=RemoteMission(goal=now.search))
