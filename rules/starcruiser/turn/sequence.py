"""The sequence of a turn: by sides in eight phases, or by squadrons as their chits come up."""

from collections.abc import Sequence
from typing import Literal

from rules.battle.agenda import Step
from rules.battle.awards import take_out_of_fight
from rules.battle.battle import Battle, ships_in, sides_fighting, this_battle
from rules.battle.events import OrdersDisclosed, TurnBegan
from rules.battle.maps.hex_map_view import HexMapShown
from rules.battle.orders.calls import SavedOrder, issue_call
from rules.battle.orders.clearing import keep_only_intent
from rules.battle.teams import team_of, teams_among
from rules.battle.victory import advance
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship, State
from rules.core.state import View
from rules.starcruiser.combat.carriers import carry_all
from rules.starcruiser.crew_quality import BEST_CQ
from rules.starcruiser.events import DecoyDestroyed, LasersFired, NobodyFired, OutOfContact, PickFailed
from rules.starcruiser.kafers import KafersRolled, is_kafer, roll_for
from rules.starcruiser.map_view import map_for
from rules.starcruiser.options import StarCruiserOptions
from rules.starcruiser.orders.intents import plot_intents
from rules.starcruiser.orders.model import StarCruiserOrder, line_of
from rules.starcruiser.records import HexPosition, StarCruiserBattle, contacts_of
from rules.starcruiser.score_inputs import readings
from rules.starcruiser.sensors.control_links import networks_by_ship
from rules.starcruiser.sensors.detection import Detection
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.turn import chit_draw as cups
from rules.starcruiser.turn.activation import Activation
from rules.starcruiser.turn.chit_draw import Cup
from rules.starcruiser.turn.fleet_commanders import flagship, pick_squadron, picks_left
from rules.starcruiser.units import ship_unit


def _fleet(draft: Draft, battle: Battle, side: int) -> list[Ship]:
    return [ship for ship in ships_in(draft, battle) if ship.side == side and ship.active]


def _networks(draft: Draft, fleet: Sequence[Ship]) -> dict[int, frozenset[int]]:
    return networks_by_ship(ship_unit(draft, ship.id) for ship in fleet)


def send_plots(draft: Draft, battle: Battle, called: Sequence[Ship] = ()) -> None:
    """A detection phase, and each side's picture of it."""
    Detection(draft, battle).mark_plots()
    plot_intents(draft, battle, called)
    for side in battle.sides:
        draft.emit(HexMapShown(audience=Audience(sides=(side,)), chart=map_for(View(draft, 0, side), battle)))


def open_the_turn(draft: Draft, battle: Battle) -> None:
    if cup := draft.find(Cup, battle.id):
        if battle.joined:  # the draw is posted under the heading of the turn that has just ended
            draft.emit(TurnBegan(name=battle.name, turn=battle.turn))
        _call_squadron(draft, battle, cups.draw_chit(draft, cups.refill(draft, cup)))
    else:
        _call_side(draft, battle, _yet_to_move(draft, battle)[0])


def _yet_to_move(draft: Draft, battle: Battle, after: int | None = None) -> list[int]:
    """The Intruder, the Native and any other team, each with its allies, less any side that has no ship left."""
    sides = draft.get(StarCruiserBattle, battle.id)
    order = [
        side for first in (sides.intruder, sides.native, *sides.others) for side in team_of(draft, battle.id, first)
    ]
    return [side for side in order[order.index(after) + 1 if after else 0 :] if _fleet(draft, battle, side)]


def _call_side(draft: Draft, battle: Battle, side: int) -> None:
    """Where more than two teams fight, a move goes by its side's name."""
    sides = draft.get(StarCruiserBattle, battle.id)
    send_plots(draft, battle, ships := _fleet(draft, battle, side))
    if sides.others:
        issue_call(draft, battle, "squadron-move", ships, squadron=draft.side_name(side))
    else:
        intrudes = side in team_of(draft, battle.id, sides.intruder)
        issue_call(draft, battle, "intruder-move" if intrudes else "native-move", ships)


def _call_squadron(draft: Draft, battle: Battle, cup: Cup) -> None:
    """Acting renews its guns."""
    ships = cups.still_fighting(draft, cup.acting)
    for ship in ships if cup.acted.count(cup.acted[-1]) > 1 else ():
        draft.update(draft.get(HexPosition, ship.id), fired=())
    send_plots(draft, battle, ships)
    for ship in _cut_off(draft, battle, cup):
        draft.emit(OutOfContact(audience=Audience(sides=(ship.side,)), ship=ship.ref))
    issue_call(draft, battle, "squadron-move", ships, squadron=cup.acting.name)


def _cut_off(draft: Draft, battle: Battle, cup: Cup) -> list[Ship]:
    """Those that miss this activation, which is not their squadron's first of the turn."""
    ships = cups.still_fighting(draft, cup.acting)
    if cup.acted.count(cup.acted[-1]) == 1 or not ships:
        return []
    leader = next((ship for ship in ships if ship.id == cup.acting.leader), ships[0])
    network = _networks(draft, _fleet(draft, battle, leader.side))[leader.id]
    return [ship for ship in ships if ship.id not in network]


