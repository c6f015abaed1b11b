import pytest

from tests.bot.helpers import attachment, pressing, private, public, refusal, rows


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
