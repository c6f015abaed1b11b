"""What a line of a service record can say. Names and titles are as they were at the time."""

from collections.abc import Collection
from typing import Annotated, Literal

from pydantic import Field

from rules.core.events import Ref
from rules.core.model import Frozen

Mark = Literal["honour", "death"]


class RankChange(Frozen):
    what: Literal["enlisted", "promoted", "demoted", "refused"]
    rank: str


class NewLevel(Frozen):
    what: Literal["level"] = "level"
    level: int


class Joined(Frozen):
    what: Literal["joined"] = "joined"
    ship: Ref
    post: str | None
    """Its title. None is a passenger."""
    temporary: bool = False
    """In temporary command."""


class Aboard(Frozen):
    what: Literal[
        "injured", "revived", "cured", "escaped", "abandoned", "relieved", "lost-command", "made-room", "paid-off"
    ]
    ship: Ref


class Ashore(Frozen):
    what: Literal["reserve", "recalled", "discharged", "freed", "retired"]


class Fought(Frozen):
    what: Literal["fought"] = "fought"
    battle: str
    ship: Ref
    result: str
    """`won`, `drawn` or `lost`."""


class OnMission(Frozen):
    what: Literal["succeeded", "failed", "wounded"]
    mission: str


class Feat(Frozen):
    what: Literal["destroyed-ship", "captured-ship", "saved-life", "led-boarders", "took-ship"]
    whom: str
    """The enemy ship, or the shipmate."""
    ship: Ref
    """Their own."""


class Captured(Frozen):
    what: Literal["captured"] = "captured"
    by: str


class Awarded(Frozen):
    what: Literal["awarded"] = "awarded"
    points: int
    citation: str = ""


class Slew(Frozen):
    what: Literal["slew"] = "slew"
    victim: str


class Correction(Frozen):
    what: Literal["corrected"] = "corrected"
    value: str


class Killed(Frozen):
    what: Literal["killed"] = "killed"
    cause: Literal["action", "wreck", "crash", "mission", "assassin"]
    ship: Ref | None = None
    """Its id is 0 in a death from format 1 or 2, which stored only the name."""
    name: str = ""
    """Of the planet, the mission or the assassin."""


class StoredDeed(Frozen):
    """A sentence that format 1 or 2 stored."""

    what: Literal["stored"] = "stored"
    text: str
    mark: Mark | None = None


Deed = Annotated[
    RankChange
    | NewLevel
    | Joined
    | Aboard
    | Ashore
    | Fought
    | OnMission
    | Feat
    | Captured
    | Awarded
    | Slew
    | Correction
    | Killed
    | StoredDeed,
    Field(discriminator="what"),
]


def mark_of(deed: Deed) -> Mark | None:
    """Honours and deaths are news for the gazette."""
    if isinstance(deed, StoredDeed):
        return deed.mark
    if isinstance(deed, Killed):
        return "death"
    return "honour" if deed.what in ("promoted", "awarded", "retired") else None


def is_routine(deed: Deed) -> bool:
    """Whether an officer can come by it without ever leaving the reserve."""
    return deed.what in ("enlisted", "level", "promoted")


def is_loss_with(deed: Deed, ship: Ref) -> bool:
    return isinstance(deed, Killed) and deed.cause == "wreck" and _is(deed.ship, ship)


def _is(named: Ref | None, ship: Ref) -> bool:
    return named is not None and (named.id == ship.id if named.id else named.name == ship.name)


def reveals(deed: Deed, ships: Collection[Ref], missions: Collection[str]) -> bool:
    """Whether it names any of these ships or missions."""
    match deed:
        case StoredDeed(text=text) | Awarded(citation=text):
            names = (*(f" {ship.name}" for ship in ships), *(f"mission {mission}" for mission in missions))
            return any(name in f" {text}" for name in names)
        case OnMission(mission=mission) | Killed(cause="mission", name=mission):
            return mission in missions
        case (
            Joined(ship=named)
            | Aboard(ship=named)
            | Fought(ship=named)
            | Feat(ship=named)
            | Killed(ship=Ref() as named)
        ):
            return any(_is(named, ship) for ship in ships)
    return False
