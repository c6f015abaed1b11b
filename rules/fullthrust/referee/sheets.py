"""The Full Thrust clerk: every way of giving orders edits lines of the sheet, ship by ship."""

import re
from collections.abc import Sequence
from contextlib import suppress

from rules.battle.battle import battle_of
from rules.battle.calls import open_call
from rules.battle.clerk import Clerk
from rules.battle.events import SavedLine
from rules.battle.wording import FULL_SPEED
from rules.core.draft import Draft
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.referee.checking import Illegal, check, nearest_legal
from rules.fullthrust.referee.clauses import clauses_of
from rules.fullthrust.referee.gunnery import Gunner
from rules.fullthrust.referee.movement import HOLD
from rules.fullthrust.referee.notation import EXAMPLE, Reader
from rules.fullthrust.referee.orders import ShipOrder, line_of, order_of
from rules.fullthrust.referee.theatre import is_on_the_table, on_the_table


class FullThrustClerk(Clerk):
    """An umpire of another side cannot see a ship's line, and so starts afresh any that they change."""

    example = EXAMPLE

    def ships_present(self) -> list[Ship]:
        return self.view.recall(on_the_table, self.battle)

    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        self._amend(ship, ShipOrder(), clauses_of("; ".join(own)), clauses_of("; ".join(shared)))

    def steer(self, ship: Ship, move: str) -> None:
        self.add(ship, order_of(self.view, ship).but(move=None, jump=False), move)

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        order, clause = order_of(self.view, ship), self.fire_clause(target, weapons)
        alone = ShipOrder()
        with suppress(Refusal):
            if is_on_the_table(self.view, ship):
                alone = Reader(self.view, ship, self.present).read(alone, self.names.hidden(f"; {clause}")[2:])
        taken = {tag for volley in alone.volleys for tag in volley.weapons}
        taken |= {tag for use in alone.uses for tag in use.tags}
        self.add(ship, self._without(ship, order, taken) if taken else order.but(volleys=(), rest=None), clause)

    def _without(self, ship: Ship, order: ShipOrder, taken: set[str]) -> ShipOrder:
        """The order with these weapons freed, and all the others doing as before."""
        gunner = Gunner(self.view, ship)
        named = taken | {tag for volley in order.volleys for tag in volley.weapons}
        free = [battery for battery in gunner.batteries if battery.tag not in named]
        volleys = []
        for volley in order.volleys:
            left = tuple(tag for tag in volley.weapons if tag not in taken)
            target = next((each for each in self.present if each.id == volley.target), None)
            if left or (not volley.weapons and target and gunner.shots(target, free)):
                volleys.append(volley.but(weapons=left))
        uses = (
            use.but(tags=tuple(t for t in use.tags if t not in taken))
            for use in order.uses
            if not use.tags or set(use.tags) - taken
        )
        rest = "fire at will" if order.fires_at_will and free else order.rest
        return order.but(volleys=tuple(volleys), rest=rest, uses=tuple(uses))

    def add(self, ship: Ship, order: ShipOrder, typed: str) -> None:
        self._amend(ship, order, clauses_of(self.names.hidden(f"; {typed}")))

    def _amend(self, ship: Ship, order: ShipOrder, clauses: Sequence[str], shared: Sequence[str] = ()) -> None:
        self.require_orderable(ship)
        if not is_on_the_table(self.view, ship):
            raise Refusal(f"{ship.name} is off the table, and takes no orders until it is back.")
        if ship.id not in self.call.ships:
            raise Refusal(f"{ship.name} has moved: this call is only for {self.call.asks}.")
        read = Reader(self.view, ship, self.present).read
        order, causes = self.read_clauses(read, order, clauses)
        if shared:
            common, more = self.read_clauses(read, ShipOrder(), shared)
            if order.move and order.move.turn and not order.move.change and re.fullmatch(FULL_SPEED, fold(shared[-1])):
                order = read(order, shared[-1])  # Full speed is whatever thrust its own turn has left.
                common = common.but(move=None)
            order, causes = order.over(common), causes + more
        try:
            outcome = check(self.draft, self.call, ship, order)
        except Illegal as illegal:
            causes.append(str(illegal))
        if causes:
            nearest = nearest_legal(self.draft, self.call, ship, order)
            says_more = nearest not in (ShipOrder(), ShipOrder(move=HOLD))
            raise Refusal(" ".join(causes[:3]) + f" Try `{line_of(self.view, ship, nearest)}`." * says_more)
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
