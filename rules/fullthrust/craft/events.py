"""What small craft do, and what is done to them."""

from typing import Literal

from rules.core.events import Event, Ref


class CraftRolled(Event):
    """Dice thrown by or at something that is not a ship."""

    kind: Literal["skirmish"] = "skirmish"
    who: str
    deed: str
    dice: tuple[int, ...]
    need: int | None = None
    result: str
    about: tuple[Ref, ...] = ()
