"""Two players who tap at random through battles of every kind and a whole season, with the pictures drawn."""

from collections import Counter

from bot.sandbox.server import SimServer
from tests.benchmarks.figures import Finding
from tests.tapping.games import GAMES, SEASONS, tap_through

SEEDS = (1, 2)
ROUNDS, ROUNDS_OF_A_SEASON = 40, 200
TAPS_A_ROUND = 12


async def measure(folder):
    findings = []
    for number, game in enumerate(GAMES):
        counts, faults = Counter(), []
        for seed in SEEDS:
            async with SimServer.open(folder / f"{number}-{seed}.db", seed) as server:
                try:
                    rounds = ROUNDS_OF_A_SEASON if game in SEASONS else ROUNDS
                    counts += (await tap_through(server, game, seed, rounds, TAPS_A_ROUND))[0]
                except AssertionError as fault:
                    faults.append(f"\n    seed {seed}: {fault}")
        done = ", ".join(f"{count:,} {what}" for what, count in counts.most_common())
        findings.append(Finding(f"{game}: {done}{''.join(faults)}", "no refusal, error or dead end", not faults))
    return findings
