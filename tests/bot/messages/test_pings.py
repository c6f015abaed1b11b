"""A ping says what is due and when, has Play, and goes once to each player who owes something."""

import re
from pathlib import Path

import pytest
from discord.utils import utcnow

from bot.store import campaigns
from rules import engine
from rules.battle.battle import open_battles
from rules.campaign.starmap.todo import is_asked_for_fleet_orders
from rules.campaign.todo import todo_items
from tests.bot.helpers import public

PLAYTHROUGHS = Path(__file__).parents[2] / "playthroughs"
WHEN = re.compile(r"<t:\d+:R>|after the pause|before the week ends|until turn \d+ ends|at your table now|phase \d")
ADDRESSED = re.compile(r"hails|📡|joins|takes over|After an undo|Power allocation|perks? to pick")
"""Pings that have no deadline to give."""
SEASON = [
    'umpire: /campaign create name:"Border War" scenario:border-war day:thursday time:00:00',
    "alice: /campaign join side:Federation",
    *["alice: /fleet staff", "wait 7d"] * 3,
]
CRUISERS = [
    "umpire: /campaign create name:Frontier scenario:kafer-picket",
    "alice: /campaign join side:Colonial",
    "bob: /campaign join side:Kafer",
    "umpire: /umpire battle start name:Picket scenario:kafer-picket",
    "wait 3d",
]


def script(name):
    lines = (PLAYTHROUGHS / name).read_text(encoding="utf-8").split("\n")
    return [line for line in lines if line.strip() and not line.startswith("#")]


def in_short_waits(lines):
    """So that what a ping asks for is still open when the line is over."""
    for line in lines:
        if not line.startswith("wait"):
            yield line
            continue
        minutes = sum(int(n) * {"d": 1440, "h": 60, "m": 1}[unit] for n, unit in re.findall(r"(\d+)([dhm])", line))
        yield from (f"wait {min(300, left)}m" for left in range(minutes, 0, -300))


def pings(sent):
    return [message for message in sent if message.pinged]


async def owing(server):
    """Who has something in `/todo`, or has ships in a battle that does not wait for them."""
    service = server.bot.service
    campaign = (await service.load(await campaigns.in_channel(service.database, server.channel.id))).campaign
    unwaited = {side for battle in open_battles(campaign) if not battle.refereed for side in battle.sides}
    absent = {player for battle in open_battles(campaign) for player in battle.absent}
    return absent | {
        view.user
        for view in (engine.view(campaign, member.id) for member in server.members.values())
        if view.side in unwaited
        or any(todo_items(campaign, view.user, utcnow()))
        or (view.side and is_asked_for_fleet_orders(campaign, view.side))
    }


@pytest.mark.parametrize(
    "lines",
    [*map(script, ("first-campaign.txt", "refereed-battle.txt", "kinshaya-border.txt")), SEASON, CRUISERS],
    ids=["first campaign", "refereed", "FASA", "season", "Star Cruiser"],
)
async def test_every_ping_of_a_playthrough(server, say, undrawn, tmp_path, lines):
    (tmp_path / "fleet.json").write_bytes((PLAYTHROUGHS / "fleet.json").read_bytes())
    seen = 0
    for line in in_short_waits(lines):
        sent = pings(await say(line))
        for message in sent:
            seen += 1
            for user in message.pinged:
                own = next(text for text in message.content.split("\n") if f"<@{user}>" in text)
                assert WHEN.search(own) or ADDRESSED.search(own), (line, message.content)
                assert ADDRESSED.search(own) or user in await owing(server), (line, message.content)
            assert "Play" in message.buttons or "📡" in message.content, (line, message.content)
        if not line.startswith(("wait", "down")):
            pinged = [user for message in sent for user in message.pinged]
            assert len(pinged) == len(set(pinged)), line
    assert seen >= 3


async def test_an_opening_pings_once_and_only_those_with_ships(server, say, undrawn, campaign):
    await say("carol: /campaign join side:Federation", 'alice: click "Accept"')
    [call] = pings(await say("umpire: /umpire battle start name:Duel"))
    alice, bob = server.member("alice").id, server.member("bob").id
    line = "Duel, turn 1 of 12: orders due <t:1767312000:R>. Level at 0 to 0"
    assert call.content.split("\n")[0] == f"<@{alice}> <@{bob}> {line}"


async def test_the_week_does_not_ping_again_for_a_battles_orders(server, say, undrawn, campaign):
    await say("wait 2d12h", "umpire: /umpire battle start name:Duel")
    reminded = await say("wait 9h")
    assert "Week 1" in public(reminded)
    assert [message for message in pings(reminded) if "Duel" in message.content] == []


async def test_an_undo_pings_once_for_the_call_that_it_reopens(server, say, refereed):
    await say("alice: /battle move ship:Hood order:P1", "umpire: /umpire undo")
    [ping] = pings(await say('umpire: click "Confirm undo"'))
    assert ping.content.count(f"<@{server.member('alice').id}>") == 1
    assert "orders due" in ping.content.split("\n")[0]
