"""Finding the enemy. Sensors are set for a whole phase, and what they once see they track until it ends."""

from collections.abc import Iterable, Sequence
from functools import cache

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import distance
from rules.battle.teams import teams_among
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.starcruiser.events import BlipIdentified, BlipRoll, BlipsRolled
from rules.starcruiser.kafers import is_kafer
from rules.starcruiser.records import Contact, HexPosition, StarCruiserBattle, contacts_of
from rules.starcruiser.sensors.blips import BlipTracks, TeamTracks, Tracker, need_to_identify
from rules.starcruiser.sensors.board import Board
from rules.starcruiser.tables import Tables, tables_of
from rules.starcruiser.units import Key, Unit

ALWAYS_SEEN_WITHIN = 1


def is_illuminated(target: Unit, lit: Iterable[Unit]) -> bool:
    """By any other unit, a friend included."""
    return any(
        other.key != target.key and other.range_to(target) <= other.active and other.lights(target) for other in lit
    )


def sees(tables: Tables, observer: Unit, target: Unit, lit: Iterable[Unit]) -> bool:
    """By its sensors."""
    apart = observer.range_to(target)
    if apart <= tables.reach(observer.passive, target.radiated(observer)):
        return True
    reflected = target.reflected(observer)
    if observer.lights(target) and apart <= tables.reach(observer.active, reflected):
        return True
    brighter = reflected > target.radiated(observer)
    return brighter and apart <= tables.reach(observer.passive, reflected) and is_illuminated(target, lit)


