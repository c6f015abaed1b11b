"""The computer captain. It is given its side's view and nothing more, and gives orders as a player would."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from heapq import nsmallest
from math import dist

from rules.battle.battle import Battle
from rules.battle.orders.calls import CallForOrders
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust import phases
from rules.fullthrust.ai.movement import ENEMIES_WATCHED, MovementAI
from rules.fullthrust.craft.flight import speed_of
from rules.fullthrust.craft.hangars import groups_of, waiting_to_launch
from rules.fullthrust.damage.damage_control import jobs_of
from rules.fullthrust.damage.kept_cards import KeptCards
from rules.fullthrust.devices import ALL
from rules.fullthrust.devices.landing_advice import planetary_order
from rules.fullthrust.fire.allocation import at_will, plan
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.fire.target_filter import candidates, shortlist
from rules.fullthrust.movement.collisions import warning_for
from rules.fullthrust.order import FireOrder, FullThrustOrder, OrderedAction, PlayedCard
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.positions import on_the_table
from rules.fullthrust.table.restrictions import event_in_control, move_limits, why_no_fire
from rules.officers.officer import BridgePost, Officer, aboard

WORTH_SHIELDING = 2.5
"""The damage expected from beams at which another screen level is worth an action."""
WORTH_A_CARD = 2
ROWS_OF_A_CRIPPLE = 2
THREATS_WATCHED = 4


class FullThrustAI:
    """Its orders may cost more than the officers can pay. The referee cuts them to what is legal."""

    def __init__(self, view: View, call: CallForOrders) -> None:
        self._view, self._call = view, call
        self._battle = view.get(Battle, call.battle)
        self._enemies = [ship for ship in on_the_table(view, self._battle) if ship.side != view.side]
        self._candidates = candidates(view, self._enemies)
        self._planned: Counter[int] = Counter()

    def orders(self, ships: Sequence[Ship]) -> Iterator[tuple[Ship, FullThrustOrder]]:
        """The heaviest ships choose their targets first, and the rest join in."""
        gunners = [FireSolver(self._view, ship) for ship in sorted(ships, key=lambda ship: -ship.points)]
        fires = self._call.asks in phases.FIRES
        shots = [self._aim(gunner) if fires else [] for gunner in gunners]
        for gunner, own in zip(gunners, shots, strict=True):
            order = self._steer(gunner, fires=bool(own))
            if fires and not order.jump:
                order = order.replace(
                    volleys=_volleys(own),
                    spends=tuple(self._spends(gunner, own)),
                    cards=tuple(self._cards(gunner, own)),
                )
            yield gunner.ship, order if order.jump else self._with_devices(gunner, order)

    def _with_devices(self, gunner: FireSolver, order: FullThrustOrder) -> FullThrustOrder:
        """Each device says when it is worth using. A ship with fighters to launch or land holds on for them."""
        fitted = (device for device in ALL if not device.types or gunner.ft_ship.working(*device.types))
        uses = tuple(use for device in fitted for use in device.advise(gunner, self._enemies, order))
        if entry := tuple(use for use in uses if use.word == "arrive"):
            return FullThrustOrder(uses=entry)
        groups = groups_of(self._view, gunner.ship)
        sent = {tag for use in uses for tag in use.tags}
        launching = waiting_to_launch(self._view, gunner.ship) or any(g.aboard and g.tag in sent for g in groups)
        homing = [g for g in groups if not g.aboard and g.task == "return"]
        landing = any(dist(g.at, gunner.position.motion.holding_on()) <= speed_of(self._view, g) for g in homing)
        position = gunner.position
        path = position.fly().path
        if (launching or landing) and not warning_for(self._view, gunner.ship, path, position.velocity):
            order = order.replace(move=HOLD)
        return order.replace(uses=(*order.uses, *uses))

    def _aim(self, gunner: FireSolver) -> list[Shot]:
        if why_no_fire(self._view, gunner.ship) or gunner.ft_ship.active("paranoia"):
            return []
        shots = at_will(gunner, shortlist(gunner, self._candidates, self._planned), self._planned)
        plan(self._planned, shots)
        return shots

    def _steer(self, gunner: FireSolver, fires: bool) -> FullThrustOrder:
        ft_ship = gunner.ft_ship
        if event_in_control(ft_ship) or gunner.position.jumps_on or (fires and ft_ship.active("computer-down")):
            return FullThrustOrder()
        arms = (ft_ship.system(job) for job in jobs_of(ft_ship) if job in ft_ship.lost)
        can_rearm = ft_ship.parties and any(system.spec.role == "weapon" for system in arms)
        beaten = ft_ship.damage and not ft_ship.armed and not can_rearm
        free = not (gunner.position.fired or gunner.position.orbit or gunner.position.surface)
        if beaten and free and ft_ship.can_jump:
            return FullThrustOrder(jump=True)
        helm = move_limits(self._view, gunner.ship)
        if self._call.asks != phases.FIRE and (order := planetary_order(gunner, self._enemies, helm)):
            return order
        if gunner.position.orbit:
            return FullThrustOrder(move=HOLD if fires else Move(change=1))
        if self._call.asks == phases.FIRE:
            return FullThrustOrder(move=HOLD)
        watched = self._nearest(gunner, ENEMIES_WATCHED)
        helmsman = MovementAI(self._view, gunner, watched, moved=self._call.asks == phases.LATE_MOVES)
        return FullThrustOrder(move=helmsman.best(helm))

    def _nearest(self, gunner: FireSolver, most: int) -> list[Ship]:
        at = gunner.position.at
        return [target.ship for target in nsmallest(most, self._candidates, key=lambda target: dist(at, target.at))]

    def _spends(self, gunner: FireSolver, shots: Sequence[Shot]) -> Iterator[OrderedAction]:
        """Specialists spend freely. Captains and engineers keep their actions for hails and reactions."""
        crew = [officer for officer in aboard(self._view, gunner.ship.id) if officer.on_duty and officer.actions]
        for officer in (officer for officer in crew if officer.post in (BridgePost.TACTICAL, BridgePost.SCIENCE)):
            yield from self._gunnery(gunner, shots, officer)
        for officer in (officer for officer in crew if officer.post in (BridgePost.DOCTOR, BridgePost.COUNSELOR)):
            if any(other.hurt for other in aboard(self._view, gunner.ship.id)):
                yield OrderedAction(action="cure", officer=officer.id)
        if crew and self._cripple:
            yield OrderedAction(action="hail", ship=self._cripple)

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

    def _gunnery(self, gunner: FireSolver, shots: Sequence[Shot], officer: Officer) -> Iterator[OrderedAction]:
        if not self._battle.joined:
            yield OrderedAction(action="reinforce-shields", officer=officer.id)
            yield OrderedAction(action="upgrade-battery", officer=officer.id)
        threats = (FireSolver(self._view, enemy) for enemy in self._nearest(gunner, THREATS_WATCHED))
        incoming = sum(s.expected for threat in threats for s in threat.shots(gunner.ship) if s.battery.weapon.screened)
        if incoming >= WORTH_SHIELDING:
            yield OrderedAction(action="boost-shields", officer=officer.id)
        elif any(shot.battery.grade and shot.dice > 1 for shot in shots):
            yield OrderedAction(action="boost-shot", officer=officer.id)

    def _cards(self, gunner: FireSolver, shots: Sequence[Shot]) -> Iterator[PlayedCard]:
        hand = self._view.find(KeptCards, gunner.ship.id)
        useful = {
            "marksman": sum(shot.expected for shot in shots) >= WORTH_A_CARD,
            "miracle-worker": bool(jobs_of(gunner.ft_ship) and gunner.ft_ship.parties),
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
