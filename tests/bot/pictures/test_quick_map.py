"""The small maps that follow each tap."""

from io import BytesIO

import pytest
from PIL import Image, ImageChops

from bot.pictures.dispatch import draw
from rules.battle.maps.hex_map_view import HexCounter, HexMapView
from rules.battle.maps.map_view import Body, FireArc, Token
from rules.battle.maps.quick_map import QuickHexMap, QuickMap
from tests.bot.pictures.test_battle_map import chart, fleet, mark, plot

HOOD, FOE = mark(), mark(2, (30, 30), side=1)
AHEAD = plot(HOOD, path=((30, 24),), course=12)


def seen(subject):
    name, content = draw(subject)
    picture = Image.open(BytesIO(content))
    assert (name[-4:], picture.format, picture.size) == (".jpg", "JPEG", (640, 480))
    return picture


def zoomed(**changes):
    return seen(QuickMap(chart=chart(HOOD, FOE, plots=(AHEAD.replace(**changes),)), focus=1))


def change(before, after):
    return ImageChops.difference(before, after).convert("L").point(lambda level: 255 * (level > 16))


def test_a_starboard_arc_lies_to_the_right():
    changed = change(zoomed(), zoomed(sectors=(FireArc(start=45, end=135, reach=6),)))
    assert changed.getpixel((440, 270))
    assert not changed.getpixel((200, 270))


def test_a_place_to_port_is_marked_on_the_left():
    starboard = ((36, 25), (24, 20))
    left, _, right, _ = change(zoomed(reachable=starboard), zoomed(reachable=(*starboard, (25, 25)))).getbbox()
    assert 100 < left < right < 280


def test_a_target_is_marked():
    assert change(zoomed(), zoomed(targets=(FOE.at,))).getbbox()


def test_a_focus_that_has_left_the_table_gives_the_whole_battle():
    battle = chart(HOOD, FOE, plots=(AHEAD,))
    assert draw(QuickMap(chart=battle, focus=99)) == draw(QuickMap(chart=battle))


@pytest.mark.parametrize("focus", [None, 1])
@pytest.mark.parametrize(("ships", "spread"), [(0, 1), (1, 0), (60, 30), (4, 100_000)])
def test_any_battle_is_drawn(ships, spread, focus):
    bodies = (Body(name="Harrow", at=(36, 24), diameter=6, sort="planet"),)
    tokens = (Token(name="Red", side=0, sort="fighters", at=(30, 20), course=3),)
    battle = fleet(ships, spread).replace(bodies=bodies, tokens=tokens)
    subject = QuickMap(chart=battle.replace(plots=tuple(map(plot, battle.marks[::2]))), focus=focus)
    assert seen(subject).convert("L").getextrema()[1] > 150


def test_a_plot_shows_the_reachable_hexes_of_its_focus_alone():
    def plotted(focus, *reachable):
        ship = HexCounter(name="Kiev", label="Kiev", sort="ship", own=True, at=(0, 0), course=0, speed=2)
        counters = (ship.replace(reachable=reachable), ship.replace(name="Foe", own=False, at=(6, 6)))
        return seen(QuickHexMap(chart=HexMapView(title="", counters=counters, ties=(), networks=()), focus=focus))

    assert change(plotted("Kiev"), plotted("Kiev", (3, 3))).getbbox()
    assert not change(plotted(None), plotted(None, (3, 3))).getbbox()
