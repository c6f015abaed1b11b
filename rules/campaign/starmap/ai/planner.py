"""The computer player. It is given its side's view and nothing more, and plans one week as a player would."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache

from rules.campaign.starmap.fog_of_war import Intelligence, enemies_seen, watched
from rules.campaign.starmap.map import StarMap, game_on, season_of
from rules.campaign.starmap.missions.away_missions import mission_at
from rules.campaign.starmap.movement.fleet_orders import hull_damage, is_own_yard
from rules.campaign.starmap.movement.ftl_and_tugs import mobility_of
from rules.campaign.starmap.records import ShipLocation, SideHoldings, Stance, contested, free_locations, holder_of
from rules.campaign.starmap.season_rules import season_rules
from rules.campaign.starmap.shipyards import yards_of
from rules.core.grouping import grouped
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import Campaign, View
from rules.officers.officer import Officer, aboard

STALE_AFTER = 2
"""Weeks, after which a sighting says nothing of where ships are."""
CRIPPLED = 0.4
"""The share of its hull that a ship must lose to be sent to a yard."""
NEIGHBOURS_WEIGH = 0.5
"""How likely an enemy a lane away is to be met."""
WORTH_OF_A_YARD = 2
WORTH_OF_ANY_SYSTEM = 0.4
BOLDEST, WARIEST = 0.75, 1.15
"""The strength that it wants against each point of the enemy's. Its mood each week lies between the two."""
FAIR_CHANCE = 0.5


def stock_designs(campaign: Campaign) -> list[Design]:
    """Those that the computer builds: the published ones, whatever a club has imported under like names.

    If the season's rules name none of the game's, it builds any.
    """
    published = {design.name: design for design in game_on(campaign).designs()}
    return [published[name] for name in season_rules().computer.builds if name in published] or [*published.values()]


@dataclass(frozen=True)
class PlannedOrder:
    location: ShipLocation
    route: tuple[str, ...]
    stance: Stance
    order: WeeklyOrder


