"""Away missions: choosing the party, and what becomes of it."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.battle.awards import add_to_pool
from rules.campaign.fleet.claims import introduce
from rules.campaign.news import StoredNews, side_ref
from rules.campaign.starmap.dispatches import Dispatches
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.map import star_map_of
from rules.campaign.starmap.missions.deck import AwayMission, Way
from rules.campaign.starmap.missions.events import (
    LateReport,
    MissionCasualty,
    MissionOdds,
    MissionPostponed,
    MissionReport,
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
from rules.core.model import Sealed
from rules.core.names import choose, names_in
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, own_ship
from rules.core.state import Campaign
from rules.officers.awarding import medals_won
from rules.officers.casualties import kill
from rules.officers.cultures import ref, trait_of
from rules.officers.deeds import Killed, OnMission
from rules.officers.lookup import officer_named
from rules.officers.officer import Health, Officer, aboard, note, to_sickbay


def mission_at(campaign: Campaign, location: ShipLocation) -> AwayMission | None:
    offer = campaign.get(Intelligence, location.side).offer(location.system)
    return offer.mission if offer and not offer.tried else None


class WayTaken(Sealed):
    """How a ship's party will go about a mission that has several ways. The id is the ship's."""

    kind: Literal["way-taken"] = "way-taken"
    way: str


def way_taken(campaign: Campaign, ship: int, mission: AwayMission) -> Way:
    taken = campaign.find(WayTaken, ship)
    return next((each for each in mission.ways if taken and each.way == taken.way), mission)


def odds(way: Way, party: Sequence[Officer]) -> MissionOdds:
    return MissionOdds(chance=way.chance(party), bonus=way.bonus(party), difficulty=way.difficulty)


def send_party(draft: Draft, location: ShipLocation, party: Sequence[Officer], way: Way | None = None) -> None:
    """In place of any other that the side has for this planet. With no `way`, it takes the best for it."""
    for other in draft.all(ShipLocation):
        if other.party and (other.side, other.system) == (location.side, location.system):
            draft.update(other, party=())
    draft.update(location, party=tuple(officer.id for officer in party))
    if (mission := mission_at(draft, location)) and (name := (way or mission.best_way(party)).way):
        draft.put(WayTaken(id=location.id, side=location.side, way=name))


def party_briefing(
    campaign: Campaign, location: ShipLocation, mission: AwayMission, party: Sequence[Officer]
) -> PartyBriefed:
    way = way_taken(campaign, location.id, mission)
    return PartyBriefed(
        ship=campaign.get(Ship, location.id).ref,
        party=tuple(ref(campaign, officer) for officer in party),
        system=location.system,
        mission=mission.name,
        odds=odds(way, party),
        way=way.way,
    )


class SendMission(Command):
    """With no officers named, the party with the best odds goes; with no way named, by the best."""

    kind: Literal["send-mission"] = "send-mission"
    sealed: ClassVar[bool] = True
    ship: str
    officers: str | None = None
    way: str | None = None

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
        way, party = self._plan(draft, ship, mission)
        if not party:
            raise Refusal(f"{ship.name} has no fit officer aboard to send. `/officer assign` posts one.")
        send_party(draft, location, party, way)
        notify_owner(draft, ship, PartySentFor(by=draft.author.name, ship=ship.ref))
        sent = PartySent(briefing=party_briefing(draft, location, mission, party), points=way.points, risk=way.risk)
        draft.emit(sent.replace(audience=Audience(sides=(ship.side,), users=(draft.author.id,))))

    def _plan(self, draft: Draft, ship: Ship, mission: AwayMission) -> tuple[Way, Sequence[Officer]]:
        party, crew = self._party(draft, ship), aboard(draft, ship.id)
        if not self.way:
            return (mission.best_way(party), party) if party else mission.best_plan(crew)
        if not mission.way:
            raise Refusal(f"There is only one way to go about {mission.name}. Leave out `way`.")
        way = choose(self.way, {each.way: each for each in mission.ways if each.way}, "way")
        return way, party or way.best_party(crew)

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
        way = way_taken(draft, ship.id, mission)
        if len(party) == len(location.party) and way.bonus(party) == way.bonus(was):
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
    way = way_taken(draft, ship.id, mission)
    report = MissionReport(
        mission=mission.name,
        way=way.way,
        ship=ship.ref,
        side=side_ref(draft, ship.side),
        party=tuple(ref(draft, officer) for officer in party),
        dice=tuple(draft.dice.die(f"mission: {ship.name}") for _ in range(2)),
        bonus=way.bonus(party),
        difficulty=way.difficulty,
        outcome=way.failure,
        trait=trait_of(draft, party[0]),
    )
    if sum(report.dice) + report.bonus < way.difficulty:
        hits = (_roll_casualty(draft, officer, mission.name, way.danger) for officer in party)
        report = report.replace(casualties=tuple(filter(None, hits)))
    else:
        side = draft.get(Side, ship.side)
        draft.update(side, victory_points=side.victory_points + way.points)
        add_to_pool(draft, ship, way.points)
        for officer in party:
            note(draft, officer, OnMission(what="succeeded", mission=mission.name))
        report = report.replace(outcome=way.success, points=way.points)
    back = draft.each(Officer, (officer.id for officer in party))
    return report.replace(medals=medals_won(draft, ((o, o.service, o.service[-1:]) for o in back)))


def _roll_casualty(draft: Draft, officer: Officer, mission: str, danger: int) -> MissionCasualty | None:
    rule, named = season_rules().parties, ref(draft, officer)
    score = draft.dice.die(f"mission casualty: {officer.name}") + danger
    if score >= rule.killed_on:
        kill(draft, officer, Killed(cause="mission", name=mission))
        return MissionCasualty(officer=named, fate="killed")
    if score >= rule.wounded_on:
        to_sickbay(draft, note(draft, officer, OnMission(what="wounded", mission=mission)))
        return MissionCasualty(officer=named, fate="wounded")
    note(draft, officer, OnMission(what="failed", mission=mission))
    return None
