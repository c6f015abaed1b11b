"""The order to scan an enemy."""

from rules.core.refusal import Refusal
from rules.fullthrust.devices.device import Device, DeviceContext, Moment


class Scanner(Device):
    words = ("scan",)
    target = "enemy"
    moments = ("after-move",)

    def check(self, context: DeviceContext) -> None:
        if context.ft_ship.veil is None:
            raise Refusal("Sensors are off in this battle, so every sheet is open: `/ship show` has it.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        """The scan itself is made with all the others, once every ship has moved."""
