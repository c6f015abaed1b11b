"""One die that a ship throws against one number, and its report."""

from rules.core.draft import Draft
from rules.core.events import DieCheck
from rules.core.ships import Ship


def roll_for_ship(
    draft: Draft, ship: Ship, why: str, what: str, need: int, made: str, missed: str, sides: int = 6
) -> bool:
    """Whether the die shows `need` or more. `why` labels the roll on record, and the rest is for the report."""
    die = draft.dice.die(f"{why}: {ship.name}", sides)
    draft.emit(DieCheck(subject=ship.ref, what=what, die=die, need=need, result=made if die >= need else missed))
    return die >= need
