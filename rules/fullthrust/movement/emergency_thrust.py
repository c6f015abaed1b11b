"""Emergency thrust: an officer's action that adds to the drive for one move."""

from dataclasses import replace

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.officers.ordered_actions import try_to_spend, unspent
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.table.movement import Move
from rules.fullthrust.table.restrictions import move_limits


def use_emergency_thrust(draft: Draft, ship: Ship, order: FullThrustOrder, move: Move) -> int:
    """Returns the points used. Each risks the hull, so none is used that the move does not need."""
    used = 0
    for spend in order.spending("emergency-thrust"):
        for _ in range(spend.times):
            helm = move_limits(draft, ship)
            if replace(helm, thrust=helm.thrust + 1).nearest(move) == helm.nearest(move):
                unspent(draft, ship, spend, "same-move")
                break
            if not try_to_spend(draft, ship, spend):
                break
            used += 1
    return used
