"""Exporting a campaign, importing it elsewhere, closing it and erasing it."""

import gzip
import json
import re
import shutil
from pathlib import Path

import pytest

from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from bot.services.export_files import open_export
from bot.store import campaigns, journal
from rules.campaign.files.verify_dice import verify
from rules.core.dice.roller import Secret
from rules.core.refusal import Refusal
from tests.bot.helpers import CREATE, attachment, elsewhere, exported, private, public, refusal, rows

FORMAT_1 = Path(__file__).parents[2] / "fixtures" / "format-1"
CLOSE = ("umpire: /umpire close", 'umpire: click "Close the campaign"')


@pytest.fixture
def abroad(server):
    return server.guild.create_text_channel("abroad")


async def test_full_export_is_announced_and_holds_no_secret_that_is_still_in_use(server, say, battle):
    sent = await say("umpire: /umpire export")
    secrets = (await server.bot.service.load(1)).campaign.all(Secret)
    assert "taken a full export" in public(sent)
    assert [message.to for message in sent if message.files] == ["umpire"]
    assert [secret.label for secret in secrets if secret.revealed] == ["Week 1"]
    assert {secret.label for secret in secrets if secret.retired} == {"Skirmish", "the campaign"}
    for secret in secrets:
        assert (secret.secret.encode() in attachment(sent)) == (secret.revealed or secret.retired)
        assert (secret.secret in public(sent)) == secret.revealed
    assert len(secrets) == 6


async def test_campaign_moved_in_mid_decision_starts_paused_and_plays_on(server, say, decision, abroad, tmp_path):
    await say("bob: /officer standing ship:all reaction:dodge policy:never")
    (tmp_path / "all.json").write_bytes(attachment(await say("umpire: /umpire export")))
    pages = ("alice: /ship list", "bob: /officer roster", "bob: /battle status", "bob: /campaign log ship:Hood")
    await say("umpire: /umpire turn pause")
    before = [await say(page) for page in pages]

    with elsewhere(server, abroad):
        told = public(await say("umpire: /umpire import file:all.json"))
        assert "paused" in told
        assert re.findall(r"commitment for ([\w ]+):", told) == ["Skirmish", "the campaign", "Week 1"]
        assert [await say(page) for page in pages] == before
    assert "Standing order `dodge`: never" in private(before[2])
    await say(*CLOSE)

    with elsewhere(server, abroad):
        assert await say("wait 2d") == []
        assert "Hull 13/16" in public(await say("umpire: /umpire turn resume", "alice: /todo", 'alice: click "Pass"'))
        assert "Gazette: week 1" in public(await say("alice: /roll dice:2d6", "wait 2d"))
        verdict = verify(open_export(attachment(await say("umpire: /umpire export"))))
    assert (verdict.fault, verdict.tally["pending"]) == (None, 0)


FASA_FIGHT = (
    "umpire: /campaign create name:Border scenario:kinshaya-border",
    "umpire: /umpire battle start",
    'umpire: /fasa allocate ship:Vigil movement:9 shields:2 weapons:"B1 5, T1"',
    "umpire: /battle next",
    "umpire: /fasa fire ship:Vigil weapon:B1 target:Psalm range:2 arc:f side:1",
)


@pytest.mark.parametrize(
    ("name", "in_pieces"),
    [("wardroom.db", False), ("wardroom.db", True), ("refereed.db", False), ("cruisers.db", True), (None, True)],
    ids=["mid-decision", "mid-decision, as a long export", "sealed orders", "Star Cruiser", "FASA"],
)
async def test_export_then_import_gives_every_record_and_entry_but_for_new_secrets_and_the_pause(
    tmp_path, monkeypatch, name, in_pieces
):
    if in_pieces:
        monkeypatch.setattr("rules.campaign.files.export_stream.READ_WHOLE", 0)
    async with SimServer.open(Path(shutil.copy(FORMAT_1 / name, tmp_path)) if name else tmp_path / "new.db") as server:
        for line in () if name else FASA_FIGHT:
            assert "⚠" not in str(await perform(server, line, tmp_path))
        (tmp_path / "all.json").write_bytes(
            attachment([m for m in await perform(server, "umpire: /umpire export", tmp_path) if m.to == "umpire"])
        )
        with elsewhere(server, server.guild.create_text_channel("abroad")):
            await perform(server, "umpire: /umpire import file:all.json", tmp_path)
        old, new = [await campaigns.load(server.bot.service.database, id) for id in (1, 2)]
        told, retold = [await journal.between(server.bot.service.database, id, 1, old.last_entry) for id in (1, 2)]
    live, fresh = ([s for s in each.campaign.all(Secret) if not (s.revealed or s.retired)] for each in (old, new))
    assert sorted(secret.label for secret in live) == sorted(secret.label for secret in fresh)
    assert not {secret.secret for secret in live} & {secret.secret for secret in fresh}
    assert new.campaign.info.paused_at
    assert new.campaign.info.replace(paused_at=None) == old.campaign.info
    rest, brought = (
        [
            record
            for record in each.campaign.records()
            if record not in (*live, *fresh) and record.kind not in ("charter", "serial")
        ]
        for each in (old, new)
    )
    assert brought == rest
    assert retold == [entry.replace(before=()) for entry in told]


