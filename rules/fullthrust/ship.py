"""A Full Thrust ship as it stands: its damage, its systems and what is in effect aboard."""

from collections.abc import Sequence
from contextlib import AbstractContextManager
from enum import IntEnum, StrEnum
from typing import ClassVar, Literal

from pydantic import Field

from rules.battle.unseen_repairs import UnseenRepairs
from rules.core.draft import Draft
from rules.core.english import count
from rules.core.model import Frozen, Record, Shared
from rules.core.names import choose
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.design import hull_rows
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.power import (
    DEFAULT,
    POWER,
    Pools,
    generators_of,
    read_plan,
)
from rules.fullthrust.design.systems import (
    DRIVE,
    FTL,
    Edition,
    System,
    core_systems,
    fire_controls_among,
    with_variants,
)
from rules.fullthrust.savasku.power_budget import PowerBudget
from rules.fullthrust.screens import DOWN_DURING, screen_level

CLOAK = "cloak"
BREACH = "hull-breach"
LEECH = "leech"
AFFLICTIONS = {BREACH: "Hull breach", LEECH: "Leech"}
"""The effects that damage control ends, with their names."""


class Alert(StrEnum):
    WHITE = "white"
    GREEN = "green"
    YELLOW_ONE = "yellow-one"
    YELLOW_TWO = "yellow-two"
    RED = "red"

    @property
    def hull_damage(self) -> int:
        """What each point that reaches the hull is multiplied by."""
        return {Alert.WHITE: 3, Alert.GREEN: 2}.get(self, 1)


class Scan(IntEnum):
    """How much an enemy knows of a ship. From 3 up, these are the scores of a scan."""

    CONTACT = 0
    IDENTIFIED = 2
    MASS = 3
    DRIVES = 4
    SYSTEMS = 5
    DAMAGE = 6


class HiddenSheet(Frozen):
    """Hides a ship's sheet from all but its own side, as far as they have not scanned it."""

    side: int
    scans: tuple[tuple[int, Scan], ...] = ()

    def scanned_by(self, side: int | None) -> Scan:
        return Scan.DAMAGE if side == self.side else dict(self.scans).get(side or 0, Scan.CONTACT)


class Effect(Frozen):
    """An officer's action, an event or a wrecked core system, for as long as it lasts."""

    id: str
    text: str
    starts_in: int = 0
    turns: int | None = None
    """How many turns' ends it has still to see. None lasts until something ends it, or the battle."""
    ship: int | None = None
    """The ship that it is aimed at, or that caused it."""
    system: str | None = None
    secret_to: int | None = None
    """The only side that knows of it."""
    stops: tuple[Literal["weapons", "point-defence", "launches", "helm", "screens"], ...] = ()

    @property
    def duration(self) -> str:
        return duration(bool(self.starts_in), self.turns)


def duration(starts_next_turn: bool, turns: int | None) -> str:
    if turns is None:
        return "from next turn" if starts_next_turn else ""
    if starts_next_turn:
        return "next turn" if turns == 1 else f"the next {turns} turns"
    return "this turn" if turns == 1 else f"this turn and {count(turns - 1, 'more turn')}"


class Pick(Frozen):
    """A system that a card took by default, and the unlike ones that its owner may give up instead."""

    lost: str
    instead: tuple[str, ...]


class BoardingParty(Frozen):
    """An enemy party aboard a ship."""

    ship: int
    """That it came from."""
    tag: str | None = None
    """Of its marines, if they are on that ship's sheet."""
    leader: int | None = None
    """The officer who went with it."""


