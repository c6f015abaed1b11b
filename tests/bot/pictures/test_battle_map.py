from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations, product
from math import dist
from random import Random

import pytest
from PIL import Image, ImageChops, ImageSequence

from bot.pictures.battle_map.animation import END_MS, MOST_FRAMES, animation_frames
from bot.pictures.battle_map.label_layout import lay_out
from bot.pictures.battle_map.render import battle_animation, battle_map
from bot.pictures.battle_map.ship_markers import ShipMarker
from bot.pictures.battle_map.side_colours import COLOURS, colour, emblem
from bot.pictures.battle_map.viewport import LEAST_SPAN, viewport_for
from bot.pictures.canvas import BLUE, ORANGE, Box, towards
from rules.battle.maps.map_view import Body, Edges, FireArc, LineOfFire, MapShip, MapView, PlannedMove
from rules.core.events import Ref
from rules.core.ships import State

NAMES = (
    "Hood",
    "Ark Royal",
    "Scharnhorst",
    "Io",
    "Jeanne d’Arc",
    "Warspite",
    "The Unreasonably Long Arm of the Law " * 2,
)
SIDES = ("New Anglian Confederation", "Eurasian Solar Union", "Pirates", "League", "Guild", "Rebels", "Kra’Vak", "UN")
TABLE = Edges(left=0, bottom=0, right=72, top=48)


def mark(n=1, at=(30, 20), name="Hood", **changes):
    plain = {"side": 0, "size": 2, "course": 12, "velocity": 0, "state": State.ACTIVE, "condition": "", "hull": 1}
    plain["facing"] = changes.get("course", 12)
    return MapShip(ship=Ref(what="ship", id=n, name=name), tag=f"F{n}", at=at, **plain | changes)


def chart(*marks, **changes):
    return MapView(
        **{"title": "Battle of Tau Ceti, turn 3", "sides": SIDES[:2], "edges": TABLE, "marks": marks} | changes
    )


def ahead(at, course, distance):
    x, y = towards((0, 0), 30 * course, distance)
    return at[0] + x, at[1] - y


def fleet(ships, spread, seed=0, sides=2):
    dice = Random(seed)
    marks = [
        mark(
            n,
            (36 + dice.uniform(-spread, spread) / 2, 24 + dice.uniform(-spread, spread) / 3),
            dice.choice(NAMES)[:60],
            side=n % sides,
            size=dice.randrange(4),
            course=dice.randint(1, 12),
            velocity=dice.randint(0, 8),
        )
        for n in range(1, ships + 1)
    ]
    return chart(*marks, sides=SIDES[:sides])


def next_turn(before, seed=0):
    dice, marks, fire = Random(seed), [], []
    for ship in before.marks:
        enemy = min((m for m in before.marks if m.side != ship.side), key=lambda m: dist(m.at, ship.at))
        if ship.state is not State.ACTIVE:
            marks.append(ship.replace(trail=()))
            continue
        fire.append(LineOfFire(side=ship.side, start=ship.at, end=enemy.at, damage=dice.choice((0, 0, 1, 3, 12))))
        course = (ship.course + dice.randint(-1, 2)) % 12 + 1
        middle = ahead(ship.at, ship.course, ship.velocity / 2)
        at, state = ahead(middle, course, ship.velocity / 2), dice.choice([*State, *[State.ACTIVE] * 60])
        hull = ship.hull * dice.choice((1, 1, 0.6))
        marks.append(ship.replace(at=at, facing=course, course=course, trail=(ship.at, middle), state=state, hull=hull))
    return before.replace(marks=tuple(marks), fire=tuple(fire), title=f"Battle of Tau Ceti, turn {seed + 1}")


def battle(first, turns):
    charts = [first]
    for turn in range(turns):
        charts.append(next_turn(charts[-1], turn))
    return charts


def plot(ship, **changes):
    middle, course = ahead(ship.at, ship.course, 3), ship.course % 12 + 1
    path = (ship.at, middle, ahead(middle, course, 3))
    return PlannedMove(
        **{
            "ship": ship.ship.id,
            "path": path,
            "facing": changes.get("course", course),
            "course": course,
            "velocity": 6,
            "sectors": (),
        }
        | changes
    )


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def inside(box, outer):
    return outer.left <= box.left <= box.right <= outer.right and outer.top <= box.top <= box.bottom <= outer.bottom


def labels(subject):
    return lay_out(subject, viewport_for([subject]))


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"]).convert("RGB")


