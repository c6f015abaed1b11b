"""The movement phase: ships and small craft move, and meet what is in their way."""

from collections.abc import Sequence

from rules.battle.agenda import Step
from rules.battle.awards import wreck
from rules.battle.battle import Battle, ships_in
from rules.battle.game import Hit
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.fullthrust.craft import fighter_bays, flight, mines, missiles
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.fighter_endurance import lose_overdue_fighters, turn_for_home
from rules.fullthrust.damage.hits import ResolveHits
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.devices import work_devices
from rules.fullthrust.movement import meteors_and_dust
from rules.fullthrust.movement.collisions import SteerClear
from rules.fullthrust.movement.move_ship import fly, make_move
from rules.fullthrust.officers.emergency_thrust import EmergencyThrustCost
from rules.fullthrust.order import order_of
from rules.fullthrust.table.atmosphere_gravity_and_dust import body_named
from rules.fullthrust.table.events import LostWithTug
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import round_the_orbit
from rules.fullthrust.table.positions import Position, is_adrift, on_the_table
from rules.fullthrust.table.towing import attach, towed_by


def begin_movement(draft: Draft, battle: Battle) -> None:
    """Before any ship moves: old trails fade, tows that have lost their tug end, and hulks drift."""
    for craft in craft_in(draft, battle.id, "fighters", "missile"):
        draft.update(craft, trail=())
    for ship in ships_in(draft, battle):
        position = draft.update(draft.get(Position, ship.id), trail=(), steady=False)
        tug = draft.find(Ship, position.towed_by)
        if tug and not tug.active:
            position = draft.update(position, towed_by=None)
            if tug.state is State.EXPLODED and ship.afloat:
                draft.emit(LostWithTug(ship=ship.ref))
                wreck(draft, ship, exploded=False, by=None)
        if is_adrift(draft.get(Ship, ship.id)) and not position.towed_by:
            if planet := body_named(draft, ship, position.orbit):
                draft.put(round_the_orbit(position, planet))
            else:
                make_move(draft, ship, HOLD)


def send_craft_ahead(draft: Draft, battle: Battle, ships: Sequence[Ship]) -> None:
    for ship in ships:
        list(work_devices(draft, ship, "before-move"))
    missiles.fly_missiles(draft, battle)
    turn_for_home(draft, battle)
    flight.join_screens(draft, battle)
    flight.fly_groups(draft, battle, Edition.FLEET_BOOK)


def move_ships(draft: Draft, battle: Battle, ships: Sequence[Ship]) -> list[Step]:
    views = {side: View(draft, 0, side) for side in battle.sides}
    enemies = {
        side: [view.get(Position, other.id).at for other in on_the_table(view, battle) if is_enemy(view, other, side)]
        for side, view in views.items()
    }
    under_way = [ship for ship in ships if not draft.get(Position, ship.id).towed_by]
    strained = [(ship, fly(draft, battle, ship, order_of(draft, ship), enemies[ship.side])) for ship in under_way]
    moved, hits = [], list[Hit]()
    for ship in under_way:
        loads = towed_by(draft, ship)
        for load in loads:
            attach(draft, ship, load)
        hits += work_devices(draft, ship, "after-move")
        moved += [each for each in (ship, *loads) if draft.get(Ship, each.id).active]
    for ship in moved:
        hits += [*mines.set_off(draft, battle, ship), *meteors_and_dust.fly_through(draft, ship)]
    strains = [EmergencyThrustCost(ship=ship.id, points=points) for ship, points in strained if points]
    return [SteerClear(ships=tuple(ship.id for ship in moved)), *strains, ResolveHits(hits=tuple(hits))]


def send_craft_after(draft: Draft, battle: Battle) -> None:
    """Once every ship has moved."""
    flight.fly_with_screened_ships(draft, battle)
    flight.fly_groups(draft, battle, Edition.SECOND)
    flight.secondary_moves(draft, battle)
    carriers = {craft.mother for craft in draft.all(Craft) if craft.sort == "fighters"}
    for ship in (ship for ship in on_the_table(draft, battle) if ship.id in carriers):
        recovered = fighter_bays.recover_groups(draft, ship, battle.turn)
        for group in fighter_bays.launch_groups(draft, ship, recovered):
            flight.fly_off_the_deck(draft, group)
    flight.end_moves(draft, battle)
    lose_overdue_fighters(draft, battle)
