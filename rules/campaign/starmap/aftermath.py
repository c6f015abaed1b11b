"""After a battle on the map: losers fall back, the system changes hands, and prizes are crewed."""

from collections.abc import Sequence

from rules.battle.battle import Battle, ships_in
from rules.campaign.battles.prizes import take_prize
from rules.campaign.fleet.crews import fill_posts
from rules.campaign.starmap.dispatches import names_of
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.movement.resolve import by_side, take_system
from rules.campaign.starmap.movement.retreat import fall_back, refuge, stranded
from rules.campaign.starmap.permissions import tell_quietly
from rules.campaign.starmap.records import Encounter, ShipLocation, free_locations, holder_of
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.setup.homes import keep_locations
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.grouping import grouped
from rules.core.ships import Ship


def settle_encounter(draft: Draft, battle: Battle) -> None:
    """Call it once the battle has closed. One that the umpire opened moves no ship, and takes no system."""
    if not (sailed := {location.id: location for location in draft.each(ShipLocation, battle.ships)}):
        return
    keep_locations(draft)
    for encounter in draft.where(Encounter, "battle", battle.id):
        victor = battle.winner or _far_stronger(draft, battle)
        draft.update(encounter, outcome="", victor=victor)
        if encounter.lane_to:
            outcome = _leave_the_lane(draft, battle, victor, sailed)
        else:
            outcome = _decide_the_system(draft, battle, victor, encounter.system)
        if victor != battle.winner:
            outcome = f"{draft.side_name(victor or 0)} is far the stronger, and has the field. {outcome}"
        draft.update(encounter, outcome=outcome)
        draft.announce(outcome)
        for location in draft.each(ShipLocation, battle.ships):
            draft.update(location, alert="red")
            if location.side != sailed[location.id].side:
                _crew_prize(draft, draft.get(Ship, location.id))
    survey(draft)


def _far_stronger(draft: Draft, battle: Battle) -> int | None:
    """Or one small ship that hid until the battle was drawn could keep any fleet out for ever."""
    ships = [ship for ship in ships_in(draft, battle) if ship.afloat and ship.side not in battle.conceded]
    points = {side: sum(ship.points for ship in ships if ship.side == side) for side in battle.sides}
    odds, total = season_rules().battles.odds_for_the_field, sum(points.values())
    return next((side for side, own in points.items() if own >= odds * (total - own) > 0), None)


def _decide_the_system(draft: Draft, battle: Battle, victor: int | None, system: str) -> str:
    """With no victor, the side that held the system stays, and all others fall back."""
    forces = by_side(location for location in free_locations(draft) if location.system == system)
    holder = holder_of(draft, system)
    keeper = next(iter(forces)) if len(forces) == 1 else victor if victor in forces else holder
    news = []
    if keeper in forces and keeper != holder:
        loser = take_system(draft, system, keeper)
        news.append(
            f"{draft.side_name(keeper)} takes {system}" + (f" from {draft.side_name(loser)}." if loser else ".")
        )
    else:
        news.append(f"{draft.side_name(holder)} holds {system}." if holder else f"Nobody holds {system}.")
    beaten = {side: own for side, own in forces.items() if side != keeper}
    for side, own in beaten.items():
        if keeper in forces and (
            left := [location for location in stranded(draft, own) if location.id in battle.ships]
        ):
            news.append(f"{names_of(draft, left)} could not leave, and struck.")
            for ship in draft.each(Ship, (location.id for location in left)):
                take_prize(draft, ship, keeper)
            keep_locations(draft)
        if _retire(draft, own, system):
            news.append(f"{draft.side_name(side)} falls back.")
    return " ".join(news)


def _retire(draft: Draft, convoy: Sequence[ShipLocation], start: str) -> bool:
    haven, gone = fall_back(draft, convoy, start)
    if gone:
        draft.tell(f"{names_of(draft, gone)} fell back to {haven}, and await new orders.", side=gone[0].side)
    return bool(gone)


def _leave_the_lane(draft: Draft, battle: Battle, victor: int | None, sailed: dict[int, ShipLocation]) -> str:
    """All go back to the end that they left, a prize with its captors. Only the victor keeps its route."""
    ends = {location.side: location.system for location in sailed.values()}
    for location in draft.each(ShipLocation, battle.ships):
        system = location.system if location.side == sailed[location.id].side else ends[location.side]
        draft.update(location, system=system, route=location.route if location.side == victor else ())
    convoys = grouped(draft.each(ShipLocation, battle.ships), lambda location: (location.side, location.system))
    for (side, system), convoy in convoys.items():
        if refuge(draft, convoy[0], system, may_stay=True) == system or not _retire(draft, convoy, system):
            route = f", still bound for {convoy[0].route[-1]}" if convoy[0].route else ", and await new orders"
            draft.tell(f"{names_of(draft, convoy)} put back to {system}{route}.", side=side)
    if victor:
        return f"{draft.side_name(victor)} has cleared the lane, and has the right of way there as the week turns."
    return "The fleets turn back."


def _crew_prize(draft: Draft, ship: Ship) -> None:
    if postings := fill_posts(draft, ship):
        tell_quietly(draft, ship.side, f"A prize crew goes aboard {ship.name}: {listed(postings)}.")
