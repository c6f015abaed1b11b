"""The start of a phase: power is allocated or shields are flipped, and cloaks follow their power."""

from collections.abc import Sequence

from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.cloak import set_cloak
from rules.fasa.events import ShieldsFlipped
from rules.fasa.movement.plot import path_of
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.order import order_of
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import ALLOCATION, current_phase
from rules.fasa.power.commands import receipt
from rules.fasa.power.state import Power, PowerOrder
from rules.fasa.ship import FasaShip
from rules.fasa.turn.steps import begin_phase


def open_phase(draft: Draft, ships: Sequence[Ship]) -> None:
    """Power or flips, and then the damage that is due."""
    for_one_turn = {ship.id for ship in ships if _computer_gave_power(draft, ship)}
    for ship in ships:
        _keep_standing_orders(draft, ship)
    forecasts = [TurnForecast(View(draft, 0, ship.side), ship, order_of(draft, ship)) for ship in ships]
    allocating = current_phase(draft).phase == ALLOCATION
    for forecast in forecasts:
        power = draft.get(Power, forecast.ship.id)
        if allocating:
            ordered = PowerOrder() if power.id in for_one_turn else power.ordered
            draft.update(power, plan=forecast.plan, ordered=ordered)
            draft.emit(receipt(draft, forecast.ship, forecast.plan, Audience(sides=(forecast.ship.side,))))
        elif flip := forecast.flip_for(power, path_of(forecast.position.pose, forecast.next_leg)[-1]):
            draft.update(power, next_flip=flip)
    begin_phase(draft)
    for forecast in forecasts:
        if allocating:
            _follow_cloak(draft, forecast.ship)
        elif forecast.position.hidden:
            _drop_cloak_if_unpowered(draft, forecast.ship)
        if (power := draft.get(Power, forecast.ship.id)).flipped_at == current_phase(draft).tick and power.primary:
            draft.emit(
                ShieldsFlipped(
                    audience=Audience(sides=(power.side,)),
                    ship=forecast.ship.ref,
                    primary=power.primary,
                    shield_points=power.shields,
                    lost=0,
                    shield_max=forecast.fasa_ship.design.shield_max,
                )
            )


def _computer_gave_power(draft: Draft, ship: Ship) -> bool:
    """Its figures suit one turn only, so they do not stand for a player who takes the ship over."""
    return order_of(draft, ship).power is not None and draft.get(SavedOrder, ship.id).revisions[-1].by_computer


def _keep_standing_orders(draft: Draft, ship: Ship) -> None:
    order, power = order_of(draft, ship), draft.get(Power, ship.id)
    if order.power or order.flip or order.keep_pods is not None:
        keeps_pods = power.keeps_pods if order.keep_pods is None else order.keep_pods
        draft.update(
            power, ordered=order.power or power.ordered, flipping=order.flip or power.flipping, keeps_pods=keeps_pods
        )
        draft.update(draft.get(SavedOrder, ship.id), order=order.replace(power=None, flip=None, keep_pods=None))


def _follow_cloak(draft: Draft, ship: Ship) -> None:
    position, cloaked = draft.get(FasaPosition, ship.id), draft.get(FasaShip, ship.id).cloaked
    seen = (position.seen if position.hidden else tuple(position.pose)) if cloaked else None
    came_from = None if position.hidden else position.came_from
    draft.update(position, hidden=cloaked, seen=seen, breached=(), trail=(), came_from=came_from)


def _drop_cloak_if_unpowered(draft: Draft, ship: Ship) -> None:
    fasa_ship = draft.get(FasaShip, ship.id)
    if fasa_ship.engine_power < fasa_ship.design.cloak:
        set_cloak(draft, ship, False)
        draft.update(draft.get(FasaPosition, ship.id), hidden=False, seen=None, trail=(), came_from=None)
