"""The highest level. It weighs each move, in points, by its own fire, the enemy's best answer and the objective."""

from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from rules.battle.maps.hexes import Hex, ahead, course_to, distance, off_the_bow
from rules.battle.objectives.score import FLEET_WORTH, exact_score
from rules.battle.objectives.scoresheet import last_turn
from rules.battle.teams import team_of
from rules.core.ships import Ship
from rules.starcruiser.ai.captain import STAND_OFF
from rules.starcruiser.ai.odds import HexOdds
from rules.starcruiser.ai.salvos import Salvos
from rules.starcruiser.ai.situation import HexSituation, still_to_go
from rules.starcruiser.crew_quality import Limits, limits
from rules.starcruiser.design import Gun
from rules.starcruiser.movement import HexMoveLimits, Route, path_of
from rules.starcruiser.orders.intents import FAR_SIDE, hex_of
from rules.starcruiser.orders.model import LaserOrder, StarCruiserOrder, move_end, move_limits, order_of
from rules.starcruiser.records import POWER, Contact, Guard, HexPosition, contacts_of
from rules.starcruiser.sectors import SECTORS, sector_of

CAUTION = 0.4
"""What a point that the enemy may score counts for, against one that is scored now."""
SAFE_LEAD = FLEET_WORTH / 5
NEXT_TURN = 0.25
"""What the hex that a ship is heading for counts for, against the one in which it ends."""
CLOSING = 0.08
"""Points for each hex nearer to the range at which the ship is best."""
STRAYING = 0.15
"""Points for each hex by which a ship is too far from the rest."""
SEARCHING = 1.5
"""How much more each hex counts while no enemy is known."""
FORMATION = 1
AIMED_HERE = 0.4
"""The chance that a flight in sight is after this ship."""
SHARED = 0.75
"""How much of an enemy's threat to a ship is discounted when it has as good a target elsewhere."""
WITHIN_REACH = 2
"""Hexes by which a ship keeps inside the reach of its missiles."""
SHORT_LIST = 12
"""How many of the best moves are followed hex by hex."""
FIRST_SHOT = 0.3
"""What a guard's fire counts for. The gun would often have fired later anyway."""
DECOY_WITHIN = 14
OUTRUNNING = 0.5
"""Points for each hex by which a ship exceeds the pace of the search."""
MEETING = 4
"""The range at which two fleets that search for each other are taken to meet."""


class _Menace(NamedTuple):
    """An enemy, as far as its next move can bring its guns to bear."""

    id: int
    at: Hex
    course: int
    speed: int
    limits: Limits
    guns: tuple[str, ...]
    reach: int


