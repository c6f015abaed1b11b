"""`/todo`: what was missed, what is due, and Play."""

import pytest

from bot.interactions import last_look
from rules.campaign.files.scenarios import scenario_named
from tests.benchmarks.catch_up import GOAL, returns_to_a_battle, words_in
from tests.bot.helpers import private, public, stored

SINCE = "Since you last looked"


@pytest.fixture
async def hood_lost(say, campaign):
    await say("umpire: /umpire battle start name:Skirmish kind:table")
    await say("alice: /todo", "bob: /todo", "umpire: /ship damage ship:Hood points:40", "wait 17h")


async def test_losses_come_first_then_what_is_due_and_each_side_has_its_own(say, hood_lost):
    [page] = await say("alice: /todo")
    assert page.text.split("\n")[1] == f"**{SINCE}**"
    assert page.text.split("\n")[2].startswith("Losses: Hood destroyed")
    assert (page.buttons[0], page.buttons[-1]) == ("Play", "More")
    theirs = private(await say("bob: /todo"))
    assert "Gains: Hood destroyed" in theirs
    assert "Losses" not in theirs


async def test_a_look_outlasts_a_restart_and_changes_nothing_that_others_can_read(server, say, hood_lost):
    before = stored(server)
    assert public(await say("alice: /todo")) == ""
    assert stored(server) == before
    assert SINCE not in private(await say("restart", "alice: /todo"))
    assert SINCE in private(await say("bob: /todo"))


async def test_what_was_undone_is_not_told(say, battle):
    await say("alice: /todo", "umpire: /umpire battle end", "umpire: /umpire undo", 'umpire: click "Confirm undo"')
    assert SINCE not in private(await say("alice: /todo"))
    assert "Skirmish is over" in private(await say("umpire: /umpire battle end", "alice: /todo"))


async def test_a_closed_hail_is_told_only_to_the_side_that_was_hailed(say, campaign):
    await say("carol: /campaign join side:Romulan")
    await say("bob: /hail message ship:Kra target:Hood text:Truce? private:True")
    assert "Kra'Vak hailed Hood: “Truce?”" in private(await say("alice: /todo"))
    assert "Truce" not in private(await say("carol: /todo"))


async def test_giving_orders_counts_as_having_seen_the_battle(say, refereed):
    await say("alice: /todo", "bob: /todo", "alice: /battle ready", "bob: /battle ready")
    await say("alice: /battle move ship:Hood order:P1")
    assert "Duel, turn 1" in private(await say("bob: /todo"))
    assert "Duel, turn 1" not in private(await say("alice: /todo"))


async def test_play_tells_once_of_what_was_missed(say, refereed):
    await say("alice: /todo", "wait 3d")
    assert SINCE in private(await say('alice: click "Play"'))
    assert SINCE not in private(await say("alice: /todo"))


async def test_a_long_absence_reads_only_the_latest_entries(say, campaign, monkeypatch):
    read, missed = [], last_look.missed
    monkeypatch.setattr(last_look, "MOST_ENTRIES", 2)
    monkeypatch.setattr(last_look, "missed", lambda entries, view: read.extend(entries) or missed(entries, view))
    assert "Week 3 ended" in private(await say("alice: /todo", "wait 21d", "alice: /todo"))
    assert len(read) == 2


async def test_three_days_away_from_a_seasons_battle_is_a_short_read(say, undrawn):
    returns = [sent async for sent in returns_to_a_battle(say, weeks=3)]
    assert returns
    for [page] in returns:
        assert SINCE in page.text
        assert page.buttons[0] == "Play"
        assert words_in(page) <= GOAL


async def test_joining_replies_with_play(say, campaign):
    [reply] = [message for message in await say("carol: /campaign join side:Romulan") if message.to == "carol"]
    assert "Play" in reply.buttons


@pytest.mark.parametrize(
    ("then", "lapses"),
    [
        (["bob: /ship damage ship:Kra points:1"], True),
        (["umpire: /umpire battle end"], True),
        (["umpire: /umpire undo", 'umpire: click "Confirm undo"'], True),
        (["alice: /ship commission design:Frigate name:Rodney"], False),
        (["alice: /roll dice:d6"], False),
    ],
)
async def test_a_request_to_undo_is_offered_only_while_it_can_be_granted(say, battle, then, lapses):
    await say("alice: /ship damage ship:Hood points:1", 'alice: click "Undo"')
    assert ("Lapsed, since the battle has moved on" in public(await say(*then))) == lapses
    assert ("Confirm undo" in (await say("bob: /todo"))[0].buttons) != lapses
    if not lapses:
        assert "Undone" in public(await say('bob: click "Confirm undo"'))


async def test_a_newcomer_is_given_play_and_a_beaten_side_is_told_of_relief(say, undrawn):
    await say("umpire: /campaign create name:War scenario:border-war", "alice: /campaign join side:Federation")
    assert (await say("bob: /todo"))[0].buttons == ("Play",)
    await say("umpire: /umpire turn advance")
    for ship in scenario_named("border-war").side[0].ship:
        told = public(await say(f'umpire: /umpire set target:"{ship.name}" field:state value:destroyed'))
        assert "from active to destroyed" in told
    assert "Call for **Relief**" in private(await say("alice: /todo"))
