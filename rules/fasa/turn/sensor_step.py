"""A refereed phase's sensor rolls: locks and their questions, and the hunt for cloaked ships."""

from collections.abc import Sequence

from rules.core.dice.roller import NO_SIDE
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.charts.charts import FACES
from rules.fasa.crew_efficiency import has_perk
from rules.fasa.events import ArcSearched
from rules.fasa.movement.geometry import sight
from rules.fasa.movement.positions import FasaPosition, KnownEnemies, known_enemies
from rules.fasa.order import FasaOrder, ScanOrder, order_of
from rules.fasa.phases import current_phase
from rules.fasa.sensors import ask, roll_for_lock, search_need
from rules.fasa.ship import FasaShip, Lock

SECOND_QUESTIONS = ("weapons", "shields")


def use_sensors(draft: Draft, ships: Sequence[Ship]) -> None:
    """A ship scans as ordered. With nothing to scan, it hunts any cloaked enemy."""
    known = {side: known_enemies(View(draft, 0, side), draft.battle) for side in {ship.side for ship in ships}}
    for ship in ships:
        fasa_ship, order, enemies = draft.get(FasaShip, ship.id), order_of(draft, ship), known[ship.side]
        if fasa_ship.track("sensors").out:
            continue
        scan = _scan_wanted(order, enemies)
        if scan and not (order.search and enemies.nearest((0, 0), hidden=True)):
            _scan(draft, ship, fasa_ship, scan, asks=order.scan == scan)
        elif not fasa_ship.cloaked or order.search:
            _search(draft, ship, fasa_ship, order, enemies)


def _scan_wanted(order: FasaOrder, enemies: KnownEnemies) -> ScanOrder | None:
    """A ship that waits for an enemy's shield to fall tries for a lock, by which it can tell."""
    waits = (ScanOrder(target=fire.target) for fire in order.fire if fire.when == "shield-down" and fire.target)
    scans = filter(None, (order.scan, *waits))
    return next((s for s in scans if s.target in enemies.by_id and not enemies.by_id[s.target].hidden), None)


def _scan(draft: Draft, ship: Ship, fasa_ship: FasaShip, scan: ScanOrder, asks: bool) -> None:
    target = draft.get(Ship, scan.target)
    held = fasa_ship.lock is not None and fasa_ship.lock.target == target.id
    if (held or roll_for_lock(draft, ship, target)) and asks:
        ask(draft, ship, target, scan.question)
        if has_perk(draft, fasa_ship, "sensors"):
            ask(draft, ship, target, next(each for each in SECOND_QUESTIONS if each != scan.question))


def _search(draft: Draft, ship: Ship, fasa_ship: FasaShip, order: FasaOrder, enemies: KnownEnemies) -> None:
    """One unseen die serves for the whole arc, so that a failure does not tell whether anything was there."""
    pose = draft.get(FasaPosition, ship.id).pose
    if not (cloaked := enemies.nearest(pose.at, len(enemies.by_id), hidden=True)):
        return
    sought = next((each for each in cloaked if any(fire.target == each.id for fire in order.fire)), cloaked[0])
    arc = order.search or sight(pose, sought.at).arc
    die = draft.dice.draw(FACES, f"{ship.name} search", hidden_for=NO_SIDE)
    for quarry in draft.each(FasaPosition, dict.fromkeys(each.id for each in (sought, *cloaked))):
        seen, moving = sight(pose, quarry.at), quarry.came_from is not None
        if seen.arc == arc and die <= search_need(draft, fasa_ship, quarry.id, seen.distance, moving):
            draft.update(fasa_ship, lock=Lock(target=quarry.id, tick=current_phase(draft).tick, moving=moving))
            draft.update(quarry, seen=tuple(quarry.pose))
            draft.emit(ArcSearched(ship=ship.ref, arc=arc, found=draft.get(Ship, quarry.id).ref, at=quarry.at))
            return
    draft.update(fasa_ship, lock=None)
    draft.emit(ArcSearched(ship=ship.ref, arc=arc))
