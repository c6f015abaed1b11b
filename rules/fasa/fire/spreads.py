"""How the spreading weapons divide their damage."""

from collections.abc import Callable

Thirds = tuple[int, int, int]
PLASMA_FLANK = 5


def over_flanks(damage: int) -> Thirds:
    return damage // 3, damage - 2 * (damage // 3), damage // 3


def plasma_over_flanks(damage: int) -> Thirds:
    flank = min(PLASMA_FLANK, damage // 2)
    return flank, damage - 2 * flank, flank


def over_phases(damage: int) -> Thirds:
    return damage // 3, damage // 3, damage - 2 * (damage // 3)


SPREADS: dict[str, Callable[[int], Thirds]] = {
    "plasma_disruptor": over_flanks,
    "disruptor_missile": over_flanks,
    "plasma_missile": plasma_over_flanks,
    "pulse_torpedo": over_phases,
}
