"""Taking FASA orders."""

from collections.abc import Sequence

from rules.battle.control import COMPUTER
from rules.battle.events import SavedLine
from rules.battle.officers.choices import with_computers_actions
from rules.battle.orders.calls import Order
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.refused_lines import refusal_of_line
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.events import TurnPlanned
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.order import FasaFireOrder, FasaOrder, line_of, order_of
from rules.fasa.orders.checks import check_parts, checked
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.orders.parser import FasaParser, clauses_of, subject_of
from rules.fasa.orders.preview import dangers
from rules.fasa.power.allocation import armed_alike


class FasaOrderEntry(OrderEntry):
    example = "close on Name; attack; fire at Name within 8"
    takes_intents = True

    def dangers_to(self, ship: Ship) -> Sequence[str]:
        return dangers(TurnForecast(self.view, ship, order_of(self.view, ship)))

    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        clauses = clauses_of("; ".join(own))
        settled = {subject_of(clause) for clause in clauses} - {"fire", "officers"}
        fleets = [clause for clause in clauses_of("; ".join(shared)) if subject_of(clause) not in settled]
        self._amend(ship, FasaOrder(), clauses, fleets)

    def steer(self, ship: Ship, move: str) -> None:
        self._amend(ship, self._standing(ship).replace(plot="", intent=None), clauses_of(self.names.hidden(move)))

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        own, named, order = self._own_view(ship), self.named_target(target, weapons), self._standing(ship)
        if isinstance(named, Ship):
            tags = FasaParser(self.view, own, ship, self.present).weapons(weapons or "")
            self.set_order(ship, order.aimed(FasaFireOrder(target=named.id, weapons=tags)))
        else:
            self.set_order(ship, order.replace(fire=(), hold_fire=named == "hold fire"))

    def set_order(self, ship: Ship, order: Order) -> None:
        if self.author == COMPUTER and isinstance(order, FasaOrder):
            order = with_computers_actions(OFFICERS, self._own_view(ship), ship, order)
        forecast = checked(self._own_view(ship), ship, order)
        line, power, (at, course) = line_of(self.view, ship, forecast.order), forecast.power, forecast.poses[-1]
        outcome = TurnPlanned(
            at=at,
            course=course,
            movement_points=forecast.points,
            shield_points=power.shields,
            armed=armed_alike(forecast.fasa_ship.design, power.charges),
            cloaked=bool(power.spent.cloak),
        )
        self.save(ship, order, SavedLine(ship=ship.ref, line=line, outcome=outcome), disclosed=line)

    def _standing(self, ship: Ship) -> FasaOrder:
        return order_of(self._own_view(ship), ship)

    def _own_view(self, ship: Ship) -> View:
        self.require_orderable(ship)
        if ship.side == self.side:
            return self.view
        if self.side in self.battle.sides:
            raise Refusal(
                f"You play in this battle, and a receipt for {ship.name} would tell you its power. "
                "`/umpire battle resolve` has the computer move it."
            )
        return View(self.draft, self.author.id, ship.side)

    def _amend(self, ship: Ship, order: FasaOrder, clauses: Sequence[str], shared: Sequence[str] = ()) -> None:
        own = self._own_view(ship)
        parser = FasaParser(self.view, own, ship, self.present)

        def read(was: FasaOrder, clause: str) -> FasaOrder:
            """Each clause is checked as it is read, so that a refusal can quote it."""
            check_parts(own, ship, now := parser.read(was, clause), was)
            return now

        def is_preset(clause: str) -> bool:
            return subject_of(clause) == "preset"

        # A preset starts the power afresh, so it is read before any figure.
        first = sorted([*clauses, *filter(is_preset, shared)], key=lambda clause: not is_preset(clause))
        order, causes = self.read_clauses(read, order, first)
        all_its_fire = order.hold_fire or any(not fire.weapons for fire in order.fire)
        rest = (each for each in shared if not is_preset(each) and not (all_its_fire and subject_of(each) == "fire"))
        order, more = self.read_clauses(read, order, rest)
        if causes := causes + more:
            line = line_of(self.view, ship, order)
            good = line if order.plot or order.intent else line.replace(": hold; ", ": ")
            raise refusal_of_line(causes, good if order != FasaOrder() else None)
        self.set_order(ship, order)


OFFICERS.order_entry = FasaOrderEntry
