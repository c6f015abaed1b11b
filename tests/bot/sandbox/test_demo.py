import re
import socket
from datetime import UTC, datetime
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.sandbox import demo, simcord_patches
from bot.sandbox.script import perform
from bot.sandbox.server import SimServer


@pytest.fixture
async def scene(tmp_path):
    async with SimServer.open(tmp_path / "demo.db", demo.SEED, now=datetime.now(UTC)) as server:
        await demo.set_up_demo(server)
        yield server
        assert server.errors() == []


def test_no_line_of_the_scene_is_refused(scene):
    assert [message.content for message in simcord_patches.stored_messages(scene.env) if "⚠" in message.content] == []


def test_demo_opens_on_the_map_a_call_for_the_first_viewers_orders_and_a_welcome(scene):
    *_, opening, welcome = simcord_patches.stored_messages(scene.env)
    assert [file["filename"] for file in opening.attachments] == ["map.png"]
    assert list(opening.ping_user_ids) == [scene.member(demo.VIEWERS[0]).id]
    assert (welcome.content, welcome.author_id) == (demo.WELCOME, opening.author_id)


async def test_taps_that_the_welcome_invites_bring_a_turn_in_which_both_sides_fire(scene):
    for tap in ('click "Play"', 'choose "All close on Kethra"', 'choose "All fire at Kethra"', 'click "Send"'):
        await perform(scene, f"alice: {tap}", Path())
    report = "\n".join(message.text for message in await perform(scene, "alice: /campaign log", Path()))
    assert "**Resolute** fires on **Kethra**" in report
    assert re.search(r"fires on \*\*(Resolute|Meridian|Kestrel)", report)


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
