"""What happens when a device is used."""

from typing import Literal

from rules.core.events import Event, Ref


class DeviceOrderTrimmed(Event):
    """An order that was legal when it was given, and could be carried out only in part or not at all."""

    kind: Literal["device-order-trimmed"] = "device-order-trimmed"
    ship: Ref
    word: str
    in_part: bool
    refusal: str


class WaveGunCharged(Event):
    kind: Literal["wave-gun-charged"] = "wave-gun-charged"
    ship: Ref
    tag: str
    die: int
    charge: int
    need: int
