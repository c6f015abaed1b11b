"""The alien weapons' dice, written again for icepool from their rules."""

import pytest
from icepool import Die, Vector, d6

from rules.fullthrust.craft.ordnance.plasma_bolt import damage_of
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.damage_chances import DamageChances
from rules.fullthrust.fire.solutions import expected_of_a_die
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import ShotConditions

MOST = 30
BEAM = [{4: 1, 5: 1, 6: 2}, {5: 1, 6: 2}, {5: 1, 6: 1}]


def k_gun(size, need):
    hit = d6.map(lambda face: 2 * size if face <= size and face < 6 else size)
    return d6.map(lambda face: hit if face >= need else 0)


def beam(screens, rerolls=12):
    more = beam(0, rerolls - 1) if rerolls else Die([0])
    return d6.map(lambda face: BEAM[screens][6] + more if face == 6 else BEAM[screens].get(face, 0))


def ours(shots, layers=(), screens=0):
    aims = [(WEAPONS[type], ShotConditions(Edition.FLEET_BOOK, distance, screens)) for type, distance in shots]
    return DamageChances([(weapon, aim, weapon.dice(aim, 0)) for weapon, aim in aims], MOST).behind(layers)


def agrees(chances, die):
    return chances == pytest.approx([float(die.clip(0, MOST).probability(n)) for n in range(MOST + 1)], abs=1e-8)


@pytest.mark.parametrize(
    ("type", "distance", "screens", "die"),
    [
        *((f"k-{size}", 6, 2, lambda size=size: k_gun(size, 2)) for size in range(1, 7)),
        *(("k-3", at, 0, lambda need=need: k_gun(3, need)) for at, need in ((6.1, 3), (18, 4), (24, 5), (30, 6))),
        ("k-3", 30.1, 0, lambda: Die([0])),
        ("mkp", 12, 2, lambda: Die([0, 0, 0, 4, 4, 8])),
        ("mkp", 12.1, 0, lambda: Die([0])),
        ("scattergun", 6, 2, lambda: Die([0, 0, 0, 1, 1, 2])),
        ("close-pulser", 12, 1, lambda: 6 @ beam(1)),
        ("close-pulser", 12.1, 0, lambda: Die([0])),
        ("pulser", 24, 2, lambda: 2 @ beam(2)),
        ("long-pulser", 36, 0, lambda: beam(0)),
    ],
)
def test_each_weapons_damage_agrees_with_icepool(type, distance, screens, die):
    assert agrees(ours([(type, distance)], screens=screens), die())
    weapon, aim = WEAPONS[type], ShotConditions(Edition.FLEET_BOOK, distance, screens)
    assert weapon.dice(aim, 0) * expected_of_a_die(weapon, aim) == pytest.approx(float(die().mean()), abs=1e-6)


def test_a_k_gun_and_a_pulser_against_two_layers_agree_with_icepool():
    def at(layer, rerolls=12):
        """One beam die's damage to the outer layer, the inner one and the hull."""
        more = at(min(2, layer + 1), rerolls - 1) if rerolls else Die([Vector((0, 0, 0))])

        def scored(face):
            own = Vector(BEAM[0].get(face, 0) * (n == layer) for n in range(3))
            return more + own if face == 6 else own

        return d6.map(scored)

    def hull(slug, beams):
        outer, inner = (2, 1) if slug else (3, 2)
        return max(0, slug - 2) + max(0, max(0, beams[0] - outer) + beams[1] - inner) + beams[2]

    expected = k_gun(4, 3).map(lambda slug: (at(0) + at(0)).map(lambda beams: hull(slug, beams), star=False))
    assert agrees(ours([("pulser", 10), ("k-4", 10)], layers=(3, 2)), expected)


@pytest.mark.parametrize(
    ("screens", "faces"), [(0, [1, 2, 3, 4, 5, 6]), (1, [1, 2, 3, 4, 5, 0]), (2, [1, 2, 3, 4, 0, 0])]
)
def test_a_bolts_die(screens, faces):
    assert [damage_of(face, screens) for face in range(1, 7)] == faces
