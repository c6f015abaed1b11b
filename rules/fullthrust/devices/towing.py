"""Tugs and tenders, which may begin a battle with ships attached, and letting those go."""

from collections.abc import Iterable, Sequence

from rules.battle.battle import battle_of
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.events import TowChanged
from rules.fullthrust.table.positions import Position, on_the_table
from rules.fullthrust.table.towing import attach, towed_by, why_not_tow

RELEASE_WITHIN = 40


class _TugOrder(Device):
    def is_aboard(self, view: View, ship: Ship) -> bool:
        return bool(view.get(FullThrustShip, ship.id).design.carries)

    def displaces(self, use: DeviceOrder, earlier: DeviceOrder) -> bool:
        return use == earlier


class Tow(_TugOrder):
    words = ("tow",)
    effect = "from the start of the battle"
    helm = True
    target = "friend"
    moments = ("prepare",)

    def check(self, context: DeviceContext) -> None:
        tug, load = context.ship, context.target
        if battle_of(context.draft, tug).joined:
            raise Refusal("Ships are attached before a battle, so `tow` goes on the first turn's sheet.")
        if hindrance := why_not_tow(context.draft, tug, load):
            raise Refusal(hindrance)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        attach(context.draft, context.ship, context.target)
        context.draft.emit(TowChanged(tug=context.ship.ref, load=context.target.ref, attached=True))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """A friend with guns and no drive, which would otherwise never reach the fight."""
        view, tug = solver.campaign, solver.ship
        battle = battle_of(view, tug)
        if battle.joined or not solver.ft_ship.design.carries:
            return []
        friends = (ship for ship in on_the_table(view, battle) if ship.side == tug.side)
        stranded = (
            ship for ship in friends if (ft_ship := view.get(FullThrustShip, ship.id)).armed and not ft_ship.thrust
        )
        return [self.use(ship=ship.id) for ship in stranded if not why_not_tow(view, tug, ship)][:1]


class Release(_TugOrder):
    """They keep the tug's course and speed, and move on their own orders from the next turn."""

    words = ("release",)
    effect = "after the move"
    helm = True
    target = "friend"
    moments = ("after-move",)

    def check(self, context: DeviceContext) -> None:
        if context.target not in towed_by(context.draft, context.ship):
            raise Refusal(f"{context.ship.name} does not have {context.target.name} in tow.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        attach(context.draft, context.ship, context.target)
        context.draft.update(context.draft.get(Position, context.target.id), towed_by=None)
        context.draft.emit(TowChanged(tug=context.ship.ref, load=context.target.ref, attached=False))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        near = any(solver.distance(enemy) < RELEASE_WITHIN for enemy in enemies)
        return [self.use(ship=ship.id) for ship in towed_by(solver.campaign, solver.ship) if near]
