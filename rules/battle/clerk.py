"""Taking down a sheet of orders, whatever the game. Each game's clerk reads and checks its own notation."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import TypeVar

from rules.battle.battle import Battle, require_active, ships_in
from rules.battle.calls import Call, Order, Sheet, progress, set_ready, take_seat
from rules.battle.events import OrdersSaved, Revision, SavedLine
from rules.battle.lines import Names, addressed, lines_of, spelt
from rules.battle.seats import COMPUTER, commander_of
from rules.core.charter import Member
from rules.core.draft import Draft
from rules.core.events import Audience, Footnote
from rules.core.names import fold, quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship, tell_owner
from rules.core.state import View
from rules.core.words import listed

MOST_REVISIONS = 100
MOST_FAULTS = 20
MOST_BAD_LINES = 500
MOST_ON_A_LINE = 100
MOST_ON_A_SHEET = 5000
"""Orders. A line for `all` counts once for each ship."""
Written = TypeVar("Written", bound=Order)


def ships_to_order(view: View, call: Call) -> list[Ship]:
    """The call's ships that the reader owns, or failing that their side's. With none called, those that wait."""
    ours = [ship for ship in ships_in(view, view.get(Battle, call.battle)) if ship.side == view.side and ship.active]
    called = set(call.ships)
    ours = [ship for ship in ours if ship.id in called] or ours
    return [ship for ship in ours if ship.owner == view.user] or ours


class Clerk(ABC):
    """Takes down one author's orders for one call, knowing only what that author may."""

    def __init__(self, draft: Draft, call: Call, author: Member, side: int | None) -> None:
        self.draft, self.call, self.author, self.side = draft, call, author, side
        self.saved: dict[int, SavedLine] = {}
        self.faults: list[str] = []
        self.view = View(draft, author.id, side)
        self.battle = draft.get(Battle, call.battle)
        self.present = self.ships_present()
        # The computer writes numbers, and no ship's name may be found in what it writes.
        self.names = self.view.recall(Names, 0 if author == COMPUTER else self.battle.id)
        self._sides: set[int] = set()
        self._orders_read = 0

    def ships_present(self) -> list[Ship]:
        return [ship for ship in ships_in(self.view, self.battle) if ship.active]

    @abstractmethod
    def take_line(self, ship: Ship, orders: str, adds: bool) -> None:
        """Save these orders in place of the ship's, or added to them; or refuse with a line that would do."""

    @abstractmethod
    def steer(self, ship: Ship, move: str) -> None:
        """Change only the ship's move."""

    @abstractmethod
    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        """Naming weapons takes them from any earlier target. Naming none replaces all the ship's fire orders."""

    def take_down(self, text: str) -> None:
        """A line replaces its ship's earlier orders. Two lines that name one ship on the same sheet add up."""
        own = self.view.recall(ships_to_order, self.call)
        written: set[int] = set()
        for number, line in enumerate(lines_of(text, self.names), 1):
            try:
                ships, orders = addressed(self.view, line, own, self.present)
            except Refusal as refusal:
                example = f" A line reads like `{spelt(own[0].name)}: hold`." if own else ""
                self.faults.append(f"Line {number}: {self.names.restored(str(refusal))}{example}")
                self._require_bounds()
                continue
            for ship in ships:
                try:
                    self.take_line(ship, orders, adds=ship.id in written)
                    written |= {ship.id} if len(ships) == 1 else set()
                except Refusal as refusal:
                    self.faults.append(f"Line {number}: {refusal}")
                self._require_bounds()
        if self.author == COMPUTER and self.faults:
            raise RuntimeError(f"the computer gave an illegal order: {self.faults[0]}")

    def _require_bounds(self) -> None:
        """Every order is tried out, and every fault mended for an example, while all other commands wait."""
        if self.author == COMPUTER:
            return
        if self._orders_read > MOST_ON_A_SHEET:
            raise Refusal(f"That sheet gives over {MOST_ON_A_SHEET:,} orders, which is the most. Send it in parts.")
        if len(self.faults) > MOST_BAD_LINES:
            raise Refusal(f"That sheet has over {MOST_BAD_LINES} faults, so none of it is saved.\n{self.faults[0]}")

    def read_clauses(
        self, read: Callable[[Written, str], Written], order: Written, clauses: Iterable[str]
    ) -> tuple[Written, list[str]]:
        """The order with every clause that can be read added to it, and why each of the others cannot."""
        clauses, causes = list(clauses), []
        self._orders_read += max(1, len(clauses))
        if len(clauses) > MOST_ON_A_LINE and self.author != COMPUTER:
            raise Refusal(f"That line has {len(clauses):,} orders; the most is {MOST_ON_A_LINE}.")
        for clause in clauses:
            try:
                order = read(order, clause)
            except Refusal as refusal:
                causes.append(f"{quoted(self.names.restored(clause))}: {self.names.restored(str(refusal))}")
        return order, causes

    def fire_clause(self, target: str, weapons: str | None) -> str:
        """What `/battle fire` stands for on a sheet."""
        general = {"hold": "hold fire", "hold fire": "hold fire", "at will": "fire at will", "will": "fire at will"}
        ships = (ship for ship in ships_in(self.view, self.battle) if ship.active and fold(ship.name) == fold(target))
        named = next((f"#{ship.id}" for ship in ships), target)
        return general.get(named.strip().lower()) or f"fire {weapons or ''} at {named}"

    def require_orderable(self, ship: Ship) -> None:
        if self.author != COMPUTER:
            self.draft.act_for(ship.side, ship.name)
            self._sides.add(ship.side)
        if ship.battle != self.battle.id:
            raise Refusal(f"{ship.name} is not in {self.battle.name}.")
        require_active(ship)

    def save(self, ship: Ship, order: Order, saved: SavedLine, disclosed: str) -> None:
        """`disclosed` is the line as it may be shown once the turn is over."""
        sheet = self.draft.find(Sheet, ship.id)
        by_computer = self.author == COMPUTER
        revision = Revision(author=self.author.name, by_computer=by_computer, at=self.draft.now, line=disclosed)
        revisions = (*(sheet.revisions if sheet else ()), revision)[-MOST_REVISIONS:]
        self.draft.put(Sheet(id=ship.id, side=ship.side, order=order, revisions=revisions))
        self.saved[ship.id] = saved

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
        if not any(id in self.call.ships for id in self.saved):
            status = "Kept until these ships are called on to move."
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
