"""A refereed FASA battle on Discord, by tap alone."""

from tests.tapping.games import GAMES


async def test_a_fleets_turn_is_four_taps_and_carrying_on_is_one(say):
    await say(*GAMES["FASA, refereed"], 'bob: click "Play"', 'bob: click "Send"')
    taps = 'click "Play"', 'choose "All close on Psalm"', 'choose "All defend"', 'click "Send"'
    sent = await say(*(f"alice: {tap}" for tap in taps))
    (post,) = (each for each in sent if each.to == "everyone")
    assert "turn 2 of" in post.text
    assert [name for name, _ in post.files] == ["plot.png"]

    sent = await say('bob: click "Ready"', 'alice: click "Ready"')
    assert any("turn 3 of" in each.text for each in sent if each.to == "everyone")
    *_, console = await say('alice: click "Play"')
    assert "close on Psalm · defend" in console.text

    await say('alice: choose "Lancer"')
    (tuning,) = await say('alice: choose "Tune power"')
    assert [name for name, _ in tuning.files] == ["power.png"]
    (report,) = await say("alice: /battle report")
    assert [name for name, _ in report.files] == ["battle.gif", "battle.md"]
