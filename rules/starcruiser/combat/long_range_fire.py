"""Fire at long range."""


def long_shot(damage: int, distance: int) -> tuple[int, int] | None:
    """The damage and the modifier to hit at this range; None beyond the weapon's reach."""
    beyond = max(0, distance - 1)
    return (damage - beyond, -beyond) if damage > beyond else None
