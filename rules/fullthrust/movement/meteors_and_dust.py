"""Meteor swarms and dust clouds."""

from collections.abc import Iterator, Sequence

from rules.battle.game import Hit
from rules.battle.maps.map_view import Body, Point
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.movement.events import DustLockRolled
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.atmosphere_gravity_and_dust import in_dust
from rules.fullthrust.table.geometry import passes_within
from rules.fullthrust.table.positions import Position, table_of_ship
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.weapon import ShotConditions

VELOCITY_TO_A_METEOR_DIE = 6
SAFE_IN_DUST = 12
LOCKS_ON = 4


def dice_against(body: Body, path: Sequence[Point], velocity: int) -> int:
    """The dice of damage that flying through it costs."""
    if body.solid or not passes_within(path, body.at, body.diameter / 2):
        return 0
    return velocity // VELOCITY_TO_A_METEOR_DIE if body.sort == "swarm" else int(velocity > SAFE_IN_DUST)


def fly_through(draft: Draft, ship: Ship) -> Iterator[Hit]:
    position = draft.get(Position, ship.id)
    for body in table_of_ship(draft, ship).bodies:
        if dice := dice_against(body, position.path, position.velocity):
            expose(draft, ship)
            faces = [draft.dice.die(f"{body.name}: {ship.name}") for _ in range(dice)]
            points = (
                sum(faces) if body.sort == "swarm" else beam_score(ShotConditions(Edition.SECOND, 0), faces[0]).soft
            )
            cause = f"{body.name} (rolled {' '.join(map(str, faces))})"
            deep = points * (body.sort == "swarm")
            yield Hit(ship=ship.id, by=None, points=points, pierce=deep, deep=deep, cause=cause)


def locks_on(draft: Draft, ship: Ship, target: Ship) -> bool:
    if not in_dust(draft, target):
        return True
    die = draft.dice.die(f"lock through dust: {ship.name}")
    draft.emit(DustLockRolled(ship=ship.ref, target=target.name, need=LOCKS_ON, die=die))
    return die >= LOCKS_ON
