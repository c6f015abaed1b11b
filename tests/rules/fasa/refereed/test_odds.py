"""`/battle odds`, against every roll of the dice and against the referee's own shots."""

from itertools import product

import pytest

from bot.games.fasa.attack_odds import odds_page
from rules.fasa.charts.charts import charts_of
from rules.fasa.events import RolledUnder
from rules.fasa.fire.odds import volley_ahead
from rules.fasa.ship import FasaShip
from tests.rules.fasa.arena import SCOUT
from tests.rules.fasa.refereed.battle import duel
from tests.table import events


def test_the_page_agrees_with_every_roll_of_four_dice():
    """At range 6 a Border Cutter has two phasers of 5 + 2, a cannon of 9 and a torpedo of 10."""
    table = duel("Border Cutter", "Skiff")
    charts = charts_of(table.campaign).firing
    guns = [(7, charts["R"][5]), (7, charts["R"][5]), (9, charts["S"][5]), (10, charts["R"][5])]
    totals = [
        sum(points for (points, need), die in zip(guns, dice, strict=True) if die <= need)
        for dice in product(range(1, 11), repeat=4)
    ]
    mean, some, over = (sum(each) / 10**4 for each in (totals, map(bool, totals), (total > 12 for total in totals)))
    (page,) = odds_page(table.view(), table.ship("Hood"), table.ship("Gorkon"))
    assert f"at range 6 on shield 2: {mean:.1f} damage; any {some:.1%}; over 12 {over:.1%}." in page.text


def test_weapons_that_do_not_bear_are_left_out():
    table = duel("Border Cutter", "Skiff").place("Hood", 0, 0, 6)
    (page,) = odds_page(table.view(), table.ship("Hood"), table.ship("Gorkon"))
    assert "at range 6, no weapon has a shot" in page.text


@pytest.mark.parametrize("design", ["Romulan Lurker", "Klingon Harrier", SCOUT])
def test_each_need_is_the_one_that_the_referee_rolls_against(design):
    table = duel(design, "Arsenal")
    volley = volley_ahead(table.campaign, table.campaign.get(FasaShip, table.ship("Hood").id), 6)
    rolls = [roll for roll in events(table.turn("hold; shields 0"), RolledUnder) if roll.attempt.purpose == "hit"]
    assert rolls
    assert {(roll.attempt.item, roll.need) for roll in rolls} <= {(shot.mount.tag, shot.need) for shot in volley.shots}
