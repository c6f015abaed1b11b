"""Finding the enemy. Sensors are set for a whole phase, and what they once see they track until it ends."""

from collections.abc import Sequence

from rules.battle.battle import Battle
from rules.battle.teams import team_of
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.starcruiser.records import Contact, HexPosition, contacts_of
from rules.starcruiser.sensors.control_links import links_of
from rules.starcruiser.tables import Tables, tables_of
from rules.starcruiser.units import Key, Unit, units_in

ALWAYS_SEEN_WITHIN = 1


def is_illuminated(target: Unit, everyone: Sequence[Unit]) -> bool:
    """By any other unit, a friend included."""
    return any(
        other.key != target.key and other.lights(target) and other.range_to(target) <= other.active
        for other in everyone
    )


def sees(tables: Tables, observer: Unit, target: Unit, illuminated: bool) -> bool:
    apart, reflected = observer.range_to(target), target.reflected(observer)
    if apart <= ALWAYS_SEEN_WITHIN or target.lights(observer):
        return True
    if observer.lights(target) and apart <= tables.reach(observer.active, reflected):
        return True
    return apart <= tables.reach(observer.passive, max(target.radiated(observer), reflected if illuminated else 0))


class Detection:
    """One detection phase, and the moves that follow it."""

    def __init__(self, draft: Draft, battle: Battle) -> None:
        self._draft, self._battle, self._tables = draft, battle, tables_of(draft)
        self.seen: set[Key] = set()
        """All that are known to their enemy."""
        self.sweep()

    def sweep(self, mover: Key | None = None) -> None:
        """Look again: everywhere, or only at and from one unit that has moved."""
        draft = self._draft
        everyone = list(units_in(draft, self._battle))
        for side in self._battle.sides:
            friends, team = [unit for unit in everyone if unit.side == side], team_of(draft, self._battle.id, side)
            links = {} if all(unit.crewed for unit in friends) else links_of(draft, friends)
            observers = [unit for unit in friends if unit.crewed or unit.key in links]
            alert = {unit.key[0] for unit in friends if draft.get(HexPosition, unit.key[0]).has_detected}
            for target in (unit for unit in everyone if unit.side not in team):
                watching = [each for each in observers if mover in (None, each.key, target.key)]
                if target.key in self.seen:
                    watching = [each for each in watching if each.key[0] not in alert]
                illuminated = bool(watching) and is_illuminated(target, everyone)
                for observer in (each for each in watching if sees(self._tables, each, target, illuminated)):
                    self.seen.add(target.key)
                    if not (position := draft.get(HexPosition, observer.key[0])).has_detected:
                        draft.update(position, has_detected=True)

    def mark_plots(self) -> None:
        """A ship that is no longer seen stays where it last was. Remotes are sorted so as not to tell their ships."""
        draft, battle = self._draft, self._battle
        everyone = list(units_in(draft, battle))
        seen = [unit for unit in everyone if unit.key in self.seen]
        for plot in (contacts_of(draft, battle.id, side) for side in battle.sides):
            team = team_of(draft, battle.id, plot.side)
            allies = (unit for unit in everyone if unit.crewed and unit.side in team and unit.side != plot.side)
            live = [_contact(unit) for unit in seen if unit.side not in team]
            gone = (old for old in plot.contacts if old.ship and (old.ship, "") not in self.seen)
            stale = [
                old.replace(lost_on=old.lost_on or battle.turn) for old in gone if draft.get(Ship, old.ship or 0).active
            ]
            order = sorted([*live, *stale], key=lambda c: (not c.ship, c.name, c.at, c.course, c.speed, c.count))
            draft.update(plot, contacts=tuple(order), allies=tuple(map(_contact, allies)))


def _contact(unit: Unit) -> Contact:
    return Contact(
        ship=unit.key[0] if unit.crewed else None,
        name=unit.name,
        sort=unit.sort,
        count=unit.count,
        at=unit.at,
        course=unit.course,
        speed=unit.speed,
    )
