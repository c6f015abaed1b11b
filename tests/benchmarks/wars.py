"""Whole seasons in each game, played by the computer with every battle fought shot by shot.

`SEASONS` is the number for each game, and `FIRST_SEED` is where their seeds begin. `WARS` names the scenarios, with
commas between. The invariants are checked as each week turns, and at the end.
"""

import os
from collections import Counter
from functools import partial

from rules.battle.battle import Battle
from rules.campaign.invariants import broken
from rules.core import data
from tests.benchmarks.figures import Finding
from tests.duels import over_seeds
from tests.season import built_in_season, winner

SEASONS = int(os.environ.get("SEASONS", "100"))
FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))
WARS = os.environ.get("WARS", "border-war,kafer-war,kinshaya-war").split(",")
SEAT_WINS = (0.35, 0.65)


def outcome(scenario, seed):
    """The winner, the number of battles, and all that went wrong."""
    table = built_in_season(seed, scenario, quick=True)
    faults = {fault for campaign in (*table.week_ends.values(), table.campaign) for fault in broken(campaign)}
    faults |= set() if table.campaign.info.closed else {"it did not end"}
    return winner(table.campaign)[0], len(table.campaign.all(Battle)), [f"seed {seed}: {each}" for each in faults]


def findings(scenario, outcomes):
    winners, battles, faults = zip(*outcomes, strict=True)
    failed = [each[0] for each in faults if each]
    what = f"{scenario}: {len(failed)} of {len(outcomes)} seasons, with {sum(battles)} battles, broke an invariant"
    yield Finding("; ".join([what, *failed[:3]]), "none", not failed)
    wins, (least, most) = Counter(filter(None, winners)), SEAT_WINS
    for seat in (side["name"] for side in data.table(f"scenarios/{scenario}")["side"]):
        share = wins[seat] / max(1, wins.total())
        what = f"{scenario}: {seat} won {wins[seat]} of {wins.total()} decided seasons, {share:.0%}"
        yield Finding(what, f"{least:.0%} to {most:.0%}", least <= share <= most)


async def measure(_):
    seeds = range(FIRST_SEED, FIRST_SEED + SEASONS)
    return [each for war in WARS for each in findings(war, over_seeds(partial(outcome, war), seeds))]
