"""Two players who tap at random meet no refusal, error or dead end. `make bench` has them play for far longer."""

from dataclasses import replace

import pytest

from bot.console import topics
from bot.console.screens import battle
from bot.console.screens.battle import battle_topics
from rules.campaign.battles.order_commands import Ready
from tests.bot.helpers import logged_errors, skip_the_drawing
from tests.tapping.games import GAMES, SEASONS, tap_through

ROUNDS = dict(zip(SEASONS, (6, 3, 3), strict=True))
REFEREED = "Full Thrust, refereed"


@pytest.fixture(autouse=True)
def undrawn(monkeypatch):
    skip_the_drawing(monkeypatch)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.slow
async def test_random_taps_meet_no_refusal_error_or_dead_end(server, game):
    counts, labels = await tap_through(server, game, seed=1, rounds=ROUNDS.get(game, 4), taps=8)
    assert counts["restarts"] == 1
    assert len(labels) > 20


async def test_a_choice_that_is_refused_is_found(server, monkeypatch):
    monkeypatch.setattr(battle, "Ready", lambda call: Ready(call=call + 999))
    with pytest.raises(AssertionError, match="⚠"):
        await tap_through(server, REFEREED, seed=1, rounds=1, taps=0)


async def test_something_owed_that_no_tap_gives_is_found(server, monkeypatch):
    monkeypatch.setattr(topics, "SOURCES", [source for source in topics.SOURCES if source is not battle_topics])
    with pytest.raises(AssertionError, match=r"owe .*orders for turn 1"):
        await tap_through(server, REFEREED, seed=1, rounds=1, taps=0)


async def test_a_screen_with_no_way_back_is_found(server, monkeypatch):
    honest = battle._Fleet.screen
    monkeypatch.setattr(battle._Fleet, "screen", lambda fleet: replace(honest(fleet), rows=()))
    with pytest.raises(AssertionError, match="no way back"):
        await tap_through(server, REFEREED, seed=1, rounds=1, taps=1)


async def test_an_error_is_found(server, monkeypatch):
    monkeypatch.setattr(battle._Fleet, "screen", lambda fleet: 1 / 0)
    with pytest.raises(AssertionError, match="ZeroDivisionError"):
        await tap_through(server, REFEREED, seed=1, rounds=1, taps=1)
    logged_errors(server)


async def test_the_last_to_send_is_not_offered_the_form_of_a_turn_that_is_over(say):
    await say(*GAMES[REFEREED], 'alice: click "Play"', 'alice: click "Send"', 'bob: click "Play"')
    (console,) = (sent for sent in await say('bob: click "Send"') if sent.to == "bob")
    assert console.buttons == ("Next turn ›", "More", "‹ Home")
