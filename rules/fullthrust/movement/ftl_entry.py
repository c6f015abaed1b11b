"""Coming out of FTL: somewhere near the place that was meant, and dangerous near anything else."""

from collections.abc import Iterator
from math import dist

from rules.battle.battle import Battle, ships_in
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.movement.collisions import clear_of
from rules.fullthrust.movement.events import ArrivedByFtl, FtlEntryRolled
from rules.fullthrust.movement.ftl_exit import SAFE_DISTANCE, near_a_body, obstacles, shock, wipe_out_craft
from rules.fullthrust.table.geometry import ahead, within
from rules.fullthrust.table.positions import BattleTable, Position

DISASTER_ON = 6


def arrive(draft: Draft, battle: Battle) -> Iterator[Hit]:
    """Arriving is the whole of a ship's move."""
    for ship in ships_in(draft, battle):
        position = draft.get(Position, ship.id)
        if not (ship.active and position.arriving and (position.returns_on or 0) <= battle.turn):
            continue
        way, off = draft.dice.die(f"scatter: {ship.name}", 12), draft.dice.die(f"scatter: {ship.name}")
        at = clear_of(draft.get(BattleTable, battle.id).bodies, ahead(position.at, way, off), position.course)
        others = obstacles(draft, battle)
        near = [other for other in others if within(dist(at, draft.get(Position, other.id).at), SAFE_DISTANCE)]
        draft.update(position, at=at, trail=(), returns_on=None, arriving=False, hidden_by=None)
        draft.emit(ArrivedByFtl(ship=ship.ref, at=at, scatter=off, direction=way))
        if near or near_a_body(draft, at):
            yield _collide(draft, ship)
            yield from (shock(draft, other, dice=2) for other in near if other.active)
            wipe_out_craft(draft, at)


def _collide(draft: Draft, ship: Ship) -> Hit:
    die = draft.dice.die(f"FTL entry: {ship.name}")
    again = draft.dice.die(f"FTL entry: {ship.name}") if die == DISASTER_ON else None
    points = die * (again or 1)
    draft.emit(FtlEntryRolled(ship=ship.ref, within=SAFE_DISTANCE, die=die, second_die=again, damage=points))
    return Hit(ship=ship.id, by=None, points=points, pierce=points, deep=points, cause="FTL shock")
