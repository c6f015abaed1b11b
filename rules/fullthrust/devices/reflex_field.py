"""The order to raise a reflex field. It is secret until the ship is shot at."""

from collections.abc import Iterable, Sequence

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.reflex_field import FIELD
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder

OUTGUNNED = 1.5


class ReflexField(Device):
    words = ("reflex",)
    label = "Raise the reflex field"
    effect = "may turn beams back; no fire this turn"
    types = (FIELD,)
    moments = ("prepare",)

    def check(self, context: DeviceContext) -> None:
        context.systems()
        if context.ft_ship.active("nova-cannon") or context.ft_ship.active("wave-gun"):
            raise Refusal(f"{context.ship.name} cannot fire with its reflex field up.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        context.for_this_turn(FIELD, "Reflex field up: it cannot fire, launch or recover", secret=True)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        threats = (FireSolver(solver.campaign, enemy).shots(solver.ship) for enemy in enemies)
        incoming = sum(shot.expected for shots in threats for shot in shots if shot.battery.weapon.screened)
        outgoing = max((sum(shot.expected for shot in solver.shots(enemy)) for enemy in enemies), default=0)
        return [self.use()] if incoming > OUTGUNNED * outgoing + 1 else []
