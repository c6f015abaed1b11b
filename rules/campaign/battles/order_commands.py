"""Giving orders in a refereed battle of any game, and saying Ready."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from itertools import islice
from typing import ClassVar, Literal

from rules.battle.battle import Battle, enter_battle, fighting_ship, open_battles
from rules.battle.orders.addressing import Addresser
from rules.battle.orders.calls import (
    CallForOrders,
    Order,
    battle_of_call,
    open_call,
    progress,
    resume_command,
    set_ready,
)
from rules.battle.orders.entry import MOST_FAULTS, OrderEntry, ships_to_order
from rules.battle.orders.events import SaidReady
from rules.battle.orders.refused_lines import refused_lines
from rules.battle.orders.text import Names, spelt
from rules.battle.referee import OrdersToCommand
from rules.campaign.battles.resolve import referee_of
from rules.core.choices import Menu
from rules.core.draft import Command, Draft, NeedsConfirmation
from rules.core.events import Audience
from rules.core.model import Subkind
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View

_OPENING_LINES = 3


def _order_entry_for(draft: Draft, battle: Battle, call: int | None = None) -> OrderEntry:
    current = open_call(draft, battle, call)
    return referee_of(draft, battle).order_entry(draft, current, draft.author, draft.side_of(draft.author.id))


@contextmanager
def _telling_if_ready(order_entry: OrderEntry) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if order_entry.author.id in order_entry.call.ready:
            raise Refusal(f"{refusal}\nYou are still Ready, on the orders that you gave before.") from None
        raise


class GiveOrders(Command):
    kind: Literal["give-orders"] = "give-orders"
    sealed: ClassVar[bool] = True
    text: str
    ready: bool = True
    battle: str | None = None
    call: int | None = None
    """The call that a form was opened for."""
    keep_refused: bool = False
    """Even if no line can be saved, keep the refused ones for the form and take back Ready, in place of refusing."""

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, battle_of_call(draft, self.call, self.battle or self._battle_named(draft)))
        order_entry = _order_entry_for(draft, battle, self.call)
        with _telling_if_ready(order_entry):
            order_entry.enter_text(self.text)
            if not order_entry.saved and not order_entry.faults:
                ships = ships_to_order(order_entry.view, order_entry.call)[:1]
                example = "".join(f" A line reads like `{spelt(ship.name)}: {order_entry.example}`." for ship in ships)
                raise Refusal(f"That sheet has no orders on it.{example}")
            if not order_entry.saved and not self.keep_refused:
                raise Refusal("\n".join(order_entry.faults[:MOST_FAULTS]))
        order_entry.keep_refused()
        order_entry.finish(self.ready)

    def _battle_named(self, draft: Draft) -> str | None:
        """The battle of the first line's ship, where the author is in several."""
        view = draft.view()
        battles = open_battles(view)
        for battle in battles if len(battles) > 1 else ():
            present = view.where(Ship, "battle", battle.id)
            with suppress(Refusal, StopIteration):
                lines = Addresser(view, Names(view, battle.id), [], present).lines(self.text)
                ship = next(ship for line in islice(lines, _OPENING_LINES) for ship in line.ships)
                if ship.battle == battle.id and (ship.side == view.side or view.is_umpire):
                    return f"#{battle.id}"
        return None


class SetOrders(Command):
    """Typed orders, each in place of its ship's. All are saved, or none."""

    kind: Literal["set-orders"] = "set-orders"
    sealed: ClassVar[bool] = True
    call: int
    orders: tuple[tuple[int, Subkind[Order]], ...]
    """Each ship's id, with its order."""
    ready: bool | None = None
    """None leaves the author as Ready as they were."""

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, battle_of_call(draft, self.call, None))
        order_entry = _order_entry_for(draft, battle, self.call)
        with _telling_if_ready(order_entry):
            if not self.orders:
                raise Refusal("That gives no ship an order.")
            for id, order in dict(self.orders).items():
                if (ship := order_entry.view.find(Ship, id)) is None:
                    raise Refusal(f"There is no ship #{id} in {battle.name}.")
                order_entry.set_order(ship, order)
        order_entry.finish(self.ready)