def changed(one, other):
    """The box around what differs between two maps."""
    return ImageChops.difference(opened(battle_map(one)), opened(battle_map(other))).getbbox()


@pytest.mark.parametrize(("ships", "spread"), list(product((2, 12, 60, 200), (0, 6, 20, 70))))
@pytest.mark.parametrize("seed", range(2))
def test_every_ship_has_a_label_that_covers_no_label_or_ship_and_stays_in_the_picture(ships, spread, seed):
    subject = fleet(ships, spread, seed, sides=3).replace(bodies=(Body(name="Vesta", at=(36, 24), diameter=2),))
    frame = viewport_for([subject])
    placed = lay_out(subject, frame)
    assert sorted(label.mark.tag for label in placed if label.mark) == sorted(ship.tag for ship in subject.marks)
    assert all(inside(label.box, frame.box) for label in placed)
    assert not any(overlap(a.box, b.box) for a, b in combinations(placed, 2))
    hulls = [ShipMarker.of(ship, frame).box for ship in subject.marks]
    assert not any(overlap(label.box, hull) for label in placed for hull in hulls)


def test_ships_with_room_are_named_and_ships_in_a_melee_are_tagged():
    assert {label.text for label in labels(chart(mark(1), mark(2, (40, 20), "Io")))} == {"Hood", "Io"}
    assert all(label.text == label.mark.tag for label in labels(fleet(60, 6)))


def test_long_names_that_are_cut_alike_keep_their_tags():
    texts = sorted(label.text for label in labels(chart(mark(1, name="W" * 60), mark(2, (40, 20), "W" * 59 + "X"))))
    assert [(text[:4], text[-1]) for text in texts] == [("F1 W", "…"), ("F2 W", "…")]


def test_only_bodies_in_view_are_named():
    bodies = (Body(name="Mars", at=(30, 60), diameter=76), Body(name="Vesta", at=(70, 20), diameter=2))
    assert {label.text for label in labels(chart(mark(), bodies=bodies))} == {"Hood", "Mars"}


# Machado, Oliveira and Fernandes (2009), at full severity, for linear RGB.
VISION = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ_OVER_WHITE = ((0.434, 0.376, 0.190), (0.213, 0.715, 0.072), (0.018, 0.109, 0.873))


def lab(rgb, vision):
    values = [v / 255 / 12.92 if v < 11 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in rgb]
    for matrix in (VISION[vision], TO_XYZ_OVER_WHITE):
        values = [min(1, max(0, sum(a * b for a, b in zip(row, values, strict=True)))) for row in matrix]
    x, y, z = (v ** (1 / 3) for v in values)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


@pytest.mark.parametrize("vision", VISION)
def test_eight_side_colours_stay_twenty_apart_in_cielab(vision):
    assert min(dist(lab(colour(a), vision), lab(colour(b), vision)) for a, b in combinations(range(8), 2)) > 20


def test_sides_differ_in_emblem_too_and_sixty_four_have_pairings_of_their_own():
    assert len({tuple(emblem(side)) for side in range(len(COLOURS))}) == 8
    assert len({(colour(side), tuple(emblem(side))) for side in range(64)}) == 64


@pytest.mark.parametrize("seed", range(8))
def test_crop_holds_every_ship_trail_and_plot_of_every_chart(seed):
    charts = battle(fleet(2 + seed, 10 * seed, seed), 3)
    charts.append(charts[0].replace(plots=(plot(charts[0].marks[0], targets=((90, -30),)),)))
    frame = viewport_for(charts)
    points = [point for each in charts for ship in each.marks for point in (*ship.trail, ship.at)]
    points += [*charts[-1].plots[0].path, (90, -30)]
    assert all(inside(Box.around(frame.pixel(point), 60), frame.box) for point in points)


def test_crop_follows_the_action_but_never_shows_less_than_the_least_span():
    close, apart = (viewport_for([chart(mark(1), mark(2, (30 + gap, 20)))]) for gap in (0.1, 30))
    assert close.width / close.zoom == pytest.approx(LEAST_SPAN)
    assert 30 < apart.width / apart.zoom < 45


@pytest.mark.parametrize(("course", "way"), [(12, (0, -1)), (3, (1, 0)), (6, (0, 1)), (9, (-1, 0))])
def test_bow_points_along_the_course(course, way):
    ship = mark(course=course)
    hull = ShipMarker.of(ship, viewport_for([chart(ship)]))
    assert hull.outline[0] == pytest.approx(tuple(at + hull.radius * n for at, n in zip(hull.at, way, strict=True)))


