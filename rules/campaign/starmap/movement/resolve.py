"""The week's moves, made all at once: who passes, who slips away, who must fight, and who holds what."""

from collections.abc import Iterable, Mapping, Sequence

from rules.battle.battle import Battle
from rules.battle.teams import team_of
from rules.campaign.diplomacy.treaties import at_war, combatants, is_closed_to
from rules.campaign.starmap.dispatches import Dispatches, names_of
from rules.campaign.starmap.hidden_dice import hidden_die
from rules.campaign.starmap.map import StarMap, season_of
from rules.campaign.starmap.movement import events
from rules.campaign.starmap.movement.ftl_and_tugs import stranded
from rules.campaign.starmap.movement.retreat import fall_back
from rules.campaign.starmap.records import Encounter, ShipLocation, SideHoldings, contested, free_locations, holder_of
from rules.campaign.starmap.season_rules import season_rules
from rules.core.draft import Draft
from rules.core.grouping import grouped
from rules.core.ships import Ship
from rules.core.state import Campaign


def by_side(locations: Iterable[ShipLocation]) -> dict[int, list[ShipLocation]]:
    return grouped(locations, lambda location: location.side)


def take_system(draft: Draft, system: str, side: int) -> int | None:
    """Returns the side that lost it."""
    loser = holder_of(draft, system)
    if loser == side:
        return None
    if loser:
        theirs = draft.get(SideHoldings, loser)
        draft.update(theirs, systems=tuple(name for name in theirs.systems if name != system))
    ours = draft.get(SideHoldings, side)
    draft.update(ours, systems=(*ours.systems, system))
    return loser


def claimant(campaign: Campaign, system: str, forces: Mapping[int, Sequence[ShipLocation]]) -> int | None:
    """Which of the sides that share a system takes it from an absent holder: the strongest that is at war with it."""
    holder = holder_of(campaign, system)
    if holder in forces:
        return None
    return max(
        (side for side in sorted(forces) if holder is None or at_war(campaign, side, holder)),
        key=lambda side: sum(campaign.get(Ship, location.id).points for location in forces[side]),
        default=None,
    )


