"""One die that a ship throws against one number, and its report."""

from rules.core.draft import Draft
from rules.core.events import Throw
from rules.core.ships import Ship


def throw_for(draft: Draft, ship: Ship, why: str, what: str, need: int, made: str, missed: str, sides: int = 6) -> bool:
    """Whether the die shows `need` or more. `why` labels the roll on record, and the rest is for the report."""
    die = draft.dice.die(f"{why}: {ship.name}", sides)
    draft.emit(Throw(subject=ship.ref, what=what, die=die, need=need, result=made if die >= need else missed))
    return die >= need
