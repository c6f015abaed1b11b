"""Giving orders. Every command here edits lines of the sheet, ship by ship."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from rules.battle.battle import Battle, enter_battle, fighting_ship, open_battles, require_active
from rules.battle.calls import Call, Sheet, battle_of_call, open_call, progress, set_ready, take_seat
from rules.battle.events import OrdersSaved, Revision, SavedLine
from rules.battle.seats import COMPUTER, commander_of
from rules.core.charter import Member
from rules.core.draft import Command, Draft
from rules.core.events import Audience, Footnote
from rules.core.names import fold, quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship, tell_owner
from rules.core.state import View
from rules.core.words import listed
from rules.fullthrust.referee.checking import Illegal, check, nearest_legal
from rules.fullthrust.referee.lines import Names, addressed, clauses_of, lines_of, spelt
from rules.fullthrust.referee.notation import Reader
from rules.fullthrust.referee.orders import ShipOrder, line_of, order_of
from rules.fullthrust.referee.theatre import on_the_table

MOST_REVISIONS = 100
MOST_FAULTS = 20


def own_ships(view: View, call: Call) -> list[Ship]:
    """The call's ships that the reader owns, or failing that their side's."""
    ours = [ship for ship in (view.get(Ship, id) for id in call.ships) if ship.side == view.side and ship.active]
    return [ship for ship in ours if ship.owner == view.user] or ours


@dataclass
class Clerk:
    """Takes down one author's orders for one call, knowing only what that author may."""

    draft: Draft
    call: Call
    author: Member
    side: int | None
    saved: dict[int, SavedLine] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.view = View(self.draft, self.author.id, self.side)
        self.battle = self.draft.get(Battle, self.call.battle)
        self.present = on_the_table(self.view, self.battle)
        # The computer writes numbers, and no ship's name may be found in what it writes.
        self.names = Names(self.view, 0 if self.author == COMPUTER else self.battle.id)
        self._sides: set[int] = set()

    def take_down(self, text: str) -> None:
        """A line replaces its ship's earlier orders. Two lines that name one ship on the same sheet add up."""
        own = own_ships(self.view, self.call)
        written: dict[int, ShipOrder] = {}
        for number, line in enumerate(lines_of(text, self.names), 1):
            try:
                ships, orders = addressed(self.view, line, own, self.present)
            except Refusal as refusal:
                example = f" A line reads like `{spelt(own[0].name)}: hold`." if own else ""
                self.faults.append(f"Line {number}: {self.names.restored(str(refusal))}{example}")
                continue
            for ship in ships:
                try:
                    self.amend(ship, written.get(ship.id, ShipOrder()), clauses_of(orders))
                    written |= {ship.id: order_of(self.draft, ship)} if len(ships) == 1 else {}
                except Refusal as refusal:
                    self.faults.append(f"Line {number}: {refusal}")

    def amend(self, ship: Ship, order: ShipOrder, clauses: Sequence[str]) -> None:
        """Add clauses to an order and save it, or refuse with the nearest line that would do."""
        self._require_orderable(ship)
        reader, causes = Reader(self.view, ship, self.present), []
        for clause in clauses:
            try:
                order = reader.read(order, clause)
            except Refusal as refusal:
                causes.append(f"{quoted(self.names.restored(clause))}: {self.names.restored(str(refusal))}")
        try:
            outcome = check(self.draft, self.call, ship, order)
        except Illegal as illegal:
            causes.append(str(illegal))
        if causes:
            example = line_of(self.view, ship, nearest_legal(self.draft, self.call, ship, order))
            raise Refusal(f"{' '.join(causes[:3])} Try `{example}`.")
        self._save(ship, order, outcome)

    def _require_orderable(self, ship: Ship) -> None:
        if self.author != COMPUTER:
            self.draft.act_for(ship.side, ship.name)
            self._sides.add(ship.side)
        if ship.battle != self.battle.id:
            raise Refusal(f"{ship.name} is not in {self.battle.name}.")
        require_active(ship)
        if ship not in self.present:
            raise Refusal(f"{ship.name} is off the table, and takes no orders until it is back.")
        if ship.id not in self.call.ships:
            raise Refusal(f"{ship.name} has moved: this call is only for {self.call.asks}.")

    def _save(self, ship: Ship, order: ShipOrder, outcome: str) -> None:
        sheet = self.draft.find(Sheet, ship.id)
        revision = Revision(
            author=self.author.name,
            by_computer=self.author == COMPUTER,
            at=self.draft.now,
            line=line_of(self.view, ship, order.but(cards=())),
        )
        revisions = (*(sheet.revisions if sheet else ()), revision)[-MOST_REVISIONS:]
        self.draft.put(Sheet(id=ship.id, side=ship.side, order=order, revisions=revisions))
        self.saved[ship.id] = SavedLine(ship=ship.ref, line=line_of(self.view, ship, order), outcome=outcome)

    def hand_back(self, ready: bool | None) -> None:
        """Finish a player's command: Ready, the receipt, and a word to whoever owns the ships."""
        draft, ships = self.draft, [self.draft.get(Ship, id) for id in self.saved]
        if any(ship.side == self.side for ship in ships):
            take_seat(draft, self.battle)
        if ready is not None:
            proxies = (commander_of(draft, ship, draft.now) for ship in ships if ship.side != self.side)
            set_ready(draft, self.call, [self.author.id, *filter(None, proxies)], ready and not self.faults)
        is_ready = self.author.id in draft.get(Call, self.call.id).ready
        status = (
            f"Ready. {progress(draft, self.call)}" if is_ready else "Not Ready, but saved orders count at the deadline."
        )
        receipt = OrdersSaved(
            audience=Audience(sides=(self.side,)) if self.side else Audience(users=(self.author.id,)),
            battle=self.battle.id,
            turn=self.call.turn,
            author=self.author.name,
            saved=tuple(self.saved.values()),
            faults=tuple(self.faults[:MOST_FAULTS]),
            status=status,
        )
        # What an umpire types for another side is no business of their own teammates.
        for_others = any(ship.side != self.side for ship in ships)
        draft.emit(receipt.but(audience=Audience(users=(self.author.id,))) if for_others else receipt)
        for ship in ships:
            tell_owner(draft, ship, f"gave {ship.name} orders for turn {self.call.turn}")
        if len(self._sides) > 1:
            # A side may read the commands that were given for it, and this one holds its enemy's lines too.
            draft.acted_for = None
            others = listed(draft.side_name(side) for side in sorted(self._sides) if side != self.side)
            draft.emit(Footnote(text=f"Umpire {self.author.name} acted for {others}."))


