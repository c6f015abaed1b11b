"""What the computer makes of its side's view: where the enemy is, or may be, and what each system is worth."""

from collections.abc import Callable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass
from functools import cache
from math import inf

from rules.campaign.diplomacy.treaties import at_war, is_closed_to
from rules.campaign.starmap.contest.pay import clear_leader
from rules.campaign.starmap.fog_of_war import Intelligence, enemies_seen, watched
from rules.campaign.starmap.map import StarMap, on_the_map, routes_from, season_of
from rules.campaign.starmap.records import SideHoldings, contested, holder_of
from rules.core.grouping import grouped
from rules.core.ships import Ship, fleet
from rules.core.state import View

NEIGHBOURS_WEIGH = 0.5
"""How likely an enemy a lane away is to be met."""
WORTH_OF_A_YARD = 2
WORTH_OF_ANY_SYSTEM = 0.4
WORTH_OF_A_LOOK = 0.15
"""For each system that a scout would bring into sight."""


@dataclass(frozen=True)
class EnemyFleet:
    """Ships that were last seen together."""

    strengths: tuple[float, ...]
    side: int
    places: tuple[str, ...]
    """Where it may be now."""


class Estimate:
    def __init__(self, view: View, random: Callable[[str], float]) -> None:
        """`random` gives a number from 0 to 1 for any question. It settles ties, so that no corner is favoured."""
        assert view.side
        self.view, self.side, self.random = view, view.side, cache(random)
        self.star_map, self.held = view.get(StarMap, 0), view.get(SideHoldings, view.side).systems
        self.systems = {system.name: system for system in self.star_map.systems}
        self.holders = {name: holder_of(view, name) for name in self.systems}
        self.at_peace = {name for name, held in self.holders.items() if held and not at_war(view, self.side, held)}
        """The systems that it cannot take: its own, and those of sides with which it has a treaty."""
        closed = {name for name, holder in self.holders.items() if is_closed_to(view, self.side, holder)}
        lanes = [s.replace(lanes=tuple(end for end in s.lanes if end not in closed)) for s in self.systems.values()]
        self.routes = {name: routes_from(lanes, name) for name in self.systems}
        """To wherever a truce lets it go."""
        leading = clear_leader(view)
        self.leaders = {name for name, holder in self.holders.items() if leading and holder == leading}
        """The systems of the side that clearly leads, where there are several enemies to choose from."""
        self.in_sight, self.contested = watched(view, view.side), contested(view)
        self.moves_left = self.star_map.last_week - view.week
        self.fleets = list(self._enemy_fleets())
        self.enemy = dict.fromkeys(self.systems, 0.0)
        """The strength to be expected in each system now."""
        for each in self.fleets:
            for name in each.places:
                self.enemy[name] += sum(each.strengths) / len(each.places)

    def as_the_enemy(self, side: int, ours: Mapping[str, float], random: Callable[[str], float]) -> "Estimate":
        """What this side would make of the map, if it could see our strength in each system."""
        theirs = copy(self)
        theirs.side, theirs.random, theirs.in_sight = side, cache(random), set(self.systems)
        theirs.held = tuple(name for name, holder in self.holders.items() if holder == side)
        theirs.at_peace, theirs.enemy = set(theirs.held), {name: ours.get(name, 0) for name in self.systems}
        return theirs

    def strength(self, ship: int) -> float:
        return season_of(self.view).strength(self.view, self.view.get(Ship, ship))

    def distance(self, start: str, end: str) -> float:
        return len(self.routes[start][end]) if end in self.routes[start] else inf

    def danger(self, system: str) -> float:
        """The enemy that ships may meet there as the week ends."""
        near = max((self.enemy[name] for name in self.systems[system].lanes), default=0)
        return self.enemy[system] + NEIGHBOURS_WEIGH * near

    def value(self, name: str) -> float:
        system = self.systems[name]
        return system.value + WORTH_OF_A_YARD * system.yard + WORTH_OF_ANY_SYSTEM

    def look(self, name: str) -> float:
        """What it is worth to see the systems beyond this one."""
        return WORTH_OF_A_LOOK * sum(each not in self.in_sight for each in self.systems[name].lanes)

    def is_home_ground(self, system: str) -> bool:
        """Whether no enemy can have come so far since the season began."""
        homes = (home.system for home in self.star_map.homes if home.side not in (None, self.side))
        return all(self.distance(home, system) > self.view.week - self.star_map.first_week for home in homes)

    def _enemy_fleets(self) -> Iterator[EnemyFleet]:
        """One that is out of sight has gone a lane a week at most, from where it was seen or else from its home."""
        view = self.view
        seen = {
            ship.id: (sighting.system, sighting.week)
            for sighting in view.get(Intelligence, self.side).sightings
            for ship in enemies_seen(view, self.side, sighting.system)
        }

        def last_known(ship: Ship) -> tuple[int, str, int]:
            at_home = self.star_map.home_of(ship.side) or "", self.star_map.first_week
            return ship.side, *seen.get(ship.id, at_home)

        enemies = [ship for ship in fleet(view) if at_war(view, self.side, ship.side) and on_the_map(view, ship)]
        for (side, system, week), ships in grouped(enemies, last_known).items():
            reached = (
                name for name, route in self.star_map.routes_from(system).items() if len(route) <= view.week - week
            )
            in_sight = ships[0].id in seen and system in self.in_sight
            if places := (system,) if in_sight else tuple(name for name in reached if name not in self.in_sight):
                yield EnemyFleet(tuple(self.strength(ship.id) for ship in ships), side, places)
