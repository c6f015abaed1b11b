"""Taking Star Cruiser orders. They may be written ahead, and wait for the ship's next move."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.battle.control import COMPUTER
from rules.battle.events import SavedLine
from rules.battle.officers.choices import with_computers_actions
from rules.battle.orders.calls import Order
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.refused_lines import refusal_of_line
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.events import HexMovePlanned
from rules.starcruiser.officers.crew import OFFICERS
from rules.starcruiser.orders.checks import OrderChecks
from rules.starcruiser.orders.clauses import clauses_of, subject_of
from rules.starcruiser.orders.intents import steered
from rules.starcruiser.orders.model import Launch, StarCruiserOrder, line_of, move_end, order_of
from rules.starcruiser.orders.parser import StarCruiserParser
from rules.starcruiser.orders.preview import missed_targets
from rules.starcruiser.ship import StarCruiserShip


class StarCruiserOrderEntry(OrderEntry):
    example = "F2 P1 F1; fire at Name"
    takes_intents = True

    def dangers_to(self, ship: Ship) -> Sequence[str]:
        return missed_targets(self.view, self.battle.id, ship, order_of(self.view, ship))

    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        self._amend(ship, StarCruiserOrder(), "; ".join(own), "; ".join(shared))

    def steer(self, ship: Ship, move: str) -> None:
        self._amend(ship, order_of(self.view, ship).replace(move=None, intent=None), self.names.hidden(move))

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        self.require_orderable(ship)
        own, order = self._own_view(ship), order_of(self.view, ship)
        parser = StarCruiserParser(self.view, own, ship, self.present)
        named = None if parser.blip(target) else self.named_target(target, weapons)
        if isinstance(named, str):
            self.set_order(
                ship, order.replace(volleys=(), hold_fire=named == "hold fire", at_will=named != "hold fire")
            )
            return
        fire = parser.read_weapons(weapons or "", f"#{named.id}" if named else target)
        if isinstance(fire, Launch):
            self.set_order(ship, order.replace(launches=(*order.launches, fire)))
        else:
            self.set_order(ship, order.aimed(fire, own.get(StarCruiserShip, ship.id).design.guns))

    def set_order(self, ship: Ship, order: Order) -> None:
        self.require_orderable(ship)
        own = self._own_view(ship)
        checked = OrderChecks(own, ship, self.present).checked(order)
        if self.author == COMPUTER:
            checked = with_computers_actions(OFFICERS, own, ship, checked)
        line, (at, course, speed) = line_of(self.view, ship, checked), move_end(own, ship, checked)
        outcome = HexMovePlanned(at=at, course=course, speed=speed)
        self.save(ship, checked, SavedLine(ship=ship.ref, line=line, outcome=outcome), disclosed=line)

    def _own_view(self, ship: Ship) -> View:
        if ship.side != self.side and self.side in self.battle.sides:
            raise Refusal(
                f"You fight against {ship.name}, and its receipt would tell you where it is. "
                "`/umpire battle resolve` has the computer move it."
            )
        return View(self.draft, self.author.id, ship.side)

    def _amend(self, ship: Ship, order: StarCruiserOrder, orders: str, shared: str = "") -> None:
        self.require_orderable(ship)
        own = self._own_view(ship)
        parser, checks = StarCruiserParser(self.view, own, ship, self.present), OrderChecks(own, ship, self.present)

        def read(was: StarCruiserOrder, clause: str) -> StarCruiserOrder:
            """Each clause is checked as it is read, so that a refusal can quote it."""
            checks.check_changes(was, now := parser.read(was, clause))
            if now.intent != was.intent:
                steered(own, ship, now)
            return now

        fleets = parser.with_one_move(clauses_of(shared))
        clauses = parser.with_fleets_move(parser.with_one_move(clauses_of(orders)), fleets)
        order, causes = self.read_clauses(read, order, clauses)
        if shared:
            order, more = self.read_clauses(partial(_add_shared, read, order), order, fleets)
            causes += more
        if causes:
            line = line_of(self.view, ship, order)
            good = line if order.move or order.intent else line.replace(": hold; ", ": ")
            raise refusal_of_line(causes, good if order != StarCruiserOrder() else None)
        self.set_order(ship, order)


OFFICERS.order_entry = StarCruiserOrderEntry


def _add_shared(
    read: Callable[[StarCruiserOrder, str], StarCruiserOrder],
    own: StarCruiserOrder,
    order: StarCruiserOrder,
    clause: str,
) -> StarCruiserOrder:
    """Add a clause that is for the whole fleet, unless the ship's own line has settled that matter."""
    all_its_fire = own.hold_fire or own.at_will or any(not volley.guns for volley in own.volleys)
    settled = {
        "move": own.move or own.intent,
        "fire": all_its_fire,
        "sensors": own.lit is not None,
        "guard": own.guard,
        "repair": own.repair,
    }
    return order if settled.get(subject_of(clause)) else read(order, clause)
