"""The computer captain. It is given its side's view and nothing more, and gives orders as a player would."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from heapq import nsmallest
from math import dist

from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.intents import Intent
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust import phases
from rules.fullthrust.ai.helmsman import Helmsman
from rules.fullthrust.ai.mission import move_for
from rules.fullthrust.ai.movement import ENEMIES_WATCHED, MovementAI
from rules.fullthrust.ai.rolling import with_any_roll
from rules.fullthrust.ai.situation import Situation
from rules.fullthrust.ai.strength import is_crippled
from rules.fullthrust.craft.dogfights import speed_of
from rules.fullthrust.craft.fighter_bays import groups_of, must_hold_to_launch, waiting_to_launch
from rules.fullthrust.damage.damage_control import jobs_of
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.devices import ALL
from rules.fullthrust.devices.landing_advice import is_transport, planetary_order
from rules.fullthrust.fire.allocation import at_will, plan
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.fire.target_filter import candidates, shortlist
from rules.fullthrust.movement.collisions import warning_for
from rules.fullthrust.order import FireOrder, FullThrustOrder, OrderedAction, PlayedCard, order_of
from rules.fullthrust.orders.intents import steered
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.orbit_and_landing import why_no_landing
from rules.fullthrust.table.restrictions import event_in_control, move_limits, why_no_fire
from rules.officers.officer import BridgePost, Officer, aboard

WORTH_SHIELDING = 2.5
"""The damage expected from beams at which another screen level is worth an action."""
WORTH_A_CARD = 2
ROWS_OF_A_CRIPPLE = 2
THREATS_WATCHED = 4
_NO_ORDER = FullThrustOrder()


class Captain:
    """Its orders may cost more than the officers can pay. The referee cuts them to what is legal."""

    def __init__(self, view: View, call: CallForOrders) -> None:
        self._view, self._call = view, call
        self._situation = Situation(view, call)
        self._battle = self._situation.battle
        self._enemies = [enemy.ship for enemy in self._situation.enemies]
        self._candidates = candidates(view, self._enemies)
        self._planned: Counter[int] = Counter()

    def orders(self, ships: Sequence[Ship]) -> Iterator[tuple[Ship, FullThrustOrder]]:
        solvers = [FireSolver(self._view, ship) for ship in sorted(ships, key=lambda ship: -ship.points)]
        fires = self._call.asks in phases.FIRES
        withdrawals = {solver.ship.id: order for solver in solvers if (order := self._withdrawal(solver))}
        firing = (solver for solver in solvers if fires and self._may_fire(solver))
        shots = self._aim([solver for solver in firing if not withdrawals.get(solver.ship.id, _NO_ORDER).jump])
        settled = {
            solver.ship.id: withdrawals.get(solver.ship.id) or self._steer(solver, bool(shots.get(solver.ship.id)))
            for solver in solvers
        }
        moves = self._moves([solver for solver in solvers if settled[solver.ship.id] is None])
        for solver in solvers:
            own = shots.get(solver.ship.id, ())
            order = settled[solver.ship.id] or FullThrustOrder(move=self._rolling(solver, moves[solver.ship.id]))
            if fires and not order.jump:
                order = order.replace(
                    volleys=_volleys(own),
                    spends=tuple(self._spends(solver, own)),
                    cards=tuple(self._cards(solver, own)),
                )
            yield solver.ship, order if order.jump or order.breaks_off else self._with_devices(solver, order)

    def _rolling(self, solver: FireSolver, move: Move) -> Move:
        return with_any_roll(solver, move, self._nearest(solver, ENEMIES_WATCHED), self._call.asks == phases.LATE_MOVES)

    def _with_devices(self, solver: FireSolver, order: FullThrustOrder) -> FullThrustOrder:
        """Each device says when it is worth using. A ship with fighters to launch or land holds on for them."""
        fitted = (device for device in ALL if not device.types or solver.ft_ship.working(*device.types))
        uses = tuple(use for device in fitted for use in device.advise(solver, self._enemies, order))
        if entry := tuple(use for use in uses if use.word == "arrive"):
            return FullThrustOrder(uses=entry)
        groups = groups_of(self._view, solver.ship)
        sent = {tag for use in uses if use.word != "tactics" for tag in use.tags}
        waiting = [*waiting_to_launch(self._view, solver.ship), *(g for g in groups if g.aboard and g.tag in sent)]
        launching = must_hold_to_launch(self._view, solver.ship, waiting)
        homing = [g for g in groups if not g.aboard and g.task == "return"]
        landing = any(dist(g.at, solver.position.motion.holding_on()) <= speed_of(self._view, g) for g in homing)
        position = solver.position
        path = position.fly().path
        if (
            (launching or landing)
            and not order.intent
            and not warning_for(self._view, solver.ship, path, position.velocity)
        ):
            order = order.replace(move=HOLD)
        return order.replace(uses=(*order.uses, *uses))

    def _may_fire(self, solver: FireSolver) -> bool:
        return not (why_no_fire(self._view, solver.ship) or solver.ft_ship.active("paranoia"))

    def _aim(self, solvers: Sequence[FireSolver]) -> Mapping[int, Sequence[Shot]]:
        """The heaviest ships choose first, among any that the objective names, and the rest join in."""
        shots, quarry = {}, [each for each in self._candidates if self._situation.mission.stakes[each.ship.id]]
        for solver in solvers:
            own = at_will(solver, shortlist(solver, quarry, self._planned), self._planned)
            others = shortlist(solver, self._candidates, self._planned, own)
            shots[solver.ship.id] = [*own, *at_will(solver, others, self._planned, own)]
            plan(self._planned, shots[solver.ship.id])
        return shots

    def _withdrawal(self, solver: FireSolver) -> FullThrustOrder | None:
        """The order that takes a ship out of the battle, if it is to go: by FTL where that is safe."""
        ft_ship, position = solver.ft_ship, solver.position
        if event_in_control(ft_ship) or position.jumps_on or position.surface or position.towed_by:
            return None
        if not (order_of(self._view, solver.ship).breaks_off or self._should_leave(solver)):
            return None
        if ft_ship.can_jump and not (ft_ship.thrust or position.fired or position.orbit):
            return FullThrustOrder(jump=True)
        return steered(self._view, self._call, solver.ship, FullThrustOrder(intent=Intent(goal="break-off")))

    def _should_leave(self, solver: FireSolver) -> bool:
        """A player's ship is not fought to the last, unless it is all that holds a winning field."""
        ft_ship, situation = solver.ft_ship, self._situation
        if situation.mission.errand(solver.ship):
            return False
        arms = (ft_ship.system(job) for job in jobs_of(ft_ship) if job in ft_ship.lost)
        can_rearm = ft_ship.can_repair and any(system.spec.role == "weapon" for system in arms)
        disarmed = ft_ship.damage and not ft_ship.armed and not can_rearm
        crippled = solver.ship.owner and is_crippled(solver)
        needed = len(situation.friends) == 1 and (situation.odds >= 1 or situation.lead > 0)
        return situation.beaten or bool((disarmed or crippled) and not needed)

    def _steer(self, solver: FireSolver, fires: bool) -> FullThrustOrder | None:
        """None for a ship that is free to manoeuvre for the fight. A stand-in follows a player's intent."""
        ft_ship = solver.ft_ship
        if event_in_control(ft_ship) or solver.position.jumps_on or (fires and ft_ship.active("computer-down")):
            return FullThrustOrder()
        if intent := order_of(self._view, solver.ship).intent:
            return FullThrustOrder(intent=intent)
        if self._flies_an_errand(solver) and self._call.asks != phases.FIRE and not solver.position.orbit:
            return None
        helm = move_limits(self._view, solver.ship)
        if self._call.asks != phases.FIRE and (order := planetary_order(solver, self._enemies, helm)):
            return order
        if solver.position.orbit:
            return FullThrustOrder(move=HOLD if fires else Move(change=1))
        return FullThrustOrder(move=HOLD) if self._call.asks == phases.FIRE else None

    def _flies_an_errand(self, solver: FireSolver) -> bool:
        """A transport that can set down on its planet goes by way of the orbit instead."""
        if (errand := self._situation.mission.errand(solver.ship)) is None:
            return False
        planet = body_named(self._view, solver.ship, errand.place)
        ft_ship = solver.ft_ship
        return not (planet and planet.orbit and is_transport(ft_ship) and not why_no_landing(ft_ship, planet))

    def _moves(self, solvers: Sequence[FireSolver]) -> Mapping[int, Move]:
        return {solver.ship.id: self._move(solver) for solver in solvers}

    def _move(self, solver: FireSolver) -> Move:
        if errand := self._situation.mission.errand(solver.ship):
            return move_for(errand, Helmsman(self._view, solver.ship))
        watched = self._nearest(solver, ENEMIES_WATCHED)
        helmsman = MovementAI(self._situation, solver, watched, moved=self._call.asks == phases.LATE_MOVES)
        return helmsman.best(move_limits(self._view, solver.ship))

    def _nearest(self, solver: FireSolver, most: int) -> list[Ship]:
        at = solver.position.at
        return [target.ship for target in nsmallest(most, self._candidates, key=lambda target: dist(at, target.at))]

    def _spends(self, solver: FireSolver, shots: Sequence[Shot]) -> Iterator[OrderedAction]:
        """Specialists spend freely. Captains and engineers keep their actions for hails and reactions."""
        crew = [officer for officer in aboard(self._view, solver.ship.id) if officer.on_duty and officer.actions]
        for officer in (officer for officer in crew if officer.post in (BridgePost.TACTICAL, BridgePost.SCIENCE)):
            yield from self._gunnery(solver, shots, officer)
        yield from self._cures(solver)
        if crew and self._cripple:
            yield OrderedAction(action="hail", ship=self._cripple)

    def _cures(self, solver: FireSolver) -> Iterator[OrderedAction]:
        crew = aboard(self._view, solver.ship.id)
        for officer in crew if any(other.hurt for other in crew) else ():
            if officer.on_duty and officer.actions and officer.post in (BridgePost.DOCTOR, BridgePost.COUNSELOR):
                yield OrderedAction(action="cure", officer=officer.id)

    @cached_property
    def _cripple(self) -> int | None:
        """The enemy most worth hailing, once every ship's fire is planned."""
        cripples = [
            (rows, enemy.points, enemy.id)
            for enemy in self._enemies
            if (rows := self._rows_expected(enemy)) >= ROWS_OF_A_CRIPPLE
        ]
        return max(cripples)[-1] if cripples else None

    def _rows_expected(self, enemy: Ship) -> int:
        ft_ship = self._view.get(FullThrustShip, enemy.id)
        damage = ft_ship.damage + max(0, self._planned[enemy.id] // 100 - ft_ship.armour_left)
        return ft_ship.replace(damage=min(ft_ship.design.hull - 1, damage)).rows_filled

    def _gunnery(self, solver: FireSolver, shots: Sequence[Shot], officer: Officer) -> Iterator[OrderedAction]:
        if not self._battle.joined:
            yield OrderedAction(action="reinforce-shields", officer=officer.id)
            yield OrderedAction(action="upgrade-battery", officer=officer.id)
        threats = (FireSolver(self._view, enemy) for enemy in self._nearest(solver, THREATS_WATCHED))
        incoming = sum(s.expected for threat in threats for s in threat.shots(solver.ship) if s.battery.weapon.screened)
        if incoming >= WORTH_SHIELDING:
            yield OrderedAction(action="boost-shields", officer=officer.id)
        elif any(shot.battery.boosts and (shot.dice > 1 or shot.expected > 1) for shot in shots):
            yield OrderedAction(action="boost-shot", officer=officer.id)

    def _cards(self, solver: FireSolver, shots: Sequence[Shot]) -> Iterator[PlayedCard]:
        hand = self._view.find(KeptCards, solver.ship.id)
        useful = {
            "marksman": sum(shot.expected for shot in shots) >= WORTH_A_CARD,
            "miracle-worker": bool(jobs_of(solver.ft_ship) and solver.ft_ship.can_repair),
        }
        return (PlayedCard(card=card.name) for card in dict.fromkeys(hand.cards if hand else ()) if useful.get(card.id))


def _volleys(shots: Sequence[Shot]) -> tuple[FireOrder, ...]:
    aims = dict.fromkeys((shot.target, shot.system) for shot in shots)
    return tuple(
        FireOrder(
            target=target,
            system=system,
            weapons=tuple(s.battery.tag for s in shots if (s.target, s.system) == (target, system)),
        )
        for target, system in aims
    )
