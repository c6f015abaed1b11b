"""The plot that follows each tap."""

from collections.abc import Sequence

from rules.battle.battle import Battle
from rules.battle.maps.hex_map_view import HexCounter
from rules.battle.maps.hexes import Hex
from rules.battle.maps.quick_map import QuickHexMap
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.map_view import map_for
from rules.starcruiser.movement import path_of
from rules.starcruiser.orders.model import move_limits, order_of
from rules.starcruiser.records import HexPosition


def quick_plot_for(view: View, battle: Battle, ships: Sequence[Ship], focus: Ship | None) -> QuickHexMap:
    """A ship with no saved move is shown holding its course."""
    by_name = {ship.name: ship for ship in ships}

    def plotted(counter: HexCounter) -> HexCounter:
        ship = by_name.get(counter.name) if counter.own and counter.sort in ("ship", "fighter") else None
        if ship is None:
            return counter
        move = order_of(view, ship).move or move_limits(view, ship).hold
        plan = tuple(at for at, _ in path_of(counter.at, counter.course, move))
        return counter.replace(plan=plan, reachable=view.cached(_reachable, ship.id) if ship == focus else ())

    chart = map_for(view, battle)
    return QuickHexMap(
        chart=chart.replace(counters=tuple(map(plotted, chart.counters))), focus=focus.name if focus else None
    )


def _reachable(view: View, id: int) -> tuple[Hex, ...]:
    position, moves = view.get(HexPosition, id), move_limits(view, view.get(Ship, id)).moves()
    return tuple(dict.fromkeys(path_of(position.at, position.course, move)[-1][0] for move in moves))
