"""The away missions that wait below a side's ships, and who may go."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.campaign.starmap.missions.away_missions import RecallParty, SendMission, mission_at, way_taken
from rules.campaign.starmap.missions.deck import AwayMission, Way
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
class Plan:
    way: Way
    ship: int
    party: tuple[Officer, ...]

    @property
    def chance(self) -> float:
        return self.way.chance(self.party)


@dataclass(frozen=True)
class OpenMission:
    mission: AwayMission
    system: str
    ships: tuple[int, ...]
    """Those in orbit."""
    plans: tuple[Plan, ...]
    """For each way, the best party that could go."""
    sent: Plan | None

    @property
    def plan(self) -> Plan:
        """The one that is going, or else the best."""
        return self.sent or max(self.plans, key=lambda plan: plan.way.worth(plan.party))


def open_missions(view: View) -> Iterator[OpenMission]:
    free = (at for at in free_locations(view) if at.side == view.side and at.system not in contested(view))
    for system, locations in grouped(free, lambda at: at.system).items():
        if not (mission := mission_at(view, locations[0])):
            continue
        ships, going = tuple(at.id for at in locations), next((at for at in locations if at.party), None)
        plans, sent = view.cached(best_plans, mission, ships), None
        if going:
            sent = Plan(way_taken(view, going.id, mission), going.id, tuple(view.each(Officer, going.party)))
        if plans:
            yield OpenMission(mission, system, ships, plans, sent)


def best_plans(view: View, mission: AwayMission, ships: tuple[int, ...]) -> tuple[Plan, ...]:
    """One for each way, or none if nobody is fit."""

    def best(way: Way) -> Plan:
        plans = (Plan(way, ship, way.best_party(aboard(view, ship))) for ship in ships)
        return max(plans, key=lambda plan: (bool(plan.party), plan.chance))

    return tuple(plan for plan in map(best, mission.ways) if plan.party)


def mission_choices(view: View) -> Iterator[Choice | Checklist]:
    waiting = list(open_missions(view))
    for each in waiting:
        place = f"{each.mission.name} at {each.system}"
        for plan in each.plans:
            if not (each.sent and each.sent.way.way == plan.way.way):
                label = f"{plan.way.way}: {place}" if plan.way.way else place
                yield Choice(label, SendMission(ship=f"#{plan.ship}", way=plan.way.way), _stakes(plan))
        if each.sent:
            yield Choice(f"Call off {place}", RecallParty(ship=f"#{each.sent.ship}"), "It will wait")
    for each in waiting:
        for ship in view.each(Ship, each.ships):
            if fit := [officer for officer in aboard(view, ship.id) if officer.health is Health.FIT]:
                yield _party_checklist(view, each.mission, each.plan.way, ship, fit)


def _stakes(plan: Plan) -> str:
    risk = plan.way.risk
    danger = f"failure kills {risk.death} in 6" if risk.death else f"failure wounds {risk.wound} in 6"
    party = listed(officer.name for officer in plan.party)
    return f"{plan.chance:.0%} for {count(plan.way.points, 'victory point')} · {danger} · {party}"


def _party_checklist(view: View, mission: AwayMission, way: Way, ship: Ship, fit: Sequence[Officer]) -> Checklist:
    def boxes() -> Iterator[Checkbox]:
        going = view.get(ShipLocation, ship.id).party
        for officer in fit:
            detail = f"{listed(officer.fields)} · level {officer.level} · {way.chance([officer]):.0%} alone"
            yield Checkbox(ref(view, officer).name, f"#{officer.id}", detail, chosen=officer.id in going)

    return Checklist(
        f"Pick a party from {ship.name}",
        boxes,
        lambda picked: SendMission(ship=f"#{ship.id}", officers=", ".join(picked), way=way.way),
        f"{way.way or mission.name} needs {listed(way.fields)}",
        most=season_rules().parties.most_officers,
    )
