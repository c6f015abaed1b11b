"""Entering orders, whatever the game. Each game's subclass reads and checks its own notation."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, Self, TypeVar, cast

from rapidfuzz import fuzz

from rules.battle.battle import Battle, require_active, ships_in
from rules.battle.control import COMPUTER, commander_of
from rules.battle.events import OrdersSaved, Revision, SavedLine
from rules.battle.orders.addressing import Addresser, Line
from rules.battle.orders.calls import CallForOrders, Order, SavedOrder, progress, resume_command, set_ready
from rules.battle.orders.events import LinesPassedOver, OrderedByAnother, OtherOrdersDropped, Readiness
from rules.battle.orders.plain_words import plainly
from rules.battle.orders.refused_lines import RefusedLines, refused_lines
from rules.battle.orders.text import Names, among, spelt
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Audience, UmpireActedFor
from rules.core.names import fold, quoted
from rules.core.participants import Member
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner
from rules.core.state import View

MOST_REVISIONS = 100
MOST_FAULTS = 20
MOST_WARNINGS = 10
MOST_BAD_LINES = 500
MOST_ON_A_LINE = 100
MOST_ON_A_SHEET = 5000
"""Orders. A line for `all` counts once for each ship."""
Written = TypeVar("Written", bound=Order)
FirePolicy = Literal["hold fire", "fire at will"]
_FIRE_POLICIES: tuple[FirePolicy, ...] = ("hold fire", "fire at will")


class Misread(Refusal):
    """A clause that cannot be taken as it stands. It comes with the order that was most likely meant."""

    def __init__(self, cause: str, instead: Order) -> None:
        super().__init__(cause)
        self.instead = instead


@dataclass
class _Fault:
    """Why some lines are refused, and for which ships if they are for several."""

    numbers: list[int]
    cause: str
    ships: list[str] = field(default_factory=list)

    def __str__(self) -> str:
        unnamed = self.ships[1:] or [name for name in self.ships if name not in self.cause]
        ships = f" That goes for {listed(self.ships, most=4)}." * bool(unnamed)
        return f"Line{'s' * (len(self.numbers) > 1)} {listed(map(str, self.numbers), most=6)}: {self.cause}{ships}"


def _is_hold_fire_misspelt(clause: str) -> bool:
    return any(80 <= fuzz.ratio(fold(clause), words) < 100 for words in ("hold fire", "cease fire"))


def ships_to_order(view: View, call: CallForOrders) -> list[Ship]:
    """The call's ships that the reader owns, or failing that their side's. With none called, those that wait."""
    ours = [ship for ship in ships_in(view, view.get(Battle, call.battle)) if ship.side == view.side and ship.active]
    called = set(call.ships)
    ours = [ship for ship in ours if ship.id in called] or ours
    return [ship for ship in ours if ship.owner == view.user or (ship.owner, view.user) in call.stand_ins] or ours


def active_ships(view: View, battle: int) -> list[Ship]:
    return [ship for ship in ships_in(view, view.get(Battle, battle)) if ship.active]


def _blocks(lines: Sequence[Line]) -> list[list[Line]]:
    blocks: list[list[Line]] = []
    for line in lines:
        if line.continues and blocks:
            blocks[-1].append(line)
        else:
            blocks.append([line])
    return blocks


class OrderEntry(ABC):
    """Enters one author's orders for one call, knowing only what that author may."""

    example: str
    """Orders that show the game's notation."""
    takes_intents = False

    def __init__(self, draft: Draft, call: CallForOrders, author: Member, side: int | None) -> None:
        self.draft, self.call, self.author, self.side = draft, call, author, side
        self.saved: dict[int, SavedLine] = {}
        self.faults: list[str] = []
        self.refused: dict[int, str] = {}
        """By ship, its line as the form should offer it."""
        self.unaddressed: list[str] = []
        self.view = View(draft, author.id, side)
        self.battle = draft.get(Battle, call.battle)
        self.present = self.ships_present()
        self._sides: set[int] = set()
        self._faults: dict[tuple[object, ...], _Fault] = {}
        self._passed_over: list[str] = []
        self._refusals = 0
        self._orders_read = self._lines_read = 0

    def ships_present(self) -> list[Ship]:
        return self.view.cached(active_ships, self.battle.id)

    @cached_property
    def names(self) -> Names:
        return self.view.cached(Names, self.battle.id)

    @cached_property
    def _addresser(self) -> Addresser:
        return Addresser(self.view, self.names, self.view.cached(ships_to_order, self.call), self.present)

    @abstractmethod
    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        """Save these orders in place of the ship's, or refuse with a line that would do.

        They add up, except that where its own contradict those that it shares with the fleet, its own win.
        """

    @abstractmethod
    def set_order(self, ship: Ship, order: Order) -> None:
        """Check the order and save it in place of the ship's, or refuse. Every way of giving orders ends here."""

    @abstractmethod
    def steer(self, ship: Ship, move: str) -> None:
        """Change only the ship's move."""

    @abstractmethod
    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        """Naming weapons changes only their target. Naming none replaces all the ship's fire orders."""

    def change(self, ship: Ship, how: Callable[[Self], None]) -> None:
        """Change part of a ship's orders. For an umpire of another side the rest is kept, and tells them nothing."""
        if ship.side == self.side:
            how(self)
            return
        blind = self._trial()
        how(blind)
        try:
            how(type(self)(self.draft, self.call, self.author, ship.side))
        except Refusal:
            how(self)
            notify_owner(self.draft, ship, OtherOrdersDropped(ship=ship.ref))
        self.saved |= blind.saved
        self._sides |= blind._sides

    def _trial(self) -> Self:
        return type(self)(self.draft.trial(), self.call, self.author, self.side)

    def dangers_to(self, ship: Ship) -> Sequence[str]:
        """How the ship's order as it stands would crash it or take it off the table."""
        return ()

    def warnings(self, only: Iterable[int] | None = None) -> list[str]:
        """The dangers to the called ships that the author commands, from what their side knows."""
        ids = self.call.ships if only is None else [id for id in only if id in self.call.ships]
        found = [
            f"{ship.name}: {danger}."
            for ship in self.view.each(Ship, ids)
            if ship.active and ship.side == self.side
            for danger in self.dangers_to(ship)
            if commander_of(self.draft, ship, self.draft.now) == self.author.id
        ]
        more = len(found) - MOST_WARNINGS
        return found[:MOST_WARNINGS] + [f"And {more} more."] * (more > 0)

    def enter_text(self, text: str) -> None:
        """All the lines that name a ship add up, and replace its earlier orders."""
        own = self.view.cached(ships_to_order, self.call)
        by_ship: dict[int, tuple[Ship, list[Line]]] = {}
        for line in self._lines(text):
            if line.passed_over:
                self._passed_over.append(self.names.restored(line.orders))
            if line.fault:
                example = f" A line reads like `{spelt(own[0].name)}: {self.example}`." if own else ""
                self._fault([line], f"{self.names.restored(line.fault)}{example}")
                self.unaddressed.append(self.names.retyped(line.orders))
            for ship in line.ships:
                by_ship.setdefault(ship.id, (ship, []))[1].append(line)
            self._lines_read += len(line.ships)
            self._require_bounds()
        # The form offers `hold` for every ship, so a line for `all` that is added to it must win over those.
        whole_form = all(any(not line.shared for line in lines) for _, lines in by_ship.values())
        for ship, lines in by_ship.values():
            self._take(ship, lines, whole_form)
            self._require_bounds()
        self.faults = [str(fault) for fault in sorted(self._faults.values(), key=lambda fault: fault.numbers[0])]

    def _lines(self, text: str) -> Iterator[Line]:
        """A line under a heading that is no order, and is nearly a ship's name, is a heading misspelt."""
        astray = False
        for line in self._addresser.lines(text, self.call.turn):
            if not line.passed_over:
                astray = line.continues and (astray or self._is_a_misspelt_heading(line))
            yield self._addresser.unaddressed(line.number, line.orders) if astray and line.continues else line

    def _is_a_misspelt_heading(self, line: Line) -> bool:
        if self._addresser.misspelt_name(line.orders):
            try:
                self._trial()._take_together(line.ships[0], [line], [])
            except Refusal:
                return True
        return False

    def _take(self, ship: Ship, lines: Sequence[Line], whole_form: bool) -> None:
        own, shared = ([line for line in lines if line.orders and line.shared == each] for each in (False, True))
        if shared and whole_form:
            own = [line for line in own if fold(line.orders) != "hold"]
        if not own and not shared:
            if ship.side != self.side or self.view.find(SavedOrder, ship.id):
                self._fault(lines[:1], f"No orders follow the name of {ship.name}, so none have changed.")
            return
        try:
            self._take_together(ship, own, shared)
        except Refusal as refusal:
            blocks = _blocks(own)
            if len(blocks) + bool(own and shared) > 1:
                earlier = self.draft.find(SavedOrder, ship.id)
                self._take_what_will_do(ship, blocks, shared)
                if earlier or ship.side != self.side:
                    self._keep(ship, earlier)
            else:
                self._fault(own or shared, str(refusal), ship)
            orders = self.names.retyped("; ".join(line.orders for line in (*own, *shared)))
            self.refused[ship.id] = f"{spelt(ship.name)}: {orders}"

    def _keep(self, ship: Ship, earlier: SavedOrder | None) -> None:
        """Half of a sheet does not replace a ship's orders, since the refused half may be what it must not do."""
        self.saved.pop(ship.id, None)
        if earlier:
            self.draft.put(earlier)
        else:
            self.draft.drop(SavedOrder, ship.id)

    def _take_together(self, ship: Ship, own: Sequence[Line], shared: Sequence[Line]) -> None:
        self.take_lines(ship, [line.orders for line in own], [line.orders for line in shared])

    def _take_what_will_do(self, ship: Ship, blocks: Sequence[Sequence[Line]], shared: Sequence[Line]) -> None:
        """Save the ship's good lines, and find the fault in each of the others."""
        if shared:
            try:
                self._take_together(ship, [], shared)
            except Refusal as refusal:
                self._fault(shared, str(refusal), ship)
                shared = []
        good: list[Line] = []
        counted = self._orders_read
        for block in blocks:
            try:
                self._take_together(ship, [*good, *block], shared)
                good += block
            except Refusal as refusal:
                self._fault(block, str(refusal), ship)
            self._orders_read = counted  # These were counted when they were first read.
            self._require_bounds()

    def _fault(self, lines: Sequence[Line], cause: str, ship: Ship | None = None) -> None:
        """A line that fails alike for several ships is told of once."""
        numbers = list(dict.fromkeys(line.number for line in lines))
        several = ship if any(len(line.ships) > 1 for line in lines) else None
        key = (*numbers, cause.partition(" Try `")[0] if several else cause)
        self._faults.setdefault(key, _Fault(numbers, cause)).ships += [several.name] if several else []
        self._refusals += 1

    def _require_bounds(self) -> None:
        """Every order is tried out, and every fault mended for an example, while all other commands wait."""
        if max(self._orders_read, self._lines_read) > MOST_ON_A_SHEET:
            raise Refusal(f"That sheet gives over {MOST_ON_A_SHEET:,} orders, which is the most. Send it in parts.")
        if self._refusals > MOST_BAD_LINES:
            first = next(iter(self._faults.values()))
            raise Refusal(f"That sheet has over {MOST_BAD_LINES} faults, so none of it is saved.\n{first}")

    def read_clauses(
        self, read: Callable[[Written, str], Written], order: Written, clauses: Iterable[str]
    ) -> tuple[Written, list[str]]:
        """The order with every clause that can be read added to it, and why each of the others cannot."""
        clauses, causes = list(clauses), []
        self._orders_read += len(clauses)
        if len(clauses) > MOST_ON_A_LINE:
            raise Refusal(f"That line has {len(clauses):,} orders; the most is {MOST_ON_A_LINE}.")
        for clause in clauses:
            try:
                order = read(order, clause)
            except Refusal as refusal:
                order = cast(Written, refusal.instead) if isinstance(refusal, Misread) else order
                cause = self.names.restored(str(refusal))
                if _is_hold_fire_misspelt(clause):
                    with suppress(Refusal):
                        order, cause = read(order, "hold fire"), "Did you mean `hold fire`?"
                causes.append(f"{quoted(self.names.restored(clause))}: {cause}")
        return order, causes

    def named_target(self, target: str, weapons: str | None) -> Ship | FirePolicy:
        """What the `target` of `/battle fire` means."""
        ships = (ship for ship in ships_in(self.view, self.battle) if ship.active)
        if named := next((ship for ship in ships if fold(ship.name) == fold(target)), None):
            return named
        said = {plainly(fold(target)), plainly(f"fire {fold(target)}"), plainly(f"fire at {fold(target)}")}
        policy = next((each for each in _FIRE_POLICIES if each in said), None)
        if policy and weapons:
            raise Refusal(f"`weapons` needs a ship as the target. Leave it out to have them all {policy}.")
        return policy or among(self.view, re.sub(r"(?i)^(?:at|on) ", "", target.strip()), self.present)

    def require_orderable(self, ship: Ship) -> None:
        if self.author != COMPUTER:
            self.draft.act_for(ship.side, ship.name)
            self._sides.add(ship.side)
        if ship.battle != self.battle.id:
            raise Refusal(f"{ship.name} is not in {self.battle.name}.")
        require_active(ship)

    def save(self, ship: Ship, order: Order, saved: SavedLine, disclosed: str) -> None:
        """`disclosed` is the line as it may be shown once the turn is over."""
        if order.intent and not self.takes_intents:
            raise Refusal(f"{ship.name} needs an exact move.")
        earlier = self.draft.find(SavedOrder, ship.id)
        by_computer = self.author == COMPUTER
        revision = Revision(author=self.author.name, by_computer=by_computer, at=self.draft.now, line=disclosed)
        revisions = (*(earlier.revisions if earlier else ()), revision)[-MOST_REVISIONS:]
        self.draft.put(SavedOrder(id=ship.id, side=ship.side, order=order, revisions=revisions))
        self.saved[ship.id] = saved
        if ship.side == self.side and not by_computer:
            self.draft.drop(RefusedLines, ship.id)

    def keep_refused(self) -> None:
        """For the form. Lines that named no ship are kept only until their author's next sheet."""
        own = self.view.cached(ships_to_order, self.call)
        ids = {*(ship.id for ship in own[:1]), *self.refused, *(kept.id for kept in self.view.all(RefusedLines))}
        for ship in (ship for ship in self.view.each(Ship, sorted(ids)) if ship.side == self.side):
            kept = refused_lines(self.view, self.call, ship)
            line = self.refused.get(ship.id, kept.line if kept else None)
            unaddressed = tuple(self.unaddressed[:MOST_FAULTS]) if own and ship.id == own[0].id else ()
            if line or unaddressed:
                fresh = RefusedLines(id=ship.id, side=ship.side, call=self.call.id, author=self.author.id)
                self.draft.put(fresh.replace(line=line, unaddressed=unaddressed))
            elif kept:
                self.draft.drop(RefusedLines, ship.id)

    def _settle_ready(self, ready: bool | None, ships: Sequence[Ship]) -> Readiness:
        """A fault or a warning leaves the author not Ready."""
        draft, was_ready = self.draft, self.author.id in self.call.ready
        wanted = (was_ready if ready is None else ready) and not self.faults
        # One who was Ready has been warned of the other ships.
        warnings = self.warnings(self.saved if was_ready else None) if wanted else []
        if ready is not None or warnings:
            proxies = (commander_of(draft, ship, draft.now) for ship in ships if ship.side != self.side)
            set_ready(draft, self.call, [self.author.id, *filter(None, proxies)], wanted and not warnings)
        if self.faults:
            return Readiness(state="faults", was_ready=was_ready)
        if warnings:
            return Readiness(state="warned", was_ready=was_ready, warnings=tuple(warnings))
        if not any(id in self.call.ships for id in self.saved):
            return Readiness(state="not-called", was_ready=was_ready)
        if wanted:
            return Readiness(state="ready", was_ready=was_ready, progress=progress(draft, self.call))
        return Readiness(state="not-ready", was_ready=was_ready)

    def finish(self, ready: bool | None) -> None:
        """Finish a player's command: Ready, the receipt, and a word to whoever owns the ships."""
        draft, ships = self.draft, [self.draft.get(Ship, id) for id in self.saved]
        if any(ship.side == self.side for ship in ships):
            resume_command(draft, self.battle)
        readiness = self._settle_ready(ready, ships)
        receipt = OrdersSaved(
            audience=Audience(sides=(self.side,)) if self.side else Audience(users=(self.author.id,)),
            battle=self.battle.id,
            turn=self.call.turn,
            author=self.author.name,
            saved=tuple(self.saved.values()),
            faults=tuple(self.faults[:MOST_FAULTS]),
            readiness=readiness,
        )
        # What an umpire types for another side is no business of their own teammates.
        for_others = any(ship.side != self.side for ship in ships)
        draft.emit(receipt.replace(audience=Audience(users=(self.author.id,))) if for_others else receipt)
        if self._passed_over:
            draft.emit_to_author(LinesPassedOver(lines=tuple(self._passed_over[:MOST_FAULTS])))
        for ship in ships:
            notify_owner(draft, ship, OrderedByAnother(by=self.author.name, ship=ship.ref, turn=self.call.turn))
        if len(self._sides) > 1:
            # A side may read the commands that were given for it, and this one holds its enemy's lines too.
            draft.acted_for = None
            others = tuple(draft.side_name(side) for side in sorted(self._sides) if side != self.side)
            draft.emit(UmpireActedFor(umpire=self.author.name, sides=others))
