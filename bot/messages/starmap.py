"""The star map in words: a side's own page, its weekly dispatch, and the map that everyone sees."""

from collections.abc import Iterator

from bot.messages.button_targets import FleetMap
from bot.messages.markdown import bold, bullets, headed, lines, paragraphs, plain, prose
from bot.messages.news.contest import rises
from bot.messages.news.front_page import week_topic
from bot.messages.news.missions import odds_text, risk_text
from bot.messages.news.ranking import notable
from bot.messages.news.text import MOST_NAMED, sentence
from bot.messages.play import play_button
from bot.messages.post import Button, Post
from bot.messages.render import render
from rules.battle.battle import Battle
from rules.campaign.choices.missions import Plan, best_plans
from rules.campaign.starmap.ai.orders import AskStaff
from rules.campaign.starmap.contest.relief import may_call_relief
from rules.campaign.starmap.dispatches import names_of
from rules.campaign.starmap.events import SeasonBegun
from rules.campaign.starmap.fog_of_war import Intelligence
from rules.campaign.starmap.map import StarMap, on_the_map
from rules.campaign.starmap.map_view import Dispatch, MapFleet, Mapped, Star, StarMapView, map_for
from rules.campaign.starmap.missions.away_missions import SendMission, mission_at, odds, party_briefing
from rules.campaign.starmap.missions.deck import Way
from rules.campaign.starmap.movement.fleet_orders import duty_at
from rules.campaign.starmap.permissions import may_command
from rules.campaign.starmap.records import ShipLocation, SideHoldings, Stance, contested, free_locations
from rules.campaign.starmap.shipyards import yards_of
from rules.campaign.starmap.todo import has_ordered, owes_fleet_orders
from rules.core.english import count, listed
from rules.core.grouping import grouped
from rules.core.ships import Ship, WeeklyOrder
from rules.core.state import View
from rules.officers.officer import Officer, aboard

MAP = Button(label="Map", target=FleetMap(), main=True)
STAFF = Button(label="Plan for me", target=AskStaff())
_DUTIES = {"train": "; training", "repair": "; in dock", "ready": ""}


@render.register
def _(event: Mapped) -> Post:
    return Post(
        prose(" ".join(map(sentence, event.news))),
        title="🗺️ The star map",
        picture=event.chart,
        buttons=(play_button(),) if any(isinstance(item, SeasonBegun) for item in event.news) else (),
    )


@render.register
def _(event: Dispatch) -> Post:
    news = notable(event.lines)
    return Post(
        paragraphs(
            bullets(plain(sentence(item)) for item in news),
            headed("Enemy in sight", _sightings(event.chart, in_sight=True)),
            headed("At peace with you", _sightings(event.chart, in_sight=True, at_peace=True)),
            f"Supply: **{event.supply}**.",
            lines(*(f"-# {plain(sentence(item))}" for item in event.lines if item not in news)),
        ),
        title=f"✉️ Dispatch for {plain(event.chart.viewer or '')}, week {event.chart.week}",
        picture=event.chart,
        buttons=(play_button(week_topic(event.chart.week)), Button(label="Orders and missions", target=FleetMap())),
        picture_first=True,
    )


def _force(squadron: MapFleet) -> str:
    return f"{listed(map(plain, squadron.ships), most=8)} ({plain(squadron.side)}, {squadron.points} points)"


def _sightings(chart: StarMapView, in_sight: bool, at_peace: bool = False) -> Iterator[str]:
    for star in chart.stars:
        others = [s for s in star.squadrons if s.side != chart.viewer and (s.side in chart.at_peace) == at_peace]
        if others and star.in_sight == in_sight:
            date = "" if in_sight else f", in week {star.seen}"
            yield f"{bold(star.system.name)}{date}: {'; '.join(map(_force, others))}"


def _system(star: Star) -> str:
    system = star.system
    facts = [*[f"pays {system.value}"] * bool(system.value), *["yard"] * system.yard]
    facts += [f"yard wrecked until week {system.yard_reopens}"] if system.yard_reopens else []
    facts += [f"home of {plain(star.home_of)}"] if star.home_of and star.home_of != star.holder else []
    return plain(system.name) + (f" ({', '.join(facts)})" if facts else "")


