"""Everything on the map during one phase, kept up to date a ship at a time."""

from rules.battle.battle import Battle
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.starcruiser.sensors.control_links import ControlLink, direct_link, links_of
from rules.starcruiser.units import Key, Unit, decoys_of, units_of, working_stations


class Board:
    def __init__(self, draft: Draft, battle: Battle) -> None:
        self._draft = draft
        self.units: dict[Key, Unit] = {}
        self.lit: dict[Key, Unit] = {}
        self._by_ship: dict[int, list[Unit]] = {}
        self._with_a_station: set[Key] = set()
        self._links: dict[int, dict[Key, ControlLink]] = {}
        for id in battle.ships:
            self.refresh(id)

    def refresh(self, id: int) -> None:
        """After any change to a ship, or to what it has launched."""
        ship = self._draft.get(Ship, id)
        for old in self._by_ship.get(id, ()):
            del self.units[old.key]
            self.lit.pop(old.key, None)
            self._with_a_station.discard(old.key)
        units = units_of(self._draft, ship)
        if units[1:]:
            self._with_a_station.update(unit.key for unit in units[1 : 1 + working_stations(self._draft, id)])
        self._by_ship[id] = units = [*units, *decoys_of(self._draft, units[0])] if units else []
        self.units.update((unit.key, unit) for unit in units)
        self.lit.update((unit.key, unit) for unit in units if unit.lit)
        self._links.pop(ship.side, None)

    def everyone(self) -> list[Unit]:
        """In the order of their ships."""
        return [unit for units in self._by_ship.values() for unit in units]

    def of_ship(self, id: int) -> list[Unit]:
        return self._by_ship[id]

    def link(self, remote: Unit) -> ControlLink | None:
        """The side's relays are shared out only for a flight that needs one."""
        if remote.key not in self._with_a_station:
            return None
        direct = direct_link(self.units[remote.key[0], ""], remote)
        if remote.sort == "drone" or (direct and not direct.weak):
            return direct
        if remote.side not in self._links:
            friends = [unit for unit in self.everyone() if unit.side == remote.side and not unit.is_decoy]
            self._links[remote.side] = links_of(self._draft, friends)
        return self._links[remote.side].get(remote.key)

    def reports(self, unit: Unit) -> bool:
        """Whether its side learns what it sees."""
        if unit.key not in self._with_a_station:
            return unit.crewed
        return bool(direct_link(self.units[unit.key[0], ""], unit) or self.link(unit))
