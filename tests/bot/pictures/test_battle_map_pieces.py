"""The map's tokens, planets and clouds, and its bases, cloaks, alerts and tows."""

from itertools import combinations
from math import dist
from random import Random

import pytest

from bot.pictures.battle_map.animation import animation_frames
from bot.pictures.battle_map.label_layout import lay_out
from bot.pictures.battle_map.legend import signs
from bot.pictures.battle_map.render import battle_map
from bot.pictures.battle_map.ship_markers import markers_of
from bot.pictures.battle_map.tokens import RADIUS, token_markers
from bot.pictures.battle_map.viewport import viewport_for
from bot.pictures.canvas import Box
from rules.battle.maps.map_view import Body, LineOfFire, Token
from rules.core.ships import State
from tests.bot.pictures.test_battle_map import ahead, chart, fleet, inside, mark, opened, overlap

ALERTS = ("white", "green", "yellow-one", "yellow-two", "red")


def token(sort="fighters", at=(33, 20), **changes):
    return Token(**{"name": "Red 1", "side": 0, "sort": sort, "at": at, "course": 12} | changes)


def body(sort, at=(33, 20), diameter=3, **changes):
    return Body(name="Harrow", at=at, diameter=diameter, sort=sort, **changes)


def swarming(ships, spread, seed=0):
    """A fleet at every alert, with 30 tokens among it."""
    dice, subject, tokens = Random(seed), fleet(ships, spread, seed), []
    for n in range(30):
        sort = ("fighters", "fighters", "fighters", "missile", "mine", "salvo")[n % 6]
        at = ahead(dice.choice(subject.marks).at, dice.randint(1, 12), dice.choice((0, 0.1, 0.2, 0.3)) * spread)
        label, radius = str(dice.randint(1, 6)) * (sort == "fighters"), {"mine": 3, "salvo": 6}.get(sort, 0)
        tokens.append(token(sort, at, side=dice.randrange(2), course=dice.randint(1, 12), label=label, radius=radius))
    return subject.replace(
        tokens=tuple(tokens), marks=tuple(m.replace(alert=dice.choice(ALERTS)) for m in subject.marks)
    )


def key(subject):
    return [entry.text.lines[0] for entry in signs([subject], viewport_for([subject]))]


def scene(subject):
    """Between two far ships that fix the crop, and above the key."""
    marks = (*subject.marks, mark(8, (20, 14)), mark(9, (44, 26)))
    return opened(battle_map(subject.replace(marks=marks))).crop((0, 0, 740, 480))


@pytest.mark.parametrize(("ships", "spread"), [(2, 0), (8, 6), (12, 40), (60, 20)])
def test_labels_of_ships_and_thirty_tokens_cover_no_label_ship_or_token(ships, spread):
    subject = swarming(ships, spread)
    frame = viewport_for([subject])
    placed, hulls = lay_out(subject, frame), markers_of(subject.marks, frame)
    assert (sum(bool(label.mark) for label in placed), sum(bool(label.token) for label in placed)) == (ships, 15)
    assert all(inside(label.box, frame.box) for label in placed)
    assert not any(overlap(a.box, b.box) for a, b in combinations(placed, 2))
    pieces = [piece.box for piece in (*hulls, *token_markers(subject.tokens, hulls, frame))]
    assert not any(overlap(label.box, piece) for label in placed for piece in pieces)


def test_escorts_on_their_ships_own_spot_stand_clear_of_it_and_of_each_other():
    subject = chart(mark(), tokens=(token(at=(30, 20)),) * 6 + (token(at=(35, 20)),))
    frame = viewport_for([subject])
    [hull] = markers_of(subject.marks, frame)
    *escorts, alone = token_markers(subject.tokens, [hull], frame)
    assert all(dist(escort.at, hull.at) > hull.radius for escort in escorts)
    assert all(dist(a.at, b.at) >= 2 * RADIUS for a, b in combinations(escorts, 2))
    assert alone.at == frame.pixel((35, 20))


def test_crop_holds_tokens_their_trails_and_their_areas():
    tokens = (token(at=(70, 20), trail=((60, -10),)), token("blast", (0, 20), trail=((0, 50),), radius=15))
    frame = viewport_for([chart(mark(), tokens=tokens)])
    points = ((70, 20), (60, -10), (-15, 20), (0, 65))
    assert all(inside(Box.around(frame.pixel(point), 60), frame.box) for point in points)


