"""The one door through which a campaign changes."""

import sqlite3
from unittest import mock

import discord
import pytest

from bot.services.errors import FAULT
from bot.store import campaigns
from rules.campaign.chat import RollDice
from rules.campaign.lifecycle import Create
from rules.core.participants import Member
from rules.core.refusal import Refusal
from tests.bot.helpers import CREATE, elsewhere, exported, logged_errors, private, public, refusal, rows, stored

MANAGER = Member(id=7, name="carol", manages=True)


async def test_interaction_delivered_twice_is_applied_once_even_across_a_restart(server, say, campaign):
    first = await server.bot.service.submit(1, RollDice(dice="3d6"), MANAGER, interaction=99)
    await server.env.settle()
    assert public(await say("restart")).count("rolls 3d6") == 1
    before = stored(server)
    again = await server.bot.service.submit(1, RollDice(dice="3d6"), MANAGER, interaction=99)
    assert again.entry == first.entry
    assert stored(server) == before


async def test_interactions_that_arrive_out_of_order_are_each_applied_once(server, campaign):
    service, newest = server.bot.service, 2**62
    roll = RollDice(dice="3d6")
    numbers = [(await service.submit(1, roll, MANAGER, newest - n)).entry.number for n in (0, 1, 0, 1)]
    assert numbers == [numbers[0], numbers[0] + 1] * 2
    assert (await campaigns.load(service.database, 1)).last_interaction == newest
    await server.env.settle()


async def test_founding_delivered_twice_makes_one_campaign(server):
    home = campaigns.CampaignChannel(server.guild.id, server.channel.id)
    for _ in range(2):
        await server.bot.service.create(home, Create(name="Once"), MANAGER, interaction=99)
    assert rows(server.path, "SELECT count(*) FROM journal") == [(1,)]


async def test_refusal_is_private_names_its_cause_and_changes_and_rolls_nothing(server, say, battle, tmp_path):
    (tmp_path / "broken.json").write_text('{"ships": [')
    (tmp_path / "picture.png").write_bytes(b"\x89PNG\r\n\x1a\n\x00\x00\xff\xfe")
    (tmp_path / "huge.json").write_bytes(b" " * 9_000_000)
    # The first ship's officers have rolled for their fields by the time that the second ship is refused.
    ships = '{ name = "Good", design = "Battleship" }, { name = "Bad", design = "Zeppelin" }'
    (tmp_path / "half.toml").write_text(f'name = "Half"\n[[side]]\nname = "Gorn"\nship = [{ships}]')
    before = stored(server)
    for line, cause in {
        "umpire: /umpire load file:half.toml": "Zeppelin",
        "alice: /ship import file:broken.json": "JSON",
        "alice: /ship import file:picture.png": "text",
        "alice: /ship import file:huge.json": "9,000,000 bytes",
        "alice: /ship damage ship:Kra points:0": "not 0",
        "alice: /ship damage ship:Kra points:5 dice:6": "Only umpires",
        "umpire: /ship damage ship:Kra points:5 dice:7": "“7” is not a face",
        "alice: /officer act ship:Kra action:evade": "belongs to Klingon",
        "carol: /officer act ship:Hood action:evade": "no side",
        "alice: /hail surrender ship:Hood target:Kra": "no hull row filled",
        "alice: /ship scrap ship:Hood": "in a battle",
        "alice: /roll dice:many": "is not dice",
        "umpire: /umpire turn schedule day:sunday time:20:00 timezone:Europe/Londn": "Europe/London",
        "umpire: /umpire turn schedule day:sunday time:25:00 timezone:UTC": "not a time of day",
        CREATE: "already lives in this channel",
    }.items():
        assert cause in refusal(await say(line)), line
        assert stored(server) == before, line
    assert list((await server.bot.service.load(1)).campaign.records()) == await on_disk(server)


async def on_disk(server):
    return list((await campaigns.load(server.bot.service.database, 1)).campaign.records())


