"""A refereed phase's fire. Every shot is declared before any is rolled."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import partial

from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.fire.called_shots import aim_named, require_called_shots
from rules.fasa.fire.commands import open_fire
from rules.fasa.fire.fire_control import DeclaredShot, FireControl
from rules.fasa.movement import stress
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.order import order_of
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import current_phase
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip


def fire_weapons(draft: Draft, ships: Sequence[Ship], stressed: Collection[int]) -> None:
    """All EDTs land first, so that one ship's may open the way for another's beams."""
    declared = [(ship, each) for ship in ships for each in _declare(draft, ship, ship.id in stressed)]
    sides = [_side_struck(draft, each) for _, each in declared]
    volleys = grouped(
        zip(declared, sides, strict=True),
        lambda shot: (shot[0][1].shot.effect != "edt", shot[0][0].id, shot[0][1].bearing.target.id, shot[0][1].aim),
    )
    for key in sorted(volleys, key=lambda key: key[0]):
        (ship, first), side = volleys[key][0]
        if draft.get(Ship, first.bearing.target.id).active:
            _fire(draft, ship, [each for (_, each), _ in volleys[key]], side)
    if declared:
        draft.update(phases := current_phase(draft), last_shot=phases.turn)


def _declare(draft: Draft, ship: Ship, stressed: bool) -> list[DeclaredShot]:
    if not (power := draft.get(Power, ship.id)).charges:
        return []
    forecast = TurnForecast(View(draft, 0, ship.side), ship, order_of(draft, ship))
    control = FireControl(
        forecast.view,
        ship,
        forecast.fasa_ship,
        forecast.order,
        forecast.phases,
        [forecast.position.pose, *forecast.poses],
        is_down=partial(_is_known_down, draft, forecast.fasa_ship),
        penalty=stress.TO_HIT * stressed,
    )
    power, shots = control.declare(power)
    if shots:
        draft.put(power)
    return shots


def _is_known_down(draft: Draft, fasa_ship: FasaShip, target: FasaPosition, sides: tuple[int, ...]) -> bool:
    """A ship can tell by a sensor lock, by a generator that is out, or by fire that has got through."""
    shields, theirs = draft.get(Power, target.id).shields, draft.get(FasaShip, target.id)
    locked = fasa_ship.lock is not None and fasa_ship.lock.target == target.id
    return all(not shields[s - 1] and (locked or s in target.breached or not theirs.can_raise(s)) for s in sides)


def _side_struck(draft: Draft, declared: DeclaredShot) -> int:
    """Between two sides it is the stronger, and then the lower number."""
    shields = draft.get(Power, declared.bearing.target.id).shields
    return max(declared.sides, key=lambda side: (shields[side - 1], -side))


def _fire(draft: Draft, ship: Ship, volley: Sequence[DeclaredShot], side: int) -> None:
    """A system that does not lie open to this side is not aimed at."""
    bearing, aim = volley[0].bearing, None
    if volley[0].aim:
        with suppress(Refusal):
            require_called_shots(draft, ship, bearing.fasa_ship)
            aim = aim_named(draft, bearing.target, side, volley[0].aim)
    open_fire(draft, ship, bearing, bearing.distance, side, [each.shot for each in volley], aim)
