"""What happens in a FASA battle."""

from typing import Literal

from rules.battle.maps.hex_map_view import HexMapEvent
from rules.battle.maps.hexes import Hex
from rules.core.events import Event, Ref, SmallPrint
from rules.core.model import Frozen
from rules.fasa.phases import Delayed
from rules.fasa.power.events import ArmedWeapons, Shares
from rules.fasa.power.state import Charge, Mode
from rules.fasa.ship import Condition, CrewChange, Perk


class PhaseBegan(Event):
    kind: Literal["phase-began"] = "phase-began"
    battle: int
    name: str
    turn: int
    phase: int
    mentions: tuple[int, ...] = ()


class HouseRulesOn(Event):
    kind: Literal["house-rules-on"] = "house-rules-on"
    options: tuple[str, ...]


class ShieldRefreshAsked(Event):
    """The umpire is asked whether shields refill each turn or each phase."""

    kind: Literal["shield-refresh-asked"] = "shield-refresh-asked"


class UmpireOrderRefused(Event):
    """An umpire who plays gave the order. Only the copy for the ship's side has the `refusal`."""

    kind: Literal["fasa-order-refused"] = "fasa-order-refused"
    ship: Ref
    refusal: str | None = None


class TypedDieRejected(SmallPrint):
    kind: Literal["typed-die-rejected"] = "typed-die-rejected"
    typed: int
    sides: int


class Attempt(Frozen):
    """What a die is rolled for."""

    purpose: Literal[
        "hit", "perk-save", "tactical-officer", "aim", "opposed-aim", "evasion", "sensor-lock", "cloak-search",
        "repair", "warp-field", "rebalance", "core",
    ]  # fmt: skip
    item: str = ""
    """The weapon's tag, the perk or the system."""
    name: str = ""
    """Of the weapon, or of the ship that is scanned."""
    range: int = 0
    moving: bool = False


Degree = Literal["failure", "partial", "success"]


class RolledUnder(Event):
    """A die that succeeds at its need or less. Only an opposed roll can be a partial success."""

    kind: Literal["fasa-roll"] = "fasa-roll"
    ship: Ref
    attempt: Attempt
    sides: int
    die: int
    need: int
    degree: Degree


class Cause(Frozen):
    """Where damage came from."""

    weapon: str | None = None
    """A tag or, in a report, perhaps only the sort of weapon."""
    reported: bool = False
    firer: str | None = None
    """The name that a report gave."""
    delayed: Delayed | None = None
    blast: str | None = None
    """The name of the ship whose core has breached."""


class Harm(Frozen):
    """One effect of damage that got through."""

    what: Literal[
        "halved", "superstructure", "flank", "bridge", "no-weapon", "feedback", "engine", "generator", "sensors",
        "weapon-damaged", "weapon-inoperable", "engineering",
    ]  # fmt: skip
    points: int = 0
    """For a generator or the sensors, the boxes that are now marked."""
    items: tuple[str, ...] = ()
    """The engine, the weapon or its location, or the grids."""


class Struck(Event):
    """Damage on one side of a ship. It says what the shield stopped, and never what the shield has left."""

    kind: Literal["fasa-struck"] = "fasa-struck"
    ship: Ref
    cause: Cause
    side: int
    points: int
    shield: int
    armour: int = 0
    dice: tuple[int, ...] = ()
    harm: tuple[Harm, ...] = ()


class SuperstructureHit(Event):
    """Damage that names no shield side."""

    kind: Literal["superstructure-hit"] = "superstructure-hit"
    ship: Ref
    points: int


class Tally(Event):
    """Closes a report of fire."""

    kind: Literal["fasa-tally"] = "fasa-tally"
    ship: Ref
    hits: int
    shots: int
    condition: Condition


class FireDeclared(Event):
    kind: Literal["fasa-fire-declared"] = "fasa-fire-declared"
    ship: Ref
    target: Ref
    range: int
    arc: str
    side: int
    aim: str | None = None
    """A system, or a weapon's tag."""


class WeaponsNotFired(Event):
    kind: Literal["fasa-not-fired"] = "fasa-not-fired"
    ship: Ref
    refusals: tuple[str, ...]


class FiredUnaimed(Event):
    """Its Tactical Officer failed earlier in the phase."""

    kind: Literal["fired-unaimed"] = "fired-unaimed"
    ship: Ref


class CalledShotMissed(Event):
    """A hit was lost in the opposed rolls."""

    kind: Literal["called-shot-missed"] = "called-shot-missed"


class DamageDelayed(Event):
    kind: Literal["damage-delayed"] = "damage-delayed"
    ship: Ref
    side: int
    what: Delayed
    due: tuple[tuple[int, int], ...]
    """Each a tick and its points."""


