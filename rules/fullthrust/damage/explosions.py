"""The rolls on which a ship explodes."""

from rules.battle.awards import wreck
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.events import (
    ExplosionRolled,
    Peril,
)
from rules.fullthrust.options import FullThrustOptions

EXPLODES_ON = 6


def roll_to_explode(draft: Draft, ship: Ship, peril: Peril, label: str, need: int = EXPLODES_ON) -> bool:
    """`label` names the roll in the record of dice. A reactor holds on `need`; all else explodes on it."""
    die = draft.dice.die(f"{label}: {ship.name}")
    exploded = die < need if peril == "reactor" else die >= need
    draft.emit(ExplosionRolled(ship=ship.ref, peril=peril, die=die, need=need, exploded=exploded))
    return exploded


def destroy(draft: Draft, ship: Ship, by: int | None) -> None:
    """For a ship with no hull left."""
    rolls = draft.options.of(FullThrustOptions).explosions and draft.options.of(FullThrustOptions).thresholds == "dice"
    wreck(draft, ship, rolls and roll_to_explode(draft, ship, "breaking-up", "explosion"), by)
