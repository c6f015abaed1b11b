"""Games that two random players tap through. Only the umpire types, and only to set a game up."""

from collections import Counter
from datetime import timedelta
from random import Random

from bot.sandbox.script import perform
from rules.battle.battle import Battle
from rules.campaign.todo import owed
from tests.bot.helpers import assert_within_discords_limits
from tests.tapping.random_player import RandomPlayer

PLAYERS = ("alice", "bob")
MOST_THINGS_DUE = 60
SEASONS = {
    "A Full Thrust season": ("border-war", ("Federation", "Klingon")),
    "A Star Cruiser season": ("kafer-war", ("Colonial", "Kafer")),
    "A FASA season": ("kinshaya-war", ("Klingon", "Kinshaya")),
}


def _opening(scenario, sides, *then):
    joins = (f"{name}: /campaign join side:{side}" for name, side in zip(PLAYERS, sides, strict=True))
    return (f"umpire: /campaign create name:Taps scenario:{scenario}", *joins, *(f"umpire: {line}" for line in then))


def _fasa_skirmish(pace):
    """A fleet with a cloak, against one globe with pods."""
    return (
        "umpire: /campaign create name:Taps",
        "alice: /campaign join side:Coalition",
        "bob: /campaign join side:Kinshaya",
        "umpire: /umpire option name:officer_actions value:on",
        "alice: /ship commission design:Romulan Lurker name:Nightjar",
        "alice: /ship commission design:Andorian Lancer name:Lancer",
        "bob: /ship commission design:Kinshaya Cruiser Globe name:Psalm",
        f"umpire: /umpire option name:pace value:{pace}",
        "umpire: /umpire option name:targeting value:efficiency",
        "umpire: /umpire battle start kind:refereed",
    )


_FULL_THRUST = "neutral-zone", ("Federation", "Klingon")
_STAR_CRUISER = "kafer-picket", ("Colonial", "Kafer")
_CHITS = "/umpire option name:turn_mode value:chits"
GAMES = {
    "Full Thrust, refereed": _opening(*_FULL_THRUST, "/umpire battle start kind:refereed"),
    "Star Cruiser, refereed": _opening(*_STAR_CRUISER, "/umpire battle start scenario:kafer-picket"),
    "Star Cruiser, refereed by chits": _opening(*_STAR_CRUISER, _CHITS, "/umpire battle start scenario:kafer-picket"),
    "FASA, refereed": _fasa_skirmish("one"),
    "FASA, refereed phase by phase": _fasa_skirmish("two"),
    "Full Thrust, at a table": _opening(*_FULL_THRUST, "/umpire battle start kind:table"),
    "Star Cruiser, at a table": _opening(*_STAR_CRUISER, _CHITS, "/umpire battle start kind:table"),
    "FASA, at a table": _opening("kinshaya-border", ("Coalition", "Kinshaya"), "/umpire battle start kind:table"),
    **{name: _opening(*season) for name, season in SEASONS.items()},
}


async def campaign_of(server):
    """For judging the players, who never see it."""
    return (await server.bot.service.load(1)).campaign


async def debts(server):
    """Playing on is an answer to the offer of a draw."""
    owing = owed(await campaign_of(server), server.env.now())
    return {debt.name: [chore for chore in debt.chores if "offer of a draw" not in chore] for debt in owing}


async def _settle(server, player):
    """The player does all that is due now. Whatever the bot would still remind them of, a tap must be able to give."""
    await player.play()
    for _ in range(MOST_THINGS_DUE):
        chores = (await debts(server)).get(player.name)
        if not chores:
            return
        if not await player.finish():
            player.fail(f"the console says that nothing is due, but they owe {chores}")
    player.fail(f"no taps give {chores}")


async def tap_through(server, game, seed, rounds, taps):
    """In each round both players wander and then do what is due. Returns counts of what happened, and the labels."""
    for line in GAMES[game]:
        reply = next(sent for sent in await perform(server, line, server.path.parent) if sent.to != "everyone")
        assert not reply.text.startswith("⚠"), (line, reply.text)
    random, counts = Random(seed), Counter()
    players = [RandomPlayer(server, name, random) for name in PLAYERS]
    for round in range(rounds):
        for player in random.sample(players, 2):
            await player.wander(taps)
        if round % 5 == 1:
            await server.restart()
            counts["restarts"] += 1
        for player in random.sample(players, 2):
            await _settle(server, player)
        campaign = await campaign_of(server)
        if campaign.info.closed:
            break
        fighting = any(battle.open for battle in campaign.all(Battle))
        if not fighting and game not in SEASONS:
            break
        if not fighting:
            await server.wait(campaign.info.week_due - server.env.now() + timedelta(minutes=1))
        else:
            await server.wait(timedelta(hours=25) if random.random() < 0.1 else timedelta(minutes=10))
    assert server.errors() == []
    assert_within_discords_limits(server)
    campaign = await campaign_of(server)
    battles = list(campaign.all(Battle))
    counts.update(
        taps=sum(player.taps for player in players),
        weeks=campaign.week - 1,
        battles=len(battles),
        turns=sum(battle.turn - 1 for battle in battles),
    )
    return counts, {label for player in players for label in player.labels}
