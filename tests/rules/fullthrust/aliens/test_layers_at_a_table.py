"""Reports from a table of hits on three layers of armour."""

import pytest

from rules.campaign.battles.tabletop import ReportDamage
from tests.rules.fullthrust.refits import book
from tests.table import duel


def shelled():
    return duel("Shell", designs=f'name = "Shell"\n{book(armour=[4, 4, 4])}')


@pytest.mark.parametrize(
    ("how", "left", "damage"),
    [
        ({"pierce": 5}, (0, 0, 2), 0),
        ({"piercing": True}, (3, 3, 3), 7),
        ({"hull": 10}, (4, 4, 4), 10),
        ({"pierce": 3, "hull": 4}, (1, 1, 4), 4),
    ],
)
def test_ten_points_land_as_they_are_reported(how, left, damage):
    table = shelled()
    table.hit("Hood", 10, **how)
    assert (table.ft_ship("Hood").layers_left, table.ft_ship("Hood").damage) == (left, damage)


@pytest.mark.parametrize("how", [{"hull": -1}, {"pierce": 6, "hull": 5}, {"piercing": True, "pierce": 1}])
def test_parts_that_do_not_fit_are_refused(how):
    assert "`hull`" in shelled().refused(ReportDamage(ship="Hood", points=10, **how))
