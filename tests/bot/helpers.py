"""Reading what the bot sent, and running the command line."""

import json
import os
import re
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from functools import lru_cache
from pathlib import Path

from bot.chronicle.images import EmbeddedImage
from bot.sandbox import simcord_patches

FLEET = Path(__file__).parents[1] / "playthroughs" / "fleet.json"
POSTS = "/channels/*/messages"
CREATE = 'umpire: /campaign create name:"Neutral Zone" day:sunday time:20:00 timezone:Europe/London'


def public(sent):
    return "\n".join(message.text for message in sent if message.to == "everyone")


def private(sent, to=None):
    return "\n".join(message.text for message in sent if message.to != "everyone" and to in (None, message.to))


async def details(say, reader="dave"):
    """What is behind the newest Details button, by default for someone on no side."""
    return private(await say(f'{reader}: click "Details"'))


def refusal(sent):
    """The text of a refusal, which must be private and all that was sent."""
    (message,) = sent
    assert message.to != "everyone"
    assert message.text.startswith("⚠ ")
    return message.text


def attachment(sent):
    ((_, content),) = [file for message in sent for file in message.files]
    return content


def exported(sent):
    return json.loads(attachment(sent))


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:F>"


@lru_cache(maxsize=1)
def as_shown(markdown):
    """What is left once Discord has read the escapes."""
    return re.sub(r"\\([^\w\s]|_)", r"\1", markdown)


def rows(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def stored(server):
    """All that a command could change in the database."""
    return [rows(server.path, f"SELECT * FROM {table}") for table in ("campaigns", "records", "journal", "outbox")]


def logged_errors(server):
    """Takes the errors logged so far, for a test that expects some."""
    errors = server.errors()
    server._errors.texts.clear()
    return errors


def posts_tried(server):
    return [
        r for r in server.env.http_requests if r.method == "POST" and re.fullmatch(r"/channels/\d+/messages", r.path)
    ]


def pressing(server, name, label):
    """A press of the button that the member sees now, to be delivered later."""
    message, custom_id = server.newest_button(name, label)
    return lambda: server.member(name).click(message, custom_id=custom_id)


def assert_within_discords_limits(server, messages=None):
    for message in simcord_patches.stored_messages(server.env) if messages is None else messages:
        buttons = [button for row in message.components for button in row["components"]]
        ids = [button["custom_id"] for button in buttons]
        assert len(message.content or "") <= 2000
        assert len(message.attachments) <= 10
        assert len(message.components) <= 5
        assert len(set(ids)) == len(ids)
        assert all(
            len(button["custom_id"]) <= 100 and 1 <= len(button.get("label", "menu")) <= 80 for button in buttons
        )
        assert all(len(row["components"]) <= 5 for row in message.components)
        assert all(len(button.get("placeholder") or "") <= 150 for button in buttons)
        for options in (menu["options"] for menu in buttons if "options" in menu):
            assert 1 <= len(options) == len({option["value"] for option in options}) <= 25
            assert all(len(option["label"]) <= 100 >= len(option.get("description") or "") for option in options)
        texts = [(embed.get("title") or "", embed.get("description") or "") for embed in message.embeds]
        assert all(len(title) <= 256 and len(description) <= 4096 for title, description in texts)
        assert sum(len(title + description) for title, description in texts) <= 6000
        assert sum(file["size"] for file in message.attachments) <= 10 * 2**20


def skip_the_drawing(monkeypatch):
    """Each picture's file holds all that it would have been drawn from. Drawing is most of what a turn costs."""
    for draw in ("bot.services.send_kwargs.draw", "bot.pictures.dispatch.draw"):
        monkeypatch.setattr(draw, lambda subject: (f"{subject.kind}.png", subject.model_dump_json().encode()))
    monkeypatch.setattr(
        "bot.chronicle.images.embedded_image", lambda subject: EmbeddedImage(subject.model_dump_json(), 1, 1)
    )
    monkeypatch.setattr("bot.interactions.page_handlers.battle_animation", lambda charts: repr(charts).encode())
    monkeypatch.setattr("bot.interactions.page_handlers.hex_animation", lambda charts: repr(charts).encode())


async def load_a_fleet(say, folder, names):
    ships = [{"name": name, "design": "Destroyer"} for name in names]
    sides = [{"name": "Federation", "ship": ships[::2]}, {"name": "Klingon", "ship": ships[1::2]}]
    (folder / "armada.json").write_text(json.dumps({"name": "Armada", "side": sides}))
    return await say("umpire: /umpire load file:armada.json")


@contextmanager
def elsewhere(server, channel):
    """Script lines go to another channel."""
    home, server.channel = server.channel, channel
    try:
        yield
    finally:
        server.channel = home


def wardroom(*arguments, typed=None):
    """The command line, in a process of its own."""
    return subprocess.run(
        [sys.executable, "-c", "from bot.cli import app; app()", *map(str, arguments)],
        input=typed,
        capture_output=True,
        encoding="utf-8",
        env={**os.environ, "PYTHONPATH": str(Path(__file__).parents[2])},
        check=False,
    )