class StarMapAI:
    def __init__(self, view: View, random: Callable[[str], float]) -> None:
        """`random` gives a number from 0 to 1 for any question. It settles ties, so that no corner is favoured."""
        assert view.side
        self._view, self._side, self._random = view, view.side, cache(random)
        self._star_map, self._held = view.get(StarMap, 0), view.get(SideHoldings, view.side).systems
        self._known = view.get(Intelligence, view.side)
        self._routes = {system.name: self._star_map.routes_from(system.name) for system in self._star_map.systems}
        self._enemy = {name: self._enemy_at(name) for name in self._routes}
        self._own = {s.id: self._strength_of(view.get(Ship, s.id)) for s in free_locations(view)}
        self._in_sight, self._yards = watched(view, view.side), yards_of(view, view.side)
        self._moves_left = self._star_map.last_week - view.week
        self._caution = BOLDEST + (WARIEST - BOLDEST) * random("mood")

    def fleet_orders(self) -> Iterator[PlannedOrder]:
        """Badly damaged ships go to a yard, and the others to take or hold systems."""
        ships = [location for location in free_locations(self._view) if mobility_of(self._view, location.id).ftl]
        for location in [location for location in ships if self._is_crippled(location)]:
            ships.remove(location)
            yield self._to_a_yard(location)
        courses = [(location, self._routes[location.system][aim]) for location, aim in self._aims(ships)]
        together: defaultdict[str, float] = defaultdict(float)
        for location, route in courses:
            together[route[0] if route else location.system] += self._own[location.id]
        for location, route in courses:
            yield self._orders(location, route, together[route[0] if route else location.system])

    def _aims(self, ships: list[ShipLocation]) -> Iterator[tuple[ShipLocation, str]]:
        """Each system worth having gets the least force that will do, best first. The rest go where danger is worst."""
        aims = [name for name in self._routes if self._worth(name)]
        rally: tuple[float, str] | None = None
        while ports := grouped(ships, lambda location: location.system):
            if not (plans := [(aim, force) for aim in aims if (force := self._force_for(aim, ports))]):
                break
            aim, force = max(plans, key=lambda plan: self._appeal(*plan))
            aims.remove(aim)
            sent = {location.id for location in force}
            ships = [location for location in ships if location.id not in sent]
            rally = max(filter(None, (rally, (self._danger(aim), aim))))
            yield from ((location, aim) for location in force)
        for location in ships:
            in_time = rally and len(self._routes[location.system][rally[1]]) <= self._moves_left
            yield location, rally[1] if rally and in_time else location.system

    def parties(self) -> Iterator[tuple[ShipLocation, Sequence[Officer]]]:
        best: dict[str, tuple[float, ShipLocation, Sequence[Officer]]] = {}
        for location in free_locations(self._view):
            mission = mission_at(self._view, location)
            if mission and (party := mission.best_party(aboard(self._view, location.id))):
                chance = mission.chance(party)
                if chance >= FAIR_CHANCE and chance > best.get(location.system, (0,))[0]:
                    best[location.system] = (chance, location, party)
        return ((location, party) for _, location, party in best.values())

    def builds(self) -> Iterator[tuple[Design, str]]:
        """It saves for one design, and for the repairs that it owes. The last week's launch would come too late."""
        yards = [yard for yard in self._yards if yard not in contested(self._view)]
        if not yards or self._view.week >= self._star_map.last_week:
            return
        owed = sum(hull_damage(self._view, s.id) for s in self._view.all(ShipLocation) if self._is_crippled(s))
        supply = self._view.get(SideHoldings, self._side).supply - owed * season_rules().pay.supply_per_box
        designs, yard = stock_designs(self._view), min(yards, key=self._danger)
        while (design := designs[int(self._random(f"design:{supply}") * len(designs))]).points <= supply:
            supply -= design.points
            yield design, yard

    def _strength_of(self, ship: Ship) -> float:
        return season_of(self._view).strength(self._view, ship)

    def _enemy_at(self, system: str) -> float:
        sighting = self._known.sighting(system)
        if sighting is None or self._view.week - sighting.week > STALE_AFTER:
            return 0
        return sum(map(self._strength_of, enemies_seen(self._view, self._side, system)))

    def _danger(self, system: str) -> float:
        """The enemy that ships may meet there as the week ends."""
        near = max((self._enemy[name] for name in self._star_map.system(system).lanes), default=0)
        return self._enemy[system] + NEIGHBOURS_WEIGH * near

    def _worth(self, name: str) -> float:
        """What there is to win there, or to lose. A system taken from an enemy counts on both sides of the score."""
        system = self._star_map.system(name)
        worth = system.value + WORTH_OF_A_YARD * system.yard
        if name in contested(self._view):
            return 0
        if name in self._held:
            return worth if self._danger(name) else 0
        return (worth + WORTH_OF_ANY_SYSTEM) * (2 if holder_of(self._view, name) else 1)

    def _force_for(self, aim: str, ports: dict[str, list[ShipLocation]]) -> list[ShipLocation] | None:
        """Ships that would arrive together: all within a lane of it, or all from one system."""
        origins = sorted(ports, key=lambda name: (len(self._routes[name][aim]), self._random(name)))
        close = [location for name in origins if len(self._routes[name][aim]) <= 1 for location in ports[name]]
        farther = [] if aim in self._held else [ports[name] for name in origins]
        for pool in filter(None, (close, *farther)):
            way = self._routes[pool[0].system][aim] or (aim,)
            if len(way) > self._moves_left:
                continue
            need = self._caution * max(self._danger(way[0]), *(self._enemy[name] for name in way))
            force: list[ShipLocation] = []
            for location in sorted(pool, key=lambda location: self._own[location.id], reverse=need > 0):
                force.append(location)
                if (need := need - self._own[location.id]) <= 0:
                    return force
        return None

    def _appeal(self, aim: str, force: Sequence[ShipLocation]) -> float:
        weeks = max(1, *(len(self._routes[location.system][aim]) for location in force))
        return self._worth(aim) / weeks**2 * (1 + self._random(aim) / 2)

    def _orders(self, location: ShipLocation, route: tuple[str, ...], strength: float) -> PlannedOrder:
        """`strength` is that of all that end the week with it. It trains only where nothing can come at it unseen."""
        stop = route[0] if route else location.system
        stance: Stance = "engage"
        if strength < self._danger(stop) * BOLDEST:
            stance = "avoid"
        elif strength < self._danger(stop) and self._random(f"surprise:{stop}") < FAIR_CHANCE:
            stance = "surprise"
        near = (stop, *self._star_map.system(stop).lanes)
        safe = all(name in self._in_sight or self._is_home_ground(name) for name in near) and not self._danger(stop)
        return PlannedOrder(location, route, stance, "train" if safe and not self._danger(location.system) else "ready")

    def _is_home_ground(self, system: str) -> bool:
        """Whether no enemy can have come so far since the season began."""
        homes = (home.system for home in self._star_map.homes if home.side not in (None, self._side))
        return all(len(self._routes[home][system]) > self._view.week - self._star_map.first_week for home in homes)

    def _is_crippled(self, location: ShipLocation) -> bool:
        """Whether it should go to a yard: not if the season would end before it could sail again."""
        damage = hull_damage(self._view, location.id)
        hull = season_of(self._view).hull_size(self._view, self._view.get(Ship, location.id))
        at_a_yard = is_own_yard(self._view, self._side, location.system) and not self._danger(location.system)
        hurt = damage > 0 if at_a_yard else damage >= CRIPPLED * hull
        return hurt and any(len(self._routes[location.system][yard]) + 1 < self._moves_left for yard in self._yards)

    def _to_a_yard(self, location: ShipLocation) -> PlannedOrder:
        routes = self._routes[location.system]
        yard = min(self._yards, key=lambda name: len(routes[name]))
        if routes[yard]:
            return PlannedOrder(location, routes[yard], "avoid", "ready")
        return PlannedOrder(location, (), "engage", "ready" if self._danger(yard) else "repair")
