"""Entering Full Thrust orders. Text, commands and the computer all build a typed order, which is checked and saved."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Literal

from rules.battle.battle import battle_of, enter_battle
from rules.battle.events import SavedLine
from rules.battle.orders.calls import CallForOrders, Order, open_call
from rules.battle.orders.entry import OrderEntry
from rules.battle.orders.plain_words import EVERYTHING, FULL_SPEED, plainly
from rules.battle.orders.refused_lines import refusal_of_line
from rules.core.draft import Command, Draft
from rules.core.names import fold
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices import after_standing_uses
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import FullThrustOrder, OrderedAction, PlayedCard, disclosed_line, line_of, order_of
from rules.fullthrust.orders.clauses import clauses_of
from rules.fullthrust.orders.intents import plot_intents
from rules.fullthrust.orders.move_notation import held_by
from rules.fullthrust.orders.parser import EXAMPLE, FullThrustParser
from rules.fullthrust.orders.validation import (
    Illegal,
    check,
    danger_to,
    nearest_legal,
    require_called,
    require_cards_seen,
    with_its_move,
)
from rules.fullthrust.phases import LATE_MOVES
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.positions import Position, on_the_table
from rules.fullthrust.table.restrictions import move_limits

_AIMING = re.compile(r" aim(?:ing)?(?: at| for)? ", re.IGNORECASE)
_MOVEMENT = re.compile(r"(?:use )?(vector|cinematic)(?: movement)?")


def may_choose_movement(call: CallForOrders) -> bool:
    return call.turn == 1 and call.asks != LATE_MOVES


class FullThrustOrderEntry(OrderEntry):
    example = EXAMPLE
    takes_intents = True

    def ships_present(self) -> list[Ship]:
        return self.view.cached(on_the_table, self.battle)

    def dangers_to(self, ship: Ship) -> Sequence[str]:
        danger = danger_to(self.view, self.call, ship, order_of(self.view, ship))
        return [danger] if danger else []

    def take_lines(self, ship: Ship, own: Sequence[str], shared: Sequence[str]) -> None:
        self._amend(ship, FullThrustOrder(), clauses_of("; ".join(own)), clauses_of("; ".join(shared)))

    def steer(self, ship: Ship, move: str) -> None:
        order = order_of(self.view, ship).replace(intent=None, move=None, jump=False)
        self._amend(ship, order, clauses_of(self.names.hidden(f"; {move}")))

    def aim(self, ship: Ship, target: str, weapons: str | None) -> None:
        parser, order = self.parser_for(ship), order_of(self.view, ship)
        whole_name = any(fold(each.name) == fold(target) for each in self.present)
        name, *aimed = [target] if whole_name else _AIMING.split(target, maxsplit=1)
        meant, cleared = self.named_target(name, weapons), order.replace(volleys=(), rest=None)
        if not isinstance(meant, Ship):
            self.set_order(ship, cleared.replace(rest=meant))
            return
        systems = parser.systems("" if EVERYTHING.fullmatch(fold(weapons or "")) else fold(weapons or ""))
        order = self._without(ship, order, {system.tag for system in systems}) if systems else cleared
        self.set_order(ship, parser.fire_at(order, systems, meant, *aimed))

    def _without(self, ship: Ship, order: FullThrustOrder, taken: set[str]) -> FullThrustOrder:
        """The order with these weapons freed, and all the others doing as before."""
        solver = FireSolver(self.view, ship)
        named = taken | {tag for volley in order.volleys for tag in volley.weapons}
        free = [battery for battery in solver.batteries if battery.tag not in named]
        volleys = []
        for volley in order.volleys:
            left = tuple(tag for tag in volley.weapons if tag not in taken)
            target = next((each for each in self.present if each.id == volley.target), None)
            if left or (not volley.weapons and target and solver.shots(target, free)):
                volleys.append(volley.replace(weapons=left))
        uses = (
            use.replace(tags=tuple(t for t in use.tags if t not in taken))
            for use in order.uses
            if not use.tags or set(use.tags) - taken
        )
        rest = "fire at will" if order.fires_at_will and free else order.rest
        return order.replace(volleys=tuple(volleys), rest=rest, uses=tuple(uses))

    def parser_for(self, ship: Ship) -> FullThrustParser:
        """Refuses a ship that can take no order from this author now."""
        self._require_called(ship)
        return FullThrustParser(self.view, ship, self.present)

    def _require_called(self, ship: Ship) -> None:
        self.require_orderable(ship)
        require_called(self.view, self.call, ship)

    def _amend(self, ship: Ship, order: FullThrustOrder, clauses: Sequence[str], shared: Sequence[str] = ()) -> None:
        """A movement system that is named is taken up first, since it decides how the move reads."""
        named = [system for clause in (*shared, *clauses) if (system := _MOVEMENT.fullmatch(fold(clause)))]
        if not named:
            self._read_and_set(ship, order, clauses, shared)
            return
        before = self.draft.get(Position, ship.id)
        self.fly_by(ship, vector=named[-1][1] == "vector")
        own, common = ([each for each in some if not _MOVEMENT.fullmatch(fold(each))] for some in (clauses, shared))
        try:
            self._read_and_set(ship, order, own, common)
        except Refusal:
            self.draft.put(before)
            raise

    def fly_by(self, ship: Ship, vector: bool) -> None:
        self._require_called(ship)
        position = self.draft.get(Position, ship.id)
        if position.vector != vector:
            if not may_choose_movement(self.call):
                raise Refusal(f"{ship.name} keeps its movement system, which is chosen before a ship first moves.")
            self.draft.update(position, vector=vector)

    def _read_and_set(self, ship: Ship, order: FullThrustOrder, clauses: Sequence[str], shared: Sequence[str]) -> None:
        read = self.parser_for(ship).read
        order, causes = self.read_clauses(read, order, clauses)
        held = self._held(ship, order, clauses, causes)
        if shared:
            common, more = self.read_clauses(read, FullThrustOrder(), shared)
            self._held(ship, common, shared, more)
            only_turns = order.move and order.move.turn and not order.move.change and "change" not in held
            if only_turns and re.fullmatch(FULL_SPEED, fold(shared[-1])):
                order = read(order, shared[-1])  # Full speed is whatever thrust its own turn has left.
                common = common.replace(move=None)
            if common.move and held:
                common = common.replace(move=common.move.replace(**dict.fromkeys(held, 0), steps=()))
                if common.move and not common.move.turn:
                    common = common.replace(move=common.move.replace(second=0))
                order = order.replace(move=common.move) if order.move == HOLD else order
            order, causes = order.over(common), causes + more
        if causes:
            try:
                known = self._as_known(ship)
                check(known, self.call, ship, with_its_move(known, self.call, ship, order))
            except Illegal as illegal:
                causes.append(str(illegal))
            raise self._refusal(ship, order, causes)
        self.set_order(ship, order)

    def _held(self, ship: Ship, order: FullThrustOrder, clauses: Sequence[str], causes: list[str]) -> set[str]:
        """The parts of the move that these clauses keep as they are. One that they also change adds a cause."""
        if not order.move:
            return set()
        helm, course = move_limits(self.view, ship), self.view.get(Position, ship.id).facing
        held = set[str]()
        for text in (plainly(fold(clause)).removeprefix("then ") for clause in clauses):
            with suppress(Refusal):
                held |= held_by(text, helm, course)
        for part, word in (("turn", "course"), ("change", "speed")):
            if part in held and getattr(order.move, part):
                causes.append(f"A ship makes one move a turn, and that both keeps its {word} and changes it.")
        return held

    def set_order(self, ship: Ship, order: Order) -> None:
        self._require_called(ship)
        if not isinstance(order, FullThrustOrder):
            raise Refusal(f"That is not an order for a Full Thrust ship, which {ship.name} is.")
        require_cards_seen(self.view, ship, order)
        order, known = order.tidied(), self._as_known(ship)
        planned = known.trial() if order.uses else known
        after_standing_uses(planned, ship, order)
        try:
            order = with_its_move(planned, self.call, ship, order)
            outcome = check(planned, self.call, ship, order)
        except Illegal as illegal:
            raise self._refusal(ship, order, [str(illegal)]) from None
        saved = SavedLine(ship=ship.ref, line=line_of(self.view, ship, order), outcome=outcome)
        order = after_standing_uses(self.draft, ship, order)
        disclosed = disclosed_line(self.view, ship, order)
        self.save(ship, order, saved, disclosed)
        if known is not self.draft:
            plot_intents(self.draft, self.call.replace(ships=(ship.id,)))

    def _as_known(self, ship: Ship) -> Draft:
        """An umpire's receipt must not show how another side has deployed."""
        if ship.side == self.side or not self.draft.get(Position, ship.id).deployable:
            return self.draft
        trial = self.draft.trial()
        for position in trial.each(Position, self.battle.ships):
            trial.put(position.undeployed)
        return trial

    def _refusal(self, ship: Ship, order: FullThrustOrder, causes: Sequence[str]) -> Refusal:
        nearest = nearest_legal(self._as_known(ship), self.call, ship, order)
        says_more = nearest not in (FullThrustOrder(), FullThrustOrder(move=HOLD))
        return refusal_of_line(causes, line_of(self.view, ship, nearest) if says_more else None)


