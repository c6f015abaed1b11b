import re
import socket
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.sandbox import demo, simcord_patches
from bot.sandbox.demo_menu import WELCOME
from bot.sandbox.script import perform
from bot.sandbox.server import SimServer


@pytest.fixture
async def scene(tmp_path, undrawn):
    async with SimServer.open(tmp_path / "demo.db", demo.SEED, now=datetime.now(UTC)) as server:
        server.menu = await demo.set_up_demo(server)
        yield server
        assert server.errors() == []


def newest(scene):
    return simcord_patches.stored_messages(scene.env)[-1]


async def tap(scene, *taps):
    """As alice. Returns the last tap's text."""
    for each in taps:
        sent = await perform(scene, f"alice: {each}", Path())
        await scene.menu.catch_up()
    assert [message.content for message in simcord_patches.stored_messages(scene.env) if "⚠" in message.content] == []
    return "\n".join(message.text for message in sent)


async def test_battle_opens_on_the_console_and_its_first_turn_has_both_sides_fire(scene):
    await tap(scene, 'click "Battle"', 'choose "All close on Kethra"', 'choose "All fire at Kethra"', 'click "Send"')
    report = await tap(scene, "/campaign log")
    assert "**Resolute** fires on **Kethra**" in report
    assert re.search(r"fires on \*\*(Resolute|Meridian|Kestrel)", report)
    assert newest(scene).content != WELCOME
    await perform(scene, "umpire: /umpire battle end", Path())
    await scene.menu.catch_up()
    assert newest(scene).content == WELCOME


async def test_season_takes_the_place_of_a_battle_and_its_player_can_turn_the_week_as_the_welcome_says(scene):
    await tap(scene, 'click "Battle"', 'click "Season"', 'choose "Mizar"')
    await tap(scene, 'click "‹ Home"', 'choose "Umpire"', 'click "Turn the week"', 'click "Turn it now"')
    assert "week 2" in (await tap(scene, "/todo")).lower()


@pytest.mark.parametrize(
    ("typed", "reply"),
    [
        ('/campaign create name:"Border War"\n /campaign join side:Federation', "Federation"),
        ("/campaign craete name:Mine", "did you mean /campaign create?"),
        ("/umpire load file:README.md", "pick the command from the list"),
    ],
)
async def test_pasted_command_is_carried_out_or_refused_in_private_and_is_never_chat(scene, typed, reply):
    alice = scene.member("alice")
    await alice.send(scene.channel, typed)
    messages = simcord_patches.stored_messages(scene.env)
    assert [message for message in messages if message.author_id == alice.id] == []
    assert reply in [message for message in messages if not message.visible_to(scene.member("bob").id)][-1].content


async def test_other_words_are_chat(scene):
    await scene.member("alice").send(scene.channel, "Hello")
    assert (newest(scene).content, newest(scene).is_ephemeral) == ("Hello", False)


async def test_page_moves_on_to_each_new_message(scene):
    async with scene.env.preview(scene.channel, viewers=[scene.member("alice")], layout="channel") as preview:
        simcord_patches.follow_the_bot(preview)
        await perform(scene, "alice: /todo", Path())
        await preview.refresh()
        assert (await preview.snapshot())["targetId"] == str(simcord_patches.stored_messages(scene.env)[-1].id)


def test_port_in_use_gets_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = CliRunner().invoke(app, ["demo", "--no-browser", "--port", str(taken.getsockname()[1])])
    assert result.exit_code == 1
    [line] = result.stderr.splitlines()
    assert line.startswith("Cannot serve the demo:")
