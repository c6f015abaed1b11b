"""After a battle on the map: losers fall back, the system changes hands, and prizes are crewed."""

from collections.abc import Collection, Sequence

from rules.battle.battle import Battle, ships_in
from rules.battle.objectives.scoresheet import sheet_of
from rules.battle.teams import team_name, team_of, teams_among
from rules.campaign.battles.prizes import take_prize
from rules.campaign.diplomacy.treaties import any_at_war, at_war
from rules.campaign.fleet.crews import crew_from_reserve
from rules.campaign.starmap.dispatches import names_of
from rules.campaign.starmap.events import LaneDecided, PrizeCrewed, SystemDecided, Withdrawal
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.movement.events import FellBack, FleetArrived, PutBack
from rules.campaign.starmap.movement.ftl_and_tugs import stranded
from rules.campaign.starmap.movement.resolve import by_side, claimant, take_system
from rules.campaign.starmap.movement.retreat import fall_back, refuge
from rules.campaign.starmap.permissions import tell_quietly, tell_side
from rules.campaign.starmap.records import (
    Encounter,
    Gain,
    ShipLocation,
    contested,
    free_locations,
    holder_of,
    in_systems,
)
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.homes import keep_locations
from rules.campaign.starmap.shipyards import wreck_yard
from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.core.ships import Ship


def settle_encounter(draft: Draft, battle: Battle, broke_off: Sequence[int] = ()) -> None:
    """Call it once the battle has closed. One that the umpire opened moves no ship, and takes no system."""
    if not (sailed := {location.id: location for location in draft.each(ShipLocation, battle.ships)}):
        return
    keep_locations(draft)
    fled = _fled(draft, battle, broke_off)
    for encounter in draft.where(Encounter, "battle", battle.id):
        victor = battle.winner or _far_stronger(draft, battle)
        draft.update(encounter, settled=True, victor=victor)
        outcome: LaneDecided | SystemDecided
        gain = _gain(draft, battle, encounter)
        if encounter.lane_to:
            outcome = _leave_the_lane(draft, battle, victor, sailed, fled, through=gain == "passage")
        elif gain:
            outcome = _win_and_leave(draft, battle, gain, encounter.system, fled)
        else:
            outcome = _decide_the_system(draft, battle, victor, encounter.system, fled)
        if victor != battle.winner:
            outcome = outcome.replace(far_stronger=team_name(draft, battle.id, victor or 0))
        draft.update(encounter, outcome=outcome)
        draft.emit(outcome)
        for location in draft.each(ShipLocation, battle.ships):
            draft.update(location, duty="ready")
            if location.side != sailed[location.id].side:
                _crew_prize(draft, draft.get(Ship, location.id))
    survey(draft)


def _fled(draft: Draft, battle: Battle, broke_off: Sequence[int]) -> set[int]:
    """A ship that left the table as its objective asked has not fled."""
    sheet = sheet_of(draft, battle)
    exits = (each for each in sheet.scored if dict(sheet.roles)[each.side].goals[each.goal].do == "leave")
    return set(broke_off) - {each.ship for each in exits}


def _gain(draft: Draft, battle: Battle, encounter: Encounter) -> Gain | None:
    stake = encounter.stake
    return stake.what if stake and battle.winner in team_of(draft, battle.id, stake.side) else None


def _win_and_leave(draft: Draft, battle: Battle, gain: Gain, system: str, fled: Collection[int]) -> SystemDecided:
    """The winner came to raid or to get away, so it stays only if no enemy has stood its ground."""
    assert battle.winner
    winners = team_of(draft, battle.id, battle.winner)
    losers = [ship for ship in ships_in(draft, battle) if ship.side not in (*winners, *battle.conceded)]
    stood = next((ship.side for ship in losers if ship.afloat and ship.id not in fled), None)
    outcome = _decide_the_system(draft, battle, stood or battle.winner, system, fled)
    reopens = wreck_yard(draft, system) if gain == "yard" else None
    name = team_name(draft, battle.id, battle.winner) if stood or reopens else None
    return outcome.replace(left=name, yard_reopens=reopens)


def _far_stronger(draft: Draft, battle: Battle) -> int | None:
    """Or one small ship that hid until the battle was drawn could keep any fleet out for ever."""
    ships = [ship for ship in ships_in(draft, battle) if ship.afloat and ship.side not in battle.conceded]
    teams = teams_among(draft, battle.id, battle.sides)
    points = {team[0]: sum(ship.points for ship in ships if ship.side in team) for team in teams}
    odds, total = season_rules().battles.odds_for_the_field, sum(points.values())
    return next((side for side, own in points.items() if own >= odds * (total - own) > 0), None)


