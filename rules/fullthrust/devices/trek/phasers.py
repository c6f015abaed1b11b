"""The order to fire phasers as needle beams."""

from collections.abc import Iterable, Sequence

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import Effect, FullThrustShip
from rules.fullthrust.weapons.trek.class_needle import DESTROYS_WITHIN
from rules.fullthrust.weapons.trek.phaser import NARROWED

ADVANCED = "advanced-fire-control"


class NarrowPhasers(Device):
    words = ("narrow phasers", "narrow phaser", "narrow")
    effect = "they fire as needle beams this turn"
    types = tuple(type for type in catalogue() if type.startswith("phaser"))
    moments = ("prepare",)

    def is_aboard(self, view: View, ship: Ship) -> bool:
        return bool(view.get(FullThrustShip, ship.id).working(ADVANCED)) and super().is_aboard(view, ship)

    def check(self, context: DeviceContext) -> None:
        context.systems()
        context.needs_weapons()
        if not context.ft_ship.working(ADVANCED):
            raise Refusal(f"{context.ship.name} needs a working advanced fire control to narrow its phasers.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for phaser in context.systems():
            text = f"{phaser.tag} fires as a needle beam"
            effect = Effect(id=NARROWED, text=text, turns=1, system=phaser.tag, secret_to=context.ship.side)
            context.draft.put(context.ft_ship.having(effect))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """When all that is near is behind screens that stop most of a phaser's fire."""
        near = [solver.aim(enemy) for enemy in enemies if solver.distance(enemy) <= solver.reach]
        walled = near and all(aim.screens > 2 and aim.distance <= DESTROYS_WITHIN[0] for aim in near)
        return [self.use()] if walled and solver.ft_ship.working(ADVANCED) else []
