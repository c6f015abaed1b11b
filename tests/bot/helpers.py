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


def public(heard):
    return "\n".join(message.text for message in heard if message.to == "everyone")


def private(heard, to=None):
    return "\n".join(message.text for message in heard if message.to != "everyone" and to in (None, message.to))


def refusal(heard):
    """The text of a refusal, which must be private and all that was sent."""
    (message,) = heard
    assert message.to != "everyone"
    assert message.text.startswith("⚠ ")
    return message.text


def attachment(heard):
    ((_, content),) = [file for message in heard for file in message.files]
    return content


def exported(heard):
    return json.loads(attachment(heard))


def stamp(moment):
    return f"<t:{int(moment.timestamp())}:F>"


@lru_cache(maxsize=1)
def as_shown(markdown):
    """What is left once Discord has read the escapes."""
    return re.sub(r"\\([^\w\s]|_)", r"\1", markdown)


def rows(path, sql):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(sql).fetchall()


def stored(club):
    """All that a command could change in the database."""
    return [rows(club.path, f"SELECT * FROM {table}") for table in ("campaigns", "records", "journal", "outbox")]


def logged_errors(club):
    """Takes the errors logged so far, for a test that expects some."""
    errors = club.errors()
    club._errors.texts.clear()
    return errors


def posts_tried(club):
    return [r for r in club.env.http_requests if r.method == "POST" and re.fullmatch(r"/channels/\d+/messages", r.path)]


def pressing(club, name, label):
    """A press of the button that the member sees now, to be delivered later."""
    message, custom_id = club.newest_button(name, label)
    return lambda: club.member(name).click(message, custom_id=custom_id)


def assert_within_discords_limits(club):
    for message in simcord_patches.stored_messages(club.env):
        buttons = [button for row in message.components for button in row["components"]]
        ids = [button["custom_id"] for button in buttons]
        assert len(message.content or "") <= 2000
        assert len(message.attachments) <= 10
        assert len(message.components) <= 5
        assert len(set(ids)) == len(ids)
        assert all(len(button["custom_id"]) <= 100 and 1 <= len(button["label"]) <= 80 for button in buttons)
        texts = [(embed.get("title") or "", embed.get("description") or "") for embed in message.embeds]
        assert all(len(title) <= 256 and len(description) <= 4096 for title, description in texts)
        assert sum(len(title + description) for title, description in texts) <= 6000
        assert sum(file["size"] for file in message.attachments) <= 10 * 2**20


def skip_the_drawing(monkeypatch):
    """Each picture's file holds all that it would have been drawn from. Drawing is most of what a turn costs."""
    monkeypatch.setattr(
        "bot.services.send_kwargs.draw", lambda subject: (f"{subject.kind}.png", subject.model_dump_json().encode())
    )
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
def elsewhere(club, channel):
    """Script lines go to another channel."""
    home, club.channel = club.channel, channel
    try:
        yield
    finally:
        club.channel = home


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
