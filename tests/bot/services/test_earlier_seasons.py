"""An umpire's export takes the earlier seasons with it."""

import base64
import gzip
import json

import pytest

from bot.services import export_files
from rules.campaign.files import export_limits
from tests.bot.helpers import attachment, elsewhere, private, refusal, rows

CLOSE = ("umpire: /umpire close", 'umpire: click "Close the campaign"')
IMPORT = "umpire: /umpire import file:moved.json"


@pytest.fixture
async def third_season(say, undrawn):
    await say("umpire: /campaign create name:Unrelated", *CLOSE)
    await say("umpire: /campaign create name:First", "alice: /campaign join side:Federation", "alice: /roll dice:3d6")
    await say(*CLOSE, "umpire: /campaign next name:Second", *CLOSE, "umpire: /campaign next name:Third")


async def export(say, tmp_path):
    sent = await say("umpire: /umpire export")
    (tmp_path / "moved.json").write_bytes(attachment(sent))
    return private(sent), json.loads(attachment(sent))


def carried(document):
    return [season["campaign"] for season in document["earlier"]]


async def test_chronicles_outlast_a_move_and_are_not_doubled_at_home(server, say, third_season, tmp_path):
    chronicle = attachment(await say("alice: /campaign fame", 'alice: click "Chronicle: First"'))
    assert carried(json.loads(attachment(await say("alice: /campaign export")))) == []
    await export(say, tmp_path)
    with elsewhere(server, server.guild.create_text_channel("other")):
        hall = private(await say(IMPORT, "alice: /campaign fame"))
        assert (hall.count("**First**"), hall.count("**Second**"), hall.count("Unrelated")) == (1, 1, 0)
        assert attachment(await say('alice: click "Chronicle: First"')) == chronicle
        assert carried((await export(say, tmp_path))[1]) == ["Second", "First"]
    await say(*CLOSE, IMPORT)
    assert private(await say("alice: /campaign fame")).count("**First**") == 1
    assert rows(server.path, "SELECT count(*) FROM campaigns") == [(4 + 3 + 1,)]


async def test_seasons_that_do_not_fit_are_named(say, third_season, tmp_path, monkeypatch):
    monkeypatch.setattr(export_limits, "MOST_EARLIER_SEASONS", 1)
    text, document = await export(say, tmp_path)
    assert carried(document) == ["Second"]
    assert "only for the results of First:" in text
    monkeypatch.setattr(export_files, "LARGEST_UPLOAD", 100)
    assert "results of Second and First:" in private(await say("umpire: /umpire export"))


async def test_a_damaged_or_swollen_season_imports_nothing(server, say, third_season, tmp_path, monkeypatch):
    _, document = await export(say, tmp_path)
    whole = (tmp_path / "moved.json").read_bytes()
    monkeypatch.setattr(export_limits, "LARGEST_UNPACKED", 2**20)
    faults = {
        "is not base64": "?",
        "has not ended": base64.b64encode(whole).decode(),
        "over 1 MB unpacked": base64.b64encode(gzip.compress(b" " * (2**20 - 100))).decode(),
    }
    with elsewhere(server, server.guild.create_text_channel("other")):
        for fault, text in faults.items():
            document["earlier"][0]["export"] = text
            (tmp_path / "moved.json").write_text(json.dumps(document))
            said = refusal(await say(IMPORT))
            assert "In the earlier season “Second”" in said
            assert fault in said
    assert rows(server.path, "SELECT count(*) FROM campaigns") == [(4,)]
