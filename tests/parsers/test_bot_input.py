"""Script lines, buttons' ids and the host's settings."""

import re

from hypothesis import given
from hypothesis import strategies as st
from pydantic import SecretStr

from bot.interactions.buttons import ActionButton
from bot.messages.button_targets import Audit, Log, Todo
from bot.messages.post import BUTTON_ID, Button
from bot.sandbox.script import ScriptError, _parse, perform
from bot.settings import Settings
from rules.battle.orders.calls import Ready
from rules.campaign.battles.order_commands import GiveOrders
from tests.bot.helpers import CREATE
from tests.parsers.mangling import read_or_refused, texts

TARGETS = [Todo(), Log(before=7, about="ship:3"), Audit(before=2), Ready(call=4)]
LINES = [
    'alice: /roll dice:d6 reason:"a \\"b\\""',
    "alice: /campaign away days:3",
    "umpire: /umpire battle body x:0.5 y:1 diameter:2",
    "umpire: /umpire player appoint user:@bob",
    "alice: /ship import file:none.toml",
    "alice: complete /ship show ship:Ho",
    'alice: click "To do"',
    "wait 1.5m",
]


def pressed(custom_id):
    match = re.fullmatch(BUTTON_ID, custom_id)
    return match and ActionButton(match)._target()


def test_any_command_in_a_script_has_only_its_own_options():
    commands = [line.partition(": ")[2] for line in LINES[:5]]
    for command, typed in read_or_refused(_parse, texts(commands, 500), ScriptError):
        assert typed.keys() <= {option.name for option in command.parameters}


@given(st.text())
def test_any_value_in_quotes_reads_back(text):
    escaped = text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n")
    assert _parse(f'/roll reason:"{escaped}" dice:d6')[1] == {"reason": text, "dice": "d6"}


async def test_any_line_of_a_script_is_done_or_unreadable(server, say, tmp_path):
    await say(CREATE, "alice: /campaign status")
    outcomes = set()
    for line in texts(LINES, 100):
        try:
            await perform(server, line, tmp_path)
        except ScriptError:
            outcomes.add("unreadable")
        else:
            outcomes.add("done")
    assert outcomes == {"done", "unreadable"}


@given(st.sampled_from(TARGETS) | st.builds(GiveOrders, text=st.text()), st.integers(1, 10**9))
def test_button_gives_back_what_it_was_made_for(target, campaign):
    assert pressed(Button(label="Go", target=target).custom_id(campaign)) == target


def test_any_button_id_means_nothing_or_something_that_reads_back():
    ids = [Button(label="Go", target=target).custom_id(1) for target in TARGETS]
    targets = [pressed(custom_id) for custom_id in texts(ids, 500)]
    assert None in targets
    assert {type(target) for target in targets if target} >= {type(target) for target in TARGETS}
    assert all(pressed(Button(label="Go", target=each).custom_id(1)) == each for each in targets if each)


def test_any_token_gives_an_application_or_none():
    tokens = texts(["MTIzNDU2Nzg5MDEyMzQ1Njc4.made.up", "Bot MTIzNDU2Nzg5MDEyMzQ1Njc4OQ.a-b.c_d"], 100)
    ids = {Settings.model_construct(discord_token=SecretStr(token)).application_id for token in tokens}
    assert ids >= {None, 123456789012345678, 1234567890123456789}
