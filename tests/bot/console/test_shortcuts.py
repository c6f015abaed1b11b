"""What is one tap away, and what a battle's first and last messages leave out."""

from tests.bot.console.test_battle_screens import SKIRMISH
from tests.bot.helpers import private, public


async def test_a_battle_opens_with_play_first_and_the_score(say):
    await say(*SKIRMISH[:-1])
    opening = next(message for message in await say(SKIRMISH[-1]) if "Ready" in message.buttons)
    assert opening.buttons[0] == "Play"
    assert "Level at 0 to 0" in opening.content


async def test_the_fleet_screen_is_one_tap_from_home_and_from_the_team(say):
    await say(*SKIRMISH[:-1], "umpire: /umpire player add user:carol side:Federation", SKIRMISH[-1])
    await say(*(f'{who}: click "Ready"' for who in ("alice", "carol", "bob")), 'alice: click "Play"')
    assert "**carol**" in private(await say('alice: click "Team"'))
    assert "**Skirmish** · turn" in private(await say('alice: click "Skirmish"'))
    assert "- Skirmish" in private(await say('alice: click "‹ Home"'))


async def test_a_seasons_commitments_share_the_last_line(say):
    told = public(await say("umpire: /campaign create name:Rim scenario:border-war"))
    (line,) = [line for line in told.splitlines() if "commitment" in line]
    assert told.rstrip().endswith(line)
    assert all(f"for {label}: `" in line for label in ("the campaign", "Week 1", "the season"))


async def test_the_receipt_for_a_delegated_battle_leaves_its_dice_behind_read(say):
    await say(
        "umpire: /campaign create name:Picket scenario:kafer-picket",
        "alice: /campaign join side:Colonial",
        "alice: /battle challenge side:Kafer",
    )
    assert private(await say("alice: /battle delegate")) == "✓ 🏁 Battle 1 is over"
    assert "Dice of" in private(await say('alice: click "Read"'))
