"""The order to scan an enemy."""

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.ship import FullThrustShip


class Scanner(Device):
    words = ("scan",)
    effect = "after the move, to learn its systems"
    target = "enemy"
    moments = ("after-move",)

    def is_aboard(self, view: View, ship: Ship) -> bool:
        return view.get(FullThrustShip, ship.id).hidden_sheet is not None

    def check(self, context: DeviceContext) -> None:
        if context.ft_ship.hidden_sheet is None:
            raise Refusal("Sensors are off in this battle, so every sheet is open: `/ship show` has it.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        """The scan itself is made with all the others, once every ship has moved."""
