"""The map that follows each tap. A tap changes one order, so all the rest is remembered."""

from collections.abc import Sequence

from rules.battle.battle import Battle
from rules.battle.maps.map_view import MapView, PlannedMove, Point
from rules.battle.maps.quick_map import QuickMap
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.map_view import map_with_orders, planned_move
from rules.fullthrust.order import FullThrustOrder, order_of
from rules.fullthrust.table.orbit_and_landing import flown
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.table.restrictions import move_limits


def quick_map_for(view: View, battle: Battle, ships: Sequence[Ship], focus: Ship | None) -> QuickMap:
    """A ship with no saved order is shown holding its course."""
    shown = (ship for ship in ([focus] if focus else ships) if is_on_the_table(view, ship))
    plots = [view.cached(_plot, ship.id, order_of(view, ship)) for ship in shown]
    if focus and plots:
        plots = [plots[0].replace(reachable=view.cached(_reachable, focus.id))]
        others = (ship for ship in ships if ship.id != focus.id and is_on_the_table(view, ship))
        plots += (view.cached(_plot, ship.id, order_of(view, ship)) for ship in others)
    return QuickMap(
        chart=view.cached(_unplotted, battle.id).replace(plots=tuple(plots)), focus=focus.id if focus else None
    )


def _unplotted(view: View, battle: int) -> MapView:
    return map_with_orders(view, view.get(Battle, battle), ())


def _plot(view: View, id: int, order: FullThrustOrder) -> PlannedMove:
    return planned_move(view, view.get(Ship, id), order)


def _reachable(view: View, id: int) -> tuple[Point, ...]:
    position, moves = view.get(Position, id), move_limits(view, view.get(Ship, id)).moves()
    return tuple(dict.fromkeys(flown(view, position, move).end.at for move in moves))
