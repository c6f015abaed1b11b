"""A refereed battle played by tap."""

import pytest

from bot.console.screens.battle_text import MOST_LINES
from tests.bot.helpers import assert_within_discords_limits, public

SKIRMISH = (
    'umpire: /campaign create name:"Neutral Zone" scenario:neutral-zone',
    "alice: /campaign join side:Federation",
    "bob: /campaign join side:Klingon",
    "umpire: /umpire battle start name:Skirmish kind:refereed",
)


@pytest.fixture
def tap(say):
    async def tap(who, *taps):
        """The console after the last of these."""
        for each in taps:
            sent = await say(f"{who}: {each}")
        return next(message for message in sent if message.to == who)

    return tap


@pytest.fixture
async def skirmish(say):
    await say(*SKIRMISH)


async def test_play_opens_on_the_fleet_with_a_picture_and_a_line_for_each_ship(skirmish, tap, server):
    console = await tap("alice", 'click "Play"')
    head, score, *ships = console.text.split("\n")
    assert score == "Level at 0 to 0."
    assert head.startswith("**Skirmish** · turn 1 of 12 · due <t:")
    assert [line.split()[:2] for line in ships] == [[f"**{n}**", "▰▰▰▰▰"] for n in ("Resolute", "Meridian", "Kestrel")]
    assert (console.buttons, len(console.files)) == (("Send", "Orders", "More", "‹ Home"), 1)
    assert_within_discords_limits(server)


async def test_next_ship_goes_round_the_fleet_and_the_picture_follows_the_helm(skirmish, tap):
    last = await tap("alice", 'click "Play"', 'choose "Kestrel"')
    first = await tap("alice", 'click "Next ship ›"')
    assert (last.text.split()[0], first.text.split()[0]) == ("**Kestrel**", "**Resolute**")
    assert len({last.files, first.files, (await tap("alice", 'click "Faster"')).files}) == 3
    assert (await tap("alice", 'click "‹ Fleet"')).text.startswith("**Skirmish**")


async def test_after_send_it_says_who_is_waited_for_and_orders_can_still_change(skirmish, tap):
    sent = await tap("alice", 'click "Play"', 'click "Send"')
    assert "**Orders sent.** Waiting for bob." in sent.text
    assert "Send" not in sent.buttons
    assert "Orders sent" in (await tap("alice", 'choose "Resolute"', 'click "Faster"')).text
    assert "Resolute: +1" in (await tap("alice", "/battle orders")).text


async def test_the_last_to_send_is_one_tap_from_the_next_turn(skirmish, tap):
    await tap("alice", 'click "Play"', 'click "Send"')
    assert "goes ahead now" in (await tap("bob", 'click "Play"', 'click "Send"')).text
    text = (await tap("bob", 'click "Next turn ›"')).text
    assert "turn 2 of 12" in text
    assert "moved on" not in text


async def test_send_asks_again_when_a_ship_would_leave_the_table(skirmish, say, tap):
    await say("umpire: /umpire battle place ship:Kestrel x:0 y:0 course:12 velocity:90")
    question = await tap("alice", 'click "Play"', 'click "Send"')
    assert "Kestrel: it leaves the table" in question.text
    assert "Orders sent" in (await tap("alice", f'click "{question.buttons[-1]}"')).text


async def test_an_onlooker_sees_who_is_waited_for_and_only_an_umpire_has_orders(skirmish, tap):
    umpire, carol = [await tap(who, 'click "Play"') for who in ("umpire", "carol")]
    assert "Waiting for alice and bob." in carol.text
    assert (umpire.buttons, carol.buttons) == (("Status", "Orders", "‹ Home"), ("Status", "‹ Home"))


async def test_a_paused_clock_shows_no_deadline(skirmish, say, tap):
    await say("umpire: /umpire turn pause")
    assert "turn 1 of 12 · clock paused\n" in (await tap("alice", 'click "Play"')).text


async def test_a_draw_is_offered_and_accepted_by_tap_and_the_console_then_gives_the_result(skirmish, say, tap):
    await tap("bob", 'click "Play"')
    await tap("alice", 'click "Play"', 'click "More"', 'click "Offer a draw"')
    await tap("bob", 'click "More"')
    assert "🏁" in public(await say('bob: click "Accept the draw"'))
    assert "**Skirmish** is over. It was a draw" in (await tap("bob", 'click "‹ Home"', 'choose "Skirmish"')).text


async def test_a_teammates_ship_is_one_screen_down(skirmish, say, tap):
    await say("carol: /campaign join side:Federation", 'alice: click "Accept"')
    await say("carol: /ship give ship:Kestrel player:alice")
    console = await tap("carol", 'click "Play"', 'click "More"', 'choose "Kestrel"', 'click "Faster"')
    assert console.text.startswith("**Kestrel**")
    assert "Kestrel: +1" in (await tap("alice", "/battle orders")).text


async def test_a_large_fleet_has_few_lines(say, tap, server):
    await say(
        *SKIRMISH[:-1], *(f"umpire: /ship commission design:Frigate name:F{n}x side:Federation" for n in range(27))
    )
    await say(SKIRMISH[-1])
    text = (await tap("alice", 'click "Play"')).text
    assert text.count("\n") <= MOST_LINES
    assert text.endswith(f"And {30 - text.count('▰▰▰▰▰')} more ships.")
    assert_within_discords_limits(server)


async def test_star_cruiser_side_that_is_not_called_may_plan_ahead_but_not_send(say, tap):
    await say(
        "umpire: /campaign create name:Frontier scenario:kafer-picket",
        "alice: /campaign join side:Colonial",
        "bob: /campaign join side:Kafer",
        "umpire: /umpire battle start name:Picket scenario:kafer-picket",
    )
    called, waiting = [await tap(who, 'click "Play"') for who in ("alice", "bob")]
    assert "the Intruder's move" in called.text
    assert waiting.text.endswith("Waiting for alice.")
    assert (called.buttons[0], waiting.buttons[0]) == ("Send", "‹ Home")
    assert len({called.files, waiting.files, (await tap("alice", 'choose "Meridian"')).files}) == 3


async def test_while_a_decision_holds_the_turn_the_battle_says_who_must_make_it(skirmish, say, tap):
    await say(
        "umpire: /umpire battle place ship:Resolute x:-2 y:0 course:3 velocity:0",
        "umpire: /umpire battle place ship:Meridian x:-2 y:1 course:3 velocity:0",
        "umpire: /umpire battle place ship:Kestrel x:-2 y:-1 course:3 velocity:0",
        "umpire: /umpire battle place ship:Kethra x:2 y:0 course:9 velocity:0",
        "bob: /officer standing ship:Kethra reaction:all policy:ask",
        "bob: /battle ready",
    )
    await tap("alice", 'click "Play"', 'choose "All fire at Kethra"', 'click "Send"')
    assert "Waiting for a decision from bob." in (await tap("alice", 'click "Next turn ›"')).text
