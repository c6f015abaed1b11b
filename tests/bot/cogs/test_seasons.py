from pathlib import Path

import pytest

from tests.bot.helpers import attachment, elsewhere, pressing, private, public, refusal, rows


@pytest.fixture
async def season(say, undrawn):
    await say(
        "umpire: /campaign create name:War scenario:border-war",
        "alice: /campaign join side:Federation",
        "bob: /campaign join side:Klingon",
    )


async def close(say):
    return await say("umpire: /umpire close", 'umpire: click "Close the campaign"')


def chronicles(sent):
    return [(m.to, content) for m in sent for name, content in m.files if name.endswith("chronicle.html")]


async def test_the_posted_chronicle_is_an_onlookers(say, season):
    await say("alice: /fleet move ships:all destination:Altair", "umpire: /umpire turn advance")
    own = attachment(await say("alice: /campaign chronicle"))
    ((to, posted),) = chronicles(await say('alice: click "Post to channel"'))
    assert to == "everyone"
    assert posted == attachment(await say("dave: /campaign chronicle")) != own
    assert "Only a player or an umpire" in refusal(await say("dave: /campaign chronicle public:True"))


async def test_the_next_season_begins_once_and_leaves_the_last_as_it_was(server, say, season):
    assert "has not ended" in refusal(await say("umpire: /campaign next"))
    assert [to for to, _ in chronicles(await close(say))] == ["everyone"]
    first = [f"SELECT * FROM {table} WHERE campaign = 1" for table in ("records", "journal")]
    before, press = [rows(server.path, sql) for sql in first], pressing(server, "umpire", "Next season")
    assert "Only an umpire" in refusal(await say('alice: click "Next season"'))
    assert "The survivors of War sail again" in public(await say('umpire: click "Next season"'))
    assert "already followed War" in refusal(await say('umpire: click "Next season"'))
    await close(say)
    await press()
    assert rows(server.path, "SELECT id FROM campaigns") == [(1,), (2,)]
    assert [rows(server.path, sql) for sql in first] == before


async def test_an_earlier_season_is_reached_from_the_console(say, season):
    name = private(await say("alice: /officer show officer:Merlin/captain")).split("\n")[0]
    await say("umpire: /umpire set target:Merlin/captain field:health value:dead", "umpire: /umpire turn advance")
    await close(say)
    await say("umpire: /campaign next name:Peace")
    assert "- Earlier: Entered the service" in private(await say("alice: /officer show officer:Osprey/captain"))
    await say('alice: click "Play"', 'alice: click "‹ Home"', 'alice: choose "Story"')
    hall = private(await say('alice: click "Hall of fame"'))
    for words in ("**War**", "(alice)", "Officer of the season", f"The dead**: {name}"):
        assert words in hall
    assert "Peace" not in hall
    assert name.encode() in attachment(await say('alice: click "Chronicle: War"'))


async def test_the_hall_of_fame_moves_with_an_export(server, say, season, tmp_path):
    await close(say)
    opening = public(await say("umpire: /campaign next name:Peace"))
    assert "Everyone keeps their side" in opening
    hall = private(await say("alice: /campaign fame"))
    assert hall.count("**War**") == 1
    (tmp_path / "moved.json").write_bytes(attachment(await say("umpire: /umpire export")))
    with elsewhere(server, server.guild.create_text_channel("other")):
        assert private(await say("umpire: /umpire import file:moved.json", "alice: /campaign fame")) == hall


async def test_a_season_of_ones_own_is_played_again_from_its_file(say, undrawn, tmp_path):
    built_in = (Path(__file__).parents[3] / "data/scenarios/border-war.toml").read_text()
    (tmp_path / "own.toml").write_text(built_in.replace("Border War", "Our War").replace("Altair", "Ourworld"))
    (tmp_path / "battle.toml").write_text('name = "Duel"')
    await say("umpire: /campaign create file:own.toml", "alice: /campaign join side:Federation")
    await say("umpire: /umpire set target:Merlin field:state value:destroyed")
    await close(say)
    assert "not a season" in refusal(await say("umpire: /campaign next file:battle.toml"))
    assert "1 new ship" in public(await say("umpire: /campaign next file:own.toml"))
    assert "Ourworld" in private(await say("alice: /fleet map"))
