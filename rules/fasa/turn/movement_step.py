"""A refereed phase's movement."""

from collections.abc import Sequence

from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.grouping import grouped
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.events import FasaShipMoved
from rules.fasa.movement.plot import NEXT_PHASE, has_emergency, path_of
from rules.fasa.movement.stress import suffer_stress
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.order import order_of
from rules.fasa.orders.forecast import TurnForecast


def move_ships(draft: Draft, ships: Sequence[Ship], phase: int) -> set[int]:
    """Returns those that made an emergency heading change.

    The tactical advantage lies with more movement points: such a ship moves later, and steers by what it has seen.
    """
    forecasts = [TurnForecast(View(draft, 0, ship.side), ship, order_of(draft, ship), phase - 1) for ship in ships]
    stressed = []
    for _, alike in sorted(
        grouped(forecasts, lambda forecast: (_moves_last(draft, forecast.ship), forecast.speed)).items()
    ):
        for forecast, leg in [(forecast, forecast.next_leg) for forecast in alike]:
            _fly(draft, forecast, leg, phase)
            stressed += [forecast] * has_emergency(leg)
    for forecast in stressed:
        suffer_stress(draft, forecast.ship, forecast.speed)
    return {forecast.ship.id for forecast in stressed}


def _moves_last(draft: Draft, ship: Ship) -> bool:
    return OFFICERS.in_effect(draft, ship, "second-guess") > 0


def _fly(draft: Draft, forecast: TurnForecast, leg: str, phase: int) -> None:
    position, path = forecast.position, path_of(forecast.position.pose, leg)
    hexes = [pose.at for pose, before in zip(path, [None, *path], strict=False) if not before or before.at != pose.at]
    at, course = path[-1]
    trail = (*(position.trail if phase > 1 else ()), *hexes[:-1])
    draft.update(position, at=at, course=course, trail=trail, came_from=position.at if hexes[1:] else None)
    if forecast.order.plot:
        later = forecast.legs[1:]
        rest = NEXT_PHASE.join(later) if any(later) else ""
        draft.update(draft.get(SavedOrder, position.id), order=forecast.order.replace(plot=rest))
    if leg or position.hidden:
        audience = Audience(sides=position.team) if position.hidden else None
        draft.emit(FasaShipMoved(audience=audience, ship=forecast.ship.ref, steps=leg, at=at, course=course))
