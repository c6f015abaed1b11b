from io import BytesIO
from itertools import combinations
from math import dist

import pytest
from PIL import Image

from bot.pictures.canvas import WIDTH, Box
from bot.pictures.dispatch import draw
from bot.pictures.star_map.labels import place, rows_of
from bot.pictures.star_map.layout import CLEARANCE, layout_of
from bot.pictures.star_map.legend import legend_of
from bot.pictures.star_map.symbols import HOME_RADIUS
from rules.campaign.starmap.map import StarSystem
from rules.campaign.starmap.map_view import MapBattle, MapFleet, Star, StarMapView
from rules.campaign.starmap.setup.generator import generate
from rules.campaign.starmap.setup.map_file import StarMapFile, WrittenSystem
from rules.core.events import Ref

SIDES = ("Red", "Blue")
TRIO = (
    StarSystem(name="Sol", x=0, y=0, lanes=("Vega", "Rigel"), planet=True, value=2),
    StarSystem(name="Vega", x=1, y=0, lanes=("Sol", "Rigel")),
    StarSystem(name="Rigel", x=2, y=0, lanes=("Sol", "Vega"), planet=True, value=1, yard=True),
)


def squadron(side, ships=2, **fields):
    return MapFleet(side=side, ships=(Ref(what="ship", id=1, name="Hood"),) * ships, points=100 * ships, **fields)


def chart_of(stars, **fields):
    return StarMapView(week=5, viewer="Red", sides=SIDES, stars=tuple(stars), **fields)


def trio(clashes=(), **middle):
    first, second, third = (Star(system=system, seen=5, in_sight=True) for system in TRIO)
    return chart_of((first, second.replace(**middle), third), clashes=clashes)


def sprawl():
    """The most systems, with the longest names, in straight rows but for two that lie far off."""
    names = [f"{'Omicron Persei Minor' if n % 3 else 'Wolf'} {n}" for n in range(60)]
    places = [*((n % 8, n // 8) for n in range(58)), (90_000, 3), (-4, -100_000)]
    written = (
        WrittenSystem(
            name=name,
            x=x,
            y=y,
            lanes=tuple(names[m] for m in (n - 8, n - 1 if n % 8 else -1, n - 3 if n == 4 else -1) if m >= 0),
            value=n % 4,
            yard=n % 7 == 0,
            home=n in (0, 57),
        )
        for n, (name, (x, y)) in enumerate(zip(names, places, strict=True))
    )
    return StarMapFile(system=tuple(written)).systems()


def busy(systems):
    return chart_of(
        Star(system=system, seen=5 - n % 2, in_sight=not n % 2, holder=SIDES[n % 2]).replace(
            squadrons=(squadron(SIDES[n % 2]),) * (n % 5 == 0)
        )
        for n, system in enumerate(systems)
    )


def overlap(a: Box, b: Box):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def test_the_same_chart_gives_the_same_png_at_the_common_width():
    name, content = draw(trio())
    layout_of.cache_clear()
    assert (name, content) == draw(trio())
    assert Image.open(BytesIO(content)).width == WIDTH


def test_every_fact_about_a_system_changes_the_picture():
    charts = [
        trio(),
        trio(holder="Red"),
        trio(holder="Blue"),
        trio(is_home=True),
        trio(is_home=True, home_of="Red"),
        trio(seen=4, in_sight=False),
        trio(seen=4, in_sight=False, squadrons=(squadron("Blue"),)),
        trio(seen=3, in_sight=False, squadrons=(squadron("Blue"),)),
        trio(seen=None, in_sight=False),
        trio(mission="Plague"),
        trio(squadrons=(squadron("Red"),)),
        trio(squadrons=(squadron("Red", route=("Sol",)),)),
        trio(squadrons=(squadron("Red", route=("Sol", "Rigel")),)),
        trio(squadrons=(squadron("Blue"),)),
        trio(squadrons=(squadron("Blue", ships=3),)),
        trio(squadrons=(squadron("A side without a home"),)),
        trio(clashes=(MapBattle(name="First", system="Vega"),)),
        trio(clashes=(MapBattle(name="First", system="Vega", lane_to="Sol"),)),
    ]
    assert len({draw(chart) for chart in charts}) == len(charts)


def test_a_caption_gives_the_holders_emblem_the_date_and_the_fleets_size():
    chart = trio(holder="Blue", seen=3, in_sight=False, squadrons=(squadron("Blue"), squadron("Blue", ships=1)))
    rows = [(row.side, *row.text.lines) for row in rows_of(chart.stars[1], chart)]
    assert rows == [(1, "Vega"), (None, "week 3"), (1, "3 · 300")]


def test_the_key_names_only_what_is_on_the_map():
    def words(chart):
        return {entry.text.lines[0] for entry in legend_of(chart)}

    assert words(trio(mission="Plague", seen=None, in_sight=False)) - words(trio()) == {"mission", "never seen"}


def test_a_generated_map_for_six_is_no_wider_than_other_pictures():
    assert layout_of(generate(6, 1).systems()).width < 1.05 * WIDTH


def test_a_lane_bends_round_a_system_in_its_way():
    star_layout = layout_of(TRIO)
    assert min(dist(point, star_layout.places["Vega"]) for point in star_layout.path("Rigel", "Sol")) >= CLEARANCE


@pytest.mark.parametrize("systems", [generate(2, 1).systems(), generate(6, 1).systems(), sprawl()], ids=len)
def test_no_system_or_caption_covers_another_or_leaves_the_picture(systems):
    star_layout = layout_of(systems)
    captions = place(busy(systems), star_layout, dict.fromkeys(star_layout.places, HOME_RADIUS), [])
    assert max(dist(caption.anchor, caption.box.centre) for caption in captions) < 200
    boxes = [caption.box for caption in captions] + [
        Box.around(at, 2 * HOME_RADIUS) for at in star_layout.places.values()
    ]
    assert not [pair for pair in combinations(boxes, 2) if overlap(*pair)]
    assert all(
        0 <= box.left < box.right <= star_layout.width and 0 <= box.top < box.bottom <= star_layout.height
        for box in boxes
    )
