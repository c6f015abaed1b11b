"""Which fire the map draws, and from where."""

from bot.pictures.battle_map.fire import arrows, outlines
from bot.pictures.battle_map.viewport import viewport_for
from rules.battle.maps.map_view import LineOfFire
from tests.bot.pictures.test_battle_map import chart, mark


def shot(side, y, damage):
    return LineOfFire(side=side, start=(10 + 20 * side, y), end=(30 - 20 * side, y), damage=damage)


def test_all_that_one_ship_fires_at_another_is_one_arrow():
    assert arrows(chart(fire=(shot(0, 5, 2), shot(0, 5, 3)))) == [shot(0, 5, 5)]


def test_a_fleets_arrows_are_the_heaviest_of_each_side():
    fire = [shot(0, n, 20 + n) for n in range(30)] + [shot(1, n, n) for n in range(8)]
    assert sorted(arrow.damage for arrow in arrows(chart(fire=fire))) == [3, 4, 5, 6, 7, 45, 46, 47, 48, 49]


def test_a_ship_that_fired_and_moved_is_outlined_where_it_fired():
    battle = chart(mark(1, (14, 5), trail=((10, 5),)), mark(2, (30, 5), side=1), fire=(shot(0, 5, 2),))
    frame = viewport_for([battle])
    assert [(hull.at, hull.bearing) for hull in outlines(battle, frame)] == [(frame.pixel((10, 5)), 90)]