class Moves:
    def __init__(self, draft: Draft, dispatches: Dispatches) -> None:
        self._draft, self._tell = draft, dispatches.add
        self._star_map = draft.get(StarMap, 0)

    def make(self) -> None:
        draft = self._draft
        for location in draft.all(ShipLocation):
            draft.update(location, came_from=None)
        for lane, locations in grouped(self._sailing(), lambda s: tuple(sorted((s.system, s.route[0])))).items():
            self._travel(lane, self._without_the_beaten(lane, locations))
        for system in self._star_map.systems:
            self._meet(system.name)
        for name, locations in self._at_peace().items():
            if side := claimant(draft, name, by_side(locations)):
                self._claim(name, side)

    def _at_peace(self) -> dict[str, list[ShipLocation]]:
        closed = contested(self._draft)
        return grouped((s for s in free_locations(self._draft) if s.system not in closed), lambda s: s.system)

    def _sailing(self) -> list[ShipLocation]:
        """Those that have a route, are not in dock, are free to enter the next system, and have the means."""
        draft, sailing = self._draft, []
        under_orders = (s for s in free_locations(draft) if s.route and not s.in_dock)
        for (side, start, end), convoy in grouped(under_orders, lambda s: (s.side, s.system, s.route[0])).items():
            if end in contested(draft):
                self._tell(
                    side, events.FleetStayed(ships=names_of(draft, convoy), system=start, why="battle", battle_at=end)
                )
                continue
            if (holder := holder_of(draft, end)) and is_closed_to(draft, side, holder):
                stayed = events.FleetStayed(ships=names_of(draft, convoy), system=start, why="truce")
                self._tell(side, stayed.replace(truce_with=draft.side_name(holder)))
                continue
            if left := stranded(draft, convoy):
                self._tell(side, events.FleetStayed(ships=names_of(draft, left), system=start, why="no-tug"))
            sailing += [location for location in convoy if location not in left]
        return sailing

    def _without_the_beaten(self, lane: tuple[str, ...], locations: list[ShipLocation]) -> list[ShipLocation]:
        """They give way to last week's victor on the lane, or one scout a week could bar it to any fleet for ever."""
        draft = self._draft
        for fought in draft.all(Encounter):
            if not fought.victor or (fought.system, fought.lane_to) != lane:
                continue
            battle = draft.get(Battle, fought.battle or 0)
            team = team_of(draft, battle.id, fought.victor)
            victors = [location for location in locations if location.side in team]
            beaten = [s for s in locations if s.side in battle.sides and s.side not in team]
            beaten = [s for s in beaten if any(_cross(draft, [s, victor]) for victor in victors)]
            if battle.closed_week == draft.week - 1:
                for (side, start), own in grouped(beaten, lambda s: (s.side, s.system)).items():
                    victor = draft.side_name(fought.victor)
                    self._tell(
                        side,
                        events.FleetStayed(ships=names_of(draft, own), system=start, why="right-of-way", victor=victor),
                    )
                locations = [location for location in locations if location not in beaten]
        return locations

    def _travel(self, lane: tuple[str, ...], locations: list[ShipLocation]) -> None:
        """Enemies cross if they come from opposite ends. Those that avoid the fight go on their way."""
        draft, passing = self._draft, locations
        if _cross(draft, locations):
            slipping = [s for own in by_side(locations).values() for s in self._slipping(own, locations)]
            caught = _fighting(draft, [location for location in locations if location not in slipping])
            for side, own in by_side(slipping).items():
                self._tell(side, events.SlippedPast(ships=names_of(draft, own), lane=lane))
            if _cross(draft, caught):
                self._join_battle(lane[0], lane[1], caught)
                passing = [location for location in locations if location not in caught]
        for (side, end, onward), convoy in grouped(passing, lambda s: (s.side, s.route[0], s.route[-1])).items():
            for location in convoy:
                draft.update(location, system=end, route=location.route[1:], came_from=location.system)
            bound = onward if onward != end else None
            self._tell(side, events.FleetArrived(ships=names_of(draft, convoy), system=end, bound_for=bound))

    def _meet(self, system: str) -> None:
        draft, locations = self._draft, self._at_peace().get(system, [])
        locations, holder = _fighting(draft, locations), holder_of(draft, system)
        sides, unopposed = by_side(locations), not any(map(_engages, locations))
        for side, own in sides.items():
            stays = unopposed and holder is not None and not at_war(draft, side, holder)
            haven, gone = fall_back(draft, [] if stays else self._slipping(own, locations), system)
            if haven:
                names = names_of(draft, gone)
                self._tell(side, events.BattleAvoided(ships=names, system=system, refuge=haven))
                for other in (other for other in sides if at_war(draft, side, other)):
                    self._tell(other, events.EnemySlippedAway(ships=names, side=draft.side_name(side), system=system))
        if sides and (staying := _fighting(draft, self._at_peace().get(system, []))):
            self._join_battle(system, None, staying)

    def _slipping(self, own: Sequence[ShipLocation], present: Sequence[ShipLocation]) -> list[ShipLocation]:
        """One die for all of a side's ships that would avoid battle. None is needed if no enemy wants one."""
        draft, rule = self._draft, season_rules().stances
        avoiding = [location for location in own if location.stance == "avoid" and not location.in_dock]
        avoiding = [location for location in avoiding if location not in stranded(draft, avoiding)]
        engaging = [other for other in present if at_war(draft, own[0].side, other.side) and _engages(other)]
        if not (avoiding and engaging):
            return avoiding
        faster = self._slowest(avoiding) > self._slowest(engaging)
        need, die = rule.avoid_on_if_faster if faster else rule.avoid_on, hidden_die(draft, "avoiding battle")
        if die < need:
            self._tell(own[0].side, events.AvoidanceFailed(ships=names_of(draft, avoiding), die=die, need=need))
        return avoiding if die >= need else []

    def _slowest(self, locations: Sequence[ShipLocation]) -> int:
        draft = self._draft
        return min(season_of(draft).speed(draft, draft.get(Ship, location.id)) for location in locations)

    def _join_battle(self, system: str, lane_to: str | None, locations: Sequence[ShipLocation]) -> None:
        """A side tries for surprise only if all of its ships there are ordered to, and none is in dock."""
        draft = self._draft
        ambushes = [
            (side, hidden_die(draft, "surprise") >= season_rules().stances.surprise_on)
            for side, own in by_side(locations).items()
            if all(location.stance == "surprise" and not location.in_dock for location in own)
        ]
        encounter = Encounter(
            id=draft.new_id(),
            system=system,
            lane_to=lane_to,
            week=draft.week,
            ships=tuple(sorted(location.id for location in locations)),
            due=draft.now,
            ambushes=tuple(ambushes),
        )
        draft.put(encounter)
        for side, own in by_side(locations).items():
            self._tell(side, events.EnemyMet(ships=names_of(draft, own), system=system, lane_to=lane_to))

    def _claim(self, system: str, side: int) -> None:
        draft = self._draft
        if holder_of(draft, system) == side:
            return
        if loser := take_system(draft, system, side):
            self._tell(loser, events.SystemLost(system=system, to=draft.side_name(side)))
        self._tell(side, events.SystemClaimed(system=system, loser=draft.side_name(loser) if loser else None))


def _engages(location: ShipLocation) -> bool:
    return location.stance != "avoid" and not location.in_dock


def _fighting(campaign: Campaign, locations: Sequence[ShipLocation]) -> list[ShipLocation]:
    sides = combatants(campaign, by_side(locations))
    return [location for location in locations if location.side in sides]


def _cross(campaign: Campaign, locations: Sequence[ShipLocation]) -> bool:
    ends = {(location.side, location.system) for location in locations}
    return any(here != there and at_war(campaign, side, other) for side, here in ends for other, there in ends)
