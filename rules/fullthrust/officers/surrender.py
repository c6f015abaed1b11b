"""When a Full Thrust ship strikes its colours."""

from rules.battle.officers.hails import surrenders_on
from rules.fullthrust.ship import FullThrustShip


def surrender_number(ft_ship: FullThrustShip) -> int | None:
    """The d6 score on which a hailed ship strikes; None while no hull row is filled."""
    return surrenders_on(ft_ship.rows_filled) if ft_ship.rows_filled else None
