"""The Star Cruiser clerk. Orders may be written ahead, and wait for the ship's next move."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from rules.battle.events import SavedLine
from rules.battle.hexes import motion_shown
from rules.battle.orders.entry import OrderEntry
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.movement import path_of
from rules.starcruiser.orders.clauses import clauses_of, subject_of
from rules.starcruiser.orders.model import StarCruiserOrder, line_of, move_limits, order_of
from rules.starcruiser.orders.parser import StarCruiserParser
from rules.starcruiser.records import HexPosition
from rules.starcruiser.ship import StarCruiserShip


class StarCruiserOrderEntry(OrderEntry):
    example = "F2 P1 F1; fire at Name"

    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        self._amend(ship, StarCruiserOrder(), "; ".join(own), "; ".join(shared))

    def steer(self, ship: Ship, move: str) -> None:
        self._amend(ship, order_of(self.view, ship).replace(move=None), self.names.hidden(move))

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        order, clause = order_of(self.view, ship), self.names.hidden(self.fire_clause(target, weapons))
        taken: tuple[str, ...] = ()
        with suppress(Refusal, IndexError):
            taken = self._reader(ship).read(StarCruiserOrder(), clause).volleys[0].guns
        kept = (volley for volley in order.volleys if taken and (not volley.guns or set(volley.guns) - set(taken)))
        left = tuple(volley.replace(guns=tuple(tag for tag in volley.guns if tag not in taken)) for volley in kept)
        spare = bool(taken) and bool(set(self.view.get(StarCruiserShip, ship.id).design.guns) - set(taken))
        others = order.replace(volleys=left, hold_fire=spare and order.hold_fire, at_will=spare and order.fires_at_will)
        self._amend(ship, others, clause)

    def _reader(self, ship: Ship) -> StarCruiserParser:
        if ship.side != self.side and self.side in self.battle.sides:
            raise Refusal(
                f"You fight against {ship.name}, and its receipt would tell you where it is. "
                "`/umpire battle resolve` has the computer move it."
            )
        return StarCruiserParser(self.view, View(self.draft, self.author.id, ship.side), ship, self.present)

    def _amend(self, ship: Ship, order: StarCruiserOrder, orders: str, shared: str = "") -> None:
        self.require_orderable(ship)
        read = self._reader(ship).read
        order, causes = self.read_clauses(read, order, clauses_of(orders))
        if shared:
            order, more = self.read_clauses(partial(_beneath, read, order), order, clauses_of(shared))
            causes += more
        line = line_of(self.view, ship, order)
        if causes:
            good = line if order.move else line.replace(": hold; ", ": ")
            raise Refusal(" ".join(causes[:3]) + f" Try `{good}`." * (order != StarCruiserOrder()))
        position, move = self.draft.get(HexPosition, ship.id), order.move or move_limits(self.draft, ship).hold
        at, course = path_of(position.at, position.course, move)[-1]
        outcome = f"Ends {motion_shown(at, course, move.speed)}."
        self.save(ship, order, SavedLine(ship=ship.ref, line=line, outcome=outcome), disclosed=line)


def _beneath(
    read: Callable[[StarCruiserOrder, str], StarCruiserOrder],
    own: StarCruiserOrder,
    order: StarCruiserOrder,
    clause: str,
) -> StarCruiserOrder:
    """Add a clause that is for the whole fleet, unless the ship's own line has settled that matter."""
    all_its_fire = own.hold_fire or own.at_will or any(not volley.guns for volley in own.volleys)
    settled = {"move": own.move, "fire": all_its_fire, "sensors": own.lit is not None, "guard": own.guard}
    return order if settled.get(subject_of(clause)) else read(order, clause)