class Detection:
    """One detection phase, and the moves that follow it."""

    def __init__(self, draft: Draft, battle: Battle) -> None:
        self._draft, self._battle, self._tables = draft, battle, tables_of(draft)
        self.board, self._furthest = Board(draft, battle), cache(self._tables.furthest)
        self._teams = teams_among(draft, battle.id, battle.sides)
        self._has_blips = draft.get(StarCruiserBattle, battle.id).blips
        stored = {each.team: each for each in (draft.find(BlipTracks, battle.id) or BlipTracks(id=battle.id)).teams}
        self.trackers: dict[int, Tracker] = {}
        """By side. Allies share one."""
        for team in self._teams:
            tracks = stored.get(team[0], TeamTracks(team=team[0])) if self._has_blips else None
            self.trackers |= dict.fromkeys(team, Tracker(tracks))
        ships = ships_in(draft, battle)
        kafers = {ship.side for ship in ships if is_kafer(draft, ship)}
        self._unwarned = {s.id for s in ships if s.side in kafers and not draft.get(HexPosition, s.id).has_detected}
        """The ships whose finding an enemy would rouse Kafers."""
        self.sweep()

    def are_enemies(self, side: int, other: int) -> bool:
        return self.trackers[side] is not self.trackers[other]

    def _sight(self, unit: Unit) -> int:
        """It detects nothing further off, unless that is lit."""
        return max(ALWAYS_SEEN_WITHIN, self._furthest(max(unit.passive, unit.active if unit.lit else 0)))

    def sweep(self) -> None:
        everyone = self.board.everyone()
        for team in self._teams:
            tracker = self.trackers[team[0]]
            targets = [unit for unit in everyone if unit.side not in team]
            for observer in (unit for unit in everyone if unit.side in team and self.board.reports(unit)):
                (x, y), far = observer.at, self._sight(observer)
                for target in [t for t in targets if t.lit or (abs(t.at[1] - y) <= far and abs(t.at[0] - x) <= far)]:
                    self._look(tracker, observer, target)
                if not self._unwarned:
                    targets = [target for target in targets if not tracker.knows(target)]

    def near(self, mover: Unit, hexes: int) -> list[Key]:
        """The enemies that may learn of a unit, or that it may learn of, in a move of this length."""
        own, warned, sight = self.trackers[mover.side], mover.key[0] not in self._unwarned, self._sight(mover)
        known_to = {side for side, tracker in self.trackers.items() if tracker.knows(mover)}
        near = []
        for other in (other for other in self.board.everyone() if self.trackers[other.side] is not own):
            watches = other.side not in known_to or other.key[0] in self._unwarned
            watched = not (warned and own.knows(other))
            if not watches and not watched:
                continue
            far = max(watches and self._sight(other), watched and sight)
            if mover.lit or other.lit or distance(mover.at, other.at) <= far + hexes:
                near.append(other.key)
        return near

    def sweep_from(self, mover: Unit, near: Sequence[Key]) -> None:
        """Look again, only at and from a unit that has moved."""
        reports, own = self.board.reports(mover), self.trackers[mover.side]
        for other in filter(None, map(self.board.units.get, near)):
            if reports:
                self._look(own, mover, other)
            self._look(self.trackers[other.side], other, mover, reports=False)

    def _look(self, tracker: Tracker, observer: Unit, target: Unit, reports: bool = True) -> None:
        """`reports` is whether the observer is already known to have a link."""
        known, warns = tracker.knows(target), observer.key[0] in self._unwarned and not target.is_decoy
        if known and not warns:
            return
        apart = distance(observer.at, target.at)
        plain = apart <= ALWAYS_SEEN_WITHIN or target.lights(observer)
        if not plain:
            if (target.key in tracker.detected and not known) or apart > self._sight(observer):
                return
            if not sees(self._tables, observer, target, self.board.lit.values()):
                return
        if not reports and not self.board.reports(observer):
            return
        tracker.detected.add(target.key)
        if plain:
            tracker.identify(target)
        if warns and tracker.knows(target):
            self._warn(observer)

    def _warn(self, observer: Unit) -> None:
        if (id := observer.key[0]) in self._unwarned:
            self._unwarned.remove(id)
            self._draft.update(self._draft.get(HexPosition, id), has_detected=True)

    def expose(self, unit: Unit) -> None:
        """To all its enemies."""
        for team in (team for team in self._teams if unit.side not in team):
            self.trackers[team[0]].identify(unit)

    def confuse(self, decoy: Unit) -> None:
        for team in (team for team in self._teams if decoy.side not in team):
            self.trackers[team[0]].confuse((decoy.key[0], ""), decoy.key)

    def examine_blips(self, side: int, ships: Sequence[Ship]) -> None:
        """One roll for each, by whichever of these ships and their remotes has the best chance."""
        draft, tracker, die = self._draft, self.trackers[side], self._tables.die
        observers = [unit for ship in ships for unit in self.board.of_ship(ship.id) if self.board.reports(unit)]
        rolls = []
        with draft.sealed_for(side):
            for blip, units in tracker.blips(self.board.everyone()).items() if observers else ():
                need, best = min((need_to_identify(die, each, blip.at), n) for n, each in enumerate(observers))
                if need > die:
                    continue
                rolls.append(
                    BlipRoll(number=blip.number, die=draft.dice.die(f"identifying {blip.name}", die), need=need)
                )
                for unit in units if rolls[-1].die >= need else ():
                    tracker.identify(unit)
                    if unit.crewed:
                        self._warn(observers[best])
            if rolls:
                draft.emit(BlipsRolled(rolls=tuple(rolls)))

    def behind(self, side: int, number: int) -> list[Unit]:
        """What a side's blip is made of, identified or not, as far as that is now detected."""
        tracker = self.trackers[side]
        keys = sorted(key for key, each in tracker.numbers.items() if each == number and key in tracker.detected)
        return list(filter(None, map(self.board.units.get, keys)))

    def mark_plots(self) -> None:
        """A ship that is no longer seen stays where it last was. Remotes are sorted so as not to tell their ships."""
        draft, battle, everyone = self._draft, self._battle, self.board.everyone()
        for team in self._teams:
            tracker = self.trackers[team[0]]
            blips = list(tracker.blips(everyone))
            live = [_contact(u, tracker.numbers.get(u.key)) for u in everyone if tracker.knows(u) and not u.is_decoy]
            seen = {contact.ship for contact in live}
            for plot in (contacts_of(draft, battle.id, side) for side in team):
                allies = (unit for unit in everyone if unit.crewed and unit.side in team and unit.side != plot.side)
                gone = (old for old in plot.contacts if old.ship and old.ship not in seen)
                stale = [
                    old.replace(lost_on=old.lost_on or battle.turn)
                    for old in gone
                    if draft.get(Ship, old.ship or 0).active
                ]
                order = sorted([*live, *stale], key=lambda c: (not c.ship, c.name, c.at, c.course, c.speed, c.count))
                plotted = tracker.plotted(blips, plot.blips, battle.turn)
                draft.update(plot, decoys=tracker.decoys_plotted(plot.decoys, battle.turn))
                draft.update(plot, contacts=tuple(order), allies=tuple(map(_contact, allies)), blips=plotted)
            for number, units in sorted(tracker.found.items()):
                names = tuple(sorted(unit.name for unit in units if unit.crewed))
                draft.emit(BlipIdentified(audience=Audience(sides=team), number=number, ship_names=names))
            tracker.found.clear()
        if self._has_blips:
            draft.put(BlipTracks(id=battle.id, teams=tuple(self.trackers[team[0]].stored() for team in self._teams)))


def _contact(unit: Unit, blip: int | None = None) -> Contact:
    return Contact(
        ship=unit.key[0] if unit.crewed else None,
        name=unit.name,
        sort=unit.sort,
        count=unit.count,
        at=unit.at,
        course=unit.course,
        speed=unit.speed,
        blip=blip,
    )
