"""The journal keeps no more than undo needs, and undo still puts back everything."""

import sqlite3
from contextlib import closing
from itertools import product

import pytest

from bot.store import journal
from bot.store.errors import Damaged
from rules.core.journal import Overwritten
from rules.officers.deeds import StoredDeed
from rules.officers.officer import BridgePost, Officer, Rank, ServiceLine

OPENING = (
    "umpire: /campaign create name:Test",
    "alice: /campaign join side:Blue",
    'alice: /ship commission design:"Heavy cruiser" name:Hood',
)
SERVICES = ("", "a", "ab", "abc", "axc", "xbc")


def with_service(letters):
    service = tuple(ServiceLine(week=1, deed=StoredDeed(text=letter)) for letter in letters)
    return Officer(id=1, name="Ito", side=1, rank=Rank.ENSIGN, fields=(BridgePost.DOCTOR,), service=service)


@pytest.mark.parametrize(("was", "now"), [*product(SERVICES, repeat=2)])
def test_service_is_restored_however_it_was_changed(was, now):
    was, now = with_service(was), with_service(now).replace(points=3)
    stored = Overwritten.of(Officer, 1, was, now).model_dump_json()
    assert Overwritten.model_validate_json(stored).restored(now) == was


def test_a_new_line_does_not_repeat_the_old_ones():
    assert Overwritten.of(Officer, 1, with_service("abc"), with_service("abcd")).was.service == ()


async def test_undo_after_a_restart_puts_back_whole_service_records(server, say):
    await say(*OPENING)
    start = await server.bot.service.load(1)
    await say("umpire: /umpire officer demote officer:Hood/captain", "umpire: /umpire award ship:Hood points:5")
    await say("alice: /officer assign officer:Hood/engineer ship:reserve")
    entries = await journal.between(server.bot.service.database, 1, start.last_entry + 1, start.last_entry + 3)
    assert len({old.id for entry in entries for old in entry.before if old.omitted}) >= 2
    await say("restart", f"umpire: /umpire undo entry:{start.last_entry + 1}", 'umpire: click "Confirm undo"')
    assert (await server.bot.service.load(1)).campaign.all(Officer) == start.campaign.all(Officer)


async def test_damage_to_what_was_compressed_is_named(server, say):
    await say(*OPENING)
    with closing(sqlite3.connect(server.path)) as connection, connection:
        connection.execute("UPDATE journal SET overwritten = substr(overwritten, 1, 20) WHERE number = 3")
    with pytest.raises(Damaged):
        await journal.between(server.bot.service.database, 1, 3, 3)
