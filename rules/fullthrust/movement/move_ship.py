"""Moving one ship: as ordered, as near to that as its damage allows, or as its crew's panic takes it."""

from math import dist

from rules.battle.battle import Battle
from rules.battle.maps.map_view import Point
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fullthrust.movement.emergency_thrust import use_emergency_thrust
from rules.fullthrust.movement.events import HelmTaken, MoveTrimmed, ShipRolled
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named
from rules.fullthrust.table.geometry import ahead
from rules.fullthrust.table.movement import HOLD, Move
from rules.fullthrust.table.orbit_and_landing import descend, round_the_orbit
from rules.fullthrust.table.positions import BattleTable, Position
from rules.fullthrust.table.restrictions import event_in_control, move_limits


def fly(draft: Draft, battle: Battle, ship: Ship, order: FullThrustOrder, enemies: list[Point]) -> int:
    """Returns the points of emergency thrust that it used. `enemies` is where they were before any moved."""
    if event := event_in_control(draft.get(FullThrustShip, ship.id)):
        expose(draft, ship)
        move = _unruly_move(draft, battle, ship, event, enemies)
        draft.emit(HelmTaken(ship=ship.ref, card=event, move=move))
        make_move(draft, ship, move)
        return 0
    ordered = order.move or HOLD
    strain = use_emergency_thrust(draft, ship, order, ordered)
    helm = move_limits(draft, ship)
    if cause := helm.why_not(ordered):
        trimmed = MoveTrimmed(ship=ship.ref, refusal=cause, ordered=ordered, flown=helm.nearest(ordered))
        draft.emit(trimmed.replace(audience=Audience(sides=(ship.side,))))
    make_move(draft, ship, helm.nearest(ordered) if cause else ordered)
    return strain


def make_move(draft: Draft, ship: Ship, move: Move) -> None:
    """From orbit, more speed leaves on the tangent, and less begins a descent."""
    position = draft.update(draft.get(Position, ship.id), steady=move == HOLD, detected_by=())
    if (planet := body_named(draft, ship, position.orbit)) and move.change <= 0:
        if move.change:
            descend(draft, ship, planet)
        else:
            draft.put(round_the_orbit(position, planet))
        return
    path, end = position.fly(move)
    draft.update(position, **end._asdict(), trail=path[:-1], orbit=None, turned=bool(move.turn))
    if move.roll:
        rolled = draft.update(draft.get(Position, ship.id), rolled=not position.rolled).rolled
        audience = Audience(sides=(ship.side,)) if position.hidden_by else None
        draft.emit(ShipRolled(ship=ship.ref, upside_down=rolled, audience=audience))


def _unruly_move(draft: Draft, battle: Battle, ship: Ship, event: str, enemies: list[Point]) -> Move:
    helm, position = move_limits(draft, ship), draft.get(Position, ship.id)
    if event == "paranoia":
        hidden = position.hidden_by or draft.get(FullThrustShip, ship.id).hidden_sheet
        return draft.dice.pick(helm.moves(), f"Paranoia's move: {ship.name}", ship.side if hidden else None)
    edges = draft.get(BattleTable, battle.id).edges

    def safety(move: Move) -> float:
        """Judged a little way past the move's end, so that turning away counts as well as speed."""
        end = position.fly(move).end
        x, y = ahead(end.at, end.course, max(end.velocity, helm.thrust))
        if event == "mutiny":
            return max(edges.left - x, x - edges.right, edges.bottom - y, y - edges.top)
        return min((dist((x, y), enemy) for enemy in enemies), default=0)

    return max(helm.moves(), key=safety)