class FullThrustShip(Record):
    """The id is the ship's. It holds its own copy of the design, which no later import can change."""

    kind: Literal["vessel"] = "vessel"
    may_be_unseen: ClassVar[bool] = True
    design: Shared[FullThrustDesign]
    damage: int = Field(0, ge=0)
    consumed: int = Field(0, ge=0)
    """Boxes that a living ship has spent in this battle, from the far end of its hull."""
    pools: Pools | None = None
    armour_lost: int = Field(0, ge=0)
    layers_lost: tuple[int, ...] = ()
    """Where `armour_lost` lies, from the outside in. What this leaves out has gone from the outside."""
    burnt_out: tuple[int, ...] = ()
    """By layer, the regenerating boxes that are gone for this battle."""
    lost: tuple[str, ...] = ()
    """The tags of the systems knocked out. The drive is here once for each hit."""
    beyond_repair: tuple[str, ...] = ()
    """Those that damage control cannot bring back in this battle."""
    spent: tuple[str, ...] = ()
    launched: tuple[str, ...] = ()
    groups_lost: tuple[str, ...] = ()
    parties_lost: int = 0
    checks_made: tuple[int, ...] = ()
    effects: tuple[Effect, ...] = ()
    picks: tuple[Pick, ...] = ()
    drawn: tuple[str, ...] = ()
    """The tag of a magazine or minelayer, once for each salvo or mine that has gone from it."""
    charges: tuple[tuple[str, int], ...] = ()
    """Of its wave guns."""
    settings: tuple[tuple[str, str], ...] = ()
    """By tag, how systems have been set for this battle."""
    splash: tuple[tuple[int, int], ...] = ()
    """For a base: each side that hit it, with damage that the planet took in its place."""
    boarders: tuple[BoardingParty, ...] = ()
    alert: Alert = Alert.RED
    just_woken: bool = False
    cold: tuple[str, ...] = ()
    """Those of `lost` that are only shut down, in a ship scrambling from White alert."""
    hidden_sheet: HiddenSheet | None = None
    unseen: UnseenRepairs | None = None
    known: Scan = Scan.DAMAGE
    """Less than all only in an enemy's view, which shows the ship as it was built."""

    def shown_to(self, side: int | None) -> "FullThrustShip":
        if self.unseen and side != self.unseen.side:
            damage = self.unseen.damage_known(self.damage, self.design.hull)
            return self.with_damage(damage).replace(unseen=None).shown_to(side)
        if self.pools and self.pools.attack is not None and side != self.pools.side:
            return self.replace(pools=Pools(side=self.pools.side, defence=self.pools.defence)).shown_to(side)
        if not (self.hidden_sheet or self.effects):
            return self
        if self.hidden_sheet and (known := self.hidden_sheet.scanned_by(side)) < Scan.DAMAGE:
            cloak = tuple(self.active(CLOAK))
            return FullThrustShip(id=self.id, design=self.design, effects=cloak, boarders=self.boarders, known=known)
        visible = tuple(effect for effect in self.effects if effect.secret_to in (None, side))
        hidden_sheet = self.hidden_sheet and self.hidden_sheet.replace(
            scans=tuple(scan for scan in self.hidden_sheet.scans if scan[0] == side)
        )
        return (
            self
            if (visible, hidden_sheet) == (self.effects, self.hidden_sheet)
            else self.replace(effects=visible, hidden_sheet=hidden_sheet)
        )

    def with_damage(self, damage: int) -> "FullThrustShip":
        """Between battles, when every filled row has had its check."""
        return self.replace(
            damage=damage,
            consumed=max(0, min(self.consumed, self.design.hull - damage - 1)),
            checks_made=tuple(range(1, hull_rows.rows_filled(self.design.rows, damage) + 1)),
        )

    def left_in(self, store: System) -> int:
        return store.load - self.drawn.count(store.tag)

    @property
    def hull_left(self) -> int:
        return self.design.hull - self.damage - self.consumed

    @property
    def armour_left(self) -> int:
        return self.design.armour - self.armour_lost

    @property
    def layers_left(self) -> tuple[int, ...]:
        """From the outside in."""
        placed = self.layers_lost if sum(self.layers_lost) <= self.armour_lost else ()
        rest, left = self.armour_lost - sum(placed), []
        for n, built in enumerate(self.design.armour_layers):
            boxes = built - sum(placed[n : n + 1])
            left.append(max(0, boxes - rest))
            rest = max(0, rest - boxes)
        return tuple(left)

    def with_layers(self, left: Sequence[int]) -> "FullThrustShip":
        lost = tuple(built - boxes for built, boxes in zip(self.design.armour_layers, left, strict=True))
        return self.replace(armour_lost=sum(lost), layers_lost=lost if self.design.layers else ())

    @property
    def rows_filled(self) -> int:
        return hull_rows.rows_filled(self.design.rows, self.damage)

    @property
    def condition(self) -> str:
        boarded = f", {count(len(self.boarders), 'boarding party', 'boarding parties')}" if self.boarders else ""
        if self.known < Scan.DAMAGE:
            return f"Hull unknown{boarded}"
        armour = f", armour {self.armour_left}/{self.design.armour}" if self.design.armour else ""
        return f"Hull {self.hull_left}/{self.design.hull}{armour}{boarded}"

    @property
    def core(self) -> tuple[System, ...]:
        if self.design.power:
            return generators_of(self.design.power, self.design.rows)
        return core_systems() if self.design.edition is Edition.FLEET_BOOK and not self.design.base else ()

    def system(self, tag: str) -> System:
        return next(system for system in (*self.design.systems, *self.core) if system.tag == tag)

    def system_named(self, typed: str, prefer: list[System]) -> System:
        """By its tag. A name or symbol that several share means the first of them among `prefer`."""
        names: dict[str, System] = {}
        for system in (*reversed(self.design.systems), *self.core, *reversed(prefer)):
            names |= {system.name: system, system.symbol: system, system.spec.tag: system}
        tags = {system.tag: system for system in (*self.design.systems, *self.core)}
        return choose(typed, names | tags, "system")

    def works(self, tag: str) -> bool:
        if tag == DRIVE:
            return self.drive_thrust > 0
        return tag not in self.spent and (tag not in self.lost or self.lost.count(tag) < self.system(tag).spec.boxes)

    def working(self, *types: str) -> list[System]:
        """Those that are or count as these types, or all."""
        wanted = with_variants(types)
        return [s for s in self.design.systems if (not types or s.type in wanted) and self.works(s.tag)]

    @property
    def fire_controls(self) -> int:
        return fire_controls_among(self.working("fire-control"))

    def knock_out(self, tag: str) -> "FullThrustShip":
        """A fighter bay takes with it any group that is inside."""
        inside = self.system(tag).fighters and tag not in (*self.launched, *self.groups_lost)
        return self.replace(lost=(*self.lost, tag), groups_lost=(*self.groups_lost, *[tag] * bool(inside)))

    def mend(self, tag: str) -> "FullThrustShip":
        """One repair, which gives a drive back half its thrust and ends what a core system's loss began."""
        lost = list(self.lost)
        lost.remove(tag)
        mended = self.replace(lost=tuple(lost)).without(self.system(tag).type)
        if tag not in self.cold:
            return mended
        cold = list(self.cold)
        cold.remove(tag)
        woken = {"alert": Alert.GREEN, "just_woken": True} if self.alert is Alert.WHITE else {}
        return mended.replace(cold=tuple(cold), **woken)

    def active(self, id: str) -> list[Effect]:
        return [effect for effect in self.effects if effect.id == id and not effect.starts_in]

    def stopped(self, what: str) -> str | None:
        """The name of an effect that stops this."""
        return next((e.text.partition(":")[0] for e in self.effects if what in e.stops and not e.starts_in), None)

    def setting(self, tag: str) -> str | None:
        return next((setting for each, setting in self.settings if each == tag), None)

    def set_to(self, tag: str, setting: str) -> "FullThrustShip":
        return self.replace(settings=tuple({**dict(self.settings), tag: setting}.items()))

    def having(self, effect: Effect) -> "FullThrustShip":
        return self.replace(effects=(*self.effects, effect))

    def rid_of(self, affliction: str) -> "FullThrustShip":
        """Without one hull breach or leech. Any others stay."""
        effects = list(self.effects)
        effects.remove(self.active(affliction)[0])
        return self.replace(effects=tuple(effects))

    def without(self, id: str) -> "FullThrustShip":
        return self.replace(effects=tuple(effect for effect in self.effects if effect.id != id))

    @property
    def drive_thrust(self) -> int:
        """The first hit halves it, rounding down, and the second kills it."""
        if self.design.power:
            return self.budget.thrust_for(self.power)
        return (self.design.thrust, self.design.thrust // 2, 0)[min(2, self.lost.count(DRIVE))]

    def consuming(self, boxes: int) -> "FullThrustShip":
        """With this many boxes of biomass spent, or regained if it is below 0."""
        return self.replace(consumed=max(0, self.consumed + boxes))

    def paying(self, power: int, biomass: int) -> "FullThrustShip":
        """With the cost of its shots taken from its attack pool and its hull."""
        pools = self.pools and self.pools.replace(attack=max(0, (self.pools.attack or 0) - power))
        return self.replace(pools=pools, consumed=self.consumed + biomass)

    @property
    def power(self) -> int:
        return sum(generator.load for generator in self.core if generator.tag not in self.lost)

    @property
    def budget(self) -> PowerBudget:
        """Only a living ship has one."""
        plan = read_plan(next((effect.system for effect in self.active(POWER)), None) or DEFAULT)
        hits, nodes = self.lost.count(DRIVE), len(self.working("screen"))
        return PowerBudget(self.design, self.power, plan, self.pools, hits, nodes)

    @property
    def attack_power(self) -> int:
        """For firing at ships."""
        if self.pools and self.pools.attack is not None:
            return max(0, self.pools.attack - self.pools.kept)
        return self.budget.usual_split.attack

    @property
    def _rating(self) -> int:
        """The drive's thrust for this move, with any kept card that is played on it."""
        if self.alert is Alert.WHITE:
            return 0
        bought = self.budget.bought_thrust if self.design.power else self.drive_thrust
        doubled = bought * (2 if self.active("chief-engineer") else 1)
        return doubled + (doubled // 2 if self.active("helmsman") else 0)

    @property
    def thrust(self) -> int:
        return self._rating and self._rating + len(self.active("tune-engines") + self.active("emergency-thrust"))

    @property
    def turn_limit(self) -> int:
        """Worked out before the officers' extra thrust, none of which may be used for turning."""
        rating = self._rating
        if self.active("helmsman"):
            return rating
        return min(rating, self.design.turning(rating) + len(self.active("tune-turning")))

    @property
    def standing_screens(self) -> int:
        """The level for the whole battle, before one turn's boosts and failures."""
        raised = len(self.working("screen"))
        if raised and self.design.power:
            raised = self.budget.screens_for((self.pools or self.budget.usual_split).defence)
        return screen_level(self.design.edition, raised, len(self.active("reinforce-shields")))

    @property
    def screens_down(self) -> bool:
        held = (effect for effect in self.effects if not effect.starts_in)
        return self.alert is Alert.WHITE or any(each.id in DOWN_DURING or "screens" in each.stops for each in held)

    @property
    def screens(self) -> int:
        return 0 if self.screens_down else self.standing_screens + len(self.active("boost-shields"))

    def beam_class(self, battery: System) -> int:
        return battery.spec.beam + sum(effect.system == battery.tag for effect in self.active("upgrade-battery"))

    @property
    def parties(self) -> int:
        """Damage control parties: a second-edition ship's are systems, a Fleet Book ship's are its crew."""
        crew = sum(box > self.damage for box in hull_rows.crew_boxes(self.design.hull, self.design.crew_factors))
        return max(0, crew - self.parties_lost) + len(self.working("damage-control"))

    @property
    def can_repair(self) -> bool:
        return bool(self.parties or self.design.power)

    @property
    def armed(self) -> bool:
        return any(system.spec.role == "weapon" for system in self.working())

    @property
    def can_jump(self) -> bool:
        return any(system.tag == FTL for system in self.working()) and (
            not self.design.power or self.power >= self.budget.jump_cost
        )

    @property
    def mobile(self) -> bool:
        return any(system.tag in (DRIVE, FTL) for system in self.working())


def ship_state_of(campaign: Campaign, ship: Ship) -> FullThrustShip:
    ft_ship = campaign.find(FullThrustShip, ship.id)
    if ft_ship is None:
        raise Refusal(f"That is a Full Thrust rule, and {ship.name} is not a Full Thrust ship.")
    return ft_ship


def sealed_if_hidden(draft: Draft, ship: int) -> AbstractContextManager[None]:
    """For what happens inside a ship, which the enemy may not learn while its sheet is hidden."""
    hidden_sheet = draft.get(FullThrustShip, ship).hidden_sheet
    return draft.sealed_for(hidden_sheet.side if hidden_sheet else None)
