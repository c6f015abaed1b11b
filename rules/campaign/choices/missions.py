"""The away missions that wait below a side's ships, and who may go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.campaign.starmap.missions.away_missions import RecallParty, SendMission, mission_at, risk
from rules.campaign.starmap.missions.deck import AwayMission
from rules.campaign.starmap.records import ShipLocation, contested, free_locations
from rules.campaign.starmap.season_rules import season_rules
from rules.core.choices import Checkbox, Checklist, Choice
from rules.core.english import count, listed
from rules.core.grouping import grouped
from rules.core.ships import Ship
from rules.core.state import View
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer, aboard


@dataclass(frozen=True)
class OpenMission:
    mission: AwayMission
    system: str
    ships: tuple[int, ...]
    """Those in orbit."""
    ship: int
    party: tuple[Officer, ...]
    """The one that is going, or else the best that could."""
    sent: bool

    @property
    def chance(self) -> float:
        return self.mission.chance(self.party)


def open_missions(view: View) -> Iterator[OpenMission]:
    free = (at for at in free_locations(view) if at.side == view.side and at.system not in contested(view))
    for system, locations in grouped(free, lambda at: at.system).items():
        if not (mission := mission_at(view, locations[0])):
            continue
        ships, sent = tuple(at.id for at in locations), next((at for at in locations if at.party), None)
        ship, party = (sent.id, view.each(Officer, sent.party)) if sent else view.cached(_best, mission, ships)
        if party:
            yield OpenMission(mission, system, ships, ship, tuple(party), sent is not None)


def _best(view: View, mission: AwayMission, ships: tuple[int, ...]) -> tuple[int, Sequence[Officer]]:
    parties = ((ship, mission.best_party(aboard(view, ship))) for ship in ships)
    return max(parties, key=lambda each: (bool(each[1]), mission.chance(each[1])))


def mission_choices(view: View) -> Iterator[Choice | Checklist]:
    waiting = list(open_missions(view))
    for each in waiting:
        place = f"{each.mission.name} at {each.system}"
        if each.sent:
            yield Choice(f"Call off {place}", RecallParty(ship=f"#{each.ship}"), "It will wait")
        else:
            hazard = risk(each.mission)
            danger = f"failure kills {hazard.death} in 6" if hazard.death else f"failure wounds {hazard.wound} in 6"
            stakes = f"{each.chance:.0%} for {count(each.mission.points, 'victory point')} · {danger}"
            party = listed(officer.name for officer in each.party)
            yield Choice(place, SendMission(ship=f"#{each.ship}"), f"{stakes} · {party}")
    for each in waiting:
        for ship in view.each(Ship, each.ships):
            if fit := [officer for officer in aboard(view, ship.id) if officer.health is Health.FIT]:
                yield _party_checklist(view, each.mission, ship, fit)


def _party_checklist(view: View, mission: AwayMission, ship: Ship, fit: Sequence[Officer]) -> Checklist:
    def boxes() -> Iterator[Checkbox]:
        going = view.get(ShipLocation, ship.id).party
        for officer in fit:
            detail = f"{listed(officer.fields)} · level {officer.level} · {mission.chance([officer]):.0%} alone"
            yield Checkbox(ref(view, officer).name, f"#{officer.id}", detail, chosen=officer.id in going)

    return Checklist(
        f"Pick a party from {ship.name}",
        boxes,
        lambda picked: SendMission(ship=f"#{ship.id}", officers=", ".join(picked)),
        f"{mission.name} needs {listed(mission.fields)}",
        most=season_rules().parties.most_officers,
    )
