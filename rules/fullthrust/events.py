"""Damage to Full Thrust ships, and what follows from it."""

from typing import Literal

from rules.cards.threshold_deck import Card
from rules.core.events import Event, Ref
from rules.core.model import Frozen
from rules.core.ships import State
from rules.fullthrust.ship import Effect, Pick

CheckCause = Literal["hull-rows", "core-systems", "emp", "emergency-thrust"]
Unharmed = Literal["avoided", "avoided-in-advance", "already-wrecked", "out-of-the-fight"]
Peril = Literal["breaking-up", "ftl-drive", "reactor", "power-core"]


class DamageTaken(Event):
    """Where each point went: (points - splash - on_armour) * multiplied == on_hull + wasted."""

    kind: Literal["damage-taken"] = "damage-taken"
    ship: Ref
    by: Ref | None
    cause: str | None
    points: int
    splash: int = 0
    """What a base's planet took in its place."""
    on_armour: int
    multiplied: int = 1
    on_hull: int
    wasted: int = 0
    """What was left over once the hull was gone."""
    hull_left: int
    hull: int
    armour_left: int
    armour: int
    rows: tuple[int, ...]
    """The rows that it filled, but for the last, which forces no check."""
    parties_lost: int


class DamageNotTaken(Event):
    kind: Literal["damage-not-taken"] = "damage-not-taken"
    ship: Ref
    by: Ref | None
    cause: str | None
    points: int
    why: Unharmed
    state: State


class SystemDie(Frozen):
    system: str
    die: int


class ThresholdRolled(Event):
    kind: Literal["threshold-rolled"] = "threshold-rolled"
    ship: Ref
    cause: CheckCause
    rows: tuple[int, ...] = ()
    need: int
    dice: tuple[SystemDie, ...]


class RowHit(Frozen):
    column: int
    system: str


class CardRead(Frozen):
    card: Card
    hits: tuple[RowHit | None, ...]
    """For each row, where reading stopped."""
    event: str | None = None
    """The event that it drew, unless that is one to keep."""


class CardsDrawn(Event):
    kind: Literal["cards-drawn"] = "cards-drawn"
    ship: Ref
    cause: CheckCause
    rows: tuple[int, ...] = ()
    cards: tuple[CardRead, ...]
    ftl_explosion: bool
    brief: bool = False
    """A turn's report has no room for each card's face."""


class LostSystem(Frozen):
    label: str
    tag: str | None = None
    """Formats 1 and 2 did not store it."""
    thrust: tuple[int, int] | None = None
    """Of a drive: what is left, and what it was built with."""
    with_group: bool = False


class SystemsLost(Event):
    kind: Literal["systems-lost"] = "systems-lost"
    ship: Ref
    systems: tuple[LostSystem, ...]
    parties: int = 0
    """Damage control parties lost to an event."""
    picks: tuple[Pick, ...] = ()


class EventCardApplied(Event):
    """With no name, all that others learn of a card that is kept."""

    kind: Literal["event-befell"] = "event-befell"
    ship: Ref
    name: str | None
    text: str = ""
    starts_next_turn: bool = False
    turns: int | None = None
    """How long it lasts, if it ends by itself."""
    kept: bool = False


class EventCardRolled(Event):
    """The die is the damage, or the number of turns."""

    kind: Literal["event-card-rolled"] = "event-card-rolled"
    ship: Ref
    card: str
    die: int
    rolled_for: Literal["damage", "turns"]


class KeptCardPlayed(Event):
    kind: Literal["kept-card-played"] = "kept-card-played"
    ship: Ref
    name: str
    text: str


class CoreSystemHit(Event):
    kind: Literal["core-system-hit"] = "core-system-hit"
    ship: Ref
    system: str
    """Its type."""
    name: str
    die: int | None
    turns: int | None
    """Until life support fails, or the bridge is back."""


class ExplosionRolled(Event):
    kind: Literal["explosion-rolled"] = "explosion-rolled"
    ship: Ref
    peril: Peril
    die: int
    need: int
    exploded: bool


class MutinyRolled(Event):
    kind: Literal["mutiny-rolled"] = "mutiny-rolled"
    ship: Ref
    die: int
    need: int


class EffectStarted(Event):
    kind: Literal["effect-started"] = "effect-started"
    ship: Ref
    effect: Effect


class EffectEnded(Event):
    kind: Literal["effect-ended"] = "effect-ended"
    ship: Ref
    effect: Effect


class LifeSupportFailed(Event):
    kind: Literal["life-support-failed"] = "life-support-failed"
    ship: Ref


class CaptainRelieved(Event):
    kind: Literal["captain-relieved"] = "captain-relieved"
    ship: Ref
    captain: Ref


class SystemReported(Event):
    """What a player has done with a system."""

    kind: Literal["system-reported"] = "system-reported"
    ship: Ref
    tag: str
    label: str
    state: Literal["repaired", "spent", "launched", "recovered", "dumped", "abandoned"]
    thrust: tuple[int, int] | None = None
    """Of a repaired drive: what it has, and what it was built with."""


class BreachRepaired(Event):
    kind: Literal["breach-repaired"] = "breach-repaired"
    ship: Ref


class PickChanged(Event):
    """The owner gave up another system than the one that a card took."""

    kind: Literal["pick-changed"] = "pick-changed"
    ship: Ref
    lost: str
    label: str
    spared: str
