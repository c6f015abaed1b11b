"""The map's part in the weekly turn.

All that is announced is settled before any ship moves, so the announcement can say nothing of that week's moves.
"""

from collections.abc import Iterator

from rules.battle.spoils import add_to_pool, awards
from rules.campaign import columns
from rules.campaign.crews import fill_berths
from rules.campaign.starmap.atlas import Atlas
from rules.campaign.starmap.dispatches import Dispatches, names_of
from rules.campaign.starmap.intelligence import survey
from rules.campaign.starmap.meetings import Moves, by_side
from rules.campaign.starmap.missions import carry_out_missions
from rules.campaign.starmap.moves import duty_at
from rules.campaign.starmap.numbers import numbers
from rules.campaign.starmap.records import Admiralty, Station, contested, free_stations
from rules.campaign.starmap.staff import muster_the_computer, play_the_empty_seats
from rules.campaign.starmap.yards import launch_keels, patch_up, repair_hull
from rules.core.charter import Side
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.words import count, listed
from rules.fullthrust.vessel import Alert

_CAUGHT = {"repair": Alert.WHITE, "train": Alert.GREEN, "ready": Alert.RED}


class MapWeek:
    """Call `work`, then `crew` once there are new recruits, and `move` once the next week has its number."""

    def __init__(self, draft: Draft) -> None:
        self._draft, self._dispatches = draft, Dispatches()

    def work(self) -> dict[str, list[str]]:
        """Returns the announcement's sections."""
        draft = self._draft
        mustered = list(muster_the_computer(draft)) if draft.week == draft.get(Atlas, 0).first_week else []
        play_the_empty_seats(draft)
        led = self._leader()
        missions = list(carry_out_missions(draft, self._dispatches))
        war = [*mustered, *self._pay(), *self._outlook(led)]
        self._do_duties()
        return {columns.WAR: war, columns.MISSIONS: missions}

    def crew(self) -> dict[str, list[str]]:
        draft = self._draft
        launches = list(launch_keels(draft, self._dispatches))
        ships = sorted(draft.each(Ship, (s.id for s in free_stations(draft))), key=lambda ship: -ship.mass)
        postings = [f"{ship.name} takes on {listed(new)}." for ship in ships if (new := fill_berths(draft, ship))]
        return {columns.LAUNCHES: launches, "Replacements": postings}

    def move(self) -> None:
        draft = self._draft
        Moves(draft, self._dispatches).make()
        for station in draft.all(Station):
            draft.update(station, order=None)
        survey(draft)
        self._dispatches.send(draft)

    @property
    def is_the_last(self) -> bool:
        atlas = self._draft.get(Atlas, 0)
        best = max(self._draft.get(Side, side).victory_points for side in atlas.sides)
        return self._draft.week >= atlas.last_week or best >= (atlas.target or best + 1)

    def _pay(self) -> Iterator[str]:
        """A system with a battle in it pays nobody."""
        draft, atlas, fought_over = self._draft, self._draft.get(Atlas, 0), contested(self._draft)
        for admiralty in draft.all(Admiralty):
            systems = [atlas.system(name) for name in admiralty.systems if name not in fought_over]
            points, planets = sum(system.value for system in systems), sum(system.planet for system in systems)
            supply, side = points * numbers().pay.supply_per_value, draft.get(Side, admiralty.side)
            draft.update(side, victory_points=side.victory_points + points, planets=planets)
            draft.update(admiralty, supply=admiralty.supply + supply)
            self._dispatches.add(side.id, f"Our systems paid {count(points, 'victory point')} and {supply} supply.")
            yield f"{side.name} holds {count(planets, 'planet')}, and earns {count(points, 'victory point')}."

    def _leader(self) -> str | None:
        first, *others = sorted(self._draft.all(Side), key=lambda side: -side.victory_points)
        return None if others and others[0].victory_points == first.victory_points else first.name

    def _outlook(self, led: str | None) -> Iterator[str]:
        atlas = self._draft.get(Atlas, 0)
        if (leads := self._leader()) not in (led, None):
            yield f"{leads} takes the lead" + (f" from {led}." if led else ".")
        if not self.is_the_last:
            left = atlas.last_week - self._draft.week
            target = f", unless a side reaches {atlas.target} first" if atlas.target else ""
            yield "Next week is the last." if left == 1 else f"{left} weeks are left{target}."

    def _do_duties(self) -> None:
        """Nothing docks or trains while there is a battle in its system."""
        draft, tell, fought_over = self._draft, self._dispatches.add, contested(self._draft)
        stations = [
            draft.update(s, alert=Alert.RED if s.system in fought_over else _CAUGHT[duty_at(draft, s)])
            for s in free_stations(draft)
        ]
        points = awards()["training"].points
        for side, own in by_side(stations).items():
            if patched := [station for station in own if patch_up(draft, station.id)]:
                tell(side, f"Systems and armour were mended aboard {names_of(draft, patched)}.")
            for station in (station for station in own if station.alert is Alert.WHITE):
                tell(side, repair_hull(draft, station))
            if trained := [station for station in own if station.alert is Alert.GREEN]:
                for ship in draft.each(Ship, (station.id for station in trained)):
                    add_to_pool(draft, ship, points)
                tell(side, f"{names_of(draft, trained)} trained: {points} points a ship.")
