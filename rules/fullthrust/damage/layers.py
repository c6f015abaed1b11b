"""Where damage comes to rest among layers of armour, which are listed from the outside in."""

from collections.abc import Sequence
from itertools import zip_longest

from rules.battle.game import Hit
from rules.fullthrust.ship import FullThrustShip

ENDLESS = 10**9


def layers_of(ft_ship: FullThrustShip, buried: bool) -> tuple[int, ...]:
    """A base's planet is a layer without end, and the armour that it bought lies behind that."""
    return (ENDLESS,) * buried + ft_ship.layers_left


def pierced(layers: Sequence[int], hits: Sequence[int]) -> tuple[tuple[int, ...], int]:
    """What piercing hits leave of the layers, and what reaches the hull."""
    left, hull = list(layers), 0
    for points in hits:
        holed = [n for n, boxes in enumerate(left) if boxes][:points]
        for n in holed:
            left[n] -= 1
        hull += points - len(holed)
    return tuple(left), hull


def struck(layers: Sequence[int], hit: Hit) -> tuple[tuple[int, ...], int]:
    """The same of a whole attack. Piercing hits land first, and a layer with no boxes does not count as one."""
    after, hull = pierced(layers, hit.piercing)
    left, overflow = list(after), 0
    by_depth = (hit.points - hit.pierce - sum(hit.piercing), hit.pierce - hit.deep - sum(hit.deeper), *hit.deeper)
    for n, points in zip_longest([n for n, boxes in enumerate(after) if boxes], by_depth):
        overflow += points or 0
        if n is not None:
            left[n], overflow = max(0, left[n] - overflow), max(0, overflow - left[n])
    return tuple(left), hull + overflow + hit.deep
