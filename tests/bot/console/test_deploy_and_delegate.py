"""Deploying, and leaving a battle to the captains, by tap."""

import re

from tests.bot.console.test_battle_screens import SKIRMISH
from tests.bot.helpers import assert_within_discords_limits, public


def console_of(who, sent):
    return next(message for message in sent if message.to == who)


async def test_the_picture_follows_the_deployment_and_the_channel_hears_nothing(say, server):
    await say(*SKIRMISH)
    pictures = {console_of("alice", await say('alice: click "Play"')).files}
    for choice in ("Port flank", "Wedge", "Fast"):
        sent = await say(f'alice: choose "{choice}"')
        assert not public(sent)
        pictures.add(console_of("alice", sent).files)
    assert len(pictures) == 4
    assert_within_discords_limits(server)


async def test_a_lone_ship_deploys_from_a_button(say):
    await say(*SKIRMISH[:-1], 'umpire: /umpire battle start ships:"Resolute, Klingon"', 'alice: click "Play"')
    before = console_of("alice", await say('alice: click "Deploy"'))
    assert console_of("alice", await say('alice: choose "Starboard flank"')).files != before.files


async def test_one_player_proposes_in_the_console_and_the_other_agrees_by_button(say, server):
    await say(*SKIRMISH, 'alice: click "Play"', 'alice: click "More"', 'alice: click "Leave it to the captains"')
    assert "would leave **Skirmish** to the captains" in str(await say('alice: click "Fight it out"'))
    told = str(await say('bob: click "Agree"'))
    assert "Skirmish: left to the captains" in told
    assert "orders due" not in told
    assert_within_discords_limits(server)


async def test_the_command_pings_the_other_player_who_may_decline(say):
    await say(*SKIRMISH)
    assert re.match(r"<@\d+> alice would leave", public(await say("alice: /battle delegate battle:Skirmish")))
    assert "bob will not leave Skirmish" in public(await say('bob: click "Decline"'))
