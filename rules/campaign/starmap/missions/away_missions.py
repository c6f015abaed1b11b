"""Away missions: choosing the party, and what becomes of it."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.battle.awards import add_to_pool
from rules.campaign.fleet.claims import introduce
from rules.campaign.news import StoredNews, side_ref
from rules.campaign.starmap.dispatches import Dispatches
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.map import star_map_of
from rules.campaign.starmap.missions.deck import AwayMission
from rules.campaign.starmap.missions.events import (
    LateReport,
    MissionCasualty,
    MissionOdds,
    MissionPostponed,
    MissionReport,
    MissionRisk,
    PartyBriefed,
    PartyChanged,
    PartyRecalled,
    PartySent,
    PartySentFor,
)
from rules.campaign.starmap.permissions import confirm, location_of, take_command
from rules.campaign.starmap.records import ShipLocation, SideHoldings, Story, contested, free_locations
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.unseen import show_officer
from rules.core.draft import Command, Draft
from rules.core.events import Audience, Event
from rules.core.names import names_in
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, own_ship
from rules.core.state import Campaign
from rules.officers.casualties import kill
from rules.officers.cultures import ref
from rules.officers.deeds import Killed, OnMission
from rules.officers.lookup import officer_named
from rules.officers.officer import Health, Officer, aboard, note, to_sickbay


def mission_at(campaign: Campaign, location: ShipLocation) -> AwayMission | None:
    offer = campaign.get(Intelligence, location.side).offer(location.system)
    return offer.mission if offer and not offer.tried else None


def odds(mission: AwayMission, party: Sequence[Officer]) -> MissionOdds:
    return MissionOdds(chance=mission.chance(party), bonus=mission.bonus(party), difficulty=mission.difficulty)


def risk(mission: AwayMission) -> MissionRisk:
    rule = season_rules().parties
    hurt, dead = (
        sum(die + mission.danger >= need for die in range(1, 7)) for need in (rule.wounded_on, rule.killed_on)
    )
    return MissionRisk(wound=hurt - dead, death=dead)


def send_party(draft: Draft, location: ShipLocation, party: Sequence[Officer]) -> None:
    """In place of any other that the side has for this planet."""
    for other in draft.all(ShipLocation):
        if other.party and (other.side, other.system) == (location.side, location.system):
            draft.update(other, party=())
    draft.update(location, party=tuple(officer.id for officer in party))


def party_briefing(
    campaign: Campaign, location: ShipLocation, mission: AwayMission, party: Sequence[Officer]
) -> PartyBriefed:
    return PartyBriefed(
        ship=campaign.get(Ship, location.id).ref,
        party=tuple(ref(campaign, officer) for officer in party),
        system=location.system,
        mission=mission.name,
        odds=odds(mission, party),
    )


class SendMission(Command):
    """With no officers named, the party with the best odds goes."""

    kind: Literal["send-mission"] = "send-mission"
    sealed: ClassVar[bool] = True
    ship: str
    officers: str | None = None

    def apply(self, draft: Draft) -> None:
        star_map, ship = star_map_of(draft), own_ship(draft, self.ship)
        take_command(draft, ship.side)
        location = location_of(draft, ship)
        if location not in free_locations(draft):
            raise Refusal(f"{ship.name} is in a battle, and can send nobody down until that is over.")
        if not star_map.system(location.system).planet:
            raise Refusal(f"{ship.name} is at {location.system}, which has no planet.")
        if (mission := mission_at(draft, location)) is None:
            raise Refusal(f"Your side has tried its mission at {location.system}. Each planet has one.")
        party = self._party(draft, ship) or mission.best_party(aboard(draft, ship.id))
        if not party:
            raise Refusal(f"{ship.name} has no fit officer aboard to send. `/officer assign` posts one.")
        send_party(draft, location, party)
        notify_owner(draft, ship, PartySentFor(by=draft.author.name, ship=ship.ref))
        sent = PartySent(
            briefing=party_briefing(draft, location, mission, party), points=mission.points, risk=risk(mission)
        )
        draft.emit(sent.replace(audience=Audience(sides=(ship.side,), users=(draft.author.id,))))

    def _party(self, draft: Draft, ship: Ship) -> list[Officer]:
        names = names_in(self.officers or "", (officer.name for officer in aboard(draft, ship.id)))
        party = list({o.id: o for o in (officer_named(draft.view(), name, ship.id) for name in names)}.values())
        if len(party) > (most := season_rules().parties.most_officers):
            raise Refusal(f"A party has {most} officers at most, and that is {len(party)}.")
        for officer in party:
            if officer.ship != ship.id:
                raise Refusal(f"{ref(draft, officer).name} is not aboard {ship.name}.")
            if officer.health is not Health.FIT:
                raise Refusal(f"{ref(draft, officer).name} is hurt, and must be fit to go.")
        return party


class RecallParty(Command):
    """The ship's other orders stand."""

    kind: Literal["recall-party"] = "recall-party"
    sealed: ClassVar[bool] = True
    ship: str

    def apply(self, draft: Draft) -> None:
        ship = own_ship(draft, self.ship)
        take_command(draft, ship.side)
        draft.update(location_of(draft, ship), party=())
        confirm(draft, ship.side, PartyRecalled(ship=ship.ref))


