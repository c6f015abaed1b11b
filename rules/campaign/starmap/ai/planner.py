"""The computer player. It is given its side's view and nothing more, and plans one week as a player would."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from rules.campaign.starmap.ai.aims import CadetsAims, CaptainsAims
from rules.campaign.starmap.ai.estimate import Estimate
from rules.campaign.starmap.ai.forecast import AdmiralsAims
from rules.campaign.starmap.ai.groups import errands, task_groups
from rules.campaign.starmap.contest.relief import relief_systems
from rules.campaign.starmap.map import season_of
from rules.campaign.starmap.missions.away_missions import mission_at
from rules.campaign.starmap.movement.fleet_orders import hull_damage
from rules.campaign.starmap.movement.ftl_and_tugs import mobility_of
from rules.campaign.starmap.peoples import stock_designs
from rules.campaign.starmap.records import ShipLocation, SideHoldings, Stance, free_locations
from rules.campaign.starmap.season_rules import rules_on_the_map
from rules.campaign.starmap.shipyards import yards_of
from rules.core.options import Level
from rules.core.ships import Design, Ship, WeeklyOrder
from rules.core.state import View
from rules.officers.officer import Officer, aboard

CRIPPLED = 0.4
"""The share of its hull that a ship must lose to be sent to a yard."""
OUTMATCHED = 0.75
"""With less than this against each point of the enemy's, it avoids battle."""
FAIR_CHANCE = 0.5
MOST_TO_SAVE = 500
"""The supply that it will wait for, to afford a design."""
_AIMS: dict[Level, type[CaptainsAims | AdmiralsAims]] = {
    "cadet": CadetsAims,
    "captain": CaptainsAims,
    "admiral": AdmiralsAims,
}


@dataclass(frozen=True)
class PlannedOrder:
    location: ShipLocation
    route: tuple[str, ...]
    stance: Stance
    order: WeeklyOrder


class StarMapAI:
    def __init__(self, view: View, random: Callable[[str], float], level: Level) -> None:
        self._view, self._level, self._estimate = view, level, Estimate(view, random)
        self._yards = yards_of(view, self._estimate.side)

    def fleet_orders(self) -> Iterator[PlannedOrder]:
        """Badly damaged ships go to a yard, tugs fetch ships, and the others take or hold systems."""
        estimate, ships = self._estimate, free_locations(self._view)
        for location in [s for s in ships if mobility_of(self._view, s.id).ftl and self._is_crippled(s)]:
            ships.remove(location)
            yield self._to_a_yard(location)
        groups = task_groups(estimate, ships, use_tugs=self._level != "cadet")
        moving = {location.id for group in groups for location in group.ships}
        fixed = [location for location in ships if location.id not in moving]
        together: defaultdict[str, float] = defaultdict(float)
        for location in fixed:
            together[location.system] += estimate.strength(location.id)
        aims = dict(errands(estimate, groups, fixed if self._level != "cadet" else ()))
        aims |= _AIMS[self._level](estimate, dict(together)).choose([group for group in groups if group not in aims])
        routes = {group: estimate.routes[group.system][aim] for group, aim in aims.items()}
        for group, route in routes.items():
            together[route[0] if route else group.system] += group.strength
        for group, route in routes.items():
            strength = together[route[0] if route else group.system]
            yield from (self._orders(location, route, strength) for location in group.ships)
        yield from (PlannedOrder(location, (), "engage", "ready") for location in fixed if location.route)

    def parties(self) -> Iterator[tuple[ShipLocation, Sequence[Officer]]]:
        best: dict[str, tuple[float, ShipLocation, Sequence[Officer]]] = {}
        for location in free_locations(self._view):
            if mission := mission_at(self._view, location):
                way, party = mission.best_plan(aboard(self._view, location.id))
                chance = way.chance(party) if party else 0
                if chance >= FAIR_CHANCE and chance > best.get(location.system, (0,))[0]:
                    best[location.system] = (chance, location, party)
        return ((location, party) for _, location, party in best.values())

    def relief(self) -> str | None:
        """Where it should go, if any can be had: out of danger, and then where there is most to gain."""
        estimate = self._estimate
        systems = relief_systems(self._view, estimate.side)
        return min(systems, key=lambda name: (estimate.danger(name), -estimate.value(name)), default=None)

    def builds(self) -> Iterator[tuple[Design, str]]:
        """It saves for one design, and for the repairs that it owes. The last week's launch would come too late."""
        yards = [yard for yard in self._yards if yard not in self._estimate.contested]
        if not yards or self._estimate.moves_left <= 0:
            return
        owed = sum(hull_damage(self._view, s.id) for s in self._view.all(ShipLocation) if self._is_crippled(s))
        supply = (
            self._view.get(SideHoldings, self._estimate.side).supply
            - owed * rules_on_the_map(self._view).supply_per_box
        )
        designs, yard = stock_designs(self._view, self._estimate.side), min(yards, key=self._estimate.danger)
        designs = [design for design in designs if design.points <= supply + MOST_TO_SAVE] or designs
        while (design := designs[int(self._estimate.random(f"design:{supply}") * len(designs))]).points <= supply:
            supply -= design.points
            yield design, yard

    def _orders(self, location: ShipLocation, route: tuple[str, ...], strength: float) -> PlannedOrder:
        """`strength` is that of all that end the week with it. It trains only where nothing can come at it unseen."""
        estimate, stop = self._estimate, route[0] if route else location.system
        danger = estimate.danger(stop)
        stance: Stance = "engage"
        if strength < danger * OUTMATCHED:
            stance = "avoid"
        elif strength < danger and self._level != "cadet" and estimate.random(f"surprise:{stop}") < FAIR_CHANCE:
            stance = "surprise"
        near = (stop, *estimate.systems[stop].lanes)
        safe = all(name in estimate.in_sight or estimate.is_home_ground(name) for name in near)
        trains = safe and not danger and not estimate.danger(location.system)
        return PlannedOrder(location, route, stance, "train" if trains else "ready")

    def _is_crippled(self, location: ShipLocation) -> bool:
        """Whether it should go to a yard: not if the season would end before it could sail again."""
        damage = hull_damage(self._view, location.id)
        hull = season_of(self._view).hull_size(self._view, self._view.get(Ship, location.id))
        at_a_yard = location.system in self._yards and not self._estimate.danger(location.system)
        hurt = damage > 0 if at_a_yard else damage >= CRIPPLED * hull
        return hurt and any(
            self._estimate.distance(location.system, yard) + 1 < self._estimate.moves_left for yard in self._yards
        )

    def _to_a_yard(self, location: ShipLocation) -> PlannedOrder:
        routes = self._estimate.routes[location.system]
        yard = min(self._yards, key=lambda name: self._estimate.distance(location.system, name))
        if routes[yard]:
            return PlannedOrder(location, routes[yard], "avoid", "ready")
        return PlannedOrder(location, (), "engage", "ready" if self._estimate.danger(yard) else "repair")
