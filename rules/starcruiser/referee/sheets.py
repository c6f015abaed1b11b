"""The Star Cruiser clerk. Orders may be written ahead, and wait for the ship's next move."""

from contextlib import suppress

from rules.battle.clerk import Clerk
from rules.battle.events import SavedLine
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.hexes import motion_shown
from rules.starcruiser.referee.movement import path_of
from rules.starcruiser.referee.notation import Reader, clauses_of
from rules.starcruiser.referee.orders import CruiserOrder, helm_of, line_of, order_of
from rules.starcruiser.referee.records import Bridge


class StarCruiserClerk(Clerk):
    def take_line(self, ship: Ship, orders: str, adds: bool) -> None:
        self._amend(ship, order_of(self.draft, ship) if adds else CruiserOrder(), orders)

    def steer(self, ship: Ship, move: str) -> None:
        self._amend(ship, order_of(self.view, ship).but(move=None), self.names.hidden(move))

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        order, clause = order_of(self.view, ship), self.names.hidden(self.fire_clause(target, weapons))
        taken: tuple[str, ...] = ()
        with suppress(Refusal, IndexError):
            taken = self._reader(ship).read(CruiserOrder(), clause).volleys[0].guns
        kept = (volley for volley in order.volleys if taken and (not volley.guns or set(volley.guns) - set(taken)))
        left = tuple(volley.but(guns=tuple(tag for tag in volley.guns if tag not in taken)) for volley in kept)
        self._amend(ship, order.but(volleys=left, hold_fire=False), clause)

    def _reader(self, ship: Ship) -> Reader:
        if ship.side != self.side and self.side in self.battle.sides:
            raise Refusal(
                f"You fight against {ship.name}, and its receipt would tell you where it is. "
                "`/umpire battle resolve` has the computer move it."
            )
        return Reader(self.view, View(self.draft, self.author.id, ship.side), ship, self.present)

    def _amend(self, ship: Ship, order: CruiserOrder, orders: str) -> None:
        self.require_orderable(ship)
        order, causes = self.read_clauses(self._reader(ship).read, order, clauses_of(orders))
        line = line_of(self.view, ship, order)
        if causes:
            raise Refusal(f"{' '.join(causes[:3])} Try `{line}`.")
        bridge, move = self.draft.get(Bridge, ship.id), order.move or helm_of(self.draft, ship).hold
        at, course = path_of(bridge.at, bridge.course, move)[-1]
        outcome = f"Ends {motion_shown(at, course, move.speed)}."
        self.save(ship, order, SavedLine(ship=ship.ref, line=line, outcome=outcome), disclosed=line)