def choices_for(view: View, call: CallForOrders, ship: Ship) -> Sequence[Menu]:
    """The legal changes to a ship's order, each with the command that makes it."""
    referee = referee_of(view, view.get(Battle, call.battle))
    return referee.choices(view, call, ship, _setting(call))


def fleet_choices_for(view: View, call: CallForOrders, ships: Sequence[Ship]) -> Sequence[Menu]:
    """Orders for all these ships at one tap."""
    return referee_of(view, view.get(Battle, call.battle)).fleet_choices(view, call, ships, _setting(call))


def _setting(call: CallForOrders) -> OrdersToCommand:
    return lambda orders: SetOrders(call=call.id, orders=tuple(orders.items()))


class OrderMove(Command):
    kind: Literal["steer"] = "steer"
    sealed: ClassVar[bool] = True
    ship: str
    order: str

    def apply(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        order_entry = _order_entry_for(draft, draft.get(Battle, ship.battle or 0))
        with _telling_if_ready(order_entry):
            order_entry.change(ship, lambda entry: entry.steer(ship, self.order))
        order_entry.finish(None)


class OrderFire(Command):
    kind: Literal["aim"] = "aim"
    sealed: ClassVar[bool] = True
    ship: str
    target: str
    weapons: str | None = None

    def apply(self, draft: Draft) -> None:
        ship = fighting_ship(draft, self.ship)
        order_entry = _order_entry_for(draft, draft.get(Battle, ship.battle or 0))
        with _telling_if_ready(order_entry):
            order_entry.change(ship, lambda entry: entry.aim(ship, self.target, self.weapons))
        order_entry.finish(None)


class Ready(Command):
    """An umpire who names a side says it for all of that side's players."""

    kind: Literal["ready"] = "ready"
    battle: str | None = None
    call: int | None = None
    side: str | None = None
    despite_warnings: bool = False

    def apply(self, draft: Draft) -> None:
        battle = enter_battle(draft, battle_of_call(draft, self.call, self.battle))
        call = open_call(draft, battle, self.call)
        side = draft.side_named(self.side).id if self.side else draft.own_side("`side:Klingon`")
        draft.act_for(side, "That fleet")
        if side not in battle.sides:
            raise Refusal(f"{draft.side_name(side)} is not in {battle.name}.")
        if draft.side_of(draft.author.id) == side:
            resume_command(draft, battle)
            self._require_no_warnings(_order_entry_for(draft, battle))
            players = [draft.author.id]
        else:
            players = [player.id for player in draft.players(side)] or [draft.author.id]
        set_ready(draft, call, players, True)
        author = Audience(users=(draft.author.id,))
        draft.emit(SaidReady(turn=call.turn, progress=progress(draft, call), audience=author))

    def _require_no_warnings(self, order_entry: OrderEntry) -> None:
        if self.despite_warnings or order_entry.author.id in order_entry.call.ready:
            return
        if warnings := order_entry.warnings():
            anyway = self.replace(call=order_entry.call.id, despite_warnings=True)
            raise NeedsConfirmation(
                "You are not Ready yet. With your orders as they stand:", "Ready anyway", anyway, warnings
            )


def form_for(view: View, call: CallForOrders) -> str:
    """The reader's lines as they stand, for a form to hold. One that was refused is there to be mended."""
    referee = referee_of(view, view.get(Battle, call.battle))
    lines, unaddressed = [], list[str]()
    for ship in ships_to_order(view, call):
        kept = refused_lines(view, call, ship)
        lines.append(kept.line if kept and kept.line else referee.line(view, ship))
        unaddressed += kept.unaddressed if kept else ()
    return "\n".join((*unaddressed, *lines))
