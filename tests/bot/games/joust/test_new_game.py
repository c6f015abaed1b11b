"""A game that the source has never heard of, added through the two registries alone."""

import pytest

from bot.cogs import ship as ship_cog
from bot.games.registry import install
from bot.messages.presenter import PRESENTERS
from bot.sandbox.script import all_commands
from rules.campaign.games import GAMES
from tests.bot.games.joust.game import NAME, Joust
from tests.bot.games.joust.presenter import JoustPresenter
from tests.bot.helpers import CREATE, attachment, private, public, refusal


@pytest.fixture(autouse=True)
def joust(monkeypatch):
    monkeypatch.setitem(GAMES, NAME, Joust())
    install(JoustPresenter())
    all_commands.cache_clear()
    yield
    del PRESENTERS[NAME]
    ship_cog.group.remove_command("galleys")
    all_commands.cache_clear()


@pytest.fixture
async def opening(say):
    return await say(
        CREATE,
        "alice: /campaign join side:Athens",
        "bob: /campaign join side:Sparta",
        "alice: /ship commission design:Galley name:Owl",
        "bob: /ship commission design:Galley name:Wolf",
        "umpire: /umpire battle start name:Salamis",
    )


async def test_it_fights_a_refereed_battle_to_the_end(say, opening):
    assert "Ram or guard." in public(opening)
    assert "orders for the joust due" in public(opening)

    assert "Owl: guard" in private(await say('alice: click "Orders"'))
    assert "It will ram." in private(await say('alice: submit "Owl: ram"'))
    assert "`Owl: ram`" in private(await say("alice: /battle status"))
    assert "Owl: ram" not in private(await say("bob: /battle status"))
    assert "Wolf** is rammed for 1." in public(await say('bob: click "Ready"'))

    await say("restart", "alice: /battle orders text:all: ram", "bob: /battle move ship:Wolf order:ram")
    turn_2 = public(await say("bob: /battle ready"))
    assert "Wolf** is rammed for 2." in turn_2
    assert "Owl** is rammed for 2." in turn_2

    # Bob stays away, so the computer rams for him.
    turn_3 = public(await say("alice: /battle orders text:Owl: ram", "umpire: /umpire battle resolve"))
    assert "Wolf** is **destroyed** under the fire of Owl" in turn_3
    assert "**Athens** wins, after 3 turns" in turn_3
    assert "Owl: 1 planks" in turn_3
    assert attachment(await say('bob: click "Battle report"')).decode().count("is rammed") == 5
    assert b"Salamis" in attachment(await say("bob: /campaign chronicle"))
    assert "Wolf" in public(await say("umpire: /umpire turn advance"))


async def test_it_has_its_pages_and_its_command(say, opening):
    assert "5 planks are left." in private(await say("bob: /ship show ship:Owl"))
    assert "Joust, 10 points" in private(await say("bob: /ship design design:Galley"))
    assert "**Owl** (Galley): 5 planks" in private(await say("bob: /ship list"))
    assert "Salamis, turn 1" in private(await say("bob: /todo"))
    assert private(await say("bob: /ship galleys")) == "2 galleys."
    names = [command.name for command in ship_cog.group.commands]
    assert names[names.index("galleys") + 1] == "show"


async def test_what_it_lacks_is_refused_with_the_cause(say, opening):
    assert "Joust battles have no map" in refusal(await say("bob: /battle map"))
    odds = refusal(await say("bob: /battle odds ship:Wolf target:Owl"))
    assert "for Full Thrust, Star Cruiser and FASA, and Wolf is a Joust ship" in odds
    assert "not a Full Thrust ship" in refusal(await say("bob: /ship alert ship:Wolf status:red"))
