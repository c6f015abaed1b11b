"""One side's or one squadron's phases: sensors, detection, moving and firing, and damage control."""

from collections.abc import Sequence

from rules.battle.battle import Battle
from rules.battle.maps.hexes import Hex
from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.starcruiser import crew_quality
from rules.starcruiser.combat.damage_control import control_damage
from rules.starcruiser.combat.gunnery import Laser, fire, guns_bearing
from rules.starcruiser.combat.missiles_and_drones import goal_of, launch_and_redirect
from rules.starcruiser.combat.opportunity_fire import takes_opportunity_fire
from rules.starcruiser.design import Ordnance
from rules.starcruiser.events import MoveCutShort, NoShotAtTarget
from rules.starcruiser.movement import HexMove, HexMoveLimits, path_of
from rules.starcruiser.orders.model import move_limits, order_of
from rules.starcruiser.records import HexPosition, StarCruiserBattle, contacts_of
from rules.starcruiser.sensors.control_links import ControlLink, links_of
from rules.starcruiser.sensors.detection import Detection
from rules.starcruiser.units import Key, Unit, unit_at, units_in


class Activation:
    """Nothing in it waits for a player: the enemy answers by its standing orders."""

    def __init__(self, draft: Draft, battle: Battle, side: int, ships: Sequence[Ship]) -> None:
        self._draft, self._battle, self._side, self._ships = draft, battle, side, ships
        for ship in ships:
            position, order = draft.get(HexPosition, ship.id), order_of(draft, ship)
            draft.update(
                position, lit=position.lit if order.lit is None else order.lit, guard=order.guard or position.guard
            )
        self._team = team_of(draft, battle.id, side)
        self._detection = Detection(draft, battle)

    def run(self) -> None:
        draft = self._draft
        self._detection.mark_plots()
        for ship in self._ships:
            linked = {tag for id, tag in self._links(self._side) if id == ship.id}
            launch_and_redirect(
                draft, ship, order_of(draft, ship), contacts_of(draft, self._battle.id, self._side), linked
            )
        for ship in self._ships:
            self._move_ship(ship)
        for key in [
            (ship.id, remote.tag) for ship in self._ships for remote in draft.get(HexPosition, ship.id).remotes
        ]:
            self._move_remote(key)
        self._detection.sweep()
        for ship in self._ships:
            self._open_fire(ship)
        self._detection.mark_plots()
        for ship in (ship for ship in self._ships if draft.get(Ship, ship.id).active):
            if (lit := order_of(draft, ship).lit_after) is not None:
                draft.update(draft.get(HexPosition, ship.id), lit=lit)
            control_damage(draft, ship, order_of(draft, ship).repair)

    def _links(self, side: int) -> dict[Key, ControlLink]:
        return links_of(self._draft, list(units_in(self._draft, self._battle, side)))

    def _move_ship(self, ship: Ship) -> None:
        """A move that damage has put beyond the ship is flown as nearly as it can be."""
        position, limits = self._draft.get(HexPosition, ship.id), move_limits(self._draft, ship)
        move = order_of(self._draft, ship).move or limits.hold
        if limits.why_not(move):
            move = limits.towards(position.at, position.course, path_of(position.at, position.course, move)[-1][0])
            self._draft.emit(MoveCutShort(audience=Audience(sides=(ship.side,)), ship=ship.ref, move=move))
        self._travel((ship.id, ""), move)

    def _move_remote(self, key: Key) -> None:
        """Without a link it stops, until one returns."""
        draft, unit = self._draft, unit_at(self._draft, key)
        position = draft.get(HexPosition, key[0])
        if unit is None or (remote := position.remote(key[1])) is None:
            return
        if (link := self._links(self._side).get(key)) is None:
            draft.put(position.with_remote(remote.tag, remote.replace(speed=0, trail=())))
            return
        self._detection.mark_plots()
        limits = HexMoveLimits(crew_quality.limits(unit.design.ma, link.cq, flight=remote.count), remote.speed)
        goal = goal_of(contacts_of(draft, self._battle.id, self._side), remote.mission)
        onward = (
            limits.hold if remote.speed is not None else HexMove(speed=limits.speeds[-1], steps="F" * limits.speeds[-1])
        )
        self._travel(key, limits.towards(unit.at, unit.course, goal) if goal else onward)

    def _travel(self, key: Key, move: HexMove) -> None:
        """Hex by hex, for the enemy may fire on it in any of them, and a missile may burst."""
        if (start := unit_at(self._draft, key)) is None:
            return
        trail: list[Hex] = []
        for at, course in path_of(start.at, start.course, move):
            trail += [at] * (at not in trail[-1:])
            self._put(key, at=at, course=course, speed=move.speed, trail=tuple(trail[:-1]))
            self._detection.sweep(key)
            self._take_opportunity_fire(key)
            if key[1]:
                self._burst_if_near(key)
            if unit_at(self._draft, key) is None:
                return

    def _put(self, key: Key, **motion: object) -> None:
        position = self._draft.get(HexPosition, key[0])
        remote = position.remote(key[1])
        self._draft.put(
            position.with_remote(remote.tag, remote.replace(**motion)) if remote else position.replace(**motion)
        )

    def _take_opportunity_fire(self, key: Key) -> None:
        draft = self._draft
        if key not in self._detection.seen:
            return
        for watcher in [unit for unit in units_in(draft, self._battle) if unit.side not in self._team]:
            if (mover := unit_at(draft, key)) is None:
                return
            if not takes_opportunity_fire(draft, watcher, mover):
                continue
            if remote := draft.get(HexPosition, watcher.key[0]).remote(watcher.key[1]):
                self._burst(watcher, mover, remote.mission.reach, opportunity=True)
            else:
                self._shoot(watcher, mover, guns_bearing(draft, watcher, mover), opportunity=True)

    def _burst_if_near(self, key: Key) -> None:
        missile, remote = unit_at(self._draft, key), self._draft.get(HexPosition, key[0]).remote(key[1])
        target = unit_at(self._draft, (remote.mission.target, "")) if remote and remote.mission.target else None
        if missile and remote and target and target.key in self._detection.seen:
            self._burst(missile, target, remote.mission.reach, opportunity=False)

    def _burst(self, flight: Unit, target: Unit, reach: int, opportunity: bool) -> None:
        type = flight.design
        assert isinstance(type, Ordnance)
        if type.shots and flight.range_to(target) <= reach and (link := self._links(flight.side).get(flight.key)):
            shots = range(1, type.shots * flight.count + 1)
            self._shoot(
                flight, target, [Laser(f"#{n}", type.damage, link.cq + type.accuracy) for n in shots], opportunity
            )
            self._draft.put(self._draft.get(HexPosition, flight.key[0]).with_remote(flight.key[1], None))

    def _shoot(self, firer: Unit, target: Unit, lasers: Sequence[Laser], opportunity: bool) -> None:
        """Firing gives a ship away."""
        if not lasers:
            return
        draft = self._draft
        fired = fire(draft, firer, target, lasers, opportunity)
        draft.update(draft.get(StarCruiserBattle, self._battle.id), last_shot=self._battle.turn)
        if firer.crewed:
            self._detection.seen.add(firer.key)
            position = draft.get(HexPosition, firer.key[0])
            draft.update(position, fired=(*position.fired, *fired))

    def _open_fire(self, ship: Ship) -> None:
        """With no order, at the nearest ships that it can see. A named target that it cannot hit saves the guns."""
        draft, order = self._draft, order_of(self._draft, ship)
        if (firer := unit_at(draft, (ship.id, ""))) is None:
            return
        for volley in sorted(order.volleys, key=lambda volley: not volley.guns):
            target = unit_at(draft, (volley.target, ""))
            bearing = guns_bearing(draft, firer, target) if target and target.key in self._detection.seen else []
            if target and (lasers := [laser for laser in bearing if laser.tag in volley.guns or not volley.guns]):
                self._shoot(firer, target, lasers, opportunity=False)
            else:
                name = draft.get(Ship, volley.target).name
                draft.emit(NoShotAtTarget(audience=Audience(sides=(ship.side,)), ship=ship.ref, target_name=name))
        if order.fires_at_will:
            seen = [
                c for c in units_in(draft, self._battle) if c.side not in self._team and c.key in self._detection.seen
            ]
            for target in sorted(seen, key=lambda unit: (not unit.crewed, firer.range_to(unit), unit.at)):
                if unit_at(draft, target.key):
                    self._shoot(firer, target, guns_bearing(draft, firer, target), opportunity=False)
