"""The Full Thrust clerk: every way of giving orders edits lines of the sheet, ship by ship."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.battle.battle import battle_of
from rules.battle.events import SavedLine
from rules.battle.orders.calls import open_call
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.plain_words import FULL_SPEED
from rules.core.draft import Draft
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import FullThrustOrder, line_of, order_of
from rules.fullthrust.orders.clauses import clauses_of
from rules.fullthrust.orders.parser import EXAMPLE, FullThrustParser
from rules.fullthrust.orders.validation import Illegal, check, nearest_legal
from rules.fullthrust.table.cinematic_movement import HOLD
from rules.fullthrust.table.positions import is_on_the_table, on_the_table


class FullThrustOrderEntry(OrderEntry):
    """An umpire of another side cannot see a ship's line, and so starts afresh any that they change."""

    example = EXAMPLE

    def ships_present(self) -> list[Ship]:
        return self.view.cached(on_the_table, self.battle)

    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        self._amend(ship, FullThrustOrder(), clauses_of("; ".join(own)), clauses_of("; ".join(shared)))

    def steer(self, ship: Ship, move: str) -> None:
        self.add(ship, order_of(self.view, ship).replace(move=None, jump=False), move)

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        order, clause = order_of(self.view, ship), self.fire_clause(target, weapons)
        alone = FullThrustOrder()
        with suppress(Refusal):
            if is_on_the_table(self.view, ship):
                alone = FullThrustParser(self.view, ship, self.present).read(
                    alone, self.names.hidden(f"; {clause}")[2:]
                )
        taken = {tag for volley in alone.volleys for tag in volley.weapons}
        taken |= {tag for use in alone.uses for tag in use.tags}
        self.add(ship, self._without(ship, order, taken) if taken else order.replace(volleys=(), rest=None), clause)

    def _without(self, ship: Ship, order: FullThrustOrder, taken: set[str]) -> FullThrustOrder:
        """The order with these weapons freed, and all the others doing as before."""
        gunner = FireSolver(self.view, ship)
        named = taken | {tag for volley in order.volleys for tag in volley.weapons}
        free = [battery for battery in gunner.batteries if battery.tag not in named]
        volleys = []
        for volley in order.volleys:
            left = tuple(tag for tag in volley.weapons if tag not in taken)
            target = next((each for each in self.present if each.id == volley.target), None)
            if left or (not volley.weapons and target and gunner.shots(target, free)):
                volleys.append(volley.replace(weapons=left))
        uses = (
            use.replace(tags=tuple(t for t in use.tags if t not in taken))
            for use in order.uses
            if not use.tags or set(use.tags) - taken
        )
        rest = "fire at will" if order.fires_at_will and free else order.rest
        return order.replace(volleys=tuple(volleys), rest=rest, uses=tuple(uses))

    def add(self, ship: Ship, order: FullThrustOrder, typed: str) -> None:
        self._amend(ship, order, clauses_of(self.names.hidden(f"; {typed}")))

    def _amend(self, ship: Ship, order: FullThrustOrder, clauses: Sequence[str], shared: Sequence[str] = ()) -> None:
        self.require_orderable(ship)
        if not is_on_the_table(self.view, ship):
            raise Refusal(f"{ship.name} is off the table, and takes no orders until it is back.")
        if ship.id not in self.call.ships:
            raise Refusal(f"{ship.name} has moved: this call is only for {self.call.asks}.")
        read = FullThrustParser(self.view, ship, self.present).read
        order, causes = self.read_clauses(read, order, clauses)
        if shared:
            common, more = self.read_clauses(read, FullThrustOrder(), shared)
            if order.move and order.move.turn and not order.move.change and re.fullmatch(FULL_SPEED, fold(shared[-1])):
                order = read(order, shared[-1])  # Full speed is whatever thrust its own turn has left.
                common = common.replace(move=None)
            order, causes = order.over(common), causes + more
        try:
            outcome = check(self.draft, self.call, ship, order)
        except Illegal as illegal:
            causes.append(str(illegal))
        if causes:
            nearest = nearest_legal(self.draft, self.call, ship, order)
            says_more = nearest not in (FullThrustOrder(), FullThrustOrder(move=HOLD))
            raise Refusal(" ".join(causes[:3]) + f" Try `{line_of(self.view, ship, nearest)}`." * says_more)
        saved = SavedLine(ship=ship.ref, line=line_of(self.view, ship, order), outcome=outcome)
        disclosed = line_of(self.view, ship, order.replace(cards=())) if order.cards else saved.line
        self.save(ship, order, saved, disclosed)


def add_clause(draft: Draft, ship: Ship, word: str, rest: str, dice: str | None = None) -> None:
    """For the commands that act at once at a table, and go on the sheet in a refereed battle."""
    if dice is not None:
        raise Refusal("In a refereed battle the bot throws every die. Leave out `dice`.")
    call = open_call(draft, battle_of(draft, ship))
    order_entry = FullThrustOrderEntry(draft, call, draft.author, draft.side_of(draft.author.id))
    order_entry.add(ship, order_of(order_entry.view, ship), f"{word} {rest}")
    order_entry.finish(None)
