"""Whether whole seasons run to their end, how fair `border-war` is, and how able the computer is on the star map.

`SEASONS` is the number fought out shot by shot for each figure. Five times as many have their battles settled by a
rough model, in which the levels differ only on the map.
"""

import os
from collections import Counter
from dataclasses import dataclass
from math import sqrt

from tests.benchmarks.figures import Finding
from tests.duels import over_seeds
from tests.season import RIVALS, border_war, on_a_new_map, winner

SEASONS = int(os.environ.get("SEASONS", "40"))
MODELLED = 5 * SEASONS
SIDES = range(2, 7)
DEVIATIONS = 3.1
"""Standard ones, by which a home may lead before the seats count as unfair. That is 122 seasons of 200."""
LEAST_SHARE = 0.65
LEAST_SHARE_OVER_AN_IDLER = 0.95
MOST_DRAWN = 0.05


def against_itself(seed):
    """The winning home, and a count of the season's battles and their turns."""
    table = border_war(seed // 2, swapped=bool(seed % 2))
    return winner(table.campaign)[1], table.battle_counts()


def modelled_against_itself(seed):
    return winner(border_war(seed, swapped=bool(seed % 2), modelled=True).campaign)[1]


def beats_an_idler(seed):
    return winner(border_war(seed, idler=RIVALS[seed % 2]).campaign)[0] == RIVALS[1 - seed % 2]


def ends(sides):
    return on_a_new_map(sides, sides).campaign.info.closed


@dataclass(frozen=True)
class Rivalry:
    better: str
    worse: str
    modelled: bool

    def __call__(self, seed):
        levels = {RIVALS[seed % 2]: self.better, RIVALS[1 - seed % 2]: self.worse}
        return winner(border_war(seed, levels=levels, modelled=self.modelled).campaign)[0] == RIVALS[seed % 2]

    def finding(self):
        seasons, how = (MODELLED, "modelled") if self.modelled else (SEASONS, "fought")
        wins = sum(over_seeds(self, range(seasons)))
        what = f"Border War, {self.better} against {self.worse}, battles {how}: {wins} seasons won of {seasons}"
        return Finding(what, f"at least {LEAST_SHARE:.0%}", wins >= LEAST_SHARE * seasons)


def fairness(homes, how):
    wins, most = Counter(homes), int((len(homes) + DEVIATIONS * sqrt(len(homes))) / 2 + 0.5)
    return Finding(
        f"Border War against itself, battles {how}: Haven {wins['Haven']}, Khorrav {wins['Khorrav']}, "
        f"shared {wins[None]}",
        f"at most {most} for a home",
        max(wins["Haven"], wins["Khorrav"]) <= most,
    )


def battles(counts):
    return Finding(
        f"Its {counts['battles']} battles: {counts['drawn'] / counts['battles']:.1%} drawn, "
        f"{counts['on the limit'] / counts['battles']:.0%} ended on the limit; "
        f"no shot in {counts['quiet'] / counts['turns']:.0%} of {counts['turns']} turns that were called for, "
        f"besides {counts['flown']} flown at once",
        f"under {MOST_DRAWN:.0%} drawn",
        counts["drawn"] < MOST_DRAWN * counts["battles"],
    )


async def measure(_):
    """An error, or a broken invariant in a season whose battles are fought, stops the run."""
    ended = over_seeds(ends, SIDES)
    homes, counts = zip(*over_seeds(against_itself, range(SEASONS)), strict=True)
    idled = over_seeds(beats_an_idler, range(max(1, SEASONS // 2)))
    return [
        Finding(f"Seasons on new maps for 2 to 6 sides: {sum(ended)} of {len(ended)} ended", "all", all(ended)),
        Finding(
            f"The computer against a side that gives no orders: {sum(idled)} seasons won of {len(idled)}",
            f"at least {LEAST_SHARE_OVER_AN_IDLER:.0%}",
            sum(idled) >= LEAST_SHARE_OVER_AN_IDLER * len(idled),
        ),
        fairness(homes, "fought"),
        fairness(over_seeds(modelled_against_itself, range(MODELLED)), "modelled"),
        battles(sum(counts, Counter())),
        *(
            Rivalry(better, worse, modelled).finding()
            for better, worse in (("admiral", "captain"), ("captain", "cadet"))
            for modelled in (True, False)
        ),
    ]
