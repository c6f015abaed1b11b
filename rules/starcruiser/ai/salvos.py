"""The admiral's missiles and drones: salvos that swamp one ship's guns, and no more than will destroy it."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from operator import mul

from rules.battle.hexes import Hex, distance
from rules.battle.objectives.scoresheet import last_turn
from rules.starcruiser.ai.captain import MOVES_TO_ARRIVE, WIDEST_FLIGHT
from rules.starcruiser.ai.odds import HexOdds
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.crew_quality import limits
from rules.starcruiser.design import Ordnance
from rules.starcruiser.orders.model import Launch, Task
from rules.starcruiser.records import Contact, HexPosition, RemoteMission
from rules.starcruiser.units import largest_flight, working_stations

AWAKE_ENOUGH = -1
SHOOTS_STRAIGHT = -0.5
TURNS_TO_FIGHT = 3
OVERKILL = 1.2
"""Damage to send for each hull hit that a target has left."""
A_TURN_LATE = 0.4
"""What a flight is worth that needs a second move."""
UNSEEN = 0.7
"""What a flight is worth that has to find its target."""
WORTH_LAUNCHING = 0.25
"""The share of its best promise against any enemy below which a missile is kept for a better chance."""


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
        drowsy = now.cruiser.design.kafer and now.cruiser.cq < AWAKE_ENOUGH
        return (drowsy and not self._ending) or self.lets_them_sleep

    @cached_property
    def lets_them_sleep(self) -> bool:
        """Fire wakes Kafers, so a fleet that cannot yet shoot straight leaves them alone."""
        now, ships = self._now, self._odds.ships
        ours = [ships[ship.id] for ship in now.fleet]
        drowsy = all(ship.design.kafer for ship in ours) and sum(ship.cq for ship in ours) / len(ours) < SHOOTS_STRAIGHT
        time = now.battle.turn + TURNS_TO_FIGHT <= last_turn(now.view, now.battle)
        return drowsy and time and all(ships[contact.ship or 0].design.kafer for contact in now.known)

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
        arrives = 1 if apart <= self.reach(type) else A_TURN_LATE if contact.speed else 1 - A_TURN_LATE / 2
        return gain * arrives * (UNSEEN if contact.lost_on else 1)

    def _target_for(self, at: Hex, type: Ordnance, least: float = 0) -> Contact | None:
        fresh = [c for c in self._now.known if not c.lost_on or c.lost_on >= self._now.battle.turn - 1]
        best = max(fresh, key=lambda contact: self._promise(contact, at, type), default=None)
        return best if best and self._promise(best, at, type) > least else None

    def _worth_keeping(self, type: Ordnance) -> float:
        """What a missile should promise before it is launched, which is nothing once the end is near."""
        now, odds = self._now, self._odds
        if self._ending:
            return 0
        per_hit = (odds.worth[c.ship or 0] / odds.ships[c.ship or 0].design.hull for c in now.known)
        each = (odds.missile(self._id, type, c.ship or 0) for c in now.known)
        return WORTH_LAUNCHING * max(map(mul, per_hit, each), default=0)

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
            while free > 0 and left and (target := self._target_for(position.at, type, self._worth_keeping(type))):
                most = min(largest_flight(now.view, self._id, type), WIDEST_FLIGHT, left)
                in_one_move = (n for n in range(most, 0, -1) if distance(target.at, position.at) <= self.reach(type, n))
                number = next(in_one_move, most)
                free, left = free - 1, left - number
                yield Launch(type=type.name, count=number, mission=self._send(target, type, number))
        drone = next((type for type in now.aboard() if not type.shots), None)
        if drone and free > 1 and not now.seen and not position.remotes:
            yield Launch(type=drone.name, count=1, mission=RemoteMission(goal=now.search))
