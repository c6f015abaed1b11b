import pytest
from icepool import Die, Vector, d6

from rules.campaign.umpire.commands import SetOption
from rules.core.refusal import Refusal
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.fire.odds import odds_against
from rules.fullthrust.fire.solutions import expected_of_a_die
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import ShotConditions
from tests.rules.fullthrust.arena import arena, gorkon, hood

pytestmark = pytest.mark.usefixtures("dice")
SCORES = [{4: 1, 5: 1, 6: 2}, {5: 1, 6: 2}, {5: 1, 6: 1}, {6: 1}]
REROLLS_DEEP = 12


def pair(on_armour, past_armour):
    return Vector((on_armour, past_armour))


def beam(screens, rerolls, modifier):
    def score(face, screens):
        return SCORES[screens].get(min(6, face + modifier), 0)

    again = Die([0])
    for _ in range(REROLLS_DEEP * rerolls):
        again = Die([*(score(face, 0) for face in range(1, 6)), score(6, 0) + again])
    return d6.map(lambda face: (again if face == 6 else Die([0])).map(lambda more: pair(score(face, screens), more)))


def torpedo(need, modifier):
    hit = d6.map(lambda damage: pair((damage + 1) // 2, damage // 2))
    return d6.map(lambda face: hit if face + modifier >= need else pair(0, 0))


def odds(table):
    return odds_against(table.campaign, table.ship("Hood"), table.ship("Gorkon"))


@pytest.mark.parametrize(
    ("firer", "target", "distance", "modifier", "damage", "armour", "attack"),
    [
        ("Heavy cruiser", "Barge", 10, 0, 0, 0, lambda: 9 @ beam(0, False, 0)),
        ("Heavy cruiser", "Heavy cruiser", 20, 0, 9, 0, lambda: 5 @ beam(1, False, 0)),
        ("Heavy cruiser", "Superdreadnought", 10, 1, 37, 0, lambda: 9 @ beam(3, False, 1)),
        ("Gunboat", "Battleship", 17, 0, 16, 0, lambda: 3 @ beam(2, False, 0) + beam(0, False, 0) + torpedo(5, 0)),
        ("Lancer", "Tortoise", 20, 0, 22, 3, lambda: 3 @ beam(2, True, 0) + torpedo(5, 0)),
        ("Lancer", "Tortoise", 20, 1, 22, 6, lambda: 3 @ beam(2, True, 1) + torpedo(5, 1)),
        ("Lancer", "Heavy cruiser", 20, -1, 8, 0, lambda: 3 @ beam(1, True, -1) + torpedo(5, -1)),
        ("Tortoise", "Heavy cruiser", 10, -2, 15, 0, lambda: 4 @ beam(1, True, -2)),
        ("Tortoise", "Barge", 10, -3, 0, 0, lambda: 4 @ beam(0, True, -3)),
    ],
)
def test_the_odds_agree_with_icepool(firer, target, distance, modifier, damage, armour, attack):
    table = arena(hood(firer), gorkon(target, y=distance))
    table.set("Gorkon", damage=damage, armour=armour)
    table.befall("Hood", *["Hull Breach"] * -modifier)
    if modifier > 0:
        table = with_a_marksman(table)
    ft_ship, expected, got = table.ft_ship("Gorkon"), attack(), odds(table)
    most = ft_ship.hull_left + armour
    totals = expected.map(lambda each: min(most, each[0] + each[1]), star=False)
    assert got.totals == pytest.approx([float(totals.probability(n)) for n in range(most + 1)], abs=1e-8)
    hull = expected.map(lambda each: max(0, each[0] - armour) + each[1], star=False)
    ends = (sum(ft_ship.design.rows[: n + 1]) for n in range(len(ft_ship.design.rows)))
    row = min(end for end in ends if end > damage) - damage
    kill = float(hull.probability(">=", ft_ship.hull_left))
    assert (got.kill, got.threshold) == pytest.approx((kill, float(hull.probability(">=", row)) - kill), abs=1e-8)


def with_a_marksman(table):
    """The card is in effect from the fire to the end of the turn, and so during the call for movement."""
    table.do(SetOption(name="pace", value="two"))
    table.play("hold fire")
    table.befall("Hood", "Marksman")
    table.play("hold fire; play Marksman")
    return table


@pytest.mark.parametrize(("screens", "mean"), [(0, 4 / 5), (1, 19 / 30), (2, 7 / 15)])
def test_the_mean_of_a_fleet_book_die(screens, mean):
    assert expected_of_a_die(WEAPONS["beam-1"], ShotConditions(Edition.FLEET_BOOK, 5, screens)) == pytest.approx(mean)


def test_there_are_no_odds_without_a_shot():
    with pytest.raises(Refusal, match=r"A1 reaches 36 MU, and Gorkon is 37\.00 MU away"):
        odds(arena(hood(), gorkon(y=37)))
