"""The picture of a side's plot."""

from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from PIL import Image

from bot.pictures.hex_map import MARKED, _hex_labels, _HexViewport, _labels, hex_animation, hex_map
from rules.battle.maps.hex_map_view import HexCounter, HexMapView
from rules.starcruiser.orders.intents import place_named


def counter(name, at, own=True, **more):
    return HexCounter(name=name, label=name, sort="ship", own=own, at=at, **{"course": 12, "speed": 0, **more})


def chart(*counters):
    return HexMapView(title="Plot", counters=counters, ties=(), networks=())


def opened(picture):
    return Image.open(BytesIO(picture))


def test_twenty_ships_in_a_crowd_all_get_labels_that_do_not_overlap():
    rng = Random(1)
    crowd = chart(*(counter(f"Ship {n}", (rng.randint(-9, 9), rng.randint(-6, 6)), own=n < 10) for n in range(20)))
    boxes = [box for _, box in _labels(crowd, _HexViewport([crowd]))]
    assert len(boxes) == 20
    for a, b in combinations(boxes, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top


def test_only_the_lit_sectors_are_tinted():
    """The ship is in the middle, facing right and a little up, and lights its stern."""
    dark, lit = (
        opened(hex_map(chart(counter("Hood", (0, 0), course=2, lit=sectors, lit_to=3)))).convert("RGB")
        for sectors in ((), (4, 5, 6))
    )
    x, y = dark.width // 2, (dark.height - 22) // 2

    def brightening(spot):
        return sum(lit.getpixel(spot)) - sum(dark.getpixel(spot))

    assert brightening((x - 70, y + 50)) > 30
    assert abs(brightening((x + 110, y - 50))) < 10


def test_it_keeps_a_phones_width_however_far_apart_the_ships_are():
    for ships in ([], [counter("Near", (0, 0)), counter("Far", (1000, -1000), own=False, stale=True)]):
        picture = opened(hex_map(chart(*ships)))
        assert picture.width == 740
        assert picture.height < 1.5 * 740


def test_the_animation_has_a_frame_for_each_plot():
    assert opened(hex_animation([chart(counter("Hood", (0, y))) for y in (0, 3, 6)])).n_frames == 3


@pytest.mark.parametrize("far", [(1, 1), (30, -9), (900, 400)])
def test_hexes_are_labelled_as_orders_name_them_at_any_scale(far):
    plot = chart(counter("Near", (-3, 1)), counter("Far", far, own=False))
    frame, picture = _HexViewport([plot]), opened(hex_map(plot)).convert("RGB")
    labels = list(_hex_labels(frame, []))
    assert len(labels) >= 6
    for words, box in labels:
        assert place_named(words) == words
        x, y = frame.place(tuple(map(int, words.split(","))))
        assert box.centre[0] == pytest.approx(x)
        assert 0 < box.top - y < 32
    middles = (frame.place(tuple(map(int, words.split(",")))) for words, _ in labels)
    assert sum(picture.getpixel(at) == MARKED for at in middles) >= len(labels) - 4
    for (_, a), (_, b) in combinations(labels, 2):
        assert a.right <= b.left or b.right <= a.left or a.bottom <= b.top or b.bottom <= a.top