def test_ships_are_drawn_in_their_sides_colours_with_north_up():
    subject = chart(mark(1, (30, 30)), mark(2, (30, 20), side=1))
    picture = opened(battle_map(subject))
    column = [picture.getpixel((picture.width // 2, y)) for y in range(picture.height)]
    assert column.index(BLUE) < column.index(ORANGE)


def test_every_size_and_state_and_loss_of_hull_looks_different():
    variants = [{"size": size} for size in (0, 1, 3)] + [{"hull": 0.3}, {"hull": 0.7}, {"velocity": 4}]
    variants += [{"state": state} for state in State if state is not State.SCRAPPED]
    above_the_key = (0, 0, 740, 450)
    looks = {opened(battle_map(chart(mark(**each)))).crop(above_the_key).tobytes() for each in variants}
    assert len(looks) == len(variants)


def test_heavier_fire_is_drawn_heavier():
    def light(damage):
        line = LineOfFire(side=0, start=(30, 20), end=(40, 20), damage=damage)
        picture = opened(battle_map(chart(mark(1), mark(2, (40, 20)), fire=(line,))))
        return sum(picture.convert("L").tobytes())

    assert light(0) < light(1) < light(9)


def test_starboard_sector_of_a_ship_heading_up_lies_to_its_right():
    def ordered(*sectors):
        return chart(mark(), plots=(plot(mark(), path=((30, 20), (30, 24)), course=12, sectors=sectors),))

    left, _, right, _ = changed(ordered(), ordered(FireArc(start=60, end=120, reach=5)))
    frame = viewport_for([ordered()])
    assert (left, right) == pytest.approx((frame.pixel((30, 24))[0], frame.pixel((35, 24))[0]), abs=12)


@pytest.mark.parametrize(
    "subject",
    [
        chart(title="", sides=()),
        chart(mark(name=" "), title="Long " * 60, sides=tuple("S" * 80 for _ in range(12))),
        chart(mark(1, (-5000, 3)), mark(2, (9000, 7000), velocity=900)),
        chart(
            mark(), bodies=(Body(name="", at=(30, 20), diameter=5000),), plots=(plot(mark(9)), plot(mark(), path=()))
        ),
        next_turn(fleet(200, 60, sides=8)),
    ],
    ids=["empty", "wordy", "far apart", "odd plots", "armada"],
)
def test_awkward_charts_still_suit_a_phone(subject):
    picture = opened(battle_map(subject))
    assert 740 <= picture.width <= 1100
    assert 0.6 < picture.height / picture.width < 1.7


def test_threads_draw_the_same_map():
    subject = next_turn(fleet(12, 30))
    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(battle_map, [subject] * 4)) == {battle_map(subject)}


@pytest.mark.parametrize(("turns", "frames"), [(0, 1), (1, 8)])
def test_animation_loops_and_lingers_on_its_last_frame(turns, frames):
    gif = Image.open(BytesIO(battle_animation(battle(fleet(4, 20), turns))), formats=["GIF"])
    assert gif.info["loop"] == 0
    durations = [picture.info["duration"] for picture in ImageSequence.Iterator(gif)]
    assert len(durations) == frames
    assert durations[-1] == END_MS


def test_ships_fire_unhurt_from_where_they_were_and_then_glide_along_their_trails():
    shot = LineOfFire(side=0, start=(30, 20), end=(40, 20), damage=1)
    moved = mark(at=(33, 23), course=1, hull=0.5, trail=((30, 20), (30, 23)))
    charts = [chart(mark(course=11)), chart(moved, fire=(shot,))]
    _, firing, *gliding, rest = animation_frames(charts, viewport_for(charts))
    assert (firing.map_view.fire, firing.map_view.marks) == ((shot,), charts[0].marks)
    path = [(30, 21), (30, 22), (30, 23), (31, 23), (32, 23)]
    assert [each.map_view.marks[0].at for each in gliding] == [pytest.approx(point) for point in path]
    assert [each.gliding[0].bearing for each in gliding] == pytest.approx([340, 350, 360, 370, 380])
    assert rest.map_view.marks == (moved,)


@pytest.mark.parametrize("turns", [54, 100, 500])
def test_long_battle_drops_its_glides_and_keeps_its_ending(turns):
    charts = [chart(mark(at=(turn, 0), trail=((turn - 1, 0),))) for turn in range(turns + 1)]
    film = animation_frames(charts, viewport_for(charts))
    assert len(film) <= MOST_FRAMES
    assert not any(shot.gliding for shot in film)
    assert film[-1].map_view == charts[-1]
