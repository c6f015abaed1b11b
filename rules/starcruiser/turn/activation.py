"""One side's or one squadron's phases: sensors, detection, moving and firing, and damage control."""

from collections.abc import Sequence

from rules.battle.battle import Battle
from rules.battle.maps.hexes import Hex, distance
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.starcruiser import crew_quality
from rules.starcruiser.combat import carriers
from rules.starcruiser.combat.damage_control import control_damage
from rules.starcruiser.combat.gunnery import Laser, fire, guns_bearing
from rules.starcruiser.combat.missiles_and_drones import follow_blips, goal_of, launch_and_redirect
from rules.starcruiser.combat.opportunity_fire import guard_reach, takes_opportunity_fire
from rules.starcruiser.design import Ordnance
from rules.starcruiser.events import DecoyDestroyed, MoveCutShort, NamedUnit, NoShotAtTarget
from rules.starcruiser.movement import HexMove, HexMoveLimits, path_of
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.orders.helmsman import HexHelmsman
from rules.starcruiser.orders.intents import helmsman_of
from rules.starcruiser.orders.model import landing_on, move_limits, order_of
from rules.starcruiser.records import Decoy, HexPosition, KnownContacts, RemoteMission, StarCruiserBattle, contacts_of
from rules.starcruiser.sensors.detection import Detection
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import Key, Unit, decoy_index, decoys_left


