"""Opening the battle where fleets have met: its name, its news, and the alert in which each ship is caught."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from rules.battle.answers import settle_all
from rules.battle.battle import Battle, current, ships_in, this_battle
from rules.battle.setup import Battlefield
from rules.battle.teams import teams_among
from rules.campaign.battles.end import close_if_decided
from rules.campaign.battles.resolve import referee_of
from rules.campaign.battles.start import open_battle
from rules.campaign.battles.tabletop import end_turn
from rules.campaign.diplomacy.treaties import at_war, combatants, teams_for
from rules.campaign.starmap.battlefield.layout import Alerts, battlefield, surprise_range
from rules.campaign.starmap.battlefield.situations import Fleets, engagement_for
from rules.campaign.starmap.events import BattleTakenOver, FleetsMet, NoBattle, TableDeadlineSet
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.map import game_on, season_of
from rules.campaign.starmap.records import Encounter, ShipLocation
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.unseen import is_unknown, make_public, rename_twins
from rules.core.draft import Draft
from rules.core.events import Audience, Event
from rules.core.grouping import grouped
from rules.core.names import fold
from rules.core.participants import Side
from rules.core.ships import Ship

_ORDINALS = ("Second", "Third", "Fourth", "Fifth", "Sixth", "Seventh", "Eighth", "Ninth", "Tenth")


def open_encounter(draft: Draft, encounter: Encounter) -> None:
    """The computer cannot play at a table, so a battle of a side that nobody plays is always refereed."""
    ships = [ship for ship in draft.each(Ship, encounter.ships) if ship.afloat and ship.battle is None]
    ships = [ship for ship in ships if draft.find(ShipLocation, ship.id)]
    sides = combatants(draft, (ship.side for ship in ships))
    ships = [ship for ship in ships if ship.side in sides]
    if not sides:
        draft.drop(Encounter, encounter.id)
        survey(draft)
        draft.emit(NoBattle(system=encounter.system, lane_to=encounter.lane_to))
        return
    for ship in ships:
        if is_unknown(draft, ship.id):
            make_public(draft, [ship.id])
            rename_twins(draft)
    ships = draft.each(Ship, (ship.id for ship in ships))
    played = [_is_played(draft, side) for side in sides]
    refereed = draft.options.map_battles == "refereed" or not all(played)
    alerts = {ship.id: _alert_of(draft, ship, encounter) for ship in ships}
    fleets = _fleets(ships, teams_for(draft, sides))
    engagement = engagement_for(draft, encounter, fleets) if refereed and game_on(draft).map_units else None
    encounter = draft.update(encounter, stake=engagement.stake if engagement else None)
    field = battlefield(draft, encounter, fleets, alerts, engagement)
    until = None if refereed else draft.now + timedelta(days=season_rules().battles.table_days)
    story = [
        _meeting(draft, encounter, sides, field, refereed),
        *_caught(draft, ships, alerts, hidden=refereed and draft.options.sensors),
        *([TableDeadlineSet(until=until)] if until else []),
    ]
    battle = open_battle(draft, _name(draft, encounter), ships, refereed, field, story)
    draft.update(battle, unattended=not any(played))
    draft.update(encounter, battle=battle.id, ships=battle.ships, table_until=until)
    survey(draft)


def take_over(draft: Draft, encounter: Encounter) -> None:
    """A table battle has run out of time. Were it scored as it stands, a holder could win by staying away."""
    draft.update(encounter, table_until=None)
    settle_all(draft)
    if this_battle(draft).joined or this_battle(draft).closes_at:
        end_turn(draft, this_battle(draft))
        settle_all(draft)
    if not (battle := current(draft)) or close_if_decided(draft, battle):
        return
    unattended = not any(_is_played(draft, side) for side in battle.sides)
    battle, ships = draft.update(battle, refereed=True, unattended=unattended), ships_in(draft, battle)
    draft.emit(BattleTakenOver(battle=battle.name))
    alerts = {ship.id: season_of(draft).alert(draft, ship) for ship in ships}
    field = battlefield(draft, encounter, _fleets(ships, teams_among(draft, battle.id, battle.sides)), alerts, None)
    referee_of(draft, battle).begin(draft, battle, field)


def _is_played(draft: Draft, side: int) -> bool:
    return bool(draft.players(side)) or draft.get(Side, side).umpires_own


def _fleets(ships: Sequence[Ship], teams: Sequence[tuple[int, ...]]) -> Fleets:
    return {team[0]: own for team in teams if (own := [ship for ship in ships if ship.side in team])}


def _name(draft: Draft, encounter: Encounter) -> str:
    name = f"Battle {'off' if encounter.lane_to else 'of'} {encounter.system}"
    taken = {fold(battle.name) for battle in draft.all(Battle)}
    names = (name, *(f"{nth} {name}" for nth in _ORDINALS), f"{name}, number {encounter.id}")
    return next((each for each in names if fold(each) not in taken), names[-1])


def _alert_of(draft: Draft, ship: Ship, encounter: Encounter) -> str | None:
    return season_of(draft).alert_when_met(
        draft.get(ShipLocation, ship.id).duty,
        surprised=any(had_it for side, had_it in encounter.ambushes if at_war(draft, side, ship.side)),
        failed_to_surprise=(ship.side, False) in encounter.ambushes,
    )


def _meeting(draft: Draft, encounter: Encounter, sides: Sequence[int], field: Battlefield, refereed: bool) -> FleetsMet:
    planets = [] if refereed else [body.diameter for body in field.bodies if body.sort == "planet"]
    return FleetsMet(
        sides=tuple(map(draft.side_name, sides)),
        system=encounter.system,
        lane_to=encounter.lane_to,
        ambushes=tuple((draft.side_name(side), had_it) for side, had_it in encounter.ambushes),
        planet=planets[0] if planets else None,
        stake=(draft.side_name(encounter.stake.side), encounter.stake.what) if encounter.stake else None,
        apart=surprise_range(draft) if encounter.ambushes and not refereed else None,
        on_hexes=game_on(draft).map_units == "hexes",
    )


def _caught(draft: Draft, ships: Sequence[Ship], alerts: Alerts, hidden: bool) -> Iterator[Event]:
    for (side, alert), caught in grouped(ships, lambda ship: (ship.side, alerts[ship.id])).items():
        if alert and (event := season_of(draft).caught(alert, caught)):
            yield event.replace(audience=Audience(sides=(side,)) if hidden else None)