def _clerk_for(draft: Draft, battle: Battle, call: int | None = None) -> Clerk:
    return Clerk(draft, open_call(draft, battle, call), draft.author, draft.side_of(draft.author.id))


def _edit(draft: Draft, ship: Ship, keep: Callable[[ShipOrder, Clerk], ShipOrder], text: str) -> None:
    """Change part of one ship's line. An umpire of another side cannot see that line, and so starts it afresh."""
    clerk = _clerk_for(draft, draft.get(Battle, ship.battle or 0))
    clerk.amend(ship, keep(order_of(clerk.view, ship), clerk), clauses_of(clerk.names.hidden(f"; {text}")))
    clerk.hand_back(None)


def add_clause(draft: Draft, ship: Ship, word: str, rest: str, dice: str | None = None) -> None:
    """For the commands that act at once at a table, and go on the sheet in a refereed battle."""
    if dice is not None:
        raise Refusal("In a refereed battle the bot throws every die. Leave out `dice`.")
    _edit(draft, ship, lambda order, _: order, f"{word} {rest}")


class GiveOrders(Command):
    kind: Literal["give-orders"] = "give-orders"
    sealed: ClassVar[bool] = True
    text: str
    ready: bool = True
    battle: str | None = None
    call: int | None = None
    """The call that a form was opened for."""

    def carry_out(self, draft: Draft) -> None:
        battle = enter_battle(draft, battle_of_call(draft, self.call, self.battle or self._battle_named(draft)))
        clerk = _clerk_for(draft, battle, self.call)
        clerk.take_down(self.text)
        if not clerk.saved:
            example = "".join(f" Try `{spelt(s.name)}: hold`." for s in own_ships(clerk.view, clerk.call)[:1])
            raise Refusal("\n".join(clerk.faults[:MOST_FAULTS]) or f"That sheet has no orders on it.{example}")
        clerk.hand_back(self.ready)

    def _battle_named(self, draft: Draft) -> str | None:
        """The battle of the first line's ship, where the author is in several."""
        view = draft.view()
        for battle in open_battles(view):
            present = [ship for ship in view.all(Ship) if ship.battle == battle.id]
            with suppress(Refusal, StopIteration):
                (ship,), _ = addressed(view, next(lines_of(self.text, Names(view, battle.id))), [], present)
                if ship.battle == battle.id and (ship.side == view.side or view.umpires):
                    return f"#{battle.id}"
        return None


class Steer(Command):
    kind: Literal["steer"] = "steer"
    sealed: ClassVar[bool] = True
    ship: str
    order: str

    def carry_out(self, draft: Draft) -> None:
        _edit(draft, fighting_ship(draft, self.ship), lambda order, _: order.but(move=None, jump=False), self.order)


class Aim(Command):
    """Naming weapons takes them from any earlier target. Naming none replaces all the ship's fire orders."""

    kind: Literal["aim"] = "aim"
    sealed: ClassVar[bool] = True
    ship: str
    target: str
    weapons: str | None = None

    def carry_out(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        general = {"hold": "hold fire", "hold fire": "hold fire", "at will": "fire at will", "will": "fire at will"}
        named = (
            s for s in draft.all(Ship) if s.battle == ship.battle and s.active and fold(s.name) == fold(self.target)
        )
        target = next((f"#{other.id}" for other in named), self.target)
        clause = general.get(target.strip().lower()) or f"fire {self.weapons or ''} at {target}"

        def others(order: ShipOrder, clerk: Clerk) -> ShipOrder:
            taken: set[str] = set()
            with suppress(Refusal, IndexError):
                taken = set(
                    Reader(clerk.view, ship, clerk.present)
                    .read(ShipOrder(), clerk.names.hidden(clause))
                    .volleys[0]
                    .weapons
                )
            left = (
                volley.but(weapons=tuple(tag for tag in volley.weapons if tag not in taken)) for volley in order.volleys
            )
            return order.but(volleys=tuple(volley for volley in left if taken and volley.weapons), rest=None)

        _edit(draft, ship, others, clause)


def form_for(view: View, call: Call) -> str:
    """The reader's lines as they stand, for a form to hold."""
    ships = own_ships(view, call)
    return "\n".join(line_of(view, ship, order_of(view, ship)) for ship in ships)
