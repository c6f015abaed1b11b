"""The Full Thrust clerk: every way of giving orders edits lines of the sheet, ship by ship."""

from collections.abc import Sequence
from contextlib import suppress

from rules.battle.battle import battle_of
from rules.battle.calls import open_call
from rules.battle.clerk import Clerk
from rules.battle.events import SavedLine
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.referee.checking import Illegal, check, nearest_legal
from rules.fullthrust.referee.clauses import clauses_of
from rules.fullthrust.referee.notation import Reader
from rules.fullthrust.referee.orders import ShipOrder, line_of, order_of
from rules.fullthrust.referee.theatre import is_on_the_table, on_the_table


class FullThrustClerk(Clerk):
    """An umpire of another side cannot see a ship's line, and so starts afresh any that they change."""

    def ships_present(self) -> list[Ship]:
        return self.view.recall(on_the_table, self.battle)

    def take_line(self, ship: Ship, orders: str, adds: bool) -> None:
        self._amend(ship, order_of(self.draft, ship) if adds else ShipOrder(), clauses_of(orders))

    def steer(self, ship: Ship, move: str) -> None:
        self.add(ship, order_of(self.view, ship).but(move=None, jump=False), move)

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        order, clause = order_of(self.view, ship), self.fire_clause(target, weapons)
        taken: set[str] = set()
        with suppress(Refusal, IndexError):
            alone = Reader(self.view, ship, self.present).read(ShipOrder(), self.names.hidden(clause))
            taken = set(alone.volleys[0].weapons)
        left = (
            volley.but(weapons=tuple(tag for tag in volley.weapons if tag not in taken)) for volley in order.volleys
        )
        volleys = tuple(volley for volley in left if taken and volley.weapons)
        self.add(ship, order.but(volleys=volleys, rest=None), clause)

    def add(self, ship: Ship, order: ShipOrder, typed: str) -> None:
        self._amend(ship, order, clauses_of(self.names.hidden(f"; {typed}")))

    def _amend(self, ship: Ship, order: ShipOrder, clauses: Sequence[str]) -> None:
        self.require_orderable(ship)
        if not is_on_the_table(self.view, ship):
            raise Refusal(f"{ship.name} is off the table, and takes no orders until it is back.")
        if ship.id not in self.call.ships:
            raise Refusal(f"{ship.name} has moved: this call is only for {self.call.asks}.")
        order, causes = self.read_clauses(Reader(self.view, ship, self.present).read, order, clauses)
        try:
            outcome = check(self.draft, self.call, ship, order)
        except Illegal as illegal:
            causes.append(str(illegal))
        if causes:
            example = line_of(self.view, ship, nearest_legal(self.draft, self.call, ship, order))
            raise Refusal(f"{' '.join(causes[:3])} Try `{example}`.")
        saved = SavedLine(ship=ship.ref, line=line_of(self.view, ship, order), outcome=outcome)
        disclosed = line_of(self.view, ship, order.but(cards=())) if order.cards else saved.line
        self.save(ship, order, saved, disclosed)


def add_clause(draft: Draft, ship: Ship, word: str, rest: str, dice: str | None = None) -> None:
    """For the commands that act at once at a table, and go on the sheet in a refereed battle."""
    if dice is not None:
        raise Refusal("In a refereed battle the bot throws every die. Leave out `dice`.")
    call = open_call(draft, battle_of(draft, ship))
    clerk = FullThrustClerk(draft, call, draft.author, draft.side_of(draft.author.id))
    clerk.add(ship, order_of(clerk.view, ship), f"{word} {rest}")
    clerk.hand_back(None)