def _decide_the_system(
    draft: Draft, battle: Battle, victor: int | None, system: str, fled: Collection[int]
) -> SystemDecided:
    """With no victor, the side that held the system stays. So do those at peace with it, and all others fall back."""
    forces = by_side(location for location in free_locations(draft) if location.system == system)
    holder = holder_of(draft, system)
    staying = {side: forces[side] for side in _staying(draft, battle, victor, holder, list(forces))}
    taker = claimant(draft, system, staying)
    taken = taker is not None
    if taker:
        take_system(draft, system, taker)
    keeper = next((side for side in (taker, holder, *staying) if side in staying), None)
    beaten = []
    for side, own in forces.items():
        if side in staying:
            if (gone := [location for location in own if location.id in fled]) != own and gone:
                _withdraw(draft, gone, system)
            continue
        left = [location for location in stranded(draft, own) if location.id in battle.ships and keeper]
        struck = names_of(draft, left)
        if keeper and left:
            for ship in draft.each(Ship, (location.id for location in left)):
                take_prize(draft, ship, keeper)
            keep_locations(draft)
        beaten.append(Withdrawal(side=draft.side_name(side), struck=struck, fell_back=_withdraw(draft, own, system)))
    now_held_by = holder_of(draft, system)
    return SystemDecided(
        system=system,
        holder=draft.side_name(now_held_by) if now_held_by else None,
        taken=taken,
        loser=draft.side_name(holder) if taken and holder else None,
        beaten=tuple(beaten),
    )


def _staying(draft: Draft, battle: Battle, victor: int | None, holder: int | None, present: list[int]) -> list[int]:
    victors = [side for side in team_of(draft, battle.id, victor) if side in present] if victor else []
    if not any_at_war(draft, present):
        return present
    first = victors[0] if victors else holder
    return [side for side in present if side in victors or (first and not at_war(draft, side, first))]


def _withdraw(draft: Draft, convoy: Sequence[ShipLocation], start: str) -> bool:
    haven, gone = fall_back(draft, convoy, start)
    if haven:
        tell_side(draft, gone[0].side, FellBack(ships=names_of(draft, gone), system=haven))
    return bool(gone)


def _leave_the_lane(
    draft: Draft,
    battle: Battle,
    victor: int | None,
    sailed: dict[int, ShipLocation],
    fled: Collection[int],
    through: bool,
) -> LaneDecided:
    """All go back to the end that they left, a prize with its captors. Only the victor keeps its route.

    If it fought to get `through`, it goes on to the far end, from which the beaten fall back.
    """
    victors = team_of(draft, battle.id, victor) if victor else ()
    ends = {location.side: location.system for location in sailed.values()}
    for location in draft.each(ShipLocation, battle.ships):
        system = location.system if location.side == sailed[location.id].side else ends[location.side]
        draft.update(
            location,
            system=system,
            route=location.route if location.side in victors and location.id not in fled else (),
        )
    passed = _go_through(draft, battle, victors) if through else []
    convoys = grouped(
        draft.each(ShipLocation, (id for id in battle.ships if id not in passed)),
        lambda location: (location.side, location.system),
    )
    for (side, system), convoy in convoys.items():
        if refuge(draft, convoy[0], system, may_stay=True) == system or not _withdraw(draft, convoy, system):
            bound_for = convoy[0].route[-1] if convoy[0].route else None
            tell_side(draft, side, PutBack(ships=names_of(draft, convoy), system=system, bound_for=bound_for))
    return LaneDecided(victor=team_name(draft, battle.id, victor) if victor else None, through=through)


def _go_through(draft: Draft, battle: Battle, victors: Collection[int]) -> list[int]:
    """Returns the ships that did. A battle or another enemy fleet at the far end turns them back."""
    runners = [s for s in draft.each(ShipLocation, battle.ships) if s.side in victors and s.route]
    others = [location for location in in_systems(draft) if location.id not in battle.ships]
    passed = []
    for (side, end, onward), convoy in grouped(runners, lambda s: (s.side, s.route[0], s.route[-1])).items():
        barred = end in contested(draft) or any(s.system == end and at_war(draft, side, s.side) for s in others)
        left = stranded(draft, convoy)
        if barred or not (going := [location for location in convoy if location not in left]):
            continue
        for location in going:
            draft.update(location, system=end, route=location.route[1:], came_from=location.system)
            passed.append(location.id)
        bound_for = onward if onward != end else None
        tell_side(draft, side, FleetArrived(ships=names_of(draft, going), system=end, bound_for=bound_for))
    return passed


def _crew_prize(draft: Draft, ship: Ship) -> None:
    if postings := crew_from_reserve(draft, ship):
        tell_quietly(draft, ship.side, PrizeCrewed(ship=ship.name, postings=tuple(postings)))
