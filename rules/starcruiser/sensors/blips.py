"""Blips: what a team has detected and not identified.

A blip's number, its place in any list and the roll to identify it depend on its hex alone, and never on what it is.
"""

from collections.abc import Iterable
from typing import Literal

from rules.battle.maps.hexes import Hex, distance
from rules.core.grouping import grouped
from rules.core.model import Frozen, Record
from rules.starcruiser.design import Ordnance
from rules.starcruiser.records import Blip
from rules.starcruiser.sectors import sector_of
from rules.starcruiser.units import Key, Unit

TURNS_PLOTTED = 1
"""How long a lost blip stays on the plot, after the turn in which it was lost."""


class TeamTracks(Frozen):
    team: int
    """Its first side."""
    last_number: int = 0
    numbers: tuple[tuple[Key, int], ...] = ()
    identified: tuple[Key, ...] = ()


class BlipTracks(Record):
    """What each blip really is. The id is the battle's."""

    kind: Literal["blip-tracks"] = "blip-tracks"
    teams: tuple[TeamTracks, ...] = ()

    def seen_by(self, side: int | None) -> bool:
        return False  # one side would learn what a blip is, and the other that it has been detected


def need_to_identify(die: int, observer: Unit, at: Hex) -> int:
    """The roll must beat the die's size times the range, over the sensor's value. A passive sensor counts half."""
    lights = observer.lit and sector_of(observer.at, observer.course, at) in observer.lit
    halves = max(observer.passive, 2 * observer.active if lights else 0)
    return 2 * die * distance(observer.at, at) // halves + 1 if halves else die + 1


class Tracker:
    """What one team makes of the enemy during one phase. Without `tracks`, all that it detects is identified."""

    def __init__(self, tracks: TeamTracks | None) -> None:
        self._tracks = tracks
        self.detected: set[Key] = set()
        self.numbers = dict(tracks.numbers) if tracks else {}
        self._identified = set(tracks.identified) if tracks else set()
        self._last_number = tracks.last_number if tracks else 0
        self.found: dict[int, list[Unit]] = {}
        """By its number, what each blip has lately turned out to be."""

    def knows(self, unit: Unit) -> bool:
        """Whether it is detected and identified. A missile or a drone is plain at once."""
        return unit.key in self.detected and (
            not self._tracks or unit.key in self._identified or isinstance(unit.design, Ordnance)
        )

    def identify(self, unit: Unit) -> None:
        self.detected.add(unit.key)
        if not self.knows(unit):
            self._identified.add(unit.key)
            if number := self.numbers.get(unit.key):
                self.found.setdefault(number, []).append(unit)

    def confuse(self, ship: Key, decoy: Key) -> None:
        """A ship and the decoy that it launches cannot be told apart."""
        if ship in self._identified:
            self._identified.remove(ship)
            self.numbers.pop(ship, None)
        if ship in self.numbers:
            self.numbers[decoy] = self.numbers[ship]
        if ship in self.detected:
            self.detected.add(decoy)

    def blips(self, everyone: Iterable[Unit]) -> dict[Blip, list[Unit]]:
        """Blips that meet take the lowest number. When one divides, the part in the lowest column keeps it."""
        unknown = (unit for unit in everyone if unit.key in self.detected and not self.knows(unit))
        blips, taken = {}, {self.numbers.get(key) for key in self._identified}
        for at, units in sorted(grouped(unknown, lambda unit: unit.at).items()):
            old = {self.numbers[unit.key] for unit in units if unit.key in self.numbers} - taken
            if not old:
                self._last_number += 1
            taken.add(number := min(old, default=self._last_number))
            self.numbers.update((unit.key, number) for unit in units)
            blips[Blip(number=number, at=at)] = units
        return dict(sorted(blips.items(), key=lambda each: each[0].number))

    def plotted(self, live: Iterable[Blip], before: Iterable[Blip], turn: int) -> tuple[Blip, ...]:
        """With those lately lost, where they were last seen."""
        blips = {blip.number: blip for blip in live}
        for old in before:
            if old.number not in self.found and turn - (lost_on := old.lost_on or turn) <= TURNS_PLOTTED:
                blips.setdefault(old.number, old.replace(lost_on=lost_on))
        return tuple(blips[number] for number in sorted(blips))

    def decoys_plotted(self, before: Iterable[Blip], turn: int) -> tuple[Blip, ...]:
        found = (
            Blip(number=number, at=min(unit.at for unit in units), lost_on=turn)
            for number, units in sorted(self.found.items())
            if all(unit.is_decoy for unit in units)
        )
        return *(old for old in before if turn - (old.lost_on or turn) <= TURNS_PLOTTED), *found

    def stored(self) -> TeamTracks:
        assert self._tracks
        numbers, identified = tuple(sorted(self.numbers.items())), tuple(sorted(self._identified))
        return self._tracks.replace(last_number=self._last_number, numbers=numbers, identified=identified)
