"""What would come of an order: where the ship would end, and what damage its fire may expect to do."""

from collections import Counter
from collections.abc import Mapping

from rules.battle.orders.calls import CallForOrders
from rules.battle.orders.preview import MoveEnd, Preview, trial_for
from rules.battle.teams import team_of
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.fire.allocation import at_will, plan, volley_shots
from rules.fullthrust.fire.shared_power import within_its_power
from rules.fullthrust.fire.solutions import FireSolver, Shot
from rules.fullthrust.fire.target_filter import Candidate, candidates, shortlist
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.orders.validation import danger_to, require_called, require_cards_seen, try_out, with_its_move
from rules.fullthrust.phases import FIRES
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import flown
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.table.restrictions import event_in_control, why_no_fire


def preview_of(view: View, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> Preview:
    """The damage is from direct fire, before any reaction."""
    try:
        trial = trial_for(view, call, ship)
        require_called(view, call, ship)
        require_cards_seen(view, ship, order)
        order = with_its_move(view, call, ship, order)
        try_out(trial, call, ship, order)
    except Refusal as refusal:
        return Preview(illegal=str(refusal))
    seen = View(trial, view.user, ship.side)
    danger = danger_to(seen, call, ship, order)
    return Preview(
        warnings=(danger,) if danger else (),
        end=move_end(seen, ship, order),
        damage=expected_damage(FireSolver(seen, ship), order) if call.asks in FIRES else {},
    )


def as_it_bears_on_fire(ft_ship: FullThrustShip, order: FullThrustOrder) -> FullThrustOrder:
    """Ships fire before they move, so the move seldom matters. Without it, one answer serves many orders."""
    matters = order.prepares or order.jump or ft_ship.active("computer-down") or ft_ship.design.power
    return order if matters else order.replace(intent=None, move=None)


def damage_of(view: View, call: CallForOrders, ship: Ship, order: FullThrustOrder) -> Mapping[int, float]:
    """The preview's, remembered."""
    return view.cached(_damage_of, call.id, ship.id, as_it_bears_on_fire(view.get(FullThrustShip, ship.id), order))


def _damage_of(view: View, call: int, ship: int, order: FullThrustOrder) -> Mapping[int, float]:
    return preview_of(view, view.get(CallForOrders, call), view.get(Ship, ship), order).damage


def move_end(view: View, ship: Ship, order: FullThrustOrder) -> MoveEnd | None:
    position, move = view.get(Position, ship.id), order.move or HOLD
    held = position.surface or position.towed_by or position.jumps_on or position.arriving
    if held or event_in_control(view.get(FullThrustShip, ship.id)) or any(use.word == "orbit" for use in order.uses):
        return None
    if position.orbit and move.change < 0:
        return None
    end = flown(view, position, move).end
    return MoveEnd(end.at, end.course, end.velocity, end.facing)


def enemies_in_sight(view: Campaign, battle: int, side: int) -> list[Candidate]:
    ships, team = view.where(Ship, "battle", battle), team_of(view, battle, side)
    return candidates(view, (ship for ship in ships if ship.side not in team and is_on_the_table(view, ship)))


def expected_damage(solver: FireSolver, order: FullThrustOrder) -> dict[int, float]:
    """By target. The solver knows only what the ship's side does."""
    view, ship = solver.campaign, solver.ship
    distracted = solver.ft_ship.active("computer-down") and order.move not in (None, HOLD)
    silent = order.jump or solver.position.arriving or distracted or solver.ft_ship.active("paranoia")
    if silent or why_no_fire(view, ship):
        return {}
    shots: list[Shot] = []
    for volley in order.volleys:
        shots += volley_shots(solver, volley, shots)
    if order.fires_at_will:
        planned = Counter[int]()
        plan(planned, shots)
        enemies = view.cached(enemies_in_sight, ship.battle or 0, ship.side)
        shots += at_will(solver, shortlist(solver, enemies, planned, shots), planned, shots, boards=False)
    damage: dict[int, float] = {}
    for shot in within_its_power(solver.ft_ship, shots):
        damage[shot.target] = damage.get(shot.target, 0) + shot.expected
    return damage
