"""What the map that follows each tap is made from."""

import pytest

from rules import engine
from rules.fullthrust.quick_map import quick_map_for
from tests.rules.fullthrust.arena import FAR_OFF, arena, hood
from tests.table import ALICE, BOB


def plots(table, reader, ship, zoomed=False):
    view, ship = engine.view(table.campaign, reader.id), table.ship(ship)
    return quick_map_for(view, table.battle, [ship], ship if zoomed else None).chart.plots


def test_ship_with_no_order_holds_its_course_and_can_reach_as_far_as_its_thrust_allows():
    (plot,) = plots(arena(hood(velocity=6), FAR_OFF), ALICE, "Hood", zoomed=True)
    assert plot.path[-1] == pytest.approx((0, 6))
    assert sorted(y for x, y in plot.reachable if abs(x) < 1e-6) == pytest.approx(list(range(2, 11)))


def test_plot_follows_each_new_order_and_is_not_shown_to_the_enemy():
    table = arena(hood(velocity=6), FAR_OFF)
    for order, y in (("+2", 8), ("-1", 5)):
        table.order(f"Hood: {order}", ready=False)
        assert plots(table, ALICE, "Hood")[0].path[-1] == pytest.approx((0, y))
        assert plots(table, BOB, "Hood")[0].path[-1] == pytest.approx((0, 6))
