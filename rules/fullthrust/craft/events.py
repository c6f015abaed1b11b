"""What small craft do, and what is done to them."""

from typing import Literal

from rules.core.events import Event, Ref
from rules.fullthrust.craft.craft import CraftRef

AttackType = Literal[
    "fighters",
    "torpedoes",
    "swarm",
    "salvo",
    "missile",
    "needle-missile",
    "emp-missile",
    "mine",
    "blast",
    "bolt",
    "shuttles",
]
Launched = Literal["fighters", "missiles", "salvo", "mine", "nova-cannon", "wave-gun", "bolt"]
Escape = Literal["no-reply", "evades", "fights"]
Sweep = Literal["cleared", "set-off", "stays"]


class CraftLaunched(Event):
    kind: Literal["craft-launched"] = "craft-launched"
    ship: Ref
    what: Launched
    tags: tuple[str, ...]


class GroupRecovered(Event):
    kind: Literal["group-recovered"] = "group-recovered"
    ship: Ref
    tag: str
    die: int | None
    """Only Fleet Book groups roll to re-arm."""
    ready_in: int | None
    """The turn in which it can fly again, if it can."""


class GroupTurnedHome(Event):
    kind: Literal["group-turned-home"] = "group-turned-home"
    craft: CraftRef


class CraftLost(Event):
    """To something other than fire."""

    kind: Literal["craft-lost"] = "craft-lost"
    craft: CraftRef
    cause: Literal["blast", "no-fuel", "no-target"]
    blast: CraftRef | None = None


class CraftAttacked(Event):
    kind: Literal["craft-attacked"] = "craft-attacked"
    craft: CraftRef
    target: Ref
    attack: AttackType
    dice: tuple[int, ...]
    damage: int
    need: int | None = None
    knocked_out: tuple[str, ...] = ()
    aimed_at: str | None = None
    """By a needle missile."""
    on_target: int | None = None
    """A salvo's missiles, before point defence."""
    systems_lost_on: int | None = None
    """To an EMP missile."""


class FightersFired(Event):
    kind: Literal["fighters-fired"] = "fighters-fired"
    craft: CraftRef
    target: CraftRef
    dice: tuple[int, ...]
    need: int
    kills: int
    others: tuple[CraftRef, ...] = ()
    """The groups that shared those kills with the target."""
    risks: tuple[int, ...] = ()
    """A die for each missile killed."""
    lost: int = 0
    """The fighters that those cost."""


class ScreenMet(Event):
    kind: Literal["screen-met"] = "screen-met"
    screen: CraftRef
    attacker: CraftRef
    ship: Ref


class GroupEvaded(Event):
    kind: Literal["group-evaded"] = "group-evaded"
    craft: CraftRef
    what: Literal["dogfight", "guns"]


class Scrambled(Event):
    kind: Literal["scrambled"] = "scrambled"
    ship: Ref
    die: int
    tags: tuple[str, ...]
    late: bool
    wrecked: str | None


class PilotsRolled(Event):
    """Only for an ace or a turkey."""

    kind: Literal["pilots-rolled"] = "pilots-rolled"
    craft: CraftRef
    die: int | None
    ace: bool


class MoraleRolled(Event):
    kind: Literal["morale-rolled"] = "morale-rolled"
    craft: CraftRef
    die: int
    most: int
    """The highest die on which it goes in."""
    broken: bool


class CaughtGoingHome(Event):
    kind: Literal["caught-going-home"] = "caught-going-home"
    craft: CraftRef
    die: int
    outcome: Escape


class PointDefenceFired(Event):
    kind: Literal["point-defence-fired"] = "point-defence-fired"
    ship: Ref
    mounts: tuple[str, ...]
    target: CraftRef
    dice: tuple[int, ...]
    need: int
    kills: int


class MineSwept(Event):
    kind: Literal["mine-swept"] = "mine-swept"
    ship: Ref
    die: int
    need: int
    outcome: Sweep