class Activation:
    """Nothing in it waits for a player: the enemy answers by its standing orders."""

    def __init__(self, draft: Draft, battle: Battle, side: int, ships: Sequence[Ship]) -> None:
        self._draft, self._battle, self._side, self._ships = draft, battle, side, ships
        OFFICERS.take_orders(draft, ships)
        for ship in ships:
            position, order = draft.get(HexPosition, ship.id), order_of(draft, ship)
            draft.update(
                position, lit=position.lit if order.lit is None else order.lit, guard=order.guard or position.guard
            )
        self._just_launched: set[int] = set()
        self._detection = Detection(draft, battle)
        self._board, self._tracker = self._detection.board, self._detection.trackers[side]
        enemies = (u for u in self._board.everyone() if self._detection.are_enemies(side, u.side) and not u.is_decoy)
        self._guards = [(unit.key, unit.at, guard_reach(draft, unit)) for unit in enemies]

    def run(self) -> None:
        draft = self._draft
        self._detection.mark_plots()
        for ship in self._ships:
            self._launch_from(ship)
        for ship in sorted(self._ships, key=lambda ship: bool(landing_on(draft, ship, order_of(draft, ship).intent))):
            self._move_ship(ship)
        for key in [unit.key for ship in self._ships for unit in self._board.of_ship(ship.id) if not unit.crewed]:
            if unit := self._board.units.get(key):
                (self._move_decoy if unit.is_decoy else self._move_remote)(unit)
        self._detection.sweep()
        self._detection.examine_blips(self._side, self._ships)
        targets = [unit for unit in self._board.everyone() if self._tracker.knows(unit) and not unit.is_decoy]
        for ship in self._ships:
            self._open_fire(ship, targets)
        self._detection.mark_plots()
        for ship in (ship for ship in self._ships if draft.get(Ship, ship.id).active):
            follow_blips(draft, ship.id, self._plot)
            if (lit := order_of(draft, ship).lit_after) is not None:
                draft.update(draft.get(HexPosition, ship.id), lit=lit)
            control_damage(draft, ship, order_of(draft, ship).repair)
        OFFICERS.make_hails(draft, self._ships)

    @property
    def _plot(self) -> KnownContacts:
        return contacts_of(self._draft, self._battle.id, self._side)

    def _launch_from(self, ship: Ship) -> None:
        """A fighter that is to move leaves its carrier. Then missiles, drones and a decoy leave the ship."""
        draft, order, board = self._draft, order_of(self._draft, ship), self._board
        if carrier := draft.get(HexPosition, ship.id).aboard:
            if not order.move or not order.move.speed:
                if order.launches or order.volleys or order.decoy:
                    carriers.tell(draft, ship, carrier, "stayed")
                return
            carriers.launch(draft, ship, order.move.speed)
            board.refresh(ship.id)
        linked = {unit.key[1] for unit in board.of_ship(ship.id) if order.tasks and board.reports(unit)}
        launch_and_redirect(draft, ship, order, self._plot, linked)
        follow_blips(draft, ship.id, self._plot)
        position, goal = draft.get(HexPosition, ship.id), order.decoy if decoys_left(draft, ship) > 0 else None
        if goal:
            decoy = Decoy(at=position.at, course=position.course, speed=position.speed, goal=goal)
            draft.update(position, decoys=(*position.decoys, decoy))
        board.refresh(ship.id)
        if goal:
            self._detection.confuse(board.of_ship(ship.id)[-1])

    def _move_ship(self, ship: Ship) -> None:
        """A move that damage has put beyond the ship is flown as nearly as it can be."""
        draft, key = self._draft, (ship.id, "")
        if key not in self._board.units or ship.id in self._just_launched:
            return
        position, limits, order = draft.get(HexPosition, ship.id), move_limits(draft, ship), order_of(draft, ship)
        move, carrier = order.move or limits.hold, draft.find(Ship, landing_on(draft, ship, order.intent))
        if carrier:
            move = helmsman_of(draft, ship).go_alongside(draft.get(HexPosition, carrier.id).at).move
        elif limits.why_not(move):
            move = limits.towards(position.at, position.course, path_of(position.at, position.course, move)[-1][0])
            draft.emit(MoveCutShort(audience=Audience(sides=(ship.side,)), ship=ship.ref, move=move))
        self._travel(self._board.units[key], move)
        carriers.carry(draft, ship)
        for fighter in carriers.fighters_aboard(draft, ship) if order.launch_fighters else ():
            carriers.launch(draft, fighter, move.speed)
            self._just_launched.add(fighter.id)
            self._board.refresh(fighter.id)
        if carrier and key in self._board.units:
            carriers.land(draft, ship, carrier)
            self._board.refresh(ship.id)

    def _move_decoy(self, unit: Unit) -> None:
        limits = HexMoveLimits(self._draft.get(StarCruiserShip, unit.key[0]).now.limits, unit.speed)
        goal = self._draft.get(HexPosition, unit.key[0]).decoys[decoy_index(unit.key)].goal
        self._travel(unit, HexHelmsman(limits, unit.at, unit.course, ()).go_to(goal).move)

    def _move_remote(self, unit: Unit) -> None:
        """Without a link it stops, until one returns."""
        remote = self._draft.get(HexPosition, unit.key[0]).remote(unit.key[1])
        assert remote
        if (link := self._board.link(unit)) is None:
            self._put(unit, speed=0, trail=())
            return
        limits = HexMoveLimits(crew_quality.limits(unit.design.ma, link.cq, flight=remote.count), remote.speed)
        targets = self._targets_of(remote.mission)
        goal = min(target.at for target in targets) if targets else goal_of(self._plot, remote.mission)
        onward = (
            limits.hold if remote.speed is not None else HexMove(speed=limits.speeds[-1], steps="F" * limits.speeds[-1])
        )
        self._travel(unit, limits.towards(unit.at, unit.course, goal) if goal else onward)

    def _targets_of(self, mission: RemoteMission) -> list[Unit]:
        """Its ship, if that is in sight; or what is behind its blip, with decoys first."""
        if mission.blip:
            return sorted(self._detection.behind(self._side, mission.blip), key=lambda unit: unit.crewed)
        target = self._board.units.get((mission.target or 0, ""))
        return [target] if target and self._tracker.knows(target) else []

    def _travel(self, start: Unit, move: HexMove) -> None:
        """Hex by hex, for the enemy may fire on it in any of them, and a missile may burst."""
        key, units, hexes = start.key, self._board.units, move.steps.count("F")
        near = self._detection.near(start, hexes)
        guards = [guard for guard in self._guards if distance(start.at, guard[1]) <= guard[2] + hexes]
        trail: list[Hex] = []
        for at, course in path_of(start.at, start.course, move):
            trail += [at] * (at not in trail[-1:])
            self._put(start, at=at, course=course, speed=move.speed, trail=tuple(trail[:-1]))
            self._detection.sweep_from(units[key], near)
            if not start.is_decoy:
                self._take_opportunity_fire(
                    key, [guard for guard, post, reach in guards if distance(at, post) <= reach]
                )
            if key in units and start.sort == "missile":
                self._burst_if_near(units[key])
            if key not in units:
                return

    def _put(self, unit: Unit, **changes: object) -> None:
        position = self._draft.get(HexPosition, unit.key[0])
        if unit.is_decoy:
            decoys, n = list(position.decoys), decoy_index(unit.key)
            decoys[n] = decoys[n].replace(**changes)
            self._draft.update(position, decoys=tuple(decoys))
        elif remote := position.remote(unit.key[1]):
            self._draft.put(position.with_remote(remote.tag, remote.replace(**changes)))
        else:
            self._draft.put(position.replace(**changes))
        self._board.refresh(position.id)

    def _take_opportunity_fire(self, key: Key, guards: Sequence[Key]) -> None:
        draft = self._draft
        for watcher in filter(None, map(self._board.units.get, guards)):
            if (mover := self._board.units.get(key)) is None:
                return
            if not self._detection.trackers[watcher.side].knows(mover) or not takes_opportunity_fire(
                draft, watcher, mover
            ):
                continue
            if remote := draft.get(HexPosition, watcher.key[0]).remote(watcher.key[1]):
                self._burst(watcher, mover, remote.mission.reach, opportunity=True)
            else:
                self._shoot(watcher, mover, guns_bearing(draft, watcher, mover), opportunity=True)

    def _burst_if_near(self, flight: Unit) -> None:
        remote = self._draft.get(HexPosition, flight.key[0]).remote(flight.key[1])
        assert remote
        near = (unit for unit in self._targets_of(remote.mission) if flight.range_to(unit) <= remote.mission.reach)
        if target := next(near, None):
            self._burst(flight, target, remote.mission.reach, opportunity=False)

    def _burst(self, flight: Unit, target: Unit, reach: int, opportunity: bool) -> None:
        draft, type = self._draft, flight.design
        assert isinstance(type, Ordnance)
        if not type.shots or flight.range_to(target) > reach or not (link := self._board.link(flight)):
            return
        if target.is_decoy:
            self._detection.expose(target)
            self._put(target, destroyed=True)
            draft.emit(DecoyDestroyed(flight=NamedUnit(name=flight.name, count=flight.count)))
            draft.update(draft.get(StarCruiserBattle, self._battle.id), last_shot=self._battle.turn)
        else:
            shots = range(1, type.shots * flight.count + 1)
            self._shoot(
                flight, target, [Laser(f"#{n}", type.damage, link.cq + type.accuracy) for n in shots], opportunity
            )
        draft.put(draft.get(HexPosition, flight.key[0]).with_remote(flight.key[1], None))
        self._board.refresh(flight.key[0])

    def _shoot(self, firer: Unit, target: Unit, lasers: Sequence[Laser], opportunity: bool) -> None:
        """Everyone sees a ship that fires or is fired on."""
        if not lasers:
            return
        draft = self._draft
        fired = fire(draft, firer, target, lasers, opportunity)
        draft.update(draft.get(StarCruiserBattle, self._battle.id), last_shot=self._battle.turn)
        self._board.refresh(target.key[0])
        for ship in (unit for unit in (firer, target) if unit.crewed):
            self._detection.expose(ship)
        if firer.crewed:
            position = draft.get(HexPosition, firer.key[0])
            draft.update(position, fired=(*position.fired, *fired))

    def _open_fire(self, ship: Ship, targets: Sequence[Unit]) -> None:
        """With no order, at the nearest ships that it can see. A named target that it cannot hit saves the guns."""
        draft, order, units = self._draft, order_of(self._draft, ship), self._board.units
        if (firer := units.get((ship.id, ""))) is None:
            return
        for volley in sorted(order.volleys, key=lambda volley: not volley.guns):
            target = units.get((volley.target, ""))
            bearing = guns_bearing(draft, firer, target) if target and self._tracker.knows(target) else []
            if target and (lasers := [laser for laser in bearing if laser.tag in volley.guns or not volley.guns]):
                self._shoot(firer, target, lasers, opportunity=False)
            else:
                name = draft.get(Ship, volley.target).name
                draft.emit(NoShotAtTarget(audience=Audience(sides=(ship.side,)), ship=ship.ref, target_name=name))
        if order.fires_at_will:
            reach = max((gun.damage for gun in draft.get(StarCruiserShip, ship.id).design.gun), default=0)
            near = (unit for unit in targets if distance(firer.at, unit.at) <= reach)
            for each in sorted(near, key=lambda unit: (not unit.crewed, firer.range_to(unit), unit.at)):
                if target := units.get(each.key):
                    self._shoot(firer, target, guns_bearing(draft, firer, target), opportunity=False)