def _holdings(chart: StarMapView) -> Iterator[str]:
    for holder in (*chart.sides, None):
        if names := ", ".join(_system(star) for star in chart.stars if star.holder == holder):
            yield f"{bold(holder or 'Nobody')}: {names}"


def _orders_given(view: View) -> str:
    given = (view.side_name(each.side) for each in view.all(SideHoldings) if each.ordered_week == view.week)
    names = listed(map(plain, given))
    return f"Fleet orders are in from {names}." if names and not view.info.closed else ""


def _lanes(chart: StarMapView) -> str:
    """Each is told once, from the end that comes first."""
    told: set[str] = set()
    ways = []
    for system in (star.system for star in chart.stars):
        told.add(system.name)
        if ends := listed(plain(end) for end in system.lanes if end not in told):
            ways.append(f"{plain(system.name)} to {ends}")
    return f"-# Lanes: {'; '.join(ways)}."


def _doing(view: View, location: ShipLocation) -> tuple[str, tuple[str, ...], Stance, WeeklyOrder, int | None]:
    battle = view.get(Ship, location.id).battle
    return location.system, location.route, location.stance, "ready" if battle else duty_at(view, location), battle


def _fleets(view: View) -> Iterator[str]:
    afloat = (location for location in view.all(ShipLocation) if view.get(Ship, location.id).afloat)
    alike = grouped(afloat, lambda location: _doing(view, location))
    for (system, route, stance, duty, battle), locations in alike.items():
        names, way = (
            plain(listed(names_of(view, locations), most=MOST_NAMED)),
            f"bound for {' → '.join(map(plain, route))}",
        )
        if battle:
            yield f"{names}: fighting in {bold(view.get(Battle, battle).name)}" + f", then {way}; {stance}" * bool(
                route
            )
        else:
            yield f"{names}: at {bold(system)}, {way if route else 'holding'}; {stance}{_DUTIES[duty]}"


def _missions(view: View) -> Iterator[Post]:
    """Each planet's, with the party that is going or else the best that could."""
    for system, locations in grouped(free_locations(view), lambda location: location.system).items():
        if not (mission := mission_at(view, locations[0])):
            continue
        head = f"\n🪐 {bold(mission.name)}, at {plain(system)}. {plain(mission.brief)}"
        going = next((location for location in locations if location.party), None)
        plans = best_plans(view, mission, tuple(location.id for location in locations))
        if going:
            sent = party_briefing(view, going, mission, view.each(Officer, going.party))
            yield Post(lines(head, *map(_terms, mission.ways), f"- {plain(sentence(sent))}"))
        elif plans:
            sends = (
                Button(
                    label=plan.way.way or f"Send party: {mission.name}",
                    target=SendMission(ship=f"#{plan.ship}", way=plan.way.way),
                )
                for plan in plans
            )
            yield Post(
                lines(head, *(f"{_terms(plan.way)}\n{_best_chance(view, plan)}" for plan in plans)),
                buttons=tuple(sends) if may_command(view, view.user, locations[0].side) else (),
            )
        else:
            yield Post(lines(head, *map(_terms, mission.ways), "- No ship there has a fit officer."))


def _terms(way: Way) -> str:
    return (
        f"- {bold(way.way) if way.way else 'It'} calls for {listed(way.fields)}, and earns "
        f"{count(way.points, 'victory point')}. If it fails, each officer runs {risk_text(way.risk)}."
    )


def _best_chance(view: View, plan: Plan) -> str:
    party = f"{listed(plain(officer.name) for officer in plan.party)} of {plain(view.get(Ship, plan.ship).name)}"
    return f"- Best chance: {odds_text(odds(plan.way, plan.party))}, with {party}."


def season_line(view: View) -> str:
    star_map = view.get(StarMap, 0)
    target = f", or at {star_map.target} victory points" if star_map.target else ""
    pay = f" Systems pay {rises(star_map.pay_rises)}." * bool(star_map.pay_rises)
    return (
        "The season is over." if view.info.closed else f"The season ends with week {star_map.last_week}{target}.{pay}"
    )


