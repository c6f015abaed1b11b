"""The words that a player reads before they can act, after three days away from a season with a battle running."""

import re

from bot.sandbox.script import perform
from bot.sandbox.server import SimServer
from tests.benchmarks.figures import Finding

GOAL = 120
SEEDS = (1, 2, 3)
WEEKS = 5


def words_in(message):
    """With its buttons. Discord shows a full date as seven words and a relative one as three."""
    text = re.sub(r"<t:\d+:R>", "in 9 hours", re.sub(r"<t:\d+:F>", "Thursday, 8 January 2026 at 8:00 PM", message.text))
    return sum(any(map(str.isalnum, word)) for word in " ".join([text, *message.buttons]).split())


async def returns_to_a_battle(say, weeks):
    """What `/todo` sends, each time that alice comes back to a running battle. Her staff move her fleet."""
    await say('umpire: /campaign create name:"Border War" scenario:border-war day:thursday time:00:00')
    await say("alice: /campaign join side:Federation")
    for _ in range(weeks):
        await say("alice: /fleet staff")
        await say("alice: /todo")
        await say("wait 3d")
        sent = await say("alice: /todo")
        if "You are in" in "".join(message.text for message in await say('alice: click "More"')):
            yield sent
        await say("wait 4d")


async def measure(folder):
    counts, can_act = [], True
    for seed in SEEDS:
        async with SimServer.open(folder / f"{seed}.db", seed) as server:
            async for sent in returns_to_a_battle(lambda line: perform(server, line, folder), WEEKS):
                counts.append(sum(map(words_in, sent)))
                can_act &= "Play" in sent[0].buttons
    what = f"words in /todo after three days away from a battle: {', '.join(map(str, sorted(counts)))}"
    return [Finding(what, f"at most {GOAL}, with Play", can_act and max(counts) <= GOAL)]
