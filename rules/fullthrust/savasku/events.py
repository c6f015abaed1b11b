"""What happens in and to a living ship."""

from typing import Literal

from rules.core.events import Event, Ref


class PowerShared(Event):
    kind: Literal["power-shared"] = "power-shared"
    ship: Ref
    move: int
    attack: int
    defence: int
    repair: int


class BiomassChanged(Event):
    kind: Literal["biomass-changed"] = "biomass-changed"
    ship: Ref
    spent: int
    """Below 0, regained."""
    hull_left: int
    cause: Literal["grown", "absorbed", "reported"]


class LeechAttached(Event):
    kind: Literal["leech-attached"] = "leech-attached"
    ship: Ref
    target: Ref
