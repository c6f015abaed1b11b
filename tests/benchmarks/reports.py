"""The words in a turn's public post, over seeded battles that two players fight through the real bot."""

import json
import re
from random import Random
from statistics import median

from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from rules.core.ships import Ship
from tests.benchmarks.figures import Finding
from tests.benchmarks.workloads import ship_names

BATTLES = 12
FLEET = ("Battleship", "Heavy cruiser", "Heavy cruiser", "Light cruiser", "Destroyer")
PLAYERS = {"alice": "Federation", "bob": "Klingon"}
MEDIAN, MOST = 80, 150


def words_in(message):
    """The ping, the title, the text and the buttons. A time counts as Discord shows it."""
    text = re.sub(r"<t:\d+:R>", "in 20 hours", message.text)
    text = re.sub(r"<t:\d+:\w>", "Friday, 2 January 2026 00:00", text)
    return len(" ".join([text, *message.buttons]).split())


async def fight(server, folder, ships, seed=0, turns=40):
    """Yields the public messages of each turn. Each ship closes on an enemy that is picked at random."""
    names, random = ship_names(ships, seed), Random(seed)
    fleets = [[{"name": name, "design": FLEET[n % 5]} for n, name in enumerate(names[k::2])] for k in (0, 1)]
    sides = [{"name": side, "ship": fleet} for side, fleet in zip(PLAYERS.values(), fleets, strict=True)]
    (folder / "fleets.json").write_text(json.dumps({"name": "Fleets", "side": sides}))
    for line in (
        "umpire: /campaign create name:Trial",
        *(f"{player}: /campaign join side:{side}" for player, side in PLAYERS.items()),
        "umpire: /umpire load file:fleets.json",
        "umpire: /umpire battle start name:Battle of Mizar",
    ):
        await perform(server, line, folder)
    for _ in range(turns):
        campaign = (await server.bot.service.load(1)).campaign
        fighting = [ship for ship in campaign.all(Ship) if ship.battle and ship.active]
        if not fighting:
            return
        sent = []
        for player, side in PLAYERS.items():
            own = [ship.name for ship in fighting if campaign.side_name(ship.side) == side]
            enemy = random.choice([ship.name for ship in fighting if ship.name not in own])
            sent += await perform(server, f'{player}: /battle orders text:"all: close on {enemy}"', folder)
        yield [message for message in sent if message.to == "everyone"]


def of_the_turn(messages):
    """The closing post is not a turn's."""
    return [message for message in messages if " is over\n" not in message.text]


async def _counts(folder, ships, seeds):
    counts = []
    for seed in seeds:
        async with SimServer.open(folder / f"{ships}-{seed}.db", seed) as server:
            async for messages in fight(server, folder, ships, seed):
                assert messages, "the turn was not fought"
                counts.append(sum(map(words_in, of_the_turn(messages))))
            assert server.errors() == []
    return counts


async def measure(folder):
    small, large = await _counts(folder, 10, range(BATTLES)), await _counts(folder, 60, range(1))
    return [
        Finding(
            f"Words in a turn's post, 5 against 5, over {len(small)} turns of {BATTLES} battles: "
            f"median {median(small):g}, most {max(small)}",
            f"median {MEDIAN}, most {MOST}",
            median(small) <= MEDIAN and max(small) <= MOST,
        ),
        Finding(
            f"The same, 30 against 30, over {len(large)} turns: median {median(large):g}, most {max(large)}",
            f"most {MOST}",
            max(large) <= MOST,
        ),
    ]
