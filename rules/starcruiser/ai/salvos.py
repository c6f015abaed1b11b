"""The admiral's missiles and drones: salvos that swamp one ship's guns, and no more than will destroy it."""

from collections import defaultdict
from collections.abc import Iterator

from rules.battle.maps.hexes import Hex, distance
from rules.battle.objectives.scoresheet import last_turn
from rules.starcruiser.ai.captain import MOVES_TO_ARRIVE, WIDEST_FLIGHT
from rules.starcruiser.ai.odds import HexOdds
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.crew_quality import contact_radius, limits, link_cq
from rules.starcruiser.design import Ordnance
from rules.starcruiser.orders.model import Launch, Task
from rules.starcruiser.records import Contact, HexPosition, Remote, RemoteMission
from rules.starcruiser.units import largest_flight, working_stations

AWAKE_ENOUGH = -2
"""The crew quality below which Kafers keep their missiles."""
OVERKILL = 1.2
"""Damage to send for each hull hit that a target has left."""
A_TURN_LATE = 0.7
"""What a flight is worth that needs a second move."""
UNSEEN = 0.7
"""What a flight is worth that has to find its target."""


class Salvos:
    def __init__(self, now: HexSituation, odds: HexOdds) -> None:
        self._now, self._odds, self._id = now, odds, now.ship.id
        self._coming: dict[int, float] = defaultdict(float)
        """By target, the damage of the missiles that are after it."""
        for owner, flight in now.flights():
            if target := flight.mission.target:
                self._coming[target] += flight.count * odds.missile(owner.id, owner.design.carried(flight.type), target)
        self._ending = now.crippled or now.battle.turn + 1 >= last_turn(now.view, now.battle)
        self._salvo = sum(self._rate(ship.id) for ship in now.fleet)
        self.tasks = tuple(self._tasks())
        self.launches = tuple(self._launches())
        known, design = {contact.ship: contact for contact in now.known}, now.cruiser.design
        flights: list[Remote | Launch] = [*now.position.remotes, *self.launches]
        self._flown = [
            (design.carried(each.type), each.count, known[each.mission.target])
            for each in flights
            if each.mission.target in known
        ]

    def _rate(self, id: int) -> int:
        """The missiles that a ship can launch in a turn."""
        view, types = self._now.view, self._odds.ships[id].design.ordnance
        left = sum(view.get(HexPosition, id).left(type) for type in types if type.shots)
        return min(left, working_stations(view, id))

    def reach(self, type: Ordnance, number: int = 1) -> int:
        """From how far a flight strikes in one move."""
        return limits(type.ma, self._now.cruiser.cq, flight=number).max_speed + 1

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

    def _promise(self, contact: Contact, at: Hex, type: Ordnance) -> float:
        """Points for each missile, if the fleet's whole salvo goes the same way."""
        odds, target, apart = self._odds, contact.ship or 0, distance(contact.at, at)
        each = odds.missile(self._id, type, target)
        stopped = odds.shot_down(target, type) * each
        wanted = self._now.hull_left(target) * OVERKILL + stopped - self._coming[target]
        if not each or wanted <= 0 or apart > MOVES_TO_ARRIVE * (self.reach(type) - 1):
            return 0
        sent = self._coming[target] + min(wanted, max(1, self._salvo) * each)
        gain = odds.points(target, max(sent / 4, sent - stopped)) / sent * each
        arrives = 1 if apart <= self.reach(type) else A_TURN_LATE
        return gain * arrives * (UNSEEN if contact.lost_on else 1)

    def _target_for(self, at: Hex, type: Ordnance) -> Contact | None:
        fresh = [c for c in self._now.known if not c.lost_on or c.lost_on >= self._now.battle.turn - 1]
        best = max(fresh, key=lambda contact: self._promise(contact, at, type), default=None)
        return best if best and self._promise(best, at, type) else None

    def _send(self, target: Contact, type: Ordnance, number: int) -> RemoteMission:
        self._coming[target.ship or 0] += number * self._odds.missile(self._id, type, target.ship or 0)
        return RemoteMission(target=target.ship)

    def _tasks(self) -> Iterator[Task]:
        """A drone keeps the enemy in sight, and gives up its station once the ship can see for itself."""
        now = self._now
        seen = {contact.ship for contact in now.seen}
        for remote in now.position.remotes:
            type = now.cruiser.design.carried(remote.type)
            if (self._id, remote.tag) not in now.links or (not type.shots and self._sees_for_itself()):
                yield Task(tag=remote.tag, word="scuttle")
            elif not type.shots:
                yield Task(
                    tag=remote.tag, word="send", mission=RemoteMission(goal=remote.at if now.seen else now.search)
                )
            elif remote.mission.target not in seen and (target := self._target_for(remote.at, type)):
                yield Task(tag=remote.tag, word="send", mission=self._send(target, type, remote.count))
            elif remote.mission.target not in {contact.ship for contact in now.known}:
                yield Task(tag=remote.tag, word="scuttle")

    def _sees_for_itself(self) -> bool:
        now = self._now
        near = any(distance(contact.at, now.position.at) < now.unit.passive for contact in now.seen)
        return near and self._rate(self._id) > 0

    def _launches(self) -> Iterator[Launch]:
        now, position = self._now, self._now.position
        scuttled = sum(task.word == "scuttle" for task in self.tasks)
        free = working_stations(now.view, self._id) - len(position.remotes) + scuttled
        for type in (type for type in now.aboard() if type.shots and not self.waits_to_wake):
            left = position.left(type)
            while free > 0 and left and (target := self._target_for(position.at, type)):
                most = min(largest_flight(now.view, self._id, type), WIDEST_FLIGHT, left)
                in_one_move = (n for n in range(most, 0, -1) if distance(target.at, position.at) <= self.reach(type, n))
                number = next(in_one_move, most)
                free, left = free - 1, left - number
                yield Launch(type=type.name, count=number, mission=self._send(target, type, number))
        drone = next((type for type in now.aboard() if not type.shots), None)
        if drone and free > 1 and not now.seen and not position.remotes:
            yield Launch(type=drone.name, count=1, mission=RemoteMission(goal=now.search))
