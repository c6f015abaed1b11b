"""Every block of commands in the manual is run, and every use of the command line that it shows is one that works."""

import re
import shlex
import shutil

import pytest
import typer

from bot.cli import app
from rules.cards.symbols import read_symbols
from tests.bot.helpers import FLEET
from tests.bot.manual.test_manual import CREATE, PAGES

BLOCKS = [(name, block) for name, page in PAGES.items() for block in re.findall(r"(?ms)^```\w*\n(.*?)^```", page)]
PROGRAM = typer.main.get_command(app)
FLEETS = (
    "alice: /campaign join side:Federation",
    "bob: /campaign join side:Klingon",
    'alice: /ship commission design:"Heavy cruiser" name:Hood crew:"captain, science"',
    'bob: /ship commission design:"Heavy cruiser" name:Kethra',
)
SCENES = {
    "/campaign create": ("umpire", ()),
    "/ship commission": ("alice", (CREATE, FLEETS[0])),
    "/umpire": ("umpire", (CREATE, *FLEETS)),
    "/": ("alice", (CREATE, *FLEETS)),
}
"""By how a block begins: who gives its commands, and what has happened before."""


def _commands(block):
    return [line for line in block.splitlines() if line.startswith("/")]


@pytest.mark.parametrize(
    "commands",
    [pytest.param(_commands(block), id=f"{name} {block[:20]}") for name, block in BLOCKS if _commands(block)],
)
async def test_block_of_commands_runs_without_a_refusal(say, undrawn, tmp_path, commands):
    shutil.copy(FLEET, tmp_path / "fleet.json")
    member, scene = next(scene for start, scene in SCENES.items() if commands[0].startswith(start))
    for line in (*scene, *(f"{member}: {command}" for command in commands)):
        said = [message.text for message in await say(line)]
        assert said, line
        assert [text for text in said if "⚠" in text] == [], line


def test_only_script_is_the_one_that_test_manual_runs():
    scripts = [name for name, block in BLOCKS if re.search(r"(?m)^\w+: /", block)]
    assert scripts == ["docs/formats.md"]


def test_example_symbol_list_has_five():
    lists = [read_symbols(block).symbols for name, block in BLOCKS if name == "docs/cards.md" and "K-Gun" in block]
    assert [len(symbols) for symbols in lists] == [5]


def test_every_use_of_the_command_line_has_a_real_command_and_its_flags():
    code = [*re.findall(r"`([^`\n]+)`", "\n".join(PAGES.values())), *(block for _, block in BLOCKS)]
    uses = re.findall(r"(?m)(?:^|bin/|Scripts\\|exec wardroom )wardroom ([a-z]+)([^#\n]*)", "\n".join(code))
    assert {command for command, _ in uses} == set(PROGRAM.commands)
    for command, rest in uses:
        assert {word for word in shlex.split(rest) if word.startswith("-")} <= _flags_of(PROGRAM.commands[command])


def _flags_of(command):
    return {flag for each in command.params for flag in (*each.opts, *each.secondary_opts)}


def test_every_flag_mentioned_exists():
    mentioned = {flag for page in PAGES.values() for flag in re.findall(r"`(--?[A-Za-z][\w-]*)[^`\n]*`", page)}
    assert "--seed" in mentioned
    assert mentioned - set().union(*map(_flags_of, PROGRAM.commands.values())) == set()
