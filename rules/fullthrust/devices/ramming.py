"""Ramming: written with the move, and settled once every ship has moved."""

from collections.abc import Iterable, Iterator, Sequence
from math import dist

from rules.battle.game import Hit
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Upkeep
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.movement.events import RamTried
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.order import DeviceOrder, FullThrustOrder, order_of
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import flown, holding_on
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.table.restrictions import event_in_control, move_limits

RAMS_WITHIN = 2
MEAN_DIE = 3.5
WORTH_RAMMING = 1.5
"""How many times its own loss the computer must expect to destroy."""


class Ram(Device):
    words = ("ram",)
    effect = "a last resort: it may destroy both ships"
    helm = True
    target = "enemy"
    moments = ("after-move",)

    def check(self, context: DeviceContext) -> None:
        here, name = context.position, context.ship.name
        if here.surface or here.towed_by or context.ft_ship.design.base or here.hidden_by:
            raise Refusal(f"{name} cannot ram: it is a base, on the ground, in a tow or cloaked.")
        if context.order.jump or here.jumps_on or event_in_control(context.ft_ship):
            raise Refusal(f"{name} cannot ram: it is making a jump, or its crew has the helm.")
        if sum(use.word == "ram" for use in context.order.uses) > 1:
            raise Refusal(f"{name} can ram only one ship.")
        if not is_enemy(context.draft, context.ship, context.target.side):
            raise Refusal(f"{context.target.name} is not an enemy.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        """Its target may yet move late, so `Impact` settles it."""

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """A wreck of its own, never a player's, whose move ends beside a ship that it would cost far more."""
        view, own = solver.campaign, solver.ft_ship
        if solver.ship.owner or not own.damage or (own.armed and 3 * own.hull_left > own.design.hull):
            return []
        end = flown(view, solver.position, order.move or HOLD).end.at
        for enemy in enemies:
            there, theirs = view.get(Position, enemy.id), view.get(FullThrustShip, enemy.id)
            near = not there.surface and within(dist(end, holding_on(view, there)), RAMS_WITHIN)
            if near and _loss(enemy, theirs, own) > WORTH_RAMMING * _loss(solver.ship, own, theirs):
                return [self.use(ship=enemy.id)]
        return []


def _loss(ship: Ship, struck: FullThrustShip, by: FullThrustShip) -> float:
    """In points, on an average die."""
    boxes = min(struck.hull_left, max(0, MEAN_DIE * by.hull_left - struck.armour_left))
    return ship.points * boxes / struck.design.hull


class Impact(Upkeep):
    def work(self, draft: Draft, ship: Ship) -> Iterator[Hit]:
        for use in order_of(draft, ship).uses:
            if use.word == "ram":
                target = draft.get(Ship, use.ship or 0)
                draft.emit(tried := _tried(draft, ship, target))
                if tried.damage:
                    yield Hit(ship=target.id, by=ship.id, points=tried.damage[0], cause="ramming")
                    yield Hit(ship=ship.id, by=target.id, points=tried.damage[1], cause="ramming")


def _tried(draft: Draft, ship: Ship, target: Ship) -> RamTried:
    tried = RamTried(
        ship=ship.ref, target=target.ref, result="too-far", need=draft.options.of(FullThrustOptions).ram_on
    )
    here, there, pair = draft.get(Position, ship.id), draft.get(Position, target.id), (ship, target)
    absent = not is_on_the_table(draft, target) or there.hidden_by or there.surface
    if absent or not within(dist(here.at, there.at), RAMS_WITHIN):
        return tried
    tried = tried.replace(result="refused", die=draft.dice.die(f"order to ram: {ship.name}"))
    if tried.die < tried.need:
        return tried
    totals = tuple(draft.dice.die(f"ramming: {each.name}") + move_limits(draft, each).thrust for each in pair)
    if totals[0] <= totals[1]:
        return tried.replace(result="misses", totals=totals)
    faces = tuple(draft.dice.die(f"impact: {each.name}") for each in pair)
    damage = tuple(face * draft.get(FullThrustShip, each.id).hull_left for face, each in zip(faces, pair, strict=True))
    return tried.replace(result="hits", totals=totals, faces=faces, damage=damage)
