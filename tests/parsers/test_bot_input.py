"""Script lines and the host's settings."""

from hypothesis import given
from hypothesis import strategies as st
from pydantic import SecretStr

from bot.sandbox.script import ScriptError, _parse, perform
from bot.settings import Settings
from tests.bot.helpers import CREATE
from tests.parsers.mangling import read_or_refused, texts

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


def test_any_token_gives_an_application_or_none():
    tokens = texts(["MTIzNDU2Nzg5MDEyMzQ1Njc4.made.up", "Bot MTIzNDU2Nzg5MDEyMzQ1Njc4OQ.a-b.c_d"], 100)
    ids = {Settings.model_construct(discord_token=SecretStr(token)).application_id for token in tokens}
    assert ids >= {None, 123456789012345678, 1234567890123456789}
