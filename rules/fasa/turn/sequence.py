"""A refereed turn: power, then three phases of movement, sensors and fire, then repairs."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight
from rules.battle.battle import Battle, this_battle
from rules.battle.events import OrdersDisclosed
from rules.battle.maps.hex_map_view import HexShot
from rules.battle.maps.hexes import distance
from rules.battle.orders.calls import SavedOrder, issue_call
from rules.battle.orders.clearing import keep_only_intent
from rules.battle.orders.events import IntentEnded
from rules.battle.victory import advance, teams_fighting
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.grouping import grouped
from rules.core.refusal import Refusal
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.fasa.damage_control import repairs_open, roll_for_repair
from rules.fasa.events import FasaMapShown, FireDeclared, PhaseFought, Struck, Tally
from rules.fasa.movement.helm import waypoint_for
from rules.fasa.movement.map_view import ShotsOnMap, map_for
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.order import FasaOrder, line_of, order_of
from rules.fasa.phases import PHASES, Phases, current_phase, fighting
from rules.fasa.score_inputs import readings
from rules.fasa.ship import FasaShip
from rules.fasa.turn.core_breaches import check_cores
from rules.fasa.turn.fire_step import fire_weapons
from rules.fasa.turn.movement_step import move_ships
from rules.fasa.turn.power_step import open_phase
from rules.fasa.turn.sensor_step import use_sensors
from rules.fasa.turn.steps import EndFasaTurn, readiness

WHOLE_TURN = "fire-and-movement"
PHASE_CALLS = ("fasa-phase-1", "fasa-phase-2", "fasa-phase-3")
GETS_AWAY = 24
"""A ship that breaks off withdraws once it ends a turn further than this from every enemy."""


def call_for_orders(draft: Draft, battle: Battle) -> None:
    phase, ships = draft.get(Phases, battle.id).phase, fighting(draft, battle.id)
    for ship in ships:
        _end_what_cannot_be_met(draft, ship)
    show_map(draft, battle)
    issue_call(draft, battle, WHOLE_TURN if draft.options.pace == "one" and not phase else PHASE_CALLS[phase], ships)


def show_map(draft: Draft, battle: Battle) -> None:
    draft.emit(FasaMapShown(chart=map_for(View(draft, 0, None), battle)))


def _end_what_cannot_be_met(draft: Draft, ship: Ship) -> None:
    """So that an order that is carried on can always be changed in part."""
    if (saved := draft.find(SavedOrder, ship.id)) is None:
        return
    view, order, fasa_ship = View(draft, 0, ship.side), order_of(draft, ship), draft.get(FasaShip, ship.id)
    try:
        if order.intent:
            waypoint_for(view, ship, order.intent)
    except Refusal as refusal:
        draft.emit(IntentEnded(ship=ship.ref, cause=str(refusal), audience=Audience(sides=(ship.side,))))
        order = order.replace(intent=None)
    enemies = known_enemies(view, ship.battle).by_id
    order = order.replace(
        plot=order.plot if fasa_ship.can_manoeuvre else "",
        fire=tuple(f if f.target in enemies else f.replace(target=None, aim=None) for f in order.fire),
        scan=order.scan if order.scan and order.scan.target in enemies else None,
        repair=order.repair if order.repair and order.repair in repairs_open(fasa_ship) else None,
    )
    if saved.provisional and order == FasaOrder():
        draft.drop(SavedOrder, ship.id)
    else:
        draft.update(saved, order=order)


class FightPhase(Step):
    kind: Literal["fasa-fight-phase"] = "fasa-fight-phase"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = draft.update(this_battle(draft), joined=True)
        ships, phase, first_event = fighting(draft, battle.id), current_phase(draft).phase + 1, len(draft.events)
        warp = {ship.id: draft.get(FasaShip, ship.id).warp for ship in ships}
        draft.emit(PhaseFought(phase=phase))
        OFFICERS.take_orders(draft, ships, afresh=phase == 1)
        open_phase(draft, ships)
        stressed = move_ships(draft, fighting(draft, battle.id), phase)
        use_sensors(draft, fighting(draft, battle.id))
        fire_weapons(draft, fighting(draft, battle.id), stressed)
        _note_shots(draft, battle, phase, first_event)
        check_cores(draft, ships, warp)
        _note_breaches(draft, first_event)
        if phase == PHASES:
            OFFICERS.make_hails(draft, ships)
        if phase == PHASES or len(teams_fighting(draft, battle)) < 2:
            return [RepairDamage(), EndFasaTurn(), CloseFasaTurn()]
        if draft.options.pace == "one":
            return [FightPhase()]
        draft.emit(*(readiness(draft, ship, phase + 1) for ship in fighting(draft, battle.id)))
        call_for_orders(draft, battle)
        return ()


def _note_shots(draft: Draft, battle: Battle, phase: int, first_event: int) -> None:
    """A volley ends with its tally. A cloaked ship that is fired on has been found where it is."""
    earlier = draft.find(ShotsOnMap, battle.id)
    shots, volley = list(earlier.shots if earlier and phase > 1 else ()), None
    for event in draft.events[first_event:]:
        if isinstance(event, FireDeclared):
            volley = event
        elif isinstance(event, Tally) and volley:
            start, end = (draft.get(FasaPosition, ship.id).at for ship in (volley.ship, volley.target))
            shots.append((draft.get(Ship, volley.ship.id).side, HexShot(ends=(start, end), hit=bool(event.hits))))
            volley = None
    draft.put(ShotsOnMap(id=battle.id, shots=tuple(shots)))


def _note_breaches(draft: Draft, first_event: int) -> None:
    for event in draft.events[first_event:]:
        if isinstance(event, Struck) and event.points > event.shield:
            position = draft.get(FasaPosition, event.ship.id)
            if event.side not in position.breached:
                draft.update(position, breached=(*position.breached, event.side))


class RepairDamage(Step):
    kind: Literal["fasa-repair-damage"] = "fasa-repair-damage"

    def run(self, draft: Draft) -> Sequence[Step]:
        for ship in fighting(draft, draft.battle or 0):
            roll_for_repair(draft, ship, order_of(draft, ship).repair)
        return ()


class CloseFasaTurn(Step):
    kind: Literal["fasa-close-turn"] = "fasa-close-turn"

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = this_battle(draft)
        for ship in [
            ship for ship in fighting(draft, battle.id) if ship.side in battle.conceded or _is_away(draft, ship)
        ]:
            take_out_of_fight(draft, ship, State.WITHDRAWN)
        for side, sheets in grouped(draft.each(SavedOrder, battle.ships), lambda saved: saved.side).items():
            revisions = tuple(revision for saved in sheets for revision in saved.revisions)
            draft.emit(OrdersDisclosed(audience=Audience(sides=(side,)), turn=battle.turn, revisions=revisions))
            for saved in sheets:
                keep_only_intent(draft, saved, FasaOrder(), line_of)
        if onward := advance(draft, battle, current_phase(draft).last_shot, readings(draft, battle)):
            call_for_orders(draft, onward)
        else:
            show_map(draft, battle)
        return ()


def _is_away(draft: Draft, ship: Ship) -> bool:
    if not order_of(draft, ship).breaks_off:
        return False
    at = draft.get(FasaPosition, ship.id).at
    nearest = known_enemies(View(draft, 0, ship.side), ship.battle).nearest(at)
    return any(distance(at, enemy.at) > GETS_AWAY for enemy in nearest)