async def test_export_imported_days_later_resumes_with_the_time_that_was_left(server, say, decision, abroad, tmp_path):
    (tmp_path / "all.json").write_bytes(attachment(await say("wait 2h", "umpire: /umpire export")))
    await say("umpire: /umpire close", "wait 2d")
    with elsewhere(server, abroad):
        assert "Time is up" not in public(
            await say("umpire: /umpire import file:all.json", "umpire: /umpire turn resume")
        )
        assert await say("wait 5h 59m") == []
        assert "Time is up" in public(await say("wait 1m"))


async def test_import_refuses_what_is_not_a_whole_export_and_leaves_no_campaign(
    server, say, campaign, abroad, tmp_path
):
    whole = attachment(await say("umpire: /umpire export"))
    document = json.loads(whole)
    (tmp_path / "all.json").write_bytes(whole)
    assert "already lives" in refusal(await say("umpire: /umpire import file:all.json"))
    files = {
        "one player's view": attachment(await say("alice: /campaign export")),
        "JSON": whole[: len(whole) // 2],
        "not a Wardroom export": b"[]",
        "newer Wardroom": json.dumps(document | {"version": 999}).encode(),
        "damaged": json.dumps(document | {"records": []}).encode(),
        "compressed file is damaged": gzip.compress(whole)[:-200],
    }
    with elsewhere(server, abroad):
        assert "Manage Server" in refusal(await say("alice: /umpire import file:all.json"))
        for cause, content in files.items():
            (tmp_path / "bad.json").write_bytes(content)
            assert cause in refusal(await say("umpire: /umpire import file:bad.json"))
    assert rows(server.path, "SELECT count(*) FROM campaigns") == [(1,)]


async def test_export_too_large_for_discord_is_compressed_and_still_opens(say, campaign, monkeypatch):
    monkeypatch.setattr("bot.services.export_files.LARGEST_UPLOAD", 5000)
    ((name, content),) = (await say("umpire: /umpire export"))[0].files
    assert name == "neutral-zone-full-export.json.gz"
    assert open_export(content).campaign == "Neutral Zone"


def test_compressed_file_that_swells_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("rules.campaign.files.export_limits.LARGEST_UNPACKED", 2**20)
    with pytest.raises(Refusal, match="over 1 MB"):
        open_export(gzip.compress(b" " * 2**21))


async def test_closed_campaign_can_be_read_but_runs_no_more_and_asks_for_nothing(say, decision):
    await say("umpire: /umpire award ship:Hood points:3")
    await say(CLOSE[0])
    assert private(await say(CLOSE[1])) == "✓ 🏁 Neutral Zone has ended"
    assert "has ended" in refusal(await say("alice: /ship order ship:all order:train"))
    assert "unrecorded" in public(await say("alice: /roll dice:d6"))
    assert "Hood" in private(await say("alice: /ship list"))
    assert all(secret["secret"] for secret in exported(await say("alice: /campaign export"))["secrets"])
    (todo,) = await say("alice: /todo", "alice: /todo")
    assert (todo.text, todo.buttons) == ("To do: Neutral Zone\nThe campaign ended in week 1.", ())
    assert await say("wait 5d") == []


async def test_new_campaign_follows_a_closed_one_and_old_buttons_do_not_reach_it(say, decision):
    await say(*CLOSE, "umpire: /campaign create name:Sequel")
    assert "Hood" not in private(await say("alice: /ship list"))
    assert "Neutral Zone has ended" in refusal(await say('alice: click "Pass"'))


async def test_erasing_needs_the_name_typed_and_leaves_nothing_in_the_file(server, say, decision):
    assert "type Neutral Zone" in refusal(await say("umpire: /umpire close erase:yes"))
    await say("umpire: /umpire undo")
    assert "erased for good" in public(await say("umpire: /umpire close erase:neutral zone"))
    for table in ("campaigns", "records", "journal", "buttons", "outbox"):
        assert rows(server.path, f"SELECT * FROM {table}") == [], table
    assert "No campaign lives" in refusal(await say("alice: /ship list"))
    assert "erased" in refusal(await say(CREATE, 'alice: click "Pass"'))
    await say("restart")
    assert b"Kra'Vak" not in server.path.read_bytes()