def test_every_new_thing_looks_unlike_the_others_even_without_colour():
    subjects = [chart(mark(**each)) for each in ({}, {"base": True}, {"cloaked": True})]
    subjects += [chart(mark(alert=alert)) for alert in ALERTS[:-1]]
    subjects += [chart(mark(), tokens=(token(sort),)) for sort in ("fighters", "missile", "salvo", "mine", "blast")]
    subjects += [chart(mark(), tokens=(each,)) for each in (token(label="6"), token("mine", radius=3))]
    subjects += [chart(mark(), bodies=(body(sort),)) for sort in ("asteroid", "planet", "swarm", "dust")]
    subjects.append(chart(mark(), bodies=(body("planet", atmosphere=True),)))
    assert len({scene(subject).convert("L").tobytes() for subject in subjects}) == len(subjects)


def test_blast_tints_the_whole_of_its_sweep_evenly_and_nothing_beyond():
    blast = token("blast", (38, 20), trail=((26, 20), (32, 20)), radius=2)
    subject = chart(tokens=(blast,))
    frame, picture = viewport_for([subject]), opened(battle_map(subject))
    head = next(y for y in range(picture.height) if picture.getpixel((2, y)) != picture.getpixel((2, 0)))
    spots = [frame.pixel(point) for point in ((24.6, 20.5), (29, 21.6), (32.3, 20.5), (29, 22.5))]
    *swept, beyond = (picture.getpixel((round(x), round(y) + head)) for x, y in spots)
    assert len(set(swept)) == 1
    assert sum(swept[0]) > sum(beyond) + 60


def test_tows_are_drawn_astern_of_their_tug_and_apart():
    marks = (mark(1, course=3), mark(2, towed_by=1), mark(3, towed_by=1), mark(4, (40, 20), towed_by=99))
    frame = viewport_for([chart(*marks)])
    tug, first, second, adrift = markers_of(marks, frame)
    assert max(first.at[0], second.at[0]) < tug.at[0] - tug.radius
    assert dist(first.at, second.at) > 2 * first.radius
    assert (first.tug, adrift.tug, adrift.at) == (tug.at, None, frame.pixel((40, 20)))


@pytest.mark.parametrize(
    ("subject", "named"),
    [
        (chart(mark()), []),
        (chart(mark(base=True, alert="yellow-two")), ["base", "yellow two alert"]),
        (chart(mark(1, cloaked=True), mark(2, towed_by=1)), ["cloaked", "in tow"]),
        (chart(mark(alert="white", cloaked=True, state=State.DESTROYED)), ["destroyed"]),
        (chart(mark(), tokens=(token("mine"), token(), token())), ["fighters", "mine"]),
        (chart(mark(), bodies=(body("planet", atmosphere=True),)), ["planet", "orbit", "atmosphere"]),
        (chart(mark(), bodies=(body("planet", (30, 60), 40, atmosphere=True),)), ["orbit"]),
        (chart(mark(), bodies=(body("dust"), body("swarm", (90, 20)), body("planet", (90, 90)))), ["dust"]),
    ],
)
def test_key_names_only_what_is_in_view(subject, named):
    assert key(subject) == named


def test_tokens_glide_along_their_trails_and_an_old_blast_is_gone_when_ships_next_fire():
    before = chart(mark(), tokens=(token(at=(30, 20), trail=((20, 20),)), token("blast", radius=2)))
    shot = LineOfFire(side=0, start=(30, 20), end=(40, 20), damage=1)
    after = chart(mark(), tokens=(token(at=(36, 20), trail=((30, 20),)),), fire=(shot,))
    _, firing, *gliding, _ = animation_frames([before, after], viewport_for([before, after]))
    assert firing.map_view.tokens == (token(at=(30, 20)),)
    assert [each.map_view.tokens[0].at[0] for each in gliding] == pytest.approx([31, 32, 33, 34, 35])


def test_vast_bodies_and_blasts_still_suit_a_phone():
    bodies = tuple(body(sort, diameter=5000, atmosphere=True) for sort in ("planet", "swarm", "dust"))
    for subject in (chart(mark(), bodies=bodies), chart(tokens=(token("blast", radius=5000, label="W" * 90),))):
        picture = opened(battle_map(subject))
        assert picture.width == 740
        assert picture.height < 1.7 * 740