class DrainHit(Event):
    kind: Literal["drain-hit"] = "drain-hit"
    ship: Ref
    cause: Cause
    side: int
    points: int


class PowerDrained(Event):
    """What a `DrainHit` took, for the ship's own side."""

    kind: Literal["power-drained"] = "power-drained"
    ship: Ref
    side: int
    shield: int
    others: tuple[tuple[str, int], ...]
    """Engines and weapons, each with the power that it lost."""


class ChargeDecayed(Event):
    kind: Literal["charge-decayed"] = "charge-decayed"
    ship: Ref
    weapon: str
    points: int


class SpreadDeclared(Event):
    kind: Literal["spread-declared"] = "spread-declared"
    ship: Ref
    weapons: tuple[str, ...]


class CloakSwitched(Event):
    kind: Literal["fasa-cloak-switched"] = "fasa-cloak-switched"
    ship: Ref
    cloaked: bool


class FlipOrdered(Event):
    kind: Literal["flip-ordered"] = "flip-ordered"
    ship: Ref
    primary: int
    phase: int


class ShieldsFlipped(Event):
    kind: Literal["shields-flipped"] = "shields-flipped"
    ship: Ref
    primary: int
    shield_points: tuple[int, ...]
    lost: int
    shield_max: int


class SensorQuestionAsked(Event):
    kind: Literal["sensor-question-asked"] = "sensor-question-asked"
    ship: Ref
    target: Ref


class SensorAnswer(Frozen):
    """Only the field that the question asks for is filled."""

    question: str
    shares: Shares = ()
    numbers: tuple[int, ...] = ()
    """Movement points, shield sides, or one shield's points."""
    weapons: tuple[str, ...] = ()
    settings: tuple[tuple[str, Mode], ...] = ()
    charges: tuple[Charge, ...] = ()


class SensorQuestionAnswered(Event):
    kind: Literal["sensor-question-answered"] = "sensor-question-answered"
    ship: Ref
    target_name: str
    turn: int
    phase: int
    answer: SensorAnswer


class EfficiencyAwarded(Event):
    kind: Literal["efficiency-awarded"] = "efficiency-awarded"
    ship: Ref
    was: int
    now: int
    picks: int
    mentions: tuple[int, ...] = ()


class PerkPicked(Event):
    kind: Literal["perk-picked"] = "perk-picked"
    ship: Ref
    perk: Perk
    roll: tuple[int, int] | None = None
    """The die and its sides, unless the perk was chosen."""


class PerksLost(Event):
    kind: Literal["perks-lost"] = "perks-lost"
    ship: Ref
    change: CrewChange


class CrewReported(Event):
    """A crew's week, for the gazette."""

    kind: Literal["crew-reported"] = "crew-reported"
    ship: Ref
    efficiency: int
    perks: tuple[Perk, ...]
    changes: tuple[CrewChange, ...]
    picks: int


class TurnPlanned(Event):
    """What an order comes to, for its receipt."""

    kind: Literal["fasa-turn-planned"] = "fasa-turn-planned"
    at: Hex
    course: int
    movement_points: tuple[int, ...]
    shield_points: tuple[int, ...]
    armed: tuple[ArmedWeapons, ...]
    cloaked: bool


class PhaseFought(Event):
    """Heads a phase in the report of a refereed turn."""

    kind: Literal["fasa-phase-fought"] = "fasa-phase-fought"
    phase: int


class FasaMapShown(HexMapEvent):
    kind: Literal["fasa-map-shown"] = "fasa-map-shown"


class FasaShipPlaced(Event):
    kind: Literal["fasa-ship-placed"] = "fasa-ship-placed"
    ship: Ref
    at: Hex
    course: int


class FasaShipMoved(Event):
    kind: Literal["fasa-ship-moved"] = "fasa-ship-moved"
    ship: Ref
    steps: str
    at: Hex
    course: int


class HeadingForced(Event):
    """An emergency heading change, and its stress."""

    kind: Literal["heading-forced"] = "heading-forced"
    ship: Ref
    warp: int
    superstructure: int


class ArcSearched(Event):
    """For cloaked ships."""

    kind: Literal["arc-searched"] = "arc-searched"
    ship: Ref
    arc: str
    found: Ref | None = None
    at: Hex | None = None


class PodsJettisoned(Event):
    kind: Literal["pods-jettisoned"] = "pods-jettisoned"
    ship: Ref
    warp: int


class CoreBreached(Event):
    kind: Literal["core-breached"] = "core-breached"
    ship: Ref
    points: int
    """Of the blast, at one hex."""