def place_on_the_map(view: View, ship: Ship) -> str:
    """Where the reader's own ship is and is going, or where another's was seen. Nothing for one that is off the map."""
    if location := view.find(ShipLocation, ship.id):
        way = f", bound for {plain(location.route[-1])}" if location.route else ""
        return f"at {plain(location.system)}{way}" + (f" ({location.stance})" if location.stance != "engage" else "")
    known = view.find(Intelligence, view.side)
    for sighting in known.sightings if known and ship.side != view.side else ():
        if ship.id in sighting.ships:
            return f"seen at {plain(sighting.system)}" + f" in week {sighting.week}" * (sighting.week < view.week)
    return "not in sight" if on_the_map(view, ship) else ""


def map_page(view: View) -> list[Post]:
    chart, holdings, term = map_for(view), view.find(SideHoldings, view.side), season_line(view)
    if holdings is None:
        text = paragraphs(
            f"{term} You have no side on the map, so this is what everyone knows.",
            headed("Who holds what", _holdings(chart)),
            _orders_given(view),
            _lanes(chart),
        )
        return [Post(text, title=f"🗺️ The star map, week {view.week}", picture=chart)]
    builds = (
        f"{plain(build_order.name)} ({plain(build_order.design.name)}) at {plain(build_order.yard)}"
        for build_order in holdings.builds
    )
    text = paragraphs(
        f"Supply: **{holdings.supply}**. {term}",
        headed("Your fleet", _fleets(view)),
        headed("Building", builds),
        headed("Enemy in sight", _sightings(chart, in_sight=True)),
        headed("At peace with you", _sightings(chart, in_sight=True, at_peace=True)),
        headed("Last seen", _sightings(chart, in_sight=False)),
        headed("Who holds what", _holdings(chart)),
        _orders_given(view),
        _lanes(chart),
    )
    title = f"🗺️ What {plain(chart.viewer or '')} knows, week {view.week}"
    page = Post(text, title=title, picture=chart)
    return [page] if view.info.closed else [page, *_missions(view), *_what_next(view, holdings)]


def _what_next(view: View, holdings: SideHoldings) -> Iterator[Post]:
    if may_command(view, view.user, holdings.side):
        staff = STAFF.replace(target=AskStaff(side=f"#{holdings.side}"))
        yield Post(
            "\nOrder with `/fleet move`, `/fleet mission` and `/fleet build`. `/help topic:star-map` says how.",
            buttons=() if has_ordered(view, holdings, view.user) else (staff,),
        )


def fleet_todo(view: View) -> Iterator[Post]:
    """For `/todo`, which is private, and so may say whether orders have been given."""
    holdings = view.find(SideHoldings, view.side)
    if holdings and owes_fleet_orders(view, holdings.side, view.user):
        how = "`/fleet move`, or **Plan for me**. Otherwise routes hold" if free_locations(view) else "`/fleet build`"
        if may_call_relief(view, holdings.side):
            how = "your side can call for free relief, with **Play**"
        text = f"- fleet orders for week {view.week}: {how}."
        yield Post(f"{text}{_openings(view, holdings)}", buttons=(MAP, STAFF))


def fleet_in_hand(view: View) -> Iterator[Post]:
    """In place of the chore, so that the map is always a tap away."""
    if (holdings := view.find(SideHoldings, view.side)) and not any(fleet_todo(view)):
        given = f"Fleet orders for week {view.week} are in, and can still be changed."
        text = given if holdings.ordered_week == view.week else "No ship of yours is free to move on the map."
        yard = "" if yards_of(view, holdings.side) else " Your side holds no yard, so it cannot build."
        yield Post(f"{text}{yard}{_openings(view, holdings)}", buttons=(MAP,))


def _openings(view: View, holdings: SideHoldings) -> str:
    planets = grouped(free_locations(view), lambda location: location.system)
    waiting = [
        name
        for name, own in planets.items()
        if (mission := mission_at(view, own[0])) and not any(location.party for location in own)
        if name not in contested(view) and any(mission.best_party(aboard(view, location.id)) for location in own)
    ]
    missions = f" A mission waits at {listed(map(plain, waiting))}." if waiting else ""
    return missions + (f" You have {holdings.supply} supply." if holdings.supply else "")
