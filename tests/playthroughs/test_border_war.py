"""Border War from its first day to its final honours: one player, the computer, and an umpire who only creates it."""

import re

import pytest

from bot.messages.render import render
from bot.services.export_files import open_export
from bot.store import journal
from rules.campaign.files.verify_dice import verify
from rules.campaign.news import Gazette
from tests.bot.helpers import assert_within_discords_limits, attachment, private, public, skip_the_drawing

OPENING_WEEKS = (
    """
alice: click "Share evenly" => Steadfast
alice: /fleet mission ship:Steadfast => Steadfast sends Captain
alice: /fleet move ships:Haven destination:Mizar => by way of Castor: 2 lanes, arriving as week 3 begins. Stance: engage
alice: /fleet move ships:Merlin destination:Altair stance:avoid => Stance: avoid
alice: /fleet move ships:Osprey destination:Deneb => Osprey will go from Haven to Deneb
alice: /fleet cancel ship:Osprey => Osprey has no orders now, and holds at Haven
alice: /fleet move ships:Osprey destination:Spica => 1 lane
""",
    """
alice: click "Dispatch" => Steadfast, Solstice and Wayfarer reached Castor, bound for Mizar
alice: /fleet mission ship:Merlin officers:Merlin/captain, Merlin/navigator => Merlin sends Captain
alice: /fleet move ships:Castor destination:Mizar stance:surprise => Stance: surprise
alice: /ship order ship:Osprey order:train => caught at Green alert
""",
    """
alice: /fleet build design:Corvette name:Mayfly => Mayfly (Corvette) is laid down at Haven
alice: /fleet cancel ship:Mayfly => supply is refunded
alice: /fleet build design:Frigate name:Petrel => Petrel (Frigate) is laid down at Haven
""",
)
LATER_WEEKS = "alice: /fleet staff => Your staff have given this week's orders"
A_GAZETTE = 2500
"""Characters, less the dice secrets: about what a phone shows in two screens."""


class Player:
    """alice, who keeps all that the channel says."""

    def __init__(self, say):
        self._say, self.posts, self.turns_ordered = say, [], 0

    async def do(self, line):
        sent = await self._say(line)
        assert "⚠" not in private(sent), (line, private(sent))
        self.posts += [message.text for message in sent if message.to == "everyone"]
        return sent

    async def give_orders(self, orders):
        for line, expected in (order.split(" => ") for order in orders.strip().split("\n")):
            await self.do("alice: /todo")
            assert expected in private(await self.do(line)), line

    async def fight_a_turn_of_each_battle(self):
        await self.do("alice: /todo")
        for battle in re.findall(r"You are in (.+), turn 1\.", private(await self.do('alice: click "More"'))):
            sent = await self.do(f'alice: /battle orders text:"all: +2" battle:"{battle}"')
            assert f"{battle}, turn 1" in public(sent)
            self.turns_ordered += 1


@pytest.mark.slow
async def test_a_season_runs_to_its_ending_with_no_umpire(server, say, monkeypatch):
    skip_the_drawing(monkeypatch)
    await say('umpire: /campaign create name:"Border War" scenario:border-war day:thursday time:00:00')
    alice = Player(say)
    await alice.do("alice: /campaign join side:Federation")
    for week in range(1, 13):
        await alice.fight_a_turn_of_each_battle()
        await alice.do("wait 6d")
        if week <= len(OPENING_WEEKS):
            await alice.give_orders(OPENING_WEEKS[week - 1])
        else:
            await alice.give_orders(LATER_WEEKS)
        if week == 3:
            page = private(await say("alice: /fleet map"))
            assert "Petrel (Frigate) at Haven" in page
            assert private(await say("restart", "alice: /fleet map")) == page
        turned = public(await alice.do("wait 1d"))
        assert f"Gazette: week {week}\n" in turned
        if "The season ends early" in turned:
            break

    entries = await journal.between(server.bot.service.database, 1, 1, 10_000)
    ledgers = [render(event).text for entry in entries for event in entry.events if isinstance(event, Gazette)]
    story = "\n".join([*alice.posts, *ledgers])
    opened, closed = re.findall(r"⚔️ (.+) begins", story), re.findall(r"🏁 (.+) is over", story)
    assert len(opened) >= 3
    assert sorted(opened) == sorted(closed)
    assert alice.turns_ordered == len(opened)
    for happened in (
        r"is injured|was wounded",
        r"Lost with it: ",
        r"Federation takes Castor",
        r"went down from Steadfast",
        r"went down from Merlin",
        r"Federation (has achieved surprise|tried for surprise)",
        r"(Federation|Klingon) wins the season",
        r"Officer of the season for Federation",
    ):
        assert re.search(happened, story), happened

    own = attachment(await say("alice: /campaign chronicle")).decode()
    for sealed in ("Fit again: ", "Petrel (Frigate) is launched at Haven, with "):
        assert (sealed in own, sealed in story) == (True, False), sealed

    gazettes = [post for post in alice.posts if "Gazette: week" in post]
    assert len(gazettes) == week >= 10
    assert max(len(re.sub(r"-# Dice .*", "", gazette)) for gazette in gazettes) < A_GAZETTE
    assert "has ended" in private(await say("alice: /fleet staff"))
    assert_within_discords_limits(server)
    checked = verify(open_export(attachment(await say("alice: /campaign export"))))
    assert (checked.fault, checked.tally["pending"]) == (None, 0)
