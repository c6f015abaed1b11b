"""Antimatter blasts, which strike every ship near them."""

from collections.abc import Iterator
from math import ceil, dist
from typing import Literal

from rules.battle.battle import battle_of
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import Event, Ref
from rules.core.ships import Ship
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.atmosphere_gravity_and_dust import screens_against
from rules.fullthrust.table.geometry import TOLERANCE, in_the_way
from rules.fullthrust.table.positions import Position, on_the_table, table_of_ship
from rules.fullthrust.weapons.weapon import Score, half_piercing, hit_of

DICE = 3
"""Of a full blast within 1 MU, which is also how far it reaches."""
Cause = Literal["ordered", "charge", "missile"]


class AntimatterBurst(Event):
    """Aboard a ship: by order, or from a damaged charge or missile."""

    kind: Literal["antimatter-burst"] = "antimatter-burst"
    ship: Ref
    cause: Cause
    dice: tuple[tuple[Ref, tuple[int, ...]], ...]
    """For each ship that it strikes."""


def blast(draft: Draft, centre: Ship, strength: int) -> Iterator[tuple[Ship, int]]:
    """Each ship that it reaches, forced out of any cloak, with its dice: one fewer for each MU after the first."""
    at, bodies = draft.get(Position, centre.id).at, table_of_ship(draft, centre).bodies
    for ship in on_the_table(draft, battle_of(draft, centre)):
        there = draft.get(Position, ship.id).at
        dice = strength + 1 - max(1, ceil(dist(at, there) - TOLERANCE))
        if dice > 0 and (ship.id == centre.id or not in_the_way(bodies, (at, there))):
            expose(draft, ship)
            yield ship, dice


def burst_aboard(draft: Draft, ship: Ship, cause: Cause, strength: int, charges: int = 1) -> list[Hit]:
    """Nothing protects the ship itself."""
    at, hits, thrown = draft.get(Position, ship.id).at, [], []
    for other, dice in blast(draft, ship, strength):
        faces = tuple(draft.dice.die(f"antimatter: {other.name}") for _ in range(dice * charges))
        screens = screens_against(draft, other, at)
        through = half_piercing(sum(max(0, face - screens) for face in faces))
        hit = hit_of(other.id, ship.id, [Score(deep=sum(faces)) if other.id == ship.id else through])
        hits.append(hit.replace(by=None if other.id == ship.id else ship.id, cause=f"antimatter from {ship.name}"))
        thrown.append((other.ref, faces))
    draft.emit(AntimatterBurst(ship=ship.ref, cause=cause, dice=tuple(thrown)))
    return hits
