"""The map's part in the weekly turn.

All that is announced is settled before any ship moves, so the announcement can say nothing of that week's moves.
"""

from collections.abc import Iterable, Iterator

from rules.campaign.diplomacy.offers import make_computer_offers
from rules.campaign.fleet.crews import crew_from_reserve
from rules.campaign.leader import leader
from rules.campaign.news import News, SideRef, Topic, side_ref
from rules.campaign.starmap.ai.orders import give_ai_orders, order_computer_sides
from rules.campaign.starmap.contest.early_end import early_end, end_is_agreed
from rules.campaign.starmap.contest.events import AidSent, EndedEarly, PayRises
from rules.campaign.starmap.contest.pay import aid_for, points_behind
from rules.campaign.starmap.contest.relief import bring_relief
from rules.campaign.starmap.dispatches import Dispatches
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.map_view import Mapped, map_for
from rules.campaign.starmap.missions.away_missions import carry_out_missions, tell_stories
from rules.campaign.starmap.movement.fleet_orders import duty_at
from rules.campaign.starmap.movement.resolve import Moves
from rules.campaign.starmap.records import ShipLocation, SideHoldings, contested, free_locations
from rules.campaign.starmap.season_rules import scaled_supply, season_rules
from rules.campaign.starmap.shipyards import finish_builds, ids_for_the_week, reopen_yards
from rules.campaign.starmap.unseen import remember_all
from rules.campaign.starmap.week_news import (
    LeadTaken,
    PostsFilled,
    SystemsPaid,
    SystemsScored,
    SystemsTaken,
    SystemTaken,
    WeeksLeft,
)
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.participants import Side
from rules.core.ships import Ship, WeeklyOrder
from rules.core.state import View


class MapWeek:
    """Call `work`, then `crew` for each side once it has its recruits, and `move` once the next week has begun."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._dispatches = draft, Dispatches()
        self.duties: dict[int, WeeklyOrder] = {}
        """Of each ship that no battle holds, once `work` is done."""
        self._early: EndedEarly | None = None

    def work(self) -> dict[Topic, list[Event]]:
        """Returns its news for the gazette."""
        draft = self._draft
        raised = list(order_computer_sides(draft)) if draft.week == draft.get(StarMap, 0).first_week else []
        remember_all(draft)
        give_ai_orders(draft)
        led, agreed = self._leader(), end_is_agreed(draft)
        scores = {side.id: side.victory_points for side in draft.all(Side)}
        carry_out_missions(draft, self._dispatches)
        war: list[Event] = [*raised, *self._pay(scores)]
        self._early = early_end(draft, agreed)
        war += self._outlook(led)
        self._send_aid()
        self._settle_duties()
        return {"war": war, "missions": list(tell_stories(draft, every=self.is_the_last))}

    def tell(self, side: int, news: Iterable[Event]) -> None:
        for item in news:
            self._dispatches.add(side, item)

    def crew(self, side: int) -> None:
        draft = self._draft
        ids = ids_for_the_week(draft, side)
        bring_relief(draft, side, ids, self._dispatches)
        finish_builds(draft, side, ids, self._dispatches)
        ships = draft.each(Ship, (location.id for location in free_locations(draft) if location.side == side))
        for ship in sorted(ships, key=lambda ship: -ship.mass):
            if new := crew_from_reserve(draft, ship):
                self._dispatches.add(side, PostsFilled(ship=ship.ref, postings=tuple(new)))

    def move(self) -> None:
        draft = self._draft
        held = {holdings.side: holdings.systems for holdings in draft.all(SideHoldings)}
        reopen_yards(draft)
        Moves(draft, self._dispatches).make()
        for location in draft.all(ShipLocation):
            draft.update(location, order=None)
        survey(draft)
        if gains := tuple(self._gains(held)):
            draft.emit(Mapped(news=gains, chart=map_for(View(draft, 0, None))))
        self._dispatches.send(draft)
        make_computer_offers(draft)

    def _gains(self, held: dict[int, tuple[str, ...]]) -> Iterator[SystemsTaken]:
        former = {system: side_ref(self._draft, side) for side, systems in held.items() for system in systems}
        for holdings in self._draft.all(SideHoldings):
            new = (system for system in holdings.systems if system not in held[holdings.side])
            if taken := tuple(SystemTaken(system=system, former=former.get(system)) for system in new):
                yield SystemsTaken(side=side_ref(self._draft, holdings.side), systems=taken)

    @property
    def is_the_last(self) -> bool:
        star_map = self._draft.get(StarMap, 0)
        best = max(self._draft.get(Side, side).victory_points for side in star_map.sides)
        return bool(self._early) or self._draft.week >= star_map.last_week or best >= (star_map.target or best + 1)

    def _pay(self, scores: dict[int, int]) -> Iterator[News]:
        """A system with a battle in it pays nobody. `scores` are from before the missions."""
        draft, star_map, fought_over = self._draft, self._draft.get(StarMap, 0), contested(self._draft)
        for holdings in draft.all(SideHoldings):
            systems = [star_map.system(name) for name in holdings.systems if name not in fought_over]
            value, planets = sum(system.value for system in systems), sum(system.planet for system in systems)
            points = value * star_map.pay_times(draft.week)
            supply = scaled_supply(draft, value * season_rules().pay.supply_per_value)
            side = draft.get(Side, holdings.side)
            draft.update(side, victory_points=side.victory_points + points, planets=planets)
            draft.update(holdings, supply=holdings.supply + supply)
            self._dispatches.add(side.id, SystemsPaid(points=points, supply=supply))
            away = side.victory_points - scores[side.id]
            yield SystemsScored(side=side_ref(draft, side.id), planets=planets, points=points, from_missions=away)

    def _send_aid(self) -> None:
        draft = self._draft
        for holdings in draft.all(SideHoldings):
            if supply := aid_for(draft, holdings.side):
                draft.update(holdings, supply=holdings.supply + supply)
                self._dispatches.add(holdings.side, AidSent(behind=points_behind(draft, holdings.side), supply=supply))

    def _leader(self) -> SideRef | None:
        side = leader(self._draft)
        return None if side is None else side_ref(self._draft, side)

    def _outlook(self, led: SideRef | None) -> Iterator[News]:
        star_map = self._draft.get(StarMap, 0)
        if (leads := self._leader()) and leads != led:
            yield LeadTaken(side=leads, former=led)
        if self._early:
            yield self._early
        if not self.is_the_last:
            if (coming := self._draft.week + 1) in star_map.pay_rises:
                yield PayRises(times=star_map.pay_times(coming))
            yield WeeksLeft(weeks=star_map.last_week - self._draft.week, target=star_map.target)

    def _settle_duties(self) -> None:
        """Nothing docks or trains while there is a battle in its system."""
        draft, fought_over = self._draft, contested(self._draft)
        for location in free_locations(draft):
            duty = self.duties[location.id] = "ready" if location.system in fought_over else duty_at(draft, location)
            draft.update(location, duty=duty)
