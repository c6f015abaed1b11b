"""The computer's levels, and which of them commands a ship."""

from collections.abc import Iterator, Sequence

from rules.battle.orders.calls import CallForOrders
from rules.core.grouping import grouped
from rules.core.options import Level
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.ai.admiral import Admiral
from rules.fullthrust.ai.cadet import Cadet
from rules.fullthrust.ai.player import Captain
from rules.fullthrust.order import FullThrustOrder

LEVELS: dict[Level, type[Captain]] = {"cadet": Cadet, "captain": Captain, "admiral": Admiral}


def computers_orders(view: View, call: CallForOrders, ships: Sequence[Ship]) -> Iterator[tuple[Ship, FullThrustOrder]]:
    """A cadet is an easy opponent, and is never trusted with a player's ships."""
    level = LEVELS[view.options.computer]
    for player, own in grouped(ships, lambda ship: Captain if ship.owner and level is Cadet else level).items():
        yield from player(view, call).orders(own)
