"""What boarders do, and what is done to them."""

from typing import Literal

from rules.core.events import Event, Ref


class PartiesLanded(Event):
    kind: Literal["parties-landed"] = "parties-landed"
    ship: Ref
    target: Ref
    parties: int
    leader: Ref | None = None


class BoardersFought(Event):
    """One turn's fight aboard `ship`."""

    kind: Literal["boarders-fought"] = "boarders-fought"
    ship: Ref
    crew_dice: tuple[int, ...]
    marine_dice: tuple[int, ...]
    boarder_dice: tuple[int, ...]
    killed: int
    left: int
    marines_killed: int


class BridgeRushed(Event):
    kind: Literal["bridge-rushed"] = "bridge-rushed"
    ship: Ref
    leader: Ref
    die: int
    need: int


class TakenByBoarders(Event):
    kind: Literal["taken-by-boarders"] = "taken-by-boarders"
    ship: Ref
    by: Ref
    leader: Ref | None = None


class SystemRaided(Event):
    kind: Literal["system-raided"] = "system-raided"
    ship: Ref
    target: Ref
    system: str
    beam_dice: tuple[int, ...]
    die: int | None
    """None if the transporter could not put them aboard."""
    destroyed: bool = False
    killed: bool = False
