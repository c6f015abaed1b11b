"""A device is anything that one word of an order works: a cloak, a minelayer, a nova cannon."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.battle.game import Hit
from rules.battle.maps.map_view import Token
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.craft.events import CraftLaunched, Launched
from rules.fullthrust.design.systems import System, catalogue
from rules.fullthrust.fire.solutions import FireSolver, solver_for
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import Alert, Effect, FullThrustShip
from rules.fullthrust.table.movement import Move
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import why_no_weapons

Moment = Literal["prepare", "fire", "before-move", "after-move"]
WITH_THE_MOVE: tuple[Moment, ...] = ("before-move", "after-move")


@dataclass(frozen=True)
class DeviceContext:
    """One use of a device by one ship."""

    draft: Draft
    ship: Ship
    order: FullThrustOrder
    use: DeviceOrder
    types: tuple[str, ...]
    moved: bool = False
    """Whether the ship has made this turn's move."""

    @property
    def ft_ship(self) -> FullThrustShip:
        return self.draft.get(FullThrustShip, self.ship.id)

    @property
    def position(self) -> Position:
        return self.draft.get(Position, self.ship.id)

    @property
    def solver(self) -> FireSolver:
        return solver_for(self.draft, self.ship)

    @property
    def target(self) -> Ship:
        return self.draft.get(Ship, self.use.ship or 0)

    def systems(self) -> list[System]:
        """Those named, or else all of the device's that work. It refuses if that is none."""
        working = self.ft_ship.working(*self.types) if self.ft_ship.alert is not Alert.WHITE else []
        chosen = [system for system in working if system.tag in self.use.tags or not self.use.tags]
        if missing := set(self.use.tags) - {system.tag for system in chosen}:
            raise Refusal(f"{listed(sorted(missing))} of {self.ship.name} cannot do that, or is out of action.")
        if not chosen:
            raise Refusal(f"{self.ship.name} has no working {catalogue()[self.types[0]].tag.lower()} system for that.")
        return chosen

    def needs_weapons(self) -> None:
        if cause := why_no_weapons(self.draft, self.ship):
            raise Refusal(f"{self.ship.name} cannot use its weapons: {cause}.")
        if self.order.jump:
            raise Refusal("A ship that begins a jump cannot use its weapons.")

    def needs_aim(self, noun: str) -> None:
        """A launch at the target takes a fire control, and sight of it."""
        if not self.solver.firecons:
            raise Refusal(f"{self.ship.name} has no working fire control to launch a {noun} with.")
        if hindrance := self.solver.why_unseen(self.target):
            raise Refusal(hindrance)

    def has_fired(self, what: Launched, tags: Iterable[str]) -> None:
        self.draft.update(self.position, fired=True)
        self.draft.emit(CraftLaunched(ship=self.ship.ref, what=what, tags=tuple(tags)))

    def for_this_turn(self, id: str, text: str, secret: bool = False, stops: tuple[str, ...] = ()) -> None:
        effect = Effect(id=id, text=text, turns=1, secret_to=self.ship.side if secret else None)
        self.draft.put(self.ft_ship.having(effect.replace(stops=stops)))


@dataclass(frozen=True)
class Setting:
    """A text that a menu offers for a device."""

    text: str = ""
    label: str = ""
    detail: str = ""
    heading: str = ""
    """The sub-menu that holds it, if there are many."""
    move: Move | None = None
    """The move that must go with it."""


class Device(ABC):
    words: tuple[str, ...]
    """The first is how it is printed."""
    effect = ""
    """In a few words, for a menu."""
    danger = ""
    """What it does to its own ship, if that is worth a warning. It then comes last in its menu."""
    types: tuple[str, ...] = ()
    """The systems that it works."""
    fired = False
    """Whether `fire` with one of those systems means this too."""
    target: Literal["enemy", "friend", "any"] | None = None
    places = False
    """Whether a `Spot` may follow the ship's name, as its text. With one, the ship may be of any side."""
    takes_text = False
    by_mount = True
    """Whether a menu offers it for each of its systems alone."""
    helm = False
    """Whether it is offered with the manoeuvres."""
    alone = False
    """Whether the ship can have no other order with it."""
    moments: tuple[Moment, ...]
    """When it acts. What it does at `prepare` is also tried when an order is checked, so must roll no dice."""
    standing = False
    """Whether it is worked as soon as it is ordered, and so is no part of the turn's orders."""
    at_will = False
    """Whether a ship that fires at will follows `advise` too."""

    @property
    def label(self) -> str:
        """In a menu. A target's name follows it."""
        return self.words[0].capitalize()

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        """The text after its word, which is read in lower case, as a line should print it."""
        return text

    def is_aboard(self, view: View, ship: Ship) -> bool:
        """A quick test of whether a menu need try it at all."""
        systems = view.get(FullThrustShip, ship.id).design.systems
        return not self.types or any(system.type in self.types for system in systems)

    def may_name(self, enemy: bool, text: str) -> bool:
        """Whether its target may be an enemy, or a friend."""
        return self.target == "any" or bool(self.places and text) or enemy == (self.target == "enemy")

    def placed(self, solver: FireSolver, use: DeviceOrder) -> Iterable[Token]:
        """What it would put on the table, for the map of orders."""
        return ()

    def aims_with(self, view: View, ship: Ship) -> bool:
        """Whether this ship's can be aimed at a target's systems."""
        return False

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        """What a menu offers. It need not check that each can be used."""
        return [Setting()]

    def displaces(self, use: DeviceOrder, earlier: DeviceOrder) -> bool:
        """Whether a use that is picked from a menu takes the place of this one."""
        return use.word == earlier.word and use.tags in ((), earlier.tags)

    def check(self, context: DeviceContext) -> None:
        """Refuse a use that cannot be made."""
        context.systems()

    @abstractmethod
    def work(self, context: DeviceContext, moment: Moment) -> Iterable[Hit] | None: ...

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """What the computer would do with it, given the rest of its order. It need not check that it can."""
        return ()

    def use(self, **details: object) -> DeviceOrder:
        moves = any(moment in WITH_THE_MOVE for moment in self.moments)
        return DeviceOrder(word=self.words[0], with_the_move=moves).replace(**details)


class Upkeep(ABC):
    """What happens to a ship by itself each turn, with no order, once all have moved."""

    @abstractmethod
    def work(self, draft: Draft, ship: Ship) -> Iterable[Hit]: ...
