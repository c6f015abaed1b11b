"""`/battle odds`, against sums worked by hand and against every way that the dice can fall."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from bot.games.starcruiser.attack_odds import odds_page
from rules.starcruiser.combat.attack_odds import odds_against
from tests.rules.starcruiser.arena import arena, gorkon, hood
from tests.rules.starcruiser.choices.test_menus import view_of


def by_the_manual(shots, armour, fixtures, hull):
    """Each shot is its damage and the die that it needs. Place 0 is a miss, or a hit that armour stops."""
    totals = Counter()
    for places in product(range(11), repeat=len(shots)):
        chance, points, working = Fraction(1), 0, {"fixture": fixtures, "power": 1}
        for place, (damage, need) in zip(places, shots, strict=True):
            pierces = Fraction(11 - need, 10) * Fraction(10 - armour, 10)
            chance *= pierces / 10 if place else 1 - pierces
            system = {7: "fixture", 8: "fixture", 9: "power"}.get(place)
            if working.get(system):
                working[system] -= 1
            elif place:
                points += damage * (2 if place == 10 else 1)
        totals[min(points, hull)] += chance
    return pytest.approx([float(totals[points]) for points in range(hull + 1)])


def odds(table):
    return odds_against(view_of(table), table.ship("Hood"), table.ship("Gorkon"))


def test_guns_at_an_armoured_ship_broadside_on():
    """CQ +1, and a profile of +2 less screens of 1, need a 4."""
    found = odds(arena(hood(cq=1), gorkon("Tortoise", 1, course=2, damage=14)))
    assert found.now.totals == by_the_manual([(4, 4), (1, 4)], armour=3, fixtures=0, hull=6)


def test_each_range_and_a_flight_at_a_ship_that_is_not_in_sight():
    found = odds(arena(hood(cq=2), gorkon(damage=15)))
    assert found.now is None
    shots = [[(4, 4), (1, 4)], [(3, 5)], [(2, 6)], [(1, 7)], [(2, 4)] * 3]
    for attack, each in zip(found.end_on[:5], shots, strict=True):
        assert attack.totals == by_the_manual(each, armour=0, fixtures=1, hull=5)


def test_the_page_gives_the_mean_and_the_chance_of_a_kill():
    """One gun does 2 on a hit of 8 or more. It kills only on a critical, and 3 places in 10 spare the hull."""
    table = arena(hood(), gorkon(y=3, damage=16))
    (page,) = odds_page(view_of(table), table.ship("Hood"), table.ship("Gorkon"))
    assert "L1 at range 3: 0.5 damage; any 21.0%; a kill 3.0%" in page.text
