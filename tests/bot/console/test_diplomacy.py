"""Treaties, gifts and letters by tap, and what others can learn of a letter."""

from rules.campaign.diplomacy.letters import SendLetter
from tests.bot.console.walking import Console
from tests.bot.helpers import public
from tests.rules.campaign.diplomacy.test_treaties import terms
from tests.rules.campaign.starmap.sector import sector
from tests.table import ALICE, BOB


def test_an_alliance_is_offered_accepted_and_ended_by_tap():
    table = sector()
    Console(table, ALICE, "diplomacy").tap("Klingon", "Offer alliance")
    Console(table, BOB).tap("Accept")
    assert terms(table) == "alliance"
    Console(table, BOB, "diplomacy").tap("Federation", "End the alliance", "Give notice")
    table.turn()
    assert terms(table) is None


def test_supply_and_a_ship_are_given_by_tap():
    table = sector()
    table.turn()
    had = table.holdings("Klingon").supply
    Console(table, ALICE, "diplomacy").tap("Klingon", "Supply", "10 supply", "A ship", "Give Hood")
    assert (table.holdings("Klingon").supply, table.ship("Hood").owner) == (had + 10, BOB.id)


def test_the_console_opens_on_a_letter_until_it_is_read():
    table = sector()
    table.do(SendLetter(side="Klingon", text="Leave Mid to us."), ALICE)
    console = Console(table, BOB)
    assert "Leave Mid to us." in console.text
    assert "Leave Mid to us." not in console.tap("Done").open().text


async def test_nobody_else_can_tell_that_a_letter_was_sent(say, campaign):
    await say("carol: /campaign join side:Romulan")
    probes = ("umpire: /umpire audit", "umpire: /umpire undo", "carol: /campaign log", "carol: /treaty list")

    async def seen():
        return [sent.text for probe in probes for sent in await say(probe)]

    before = await seen()
    sent = await say('alice: /treaty message side:Klingon text:"Leave Mid to us."')
    assert not public(sent)
    assert "Leave Mid to us." in (await say("bob: /treaty list"))[0].text
    assert await seen() == before
    await say("alice: /roll dice:2d6")
    assert "2d6" in (await say("umpire: /umpire audit"))[-1].text


async def test_a_letter_is_written_and_answered_in_a_form(say, campaign):
    await say(
        "alice: /todo",
        'alice: click "Play"',
        'alice: choose "Diplomacy"',
        'alice: choose "Klingon"',
        'alice: click "Write a letter"',
    )
    assert not public(await say("alice: submit Peace?"))
    assert "1 letter from Federation" in (await say("bob: /todo"))[0].text
    assert "Peace?" in (await say("bob: /todo", 'bob: click "Play"'))[-1].text
    await say('bob: click "Reply"', "bob: submit Never.")
    assert "Never." in (await say("alice: /treaty list"))[0].text
    assert "Peace?" not in (await say("bob: /todo", 'bob: click "Play"'))[-1].text