def _next_squadron(draft: Draft, battle: Battle, cup: Cup) -> Cup:
    """The side that did not just act has the first chance of a pick."""
    for side in sorted(battle.sides, key=lambda side: side == cup.acting.side):
        plot, leader, fleet = (
            contacts_of(draft, battle.id, side),
            flagship(draft, cup, side),
            _fleet(draft, battle, side),
        )
        if plot.pick is None or not leader or not fleet or not picks_left(draft, cup, side):
            continue
        draft.update(plot, pick=None)
        squadron = cup.squadrons[plot.pick]
        commander = next((ship for ship in fleet if ship.id == leader.id), fleet[0])
        if _networks(draft, fleet)[commander.id] & set(squadron.ships):
            return pick_squadron(draft, cup, plot.pick)
        draft.emit(PickFailed(audience=Audience(sides=(side,)), flagship_name=commander.name, squadron=squadron.name))
    return cups.draw_chit(draft, cup)


class Activate(Step):
    kind: Literal["cruiser-activate"] = "cruiser-activate"
    ships: tuple[int, ...]

    def run(self, draft: Draft) -> Sequence[Step]:
        battle = draft.update(this_battle(draft), joined=True)
        called, cup = [draft.get(Ship, id) for id in self.ships], draft.find(Cup, battle.id)
        side, idle = called[0].side, _cut_off(draft, battle, cup) if cup else []
        carry_all(draft, battle)
        acting = [ship for ship in draft.each(Ship, self.ships) if ship.active and ship not in idle]
        Activation(draft, battle, side, acting).run()
        if not any(isinstance(event, LasersFired | DecoyDestroyed) for event in draft.events):
            draft.emit(NobodyFired())
        sheets = [sheet for id in self.ships if (sheet := draft.find(SavedOrder, id))]
        revisions = tuple(revision for sheet in sheets for revision in sheet.revisions)
        draft.emit(OrdersDisclosed(audience=Audience(sides=(side,)), turn=battle.turn, revisions=revisions))
        for sheet in sheets:
            keep_only_intent(draft, sheet, StarCruiserOrder(), line_of)
        contested = len(teams_among(draft, battle.id, sides_fighting(draft, battle))) > 1
        if contested and cup and not cups.is_spent(draft, cup):
            _call_squadron(draft, battle, _next_squadron(draft, battle, cup))
        elif contested and not cup and (later := _yet_to_move(draft, battle, after=side)):
            _call_side(draft, battle, later[0])
        else:
            _end_the_turn(draft, battle)
        return ()


def _end_the_turn(draft: Draft, battle: Battle) -> None:
    for side in battle.sides:
        _roll_for_kafers(draft, battle, side)
    for ship in ships_in(draft, battle):
        draft.update(draft.get(HexPosition, ship.id), fired=(), fired_on=False, has_detected=False)
        if ship.active and ship.side in battle.conceded:
            take_out_of_fight(draft, ship, State.WITHDRAWN)
    if onward := advance(draft, battle, draft.get(StarCruiserBattle, battle.id).last_shot, readings(draft, battle)):
        carry_all(draft, onward)
        if sides_fighting(draft, onward):
            open_the_turn(draft, onward)
        else:
            _end_the_turn(draft, onward)
    else:
        send_plots(draft, battle)


def _stimulus(draft: Draft, ids: frozenset[int]) -> str | None:
    """What a network gives to all its members."""
    network = draft.each(HexPosition, ids)
    if any(position.fired_on for position in network):
        return "contact-fired-on"
    return "detected" if any(position.has_detected for position in network) else None


def _roll_for_kafers(draft: Draft, battle: Battle, side: int) -> None:
    """Networks are worked out before any roll. A ship that fell this turn still alarms those round it."""
    fleet = [s for s in ships_in(draft, battle) if s.side == side and (s.active or s.fell_on_turn == battle.turn)]
    kafers = [
        ship
        for ship in fleet
        if ship.active and is_kafer(draft, ship) and draft.get(StarCruiserShip, ship.id).cq < BEST_CQ
    ]
    networks = _networks(draft, fleet) if kafers else {}
    shared = {network: _stimulus(draft, network) for network in set(networks.values())}
    stimuli = [
        (ship, "fired-on" if draft.get(HexPosition, ship.id).fired_on else shared[networks[ship.id]]) for ship in kafers
    ]
    with draft.sealed_for(side):
        rolls = [
            roll_for(draft, ship, why) for ship, why in stimuli if why or draft.get(StarCruiserShip, ship.id).stirred
        ]
        if rolls:
            draft.emit(KafersRolled(sides=draft.options.of(StarCruiserOptions).kafer_die, rolls=tuple(rolls)))
    for ship in kafers:
        draft.update(draft.get(StarCruiserShip, ship.id), rolled_this_turn=False)
