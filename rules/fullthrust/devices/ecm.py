"""ECM, which jams enemy scans."""

from collections.abc import Iterable, Sequence

from rules.core.names import choose
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.sensors.scans import JAMMING
from rules.fullthrust.ship import Effect, FullThrustShip


class Jammer(Device):
    words = ("ecm",)
    label = "ECM"
    effect = "jams enemy scans"
    types = ("individual-ecm", "area-ecm")
    takes_text = True
    moments = ("before-move",)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        jamming = view.get(FullThrustShip, ship.id).active(JAMMING)
        return [Setting("off", "Stop jamming") if jamming else Setting("on", "Jam")]

    def _on(self, context: DeviceContext) -> bool:
        return choose(context.use.text or "on", {"on": True, "off": False}, "setting of the ECM")

    def check(self, context: DeviceContext) -> None:
        context.systems()
        self._on(context)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        quiet = context.ft_ship.without(JAMMING)
        context.draft.put(quiet.having(Effect(id=JAMMING, text="ECM on")) if self._on(context) else quiet)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        scans = solver.ft_ship.working("enhanced-sensors", "superior-sensors")
        return (
            [self.use(text="on")]
            if solver.ft_ship.hidden_sheet and not scans and not solver.ft_ship.active(JAMMING)
            else []
        )