async def test_commit_that_fails_at_its_last_step_leaves_nothing_on_disk_or_in_memory(server, say, campaign):
    before = stored(server)
    with mock.patch("bot.store.outbox.queue", side_effect=sqlite3.OperationalError("disk is full")):
        assert refusal(await say("alice: /ship rename ship:Hood name:Rodney")) == FAULT
    assert "disk is full" in logged_errors(server)[0]
    assert stored(server) == before
    assert "Hood is renamed Nelson" in public(await say("alice: /ship rename ship:Hood name:Nelson"))


async def test_commit_that_lands_but_reports_failure_is_read_back_from_disk(server, say, campaign):
    commit = campaigns.commit

    async def lands_and_raises(*arguments):
        await commit(*arguments)
        raise sqlite3.OperationalError("disk I/O error")

    with mock.patch("bot.store.campaigns.commit", lands_and_raises):
        await say("alice: /ship rename ship:Hood name:Rodney")
    assert len(logged_errors(server)) == 1
    assert "Rodney is renamed Nelson" in public(await say("alice: /ship rename ship:Rodney name:Nelson"))


async def test_campaign_on_disk_is_the_one_in_memory_after_every_command(server, say, decision):
    for line in (
        'alice: click "Pass"',
        "alice: /ship damage ship:Kra points:9",
        "umpire: /umpire undo",
        'umpire: click "Confirm undo"',
        "alice: /ship damage ship:Kra points:16",
        "alice: /battle next",
        "wait 4d",
    ):
        assert "⚠" not in private(await say(line)), line
        assert list((await server.bot.service.load(1)).campaign.records()) == await on_disk(server), line


async def test_campaigns_in_two_channels_keep_apart_with_room_in_memory_for_one(server, say, campaign, monkeypatch):
    monkeypatch.setattr("bot.services.cache.CAMPAIGNS_IN_MEMORY", 1)
    with elsewhere(server, server.guild.create_text_channel("second")):
        await say("umpire: /campaign create name:Second", "alice: /campaign join side:Gorn")
        assert "no ship called" in refusal(await say("alice: /ship show ship:Hood"))
    assert server.bot.service._cache.get(1) is None
    assert "Hood" in private(await say("alice: /ship list"))
    assert [message.text.split("\n")[0] for message in await say("alice: /todo")] == [
        "To do: Neutral Zone",
        "To do: Second",
    ]
    assert "Second" not in private(await say("bob: /todo"))


async def test_thread_belongs_to_its_channels_campaign_and_cannot_hold_one(server, say, campaign):
    await server.bot.get_channel(server.channel.id).create_thread(name="chat", type=discord.ChannelType.public_thread)
    await server.env.settle()
    with elsewhere(server, server.channel.threads[0]):
        assert "Hood" in private(await say("alice: /ship list"))
        assert "not in a thread" in refusal(await say("umpire: /campaign create name:Inner"))


async def test_commands_where_there_is_no_campaign_say_how_to_start_one(say):
    assert "/campaign create" in refusal(await say("alice: /ship list"))
    assert "no campaign on this server" in private(await say("alice: /todo"))
    assert "Manage Server" in refusal(await say("alice: /campaign create name:Mine"))


async def test_campaign_is_not_created_where_the_bot_cannot_attach_pictures(server, say):
    overwrites = {server.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    with elsewhere(server, server.guild.create_text_channel("bare", overwrites=overwrites)):
        assert "Give it Attach Files" in refusal(await say(CREATE))


async def test_missing_campaign_is_a_refusal(server):
    with pytest.raises(Refusal, match="erased"):
        await server.bot.service.load(1)


async def test_unseeded_campaigns_get_different_secrets(server, say):
    server._seed = None
    commitments = set()
    for _ in range(2):
        await say(CREATE)
        commitments.add(exported(await say("umpire: /campaign export"))["secrets"][0]["commitment"])
        await say("umpire: /umpire close", 'umpire: click "Close the campaign"')
    assert len(commitments) == 2
