"""A mutiny, which the crew may put down at the end of each turn."""

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.events import MutinyRolled
from rules.fullthrust.ship import FullThrustShip

MUTINY_ENDS_ON = 6


def roll_to_end_mutiny(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    if ft_ship.active("mutiny"):
        die = draft.dice.die(f"mutiny: {ship.name}")
        draft.emit(MutinyRolled(ship=ship.ref, die=die, need=MUTINY_ENDS_ON))
        if die >= MUTINY_ENDS_ON:
            draft.put(ft_ship.without("mutiny"))