def follow_parties(draft: Draft) -> None:
    """After a command: a party loses those who can no longer go, and its side is told of any change in the odds."""
    before = {id: was for (_, id), was in draft.before.items() if isinstance(was, Officer)}
    for location in draft.all(ShipLocation) if before else ():
        if before.keys().isdisjoint(location.party) or not (mission := mission_at(draft, location)):
            continue
        ship, party = draft.get(Ship, location.id), _able(draft, location)
        was = [officer for id in location.party if (officer := before.get(id) or draft.find(Officer, id))]
        if len(party) == len(location.party) and mission.bonus(party) == mission.bonus(was):
            continue
        draft.update(location, party=tuple(officer.id for officer in party))
        now = party_briefing(draft, location, mission, party) if party else None
        draft.emit(
            PartyChanged(audience=Audience(sides=(ship.side,)), ship=ship.ref, mission=mission.name, briefing=now)
        )


def _able(campaign: Campaign, location: ShipLocation) -> list[Officer]:
    return [o for o in campaign.each(Officer, location.party) if o.ship == location.id and o.health is Health.FIT]


def tell_stories(draft: Draft, every: bool) -> Iterator[Event]:
    """Those that no longer place a ship, or else every one. Their dead become known."""
    for holdings in draft.all(SideHoldings):
        told = [story for story in holdings.stories if every or story.may_be_told(draft)]
        draft.update(holdings, stories=tuple(story for story in holdings.stories if story not in told))
        for story in told:
            for officer in draft.each(Officer, story.party):
                death = officer.service[-1]
                introduce(draft, officer)
                if not every and officer.health is Health.DEAD and death.week == story.week:
                    show_officer(draft, officer)
            report = less_corrected_deaths(story.report, draft.each(Officer, story.party))
            yield report if story.week == draft.week else LateReport(report=report, week=story.week)


def less_corrected_deaths(report: Event, officers: Sequence[Officer]) -> Event:
    """A mission's report, less the death of any of these officers who lives."""
    living = {officer.id: officer.name for officer in officers if officer.health is not Health.DEAD}
    match report:
        case LateReport():
            return report.replace(report=less_corrected_deaths(report.report, officers))
        case MissionReport():
            casualties = (
                each.replace(fate="came-back") if each.fate == "killed" and each.officer.id in living else each
                for each in report.casualties
            )
            return report.replace(casualties=tuple(casualties))
        case StoredNews(text=text):
            for name in living.values():
                text = text.replace(f"{name} was killed.", f"{name} came back.")
            return report.replace(text=text)
    return report


def carry_out_missions(draft: Draft, dispatches: Dispatches) -> None:
    """Each story is its own side's, until `tell_stories` gives it to all."""
    free = {location.id for location in free_locations(draft) if location.system not in contested(draft)}
    for location in (location for location in draft.all(ShipLocation) if location.party):
        ship, mission = draft.get(Ship, location.id), mission_at(draft, location)
        party = _able(draft, location)
        draft.update(location, party=())
        if not (mission and party and location.id in free):
            dispatches.add(ship.side, MissionPostponed(ship=ship.ref))
            continue
        known = draft.get(Intelligence, ship.side)
        draft.update(
            known, offers=tuple(o.replace(tried=True) if o.system == location.system else o for o in known.offers)
        )
        with draft.sealed_for(ship.side):
            report = _attempt(draft, ship, mission, party)
        dispatches.add(ship.side, report)
        ids, holdings = tuple(officer.id for officer in party), draft.get(SideHoldings, ship.side)
        story = Story(mission=mission.name, week=draft.week, ship=ship.id, party=ids, report=report)
        draft.update(holdings, stories=(*holdings.stories, story))


def _attempt(draft: Draft, ship: Ship, mission: AwayMission, party: Sequence[Officer]) -> MissionReport:
    report = MissionReport(
        mission=mission.name,
        ship=ship.ref,
        side=side_ref(draft, ship.side),
        party=tuple(ref(draft, officer) for officer in party),
        dice=tuple(draft.dice.die(f"mission: {ship.name}") for _ in range(2)),
        bonus=mission.bonus(party),
        difficulty=mission.difficulty,
        outcome=mission.failure,
    )
    if sum(report.dice) + report.bonus < mission.difficulty:
        return report.replace(casualties=tuple(hit for each in party if (hit := _roll_casualty(draft, each, mission))))
    side = draft.get(Side, ship.side)
    draft.update(side, victory_points=side.victory_points + mission.points)
    add_to_pool(draft, ship, mission.points)
    for officer in party:
        note(draft, officer, OnMission(what="succeeded", mission=mission.name))
    return report.replace(outcome=mission.success, points=mission.points)


def _roll_casualty(draft: Draft, officer: Officer, mission: AwayMission) -> MissionCasualty | None:
    rule, named = season_rules().parties, ref(draft, officer)
    score = draft.dice.die(f"mission casualty: {officer.name}") + mission.danger
    if score >= rule.killed_on:
        kill(draft, officer, Killed(cause="mission", name=mission.name))
        return MissionCasualty(officer=named, fate="killed")
    if score >= rule.wounded_on:
        to_sickbay(draft, note(draft, officer, OnMission(what="wounded", mission=mission.name)))
        return MissionCasualty(officer=named, fate="wounded")
    note(draft, officer, OnMission(what="failed", mission=mission.name))
    return None
