"""The Star Trek weapons' dice, written again for icepool from their rules."""

import pytest
from icepool import Die, d, d6

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.damage_chances import DamageChances
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.trek.class_needle import narrowed
from rules.fullthrust.weapons.weapon import ShotConditions

MOST = 20
HITS = [{4: 1, 5: 1, 6: 2}, {5: 1, 6: 2}, {5: 1, 6: 1}]


def beam(screens, each=1, rerolls=11):
    more = beam(0, each, rerolls - 1) if rerolls else 0
    hits = HITS[screens]
    return d6.map(lambda face: hits.get(face, 0) @ Die([each]) + (more if face == 6 else 0))


def ours(weapon, distance, layers=(), **conditions):
    aim = ShotConditions(Edition.FLEET_BOOK, distance, **conditions)
    return DamageChances([(weapon, aim, weapon.dice(aim, 0))], MOST).behind(layers)


def chances(die):
    return pytest.approx([float(die.clip(0, MOST).probability(n)) for n in range(MOST + 1)], abs=1e-7)


@pytest.mark.parametrize(
    ("type", "distance", "conditions", "die"),
    [
        ("phaser-1", 12, {}, lambda: beam(0, d(3))),
        ("phaser-1", 12.1, {}, lambda: Die([0])),
        ("phaser-3", 24, {"screens": 1}, lambda: 2 @ beam(1, d(3))),
        ("phaser-4", 48, {"screens": 2}, lambda: beam(2, d(3))),
        ("boarding-torpedo", 6, {"screens": 2}, lambda: Die([0, 1, 1, 1, 1, 1])),
        ("boarding-torpedo", 30, {}, lambda: Die([0, 0, 0, 0, 0, 1])),
        ("submunition", 12, {"screens": 2, "hardening": 1}, lambda: 2 @ beam(1)),
        ("submunition", 12, {"screens": 2}, lambda: 2 @ beam(0)),
        ("pulse-torpedo", 18, {"hardening": 2}, lambda: d6.map(lambda n: (d6 - 2).clip(0, 6) if n >= 4 else 0)),
    ],
)
def test_damage_agrees_with_icepool(type, distance, conditions, die):
    assert ours(WEAPONS[type], distance, **conditions) == chances(die())


def test_half_of_each_phaser_hit_passes_armour():
    hits = d6.map(lambda face: HITS[0].get(face, 0) @ (d(3) // 2) + (beam(0, d(3)) if face == 6 else 0))
    assert ours(WEAPONS["phaser-1"], 6, layers=(9,)) == chances(hits)


def test_a_narrowed_phaser_passes_screens_and_armour():
    assert ours(narrowed(2, 12), 12, layers=(9,), screens=2) == chances(2 @ Die([0, 1]))


@pytest.mark.parametrize("screens", range(3))
def test_a_transporters_hits_agree_with_icepool(screens):
    scores = WEAPONS["transporter-2"].chances(ShotConditions(Edition.FLEET_BOOK, 6, screens))
    die = d6.map(lambda face: HITS[screens].get(face, 0))
    landed = [sum(chance for chance, score in scores if score.marks == n and not score.again) for n in range(3)]
    assert landed == pytest.approx([float(die.probability(n)) for n in range(3)])
