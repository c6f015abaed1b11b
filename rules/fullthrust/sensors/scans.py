"""With sensors on, what each side learns of the enemy's sheets at the end of a turn."""

from collections.abc import Mapping, Sequence
from math import dist

from rules.battle.battle import Battle, ships_in
from rules.battle.teams import is_enemy, team_of
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.ships import Ship
from rules.fullthrust.order import order_of
from rules.fullthrust.sensors.events import ScanOutOfReach, ShipScanned
from rules.fullthrust.sensors.lock_on import off_sensors
from rules.fullthrust.ship import CLOAK, Alert, FullThrustShip, HiddenSheet, Scan
from rules.fullthrust.table.geometry import in_the_way, within
from rules.fullthrust.table.positions import Position, on_the_table, table_of_ship
from rules.fullthrust.weapons.stats import weapon_stats

JAMMING = "ecm"


def hide_sheets(draft: Draft, battle: Battle) -> None:
    for ship in ships_in(draft, battle) if draft.options.sensors else ():
        draft.update(draft.get(FullThrustShip, ship.id), hidden_sheet=HiddenSheet(side=ship.side))


def scan_result(die: int, bonus: int, jamming: int) -> Scan:
    return Scan(min(Scan.DAMAGE, max(Scan.IDENTIFIED, die + bonus - jamming)))


def _known(draft: Draft, ship: Ship, side: int) -> Scan:
    hidden_sheet = draft.get(FullThrustShip, ship.id).hidden_sheet
    return hidden_sheet.scanned_by(side) if hidden_sheet else Scan.DAMAGE


def _learn(draft: Draft, ship: Ship, side: int, scan: Scan) -> None:
    ft_ship = draft.get(FullThrustShip, ship.id)
    if ft_ship.hidden_sheet and scan > ft_ship.hidden_sheet.scanned_by(side):
        scans = dict(ft_ship.hidden_sheet.scans) | dict.fromkeys(team_of(draft, ship.battle, side), scan)
        draft.update(ft_ship, hidden_sheet=ft_ship.hidden_sheet.replace(scans=tuple(scans.items())))


def scannable(
    draft: Draft, ship: Ship, others: Sequence[Ship], reach: int, ecm: Mapping[int, int] | None = None
) -> list[Ship]:
    """The enemies among these that are in reach and behind no body, the nearest first.

    `ecm` is the MU that each takes off that reach.
    """
    here, bodies = draft.get(Position, ship.id).at, table_of_ship(draft, ship).bodies
    places = [(draft.get(Position, other.id).at, other) for other in others if is_enemy(draft, ship, other.side)]
    seen = [(dist(here, at), other) for at, other in places if not in_the_way(bodies, (here, at))]
    seen.sort(key=lambda pair: pair[0])
    return [other for distance, other in seen if within(distance, reach - (ecm[other.id] if ecm else 0))]


def scan_all(draft: Draft, battle: Battle) -> None:
    """A cloaked ship is never scanned, and never scans."""
    for ft_ship in (draft.get(FullThrustShip, id) for id in battle.ships):
        if ft_ship.hidden_sheet:
            stale = tuple((side, min(scan, Scan.SYSTEMS)) for side, scan in ft_ship.hidden_sheet.scans)
            draft.update(ft_ship, hidden_sheet=ft_ship.hidden_sheet.replace(scans=stale))
    ships = [ship for ship in on_the_table(draft, battle) if draft.get(FullThrustShip, ship.id).hidden_sheet]
    ships = [ship for ship in ships if not draft.get(FullThrustShip, ship.id).active(CLOAK)]
    ecm = {ship.id: off_sensors(draft, ship) for ship in ships}
    for ship in (ship for ship in ships if draft.get(FullThrustShip, ship.id).alert is not Alert.WHITE):
        for other in scannable(draft, ship, ships, weapon_stats("sensors")["passive"], ecm):
            _learn(draft, other, ship.side, Scan.IDENTIFIED)
        _scan(draft, ship, ships, ecm)


def _scan(draft: Draft, ship: Ship, ships: Sequence[Ship], ecm: Mapping[int, int]) -> None:
    """With no order, a ship that has good sensors scans the enemy that its side knows least of."""
    bonuses = weapon_stats("sensors")["bonus"]
    bonus = max((bonuses[system.type] for system in draft.get(FullThrustShip, ship.id).working(*bonuses)), default=None)
    near = scannable(draft, ship, ships, weapon_stats("sensors")["active"], ecm)
    ordered = [use.ship for use in order_of(draft, ship).uses if use.word == "scan"]
    wanted = [other for other in near if other.id in ordered or (not ordered and bonus is not None)]
    if not wanted:
        if ordered:
            draft.emit(ScanOutOfReach(ship=ship.ref, audience=Audience(sides=(ship.side,))))
        return
    target = min(wanted, key=lambda other: _known(draft, other, ship.side))
    _learn(draft, ship, target.side, Scan.IDENTIFIED)
    scanned = ShipScanned(scanner=ship.name, target=target.ref, result=Scan.IDENTIFIED)
    if bonus is not None:
        with draft.sealed_for(ship.side):
            die = draft.dice.die(f"scan: {ship.name}")
            jammed = _covered(draft, target, ships) or _covered(draft, ship, ships)
            jamming = draft.dice.die(f"ECM against {ship.name}") if jammed else 0
        scanned = scanned.replace(result=scan_result(die, bonus, jamming), die=die, bonus=bonus, jamming=jamming)
    _learn(draft, target, ship.side, scanned.result)
    draft.emit(scanned.replace(audience=Audience(sides=(ship.side,))))


def _covered(draft: Draft, ship: Ship, ships: Sequence[Ship]) -> bool:
    here = draft.get(Position, ship.id).at
    for friend in (other for other in ships if not is_enemy(draft, ship, other.side)):
        ft_ship = draft.get(FullThrustShip, friend.id)
        near = within(dist(here, draft.get(Position, friend.id).at), weapon_stats("sensors")["area-ecm"])
        own = friend.id == ship.id and ft_ship.working("individual-ecm")
        if ft_ship.active(JAMMING) and (own or (near and ft_ship.working("area-ecm"))):
            return True
    return False