def order_action(draft: Draft, ship: Ship, spend: OrderedAction, target: str | None, dice: str | None) -> None:
    """Add an officer's action to the ship's order. `target` is as it was typed, if the action lacks it yet."""
    if dice is not None:
        raise Refusal("In a refereed battle the bot throws every die. Leave out `dice`.")

    def add(entry: FullThrustOrderEntry) -> None:
        parser, order = entry.parser_for(ship), order_of(entry.view, ship)
        aimed = spend if spend.target else parser.aimed(spend, fold(target or ""))
        entry.set_order(ship, order.replace(spends=(*order.spends, aimed)))

    _change(draft, ship, add)


def order_card(draft: Draft, ship: Ship, played: PlayedCard) -> None:
    """Add a kept card to the ship's order."""

    def add(entry: FullThrustOrderEntry) -> None:
        order = order_of(entry.view, ship)
        entry.set_order(ship, order.replace(cards=(*order.cards, played)))

    _change(draft, ship, add)


class ChooseMovement(Command):
    """A ship's move so far is dropped, and its intent is plotted afresh."""

    kind: Literal["choose-movement"] = "choose-movement"
    ship: int
    vector: bool

    def apply(self, draft: Draft) -> None:
        ship = draft.find(Ship, self.ship)
        if ship is None or ship.battle is None:
            raise Refusal("That ship is not in a battle.")
        enter_battle(draft, f"#{ship.battle}")

        def choose(entry: FullThrustOrderEntry) -> None:
            entry.fly_by(ship, self.vector)
            order = order_of(entry.view, ship).replace(move=None)
            entry.set_order(ship, nearest_legal(entry.draft, entry.call, ship, order))

        _change(draft, ship, choose)


def _change(draft: Draft, ship: Ship, how: Callable[[FullThrustOrderEntry], None]) -> None:
    call = open_call(draft, battle_of(draft, ship))
    entry = FullThrustOrderEntry(draft, call, draft.author, draft.side_of(draft.author.id))
    entry.change(ship, how)
    entry.finish(None)
