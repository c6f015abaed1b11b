"""`/rule` answers for the game that is played."""

import pytest

from bot.help.pages import rule_page, rules
from rules.campaign.games import GAMES
from rules.core import data
from rules.core.options import Options
from tests.bot.helpers import private


async def test_a_full_thrust_campaign_is_told_of_its_own_pulse_torpedo_and_can_still_read_fasas(say, campaign):
    page = private(await say("alice: /rule name:pulse-torpedo"))
    assert ("a die to hit, then a d6" in page, "Tellarite" in page, "`fasa-pulse-torpedo`" in page) == (
        True,
        False,
        True,
    )
    assert "Tellarite" in private(await say("alice: /rule name:fasa-pulse-torpedo"))


async def test_a_star_cruiser_campaign_is_told_of_its_own_turn(say):
    await say("umpire: /campaign create name:Picket scenario:kafer-picket")
    assert "A Star Cruiser turn" in private(await say("umpire: /rule name:turn"))


@pytest.mark.parametrize(
    ("typed", "games", "title"),
    [
        ("Pulse torpedo", ["fasa", "full-thrust"], "Tellarite pulse torpedoes"),
        ("cloaks", ["star-cruiser", "fasa"], "FASA cloaks"),
        ("sensors", [], "Sensors and ECM"),
        ("promotion", ["fasa"], "Promotion"),
    ],
)
def test_the_first_game_that_has_such_a_rule_answers(typed, games, title):
    assert rule_page(typed, Options(), games)[0].title == title


def test_every_shared_name_leads_to_a_page_of_a_game():
    for name, pages in data.table("rule_names").items():
        assert {name, *pages.values()} <= rules().keys()
        assert pages.keys() <= GAMES.keys()
