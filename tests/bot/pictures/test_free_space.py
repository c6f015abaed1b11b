"""The search for a label's place skips rows, and must still find what trying every place would."""

from itertools import product
from math import hypot, inf
from random import Random

import pytest

from bot.pictures.battle_map.free_space import CELL, FreeSpace
from bot.pictures.canvas import Box


def gap_and_cost(box, point):
    dx, dy = (abs(a - b) for a, b in zip(box.centre, point, strict=True))
    gap = hypot(max(0, dx - box.width / 2), max(0, dy - box.height / 2))
    return gap, gap + 0.3 * min(dx, dy)


@pytest.mark.parametrize("seed", range(40))
def test_nearest_place_is_about_the_best_of_all_that_are_free(seed):
    rng, room, (width, height) = Random(seed), FreeSpace(Box(0, 0, 240, 240)), (40, 28)
    point, reach = (rng.uniform(-20, 260), rng.uniform(-20, 260)), rng.choice([20, 70, inf])
    taken = room.under(Box.around(point, rng.uniform(10, 250)))
    corners = product(range(0, 241 - width, CELL), range(0, 241 - height, CELL))
    free = (box for x, y in corners if not room.under(box := Box(x, y, width, height)) & taken)
    costs = [cost for gap, cost in (gap_and_cost(box, point) for box in free) if gap <= reach]
    found = room.nearest(point, width, height, taken, reach)
    assert bool(found) == bool(costs)
    if found:
        assert not room.under(found) & taken
        assert gap_and_cost(found, point)[1] < min(costs) + 1
