"""Sealed orders that an undo took back. They wait in `/todo` until they are given again, dismissed or out of date."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.battle.battle import Battle
from rules.battle.events import OrdersSaved
from rules.campaign.umpire.events import OrderUndone, UndoneOrdersDismissed
from rules.core.draft import A_SEALED_ORDER, Command, Draft
from rules.core.english import shortened
from rules.core.events import Event, SmallPrint
from rules.core.journal import Entry, LoggedCommand, table_of
from rules.core.model import Frozen, Sealed, Subkind
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.core.todo import TodoItem

LONGEST_TEXT = 300


class UndoneOrder(Frozen):
    author: str
    receipt: Subkind[Event] | None
    typed: str
    command: str
    """The command's kind."""
    records: tuple[tuple[str, int], ...]
    """The ships' records that it wrote, and that no order has written since."""
    week: int
    battle: int | None
    turn: int | None

    def is_current(self, campaign: Campaign) -> bool:
        if self.battle is None:
            return self.week == campaign.week
        battle = campaign.find(Battle, self.battle)
        return battle is not None and battle.open and battle.turn == self.turn


class UndoneOrders(Sealed):
    """The id is the side's, since a new id would show in the ids that follow it."""

    kind: Literal["undone-orders"] = "undone-orders"
    undoable: ClassVar[bool] = False
    orders: tuple[UndoneOrder, ...]


def is_sealed_order(entry: Entry) -> bool:
    return entry.summary == A_SEALED_ORDER or bool(entry.command and entry.command.sealed)


def _receipt(entry: Entry) -> Event | None:
    """The first thing that its side was told. That of a battle's orders is too long for a list."""
    told = (event for event in entry.events if event.audience and entry.side in event.audience.sides)
    return next((event for event in told if not isinstance(event, OrdersSaved | SmallPrint)), None)


def _typed(entry: Entry, command: LoggedCommand) -> str:
    lines = (saved.line for event in entry.events if isinstance(event, OrdersSaved) for saved in event.saved)
    return shortened(" | ".join(lines) or command.summary_without("call", "battle", "ready"), LONGEST_TEXT)


def _keep(draft: Draft, side: int, orders: Sequence[UndoneOrder]) -> None:
    if orders and draft.find(Side, side):
        draft.put(UndoneOrders(id=side, side=side, orders=tuple(orders)))
    else:
        draft.drop(UndoneOrders, side)


def note_undone_orders(draft: Draft, entries: Sequence[Entry]) -> None:
    """Once the entries have been rewound."""
    by_side = {kept.side: list(kept.orders) for kept in draft.all(UndoneOrders)}
    for entry in entries:
        if entry.side and entry.command and is_sealed_order(entry):
            battle = draft.find(Battle, entry.battle)
            order = UndoneOrder(
                author=entry.author.name,
                receipt=_receipt(entry),
                typed=_typed(entry, entry.command),
                command=entry.command.kind,
                records=tuple((old.table, old.id) for old in entry.before if draft.find(Ship, old.id)),
                week=draft.week,
                battle=battle.id if battle else None,
                turn=battle.turn if battle else None,
            )
            by_side.setdefault(entry.side, []).append(order)
    for side, orders in by_side.items():
        _keep(draft, side, orders)


def watch_undone_orders(draft: Draft, command: Command) -> None:
    """After every command. An order that wrote no ship's record is answered by the next of its kind."""
    for kept in draft.all(UndoneOrders):
        orders = [order for order in kept.orders if order.is_current(draft)]
        if draft.acted_for == kept.side and (command.sealed or draft.summary == A_SEALED_ORDER):
            written = {(table_of(kind), id) for kind, id in draft.before}
            answered = next((order for order in orders if not order.records and order.command == command.kind), None)
            orders = [
                order.replace(records=left)
                for order in orders
                if (left := tuple(key for key in order.records if key not in written))
                or not (order.records or order is answered)
            ]
        _keep(draft, kept.side, orders)


class DismissUndoneOrders(Command):
    kind: Literal["dismiss-undone-orders"] = "dismiss-undone-orders"

    def apply(self, draft: Draft) -> None:
        kept = draft.find(UndoneOrders, draft.side_of(draft.author.id))
        if kept is None:
            raise Refusal("No undone order waits on you. See `/todo`.")
        draft.acted_for = kept.side
        draft.drop(UndoneOrders, kept.id)
        draft.emit_to_author(UndoneOrdersDismissed())


def undone_orders(view: View) -> Iterator[TodoItem]:
    """For `/todo` alone: no public list may hold them."""
    kept = view.find(UndoneOrders, view.side)
    orders = [order for order in kept.orders if order.is_current(view)] if kept else []
    for order in orders:
        undone = OrderUndone(author=order.author, receipt=order.receipt, typed=order.typed, last=order is orders[-1])
        yield TodoItem(f"an order of {order.author}'s was undone", undone, betrays_orders=True)
