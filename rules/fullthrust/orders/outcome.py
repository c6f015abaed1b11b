"""Where a legal order would leave a ship, for its receipt."""

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.fighter_bays import must_hold_to_launch, waiting_to_launch
from rules.fullthrust.movement.collisions import collision_warning, warning_for
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.orders.events import OrderOutcome
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import meets_orbit, orbital_velocity, round_the_orbit, why_no_landing
from rules.fullthrust.table.positions import Position, table_of_ship
from rules.fullthrust.table.restrictions import event_in_control


def outcome_of(trial: Draft, ship: Ship, order: FullThrustOrder) -> OrderOutcome:
    """On a trial in which the order has been tried out."""
    position = trial.get(Position, ship.id)
    if position.arriving:
        return OrderOutcome(what="arrives-later")
    if event := event_in_control(trial.get(FullThrustShip, ship.id)):
        return OrderOutcome(what="no-helm", event=event)
    if position.jumps_on:
        return OrderOutcome(what="jumps")
    fighters_wait = order.move not in (None, HOLD) and must_hold_to_launch(trial, ship, waiting_to_launch(trial, ship))
    return _course_of(trial, ship, order).replace(fighters_wait=fighters_wait, move=order.intent and order.move)


def _course_of(trial: Draft, ship: Ship, order: FullThrustOrder) -> OrderOutcome:
    move, position, words = order.move or HOLD, trial.get(Position, ship.id), {use.word for use in order.uses}
    if position.surface:
        return OrderOutcome(what="takes-off" if "take off" in words else "stays", planet=position.surface)
    if position.towed_by:
        return OrderOutcome(what="towed")
    if (planet := body_named(trial, ship, position.orbit)) and move.change <= 0:
        if not move.change:
            return OrderOutcome(what="orbits", at=round_the_orbit(position, planet).at)
        danger = why_no_landing(trial.get(FullThrustShip, ship.id), planet)
        return OrderOutcome(what="lands", planet=planet.name, warning=danger)
    path, end = position.fly(move)
    if "orbit" in words:
        planet = next(body for body in table_of_ship(trial, ship).bodies if body.orbit and meets_orbit(body, path))
        return OrderOutcome(
            what="meets-orbit", planet=planet.name, velocity=end.velocity, orbital_velocity=orbital_velocity(planet)
        )
    leaves = order.breaks_off and not table_of_ship(trial, ship).edges.hold(end.at)
    warning = (collision_warning if leaves else warning_for)(trial, ship, path, end.velocity)
    facing = end.facing if position.vector else None
    return OrderOutcome(
        what="moves", at=end.at, course=end.course, facing=facing, velocity=end.velocity, warning=warning
    )