def _threat(odds: HexOdds, enemy: _Menace, target: int, at: Hex) -> float:
    """The points that an enemy's guns could score on a ship in this hex, after its best move."""
    if (apart := distance(enemy.at, at)) > enemy.speed + enemy.reach:
        return 0
    hexsides = int((abs(off_the_bow(enemy.at, enemy.course, at)) + 15) // 60)
    if not (enemy.limits.one_hexside and hexsides > 1):
        apart -= max(0, enemy.speed - hexsides * enemy.limits.hexside_cost)
    damage = sum(odds.gun(enemy.id, tag, target, max(0, apart)) for tag in enemy.guns)
    return odds.points(target, damage) if damage else 0


class HexAdmiral:
    def __init__(self, now: HexSituation) -> None:
        self._now, self._id, self._odds = now, now.ship.id, HexOdds(now)
        self._salvos = Salvos(now, self._odds)
        lost = now.position.lost
        guns = {} if POWER in lost else {tag: gun for tag, gun in now.cruiser.design.guns.items() if tag not in lost}
        self._guns = list(guns)
        self._loaded = {tag: gun for tag, gun in guns.items() if tag not in now.position.fired}
        self._turns_left = last_turn(now.view, now.battle) - now.battle.turn
        self._pace = self._pace_of_search()
        self._friends = {ship.id: self._end_of(ship) for ship in now.fleet if ship.id != self._id}
        self._planned = self._fire_planned()
        self._enemies = self._salvos.enemies
        self._menaces = [self._menace(enemy) for enemy in self._enemies]
        self._caution = self._how_cautious()
        self._focus = max(self._enemies, key=self._priority, default=None)
        self._missiles = list(self._missiles_in_sight())
        self._range = self._best_range()
        self._sight = max(1, now.unit.passive - 1)
        self._elsewhere = [
            max((_threat(self._odds, menace, id, at) for id, at in self._friends.items()), default=0)
            for menace in self._menaces
        ]
        self._hex_worth = cache(self._worth_of_hex)

    def order(self) -> StarCruiserOrder:
        likely = sorted(self._now.routes, key=self._worth, reverse=True)[:SHORT_LIST]
        route = max(likely, key=lambda route: self._worth(route) - self._fire_on_the_way(route))
        volleys = tuple(self._volleys(route))
        pings = self._should_ping(route)
        return StarCruiserOrder(
            move=route.move,
            lit=SECTORS if pings else () if self._now.position.lit else None,
            lit_after=() if pings else None,
            guard=self._guard(route),
            volleys=volleys,
            at_will=bool(volleys),
            tasks=self._salvos.tasks,
            launches=self._salvos.launches,
            decoy=None if pings or volleys else self._decoy(route),
        )

    def _end_of(self, friend: Ship) -> Hex:
        """With nothing in sight, one that has no orders yet is expected to join the search."""
        now, order = self._now, order_of(self._now.view, friend)
        if order.move is None and not now.seen and not now.suspects and not now.view.get(HexPosition, friend.id).aboard:
            position = now.view.get(HexPosition, friend.id)
            course, speed = course_to(position.at, now.search), move_limits(now.view, friend).speeds[-1]
            speed = speed if self._pace is None else min(speed, self._pace)
            return ahead(position.at, course, min(speed, distance(position.at, now.search)))
        return move_end(now.view, friend, order)[0]

    def _how_cautious(self) -> float:
        """A side that leads can wait, and one that trails cannot. Cripples and players' ships take fewer risks."""
        now = self._now
        scores = exact_score(now.view, now.battle)
        team = team_of(now.view, now.battle.id, now.ship.side)
        lead = scores[now.ship.side] - max(score for side, score in scores.items() if side not in team)
        caution = CAUTION * 2 ** max(-2, min(1.5, lead / SAFE_LEAD))
        if lead <= 0 and self._turns_left <= 2:
            caution /= 2
        return (max(caution, CAUTION) * 2 if now.stands_in else caution) * (2 if now.crippled else 1)

    def _fire_planned(self) -> dict[int, float]:
        """By target, the damage that the side's other ships have been ordered to do with their guns."""
        now, planned = self._now, dict.fromkeys(self._odds.ships, 0.0)
        at = {contact.ship: contact.at for contact in now.seen}
        for ship in (ship for ship in now.fleet if ship.id != self._id):
            guns = self._odds.ships[ship.id].design.guns
            for volley in (volley for volley in order_of(now.view, ship).volleys if volley.target in at):
                apart = distance(self._friends[ship.id], at[volley.target])
                planned[volley.target] += sum(
                    self._odds.gun(ship.id, tag, volley.target, apart) for tag in volley.guns or guns
                )
        return planned

    def _priority(self, enemy: Contact) -> float:
        """Near to the whole fleet, and worth much for the hull that it has left."""
        places = [self._now.position.at, *self._friends.values()]
        apart = sum(distance(at, enemy.at) for at in places) / len(places)
        return self._odds.worth[enemy.ship or 0] / self._now.hull_left(enemy.ship) / (4 + apart)

    def _best_range(self) -> int:
        """Missile range while it will have missiles left."""
        now, salvos = self._now, self._salvos
        for type in (type for type in now.aboard() if type.shots and not salvos.waits_to_wake):
            if now.position.left(type) > sum(each.count for each in salvos.launches if each.type == type.name):
                return salvos.reach(type) - WITHIN_REACH
        return STAND_OFF if now.cruiser.design.bays or not now.cruiser.design.gun else 1

    def _menace(self, enemy: Contact) -> _Menace:
        ship = self._odds.ships[enemy.ship or 0]
        helm = HexMoveLimits(limits(ship.design.ma, self._odds.cq(ship.id), ship.breach), enemy.speed)
        at, reach = self._now.likely_at(enemy), max((gun.damage for gun in ship.design.gun), default=0)
        return _Menace(ship.id, at, enemy.course, helm.speeds[-1], helm.limits, tuple(ship.design.guns), reach)

    def _pace_of_search(self) -> int | None:
        """Before any contact, the slowest ship's, so that none meets the enemy alone.

        Whoever moves into contact is launched at first. So a fleet with missiles halts, if it has the time, for the
        turn in which an enemy that came straight on would arrive.
        """
        now, ships = self._now, self._odds.ships
        if now.plot.contacts or now.plot.blips or now.places or not now.enemies:
            return None
        own, theirs = (min(ships[each.id].now.limits.max_speed for each in side) for side in (now.fleet, now.enemies))
        gap = max(distance(p.at, hex_of(p, FAR_SIDE)) for p in now.view.each(HexPosition, (s.id for s in now.fleet)))
        armed = any(type.shots for each in now.fleet for type in ships[each.id].design.ordnance)
        due = 0 < gap - theirs * now.battle.turn <= own + MEETING
        return 0 if armed and due and self._turns_left * own > 2 * gap else own

    def _fire_on_the_way(self, route: Route) -> float:
        """The points that guarding ships and flights would score on it, as it passes them."""
        now, odds, damage = self._now, self._odds, 0.0
        path = path_of(now.position.at, now.position.course, route.move)

        def first_beside(post: Hex) -> tuple[Hex, int] | None:
            return next((step for step in path if distance(step[0], post) <= 1), None)

        for flight, each in self._missiles:
            damage += flight.count * each * AIMED_HERE if first_beside(flight.at) else 0
        for enemy in self._menaces:
            if step := first_beside(enemy.at):
                sector = sector_of(*step, enemy.at)
                damage += FIRST_SHOT * sum(odds.gun(enemy.id, tag, self._id, 1, sector) for tag in enemy.guns)
        return odds.points(self._id, damage) if damage else 0

    def _incoming(self, at: Hex) -> float:
        """The points that the missiles in sight could score in this hex. Which ship they are after is not known."""
        damage = 0.0
        for flight, each in self._missiles:
            hexsides = abs(off_the_bow(flight.at, flight.course, at)) // 60
            if distance(flight.at, at) + 2 * hexsides <= flight.speed + 1:
                damage += flight.count * each
        return self._odds.points(self._id, damage) * AIMED_HERE if damage else 0

    def _missiles_in_sight(self) -> Iterator[tuple[Contact, float]]:
        """Each flight, with the damage that one of its missiles would do."""
        now, odds = self._now, self._odds
        ours = {ship.id for ship in now.fleet}
        types = {t.name: (id, t) for id, ship in odds.ships.items() if id not in ours for t in ship.design.ordnance}
        for flight in contacts_of(now.view, now.battle.id, now.ship.side).contacts:
            if flight.sort == "missile" and flight.name in types:
                yield flight, odds.missile(*types[flight.name], self._id)

    def _worth_of_hex(self, at: Hex) -> float:
        """An enemy that has as good a target elsewhere is little added danger."""
        threats = zip(
            (_threat(self._odds, menace, self._id, at) for menace in self._menaces), self._elsewhere, strict=True
        )
        danger = sum(threat - SHARED * min(threat, other) for threat, other in threats) + self._incoming(at)
        goal = self._now.likely_at(self._focus) if self._focus else self._now.search
        boldness = min(1, CAUTION / self._caution) ** 2 if self._focus else 1
        if self._now.places and not self._focus:
            boldness = 0
        apart = [distance(at, other) for other in self._friends.values()]
        astray = max(0, sum(apart) / len(apart) - FORMATION) if apart else 0
        miss = abs(distance(at, goal) - (self._range if self._focus else 0))
        if self._focus and self._focus.lost_on:
            miss = abs(distance(at, goal) - min(self._range, self._sight))
        return (
            -self._caution * danger - CLOSING * boldness * miss * (1 if self._focus else SEARCHING) - STRAYING * astray
        )

    def _bears(self, gun: Gun, route: Route, target: Hex) -> bool:
        return route.end == target or sector_of(route.end, route.course, target) in gun.sectors

    def _gain(self, route: Route, enemy: Contact) -> float:
        """The points that its guns would add, at the end of this move."""
        id, apart = enemy.ship or 0, distance(route.end, enemy.at)
        guns = [tag for tag, gun in self._loaded.items() if gun.damage >= apart and self._bears(gun, route, enemy.at)]
        if not guns or (apart > 1 and self._now.is_a_guess(enemy)):
            return 0
        sector = sector_of(enemy.at, enemy.course, route.end)
        damage, planned = sum(self._odds.gun(self._id, tag, id, apart, sector) for tag in guns), self._planned[id]
        return self._odds.points(id, planned + damage) - self._odds.points(id, planned)

    def _objective(self, route: Route) -> float:
        """A goal is worth its points to a ship that is there, and less with each turn that it still needs."""
        speed, best = max(1, self._now.cruiser.now.limits.max_speed), 0.0
        for goal in self._now.places:
            worth = goal.worth if goal.do == "bombard" else goal.worth / len(goal.ships)
            turns = still_to_go(goal, route) / speed
            if turns <= self._turns_left:
                lasting = self._turns_left + 1 if goal.do in ("hold", "bombard") else 4
                best = max(best, worth * (max(0, lasting - turns) / 2 + 1 / (1 + turns) + (turns == 0) / 2))
        return best

    def _worth(self, route: Route) -> float:
        now = self._now
        fire = max((self._gain(route, enemy) for enemy in (*now.seen, *now.suspects)), default=0)
        onward = ahead(route.end, route.course, max(1, route.speed // 2))
        fire -= self._salvos.link_loss(route.end)
        if self._pace is not None:
            fire -= OUTRUNNING * max(0, distance(route.end, now.position.at) - self._pace)
        return fire + self._hex_worth(route.end) + NEXT_TURN * self._hex_worth(onward) + self._objective(route)

    def _volleys(self, route: Route) -> Iterator[LaserOrder]:
        best = max(self._now.seen, key=lambda enemy: self._gain(route, enemy), default=None)
        if best and self._gain(route, best):
            yield LaserOrder(target=best.ship or 0)

    def _should_ping(self, route: Route) -> bool:
        """For its own move alone: to identify a blip for its guns, or to find a lost enemy that should be near."""
        now, reach = self._now, max((gun.damage for gun in self._loaded.values()), default=0)
        if now.unit.active and any(1 < distance(route.end, blip.at) <= reach for blip in now.suspects):
            return True
        near = any(
            distance(route.end, at) <= now.unit.active for at in (*map(now.likely_at, now.known), *now.launch_sites)
        )
        return near and not now.seen and not now.suspects and now.unit.active > now.unit.passive

    def _decoy(self, route: Route) -> Hex | None:
        """When missiles may be about to come, or are coming."""
        if not self._focus or distance(route.end, self._focus.at) > DECOY_WITHIN:
            return None
        return self._now.decoy_towards(self._focus.at)

    def _guard(self, route: Route) -> Guard:
        """Heavy guns are kept for a ship that is near, and not spent on its missiles."""
        now, odds = self._now, self._odds
        near = [e for e in now.seen if distance(e.at, route.end) <= now.cruiser.now.limits.max_speed]
        if not near or not self._guns:
            return Guard()
        target = near[0].ship or 0
        on_ships = odds.points(target, sum(odds.gun(self._id, tag, target, 1) for tag in self._guns))
        types = [(e.ship or 0, type) for e in self._enemies for type in odds.ships[e.ship or 0].design.ordnance]
        stopped = (odds.shot_down(self._id, type) * odds.missile(id, type, self._id) for id, type in types)
        return Guard(against="ships" if on_ships > 1.5 * odds.points(self._id, max(stopped, default=0)) else "all")
