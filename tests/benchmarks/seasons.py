"""Whether whole seasons run to their end, how fair `border-war` is, and how able the computer admiral."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import product

from tests.benchmarks.figures import Finding
from tests.season import RIVALS, border_war, on_a_new_map, winner

FAIRNESS_SEEDS = range(1, 101)
MOST_WINS_FOR_A_HOME = 122
STRENGTH_SEEDS = range(1, 21)
LEAST_WINS_OVER_AN_IDLER = 19
MAP_SEEDS = range(1, 4)
SIDES = range(2, 7)


def both_ways(seed):
    return [winner(border_war(seed, swapped)) for swapped in (False, True)]


def beats_an_idler(seed):
    side, _ = winner(border_war(seed, idler=RIVALS[seed % 2]))
    return side == RIVALS[1 - seed % 2]


def ends(case):
    return on_a_new_map(*case).info.closed


async def measure(_):
    """An error or a broken invariant in any season stops the run."""
    with ProcessPoolExecutor() as pool:
        ended = list(pool.map(ends, product(MAP_SEEDS, SIDES)))
        wins = sum(pool.map(beats_an_idler, STRENGTH_SEEDS))
        results = [result for pair in pool.map(both_ways, FAIRNESS_SEEDS) for result in pair]
    sides, homes = map(Counter, zip(*results, strict=True))
    return [
        Finding(f"Seasons on new maps for 2 to 6 sides: {sum(ended)} of {len(ended)} ended", "all", all(ended)),
        Finding(
            f"The computer against a side that gives no orders: {wins} seasons won of {len(STRENGTH_SEEDS)}",
            f"at least {LEAST_WINS_OVER_AN_IDLER}",
            wins >= LEAST_WINS_OVER_AN_IDLER,
        ),
        Finding(
            f"Border War against itself, {len(results)} seasons: Haven {homes['Haven']}, Khorrav {homes['Khorrav']}, "
            f"shared {homes[None]} (Federation {sides['Federation']}, Klingon {sides['Klingon']})",
            f"at most {MOST_WINS_FOR_A_HOME} for a home",
            max(homes["Haven"], homes["Khorrav"]) <= MOST_WINS_FOR_A_HOME,
        ),
    ]
