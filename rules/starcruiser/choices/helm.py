"""The helm buttons. Each changes the move by one hexside or one point of speed, and any turn comes first."""

from collections.abc import Iterator

from rules.battle.hexes import motion_shown
from rules.battle.referee import OrdersToCommand
from rules.core.choices import Choice, Menu
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.movement import HexMove, HexMoveLimits
from rules.starcruiser.orders.model import move_end, move_limits, order_of

ABOUT_TURN = 3
"""In hexsides."""


def _move(limits: HexMoveLimits, speed: int, starboard: int) -> HexMove | None:
    """None if the crew cannot make it."""
    if speed < 0 or abs(starboard) > ABOUT_TURN:
        return None
    turn = "S" * starboard + "P" * -starboard
    move = HexMove(speed=speed, steps=turn + "F" * (speed - limits.cost(turn)))
    return None if limits.why_not(move) else move


def helm_menu(view: View, ship: Ship, set_orders: OrdersToCommand) -> Menu:
    order, limits = order_of(view, ship), move_limits(view, ship)
    now = order.move or limits.hold

    def items() -> Iterator[Choice]:
        turn = now.steps.count("S") - now.steps.count("P")
        moves = {
            "Port": _move(limits, now.speed, turn - 1),
            "Slower": _move(limits, now.speed - 1, turn),
            "Faster": _move(limits, now.speed + 1, turn),
            "Starboard": _move(limits, now.speed, turn + 1),
            "Hold course": limits.hold,
        }
        for label, move in moves.items():
            if move:
                changed = order.replace(move=move)
                detail = f"Ends {motion_shown(*move_end(view, ship, changed))}"
                yield Choice(label, set_orders({ship.id: changed}), detail, chosen=move == now)

    return Menu("Helm", items, detail=str(now), as_buttons=True, stays_open=True)
