"""Project Continuum's guns, written again for icepool from their rules."""

import icepool
import pytest
from icepool import Die, d3, d6

from rules.core import data
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.damage_chances import DamageChances
from rules.fullthrust.fire.solutions import expected_of_a_die
from rules.fullthrust.weapons.later.fusion_array import FusionArray
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import ShotConditions
from tests.rules.fullthrust.aliens.test_odds import BEAM, MOST, agrees, beam, k_gun

NOTHING = Die([0])


def hits(screens):
    return d6.map(lambda face: BEAM[screens].get(face, 0))


def plasma(screens, rerolls=12):
    more = plasma(0, rerolls - 1) if rerolls else NOTHING
    return d6.map(lambda face: 4 - screens + more if face == 6 else max(0, face - 2 - screens))


def on(need, die):
    return d6.map(lambda face: die if face >= need else 0)


def aim(distance, screens=0, **more):
    return ShotConditions(Edition.FLEET_BOOK, distance, screens, **more)


CASES = [
    ("graser-2", aim(12, 1), lambda: (2 @ beam(1)) @ d3),
    ("graser-4", aim(37, 2), lambda: beam(2) @ d3),
    ("heavy-graser-2", aim(18), lambda: (2 @ hits(0)) @ d6),
    ("heavy-graser-3", aim(54, 1), lambda: hits(1) @ d6),
    ("heavy-graser-1", aim(18.1), lambda: NOTHING),
    ("high-intensity-graser-2", aim(24, 1), lambda: beam(1) @ d6),
    ("plasma-cannon-3", aim(13), lambda: 2 @ plasma(0)),
    ("plasma-cannon-1", aim(12, 2), lambda: plasma(2)),
    ("gatling", aim(12, 1), lambda: 6 @ beam(1)),
    ("gatling", aim(12.1), lambda: NOTHING),
    ("twin-particle-array", aim(24), lambda: 2 @ beam(0)),
    ("meson-projector", aim(48, 2), lambda: beam(2)),
    ("needle-3", aim(13, 2), lambda: 2 @ on(4, 1)),
    ("short-pulse-torpedo", aim(4.1, 2), lambda: on(3, d6)),
    ("short-pulse-torpedo", aim(20.1), lambda: NOTHING),
    ("long-pulse-torpedo", aim(45, 2, hardening=2), lambda: on(6, (d6 - 2).clip(0))),
    ("short-k-3", aim(9), lambda: k_gun(3, 4)),
    ("long-k-5", aim(9), lambda: k_gun(5, 2)),
    ("fusion-array", aim(6, 2), lambda: beam(0)),
    ("fusion-array", aim(18, 2), lambda: on(3, 3 @ beam(0))),
    ("fusion-array", aim(36, 1, hardening=1), lambda: on(6, 6 @ beam(1))),
    ("fusion-array", aim(18, modifier=1), lambda: on(2, 3 @ beam(0))),
    (FusionArray({"band": 6, "setting": "torpedo"}), aim(12), lambda: on(5, 5 @ beam(0))),
    ("gravitic-gun-2", aim(12, 1), lambda: 2 @ hits(1)),
    ("gravitic-gun-3", aim(24, reading=3), lambda: (2 @ hits(0)) * 3),
    ("long-spinal-beam", aim(48, 2), lambda: 12 @ beam(2)),
    ("medium-spinal-plasma", aim(36, 1), lambda: 6 @ plasma(1)),
    ("short-spinal-singularity", aim(24, 2, reading=2), lambda: (2 @ hits(0)) @ (2 @ d6)),
    ("short-spinal-singularity", aim(24.1), lambda: NOTHING),
]


@pytest.mark.parametrize(("type", "aim", "rule"), CASES)
def test_each_guns_damage_agrees_with_icepool(type, aim, rule):
    weapon, die = WEAPONS.get(type, type), rule()
    dice = weapon.dice(aim, 0)
    assert agrees(DamageChances([(weapon, aim, dice)], MOST).behind(()), die)
    assert dice * expected_of_a_die(weapon, aim) == pytest.approx(float(die.mean()), abs=1e-6)


@pytest.mark.parametrize(
    ("type", "aim", "rule"),
    [
        ("emp-3", aim(24, 2), lambda: 2 @ beam(0)),
        ("emp-1", aim(12, 2, hardening=2), lambda: beam(2)),
        *(
            ("rocket-pod", aim(at), lambda need=need: 2 @ on(need, 1))
            for at, need in ((6, 2), (12, 3), (18, 4), (19, 7))
        ),
    ],
)
def test_the_hits_that_do_no_damage_at_once_agree_with_icepool(type, aim, rule):
    weapon = WEAPONS[type]
    marks = weapon.dice(aim, 0) * expected_of_a_die(weapon, aim) / weapon.worth_of_a_mark
    assert marks == pytest.approx(float(rule().mean()), abs=1e-6)


def test_a_graser_and_a_k_gun_against_one_layer_agree_with_icepool():
    def hull(slug, face, first, second, rerolled):
        graser = [first, second][: BEAM[0].get(face, 0)]
        stoppable = bool(slug) + sum(hit - hit // 2 for hit in graser)
        return slug + sum(graser) + rerolled * (face == 6) - min(2, stoppable)

    chances = DamageChances([(WEAPONS["graser-1"], aim(6), 1), (WEAPONS["k-3"], aim(6), 1)], MOST)
    assert agrees(chances.behind((2,)), icepool.map(hull, k_gun(3, 2), d6, d3, d3, beam(0) @ d3))


@pytest.mark.parametrize(("layers", "exact"), [((2,), True), ((1, 1, 1), False)])
def test_odds_for_every_gun_at_once_are_given_and_say_if_they_are_rough(layers, exact):
    rows = data.table("systems/later")
    guns = {weapon.__class__: weapon for type, weapon in WEAPONS.items() if type in rows}
    near = aim(11, reading=2)
    chances = DamageChances([(weapon, near, weapon.dice(near, 0)) for weapon in guns.values()], 12)
    assert (sum(chances.behind(layers)), chances.exact) == (pytest.approx(1), exact)
