"""Damage control: one roll each time that a ship acts."""

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.starcruiser.events import DamageControlRolled
from rules.starcruiser.records import POWER, HexPosition
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of


def control_damage(draft: Draft, ship: Ship, first: str | None) -> None:
    """At the system that was ordered, or else the power plant, or else the oldest damage."""
    tables, position = tables_of(draft), draft.get(HexPosition, ship.id)
    if not position.lost:
        return
    system = next(tag for tag in (first, POWER, *position.lost) if tag and tag in position.lost)
    need = tables.repair - draft.get(StarCruiserShip, ship.id).cq
    with draft.sealed_for(ship.side):
        die = draft.dice.die(f"damage control: {ship.name}", tables.die)
        draft.emit(DamageControlRolled(ship=ship.ref, system=system, die=die, need=need))
    if die >= need:
        draft.update(position, lost=tuple(tag for tag in position.lost if tag != system))
