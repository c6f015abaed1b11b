"""Whether a three-sided season stays a contest to its end, and whether skill still tells.

The computer plays `vacant-throne` as it is shipped, and every battle is fought shot by shot. `SEASONS` is the number
for each of the two trials, and `FIRST_SEED` is where their seeds begin.
"""

import os
from collections import Counter
from dataclasses import dataclass
from itertools import groupby
from statistics import median

from rules.battle.battle import Battle
from rules.campaign.gazette import standings
from rules.campaign.invariants import broken
from rules.campaign.starmap.records import Encounter
from rules.core import data
from tests.benchmarks.figures import Finding
from tests.careers import careers
from tests.duels import over_seeds
from tests.season import built_in_season, winner

SEASONS = int(os.environ.get("SEASONS", "200"))
FIRST_SEED = int(os.environ.get("FIRST_SEED", "0"))
SCENARIO = "vacant-throne"
SEATS = [side["name"] for side in data.table(f"scenarios/{SCENARIO}")["side"]]
EARLY_WEEK = 3
EARLY_LEADER_WINS = (0.40, 0.60)
SEAT_WINS = (0.25, 0.42)
MOST_WEEKS_WITHOUT_A_SHIP = 2
LEAST_WEEKS_FIGHTING = 0.5
LEAST_ADMIRAL_WINS = 0.70
LEAST_PROMOTIONS = 5


@dataclass(frozen=True)
class Story:
    """Of one season. Its tables are by side."""

    winner: str | None
    early_leader: str | None
    weeks_without_a_ship: int
    """The longest run, of any side."""
    fighting: dict[str, float]
    """The share of the weeks after the second."""
    careers: dict[str, Counter]


def _longest_run(flags):
    return max((len(list(run)) for flag, run in groupby(flags) if flag), default=0)


def story_of(table):
    campaign, weeks = table.campaign, [standings(each) for week, each in sorted(table.week_ends.items())]
    assert table.modelled or broken(campaign) == [], table.seed
    sides = {placing.side: placing.side_id for placing in weeks[0]}
    first, second = weeks[EARLY_WEEK][:2]
    fought = {
        (side, each.week)
        for each in campaign.all(Encounter)
        if each.battle
        for side in campaign.get(Battle, each.battle).sides
    }
    later = range(3, campaign.week + 1)
    return Story(
        winner=winner(campaign)[0],
        early_leader=first.side if first.victory_points > second.victory_points else None,
        weeks_without_a_ship=max(
            _longest_run(not placing.ships for week in weeks for placing in week if placing.side == name)
            for name in sides
        ),
        fighting={name: sum((id, week) in fought for week in later) / len(later) for name, id in sides.items()},
        careers=careers(table),
    )


def among_equals(seed):
    return story_of(built_in_season(seed, SCENARIO, quick=True))


def admiral_wins(seed, **how):
    """From each seat in turn."""
    admiral = SEATS[seed % len(SEATS)]
    levels = {seat: "admiral" if seat == admiral else "cadet" for seat in SEATS}
    return winner(built_in_season(seed, SCENARIO, levels=levels, quick=True, **how).campaign)[0] == admiral


def _within(what, wins, of, bounds):
    least, most = bounds
    share = wins / max(1, of)
    return Finding(f"{what}: {wins} of {of}, {share:.0%}", f"{least:.0%} to {most:.0%}", least <= share <= most)


def findings(stories):
    led, wins = [each for each in stories if each.early_leader], Counter(each.winner for each in stories)
    kept = sum(each.early_leader == each.winner for each in led)
    yield _within(f"Seasons won by the sole leader after week {EARLY_WEEK}", kept, len(led), EARLY_LEADER_WINS)
    longest = max(each.weeks_without_a_ship for each in stories)
    yield Finding(
        f"The most weeks running that a side ended with no ship: {longest}",
        f"at most {MOST_WEEKS_WITHOUT_A_SHIP}",
        longest <= MOST_WEEKS_WITHOUT_A_SHIP,
    )
    seats = sorted(stories[0].fighting)
    for seat in seats:
        yield _within(f"Seasons won by {seat}", wins[seat], len(stories), SEAT_WINS)
    for seat in seats:
        shares = [each.fighting[seat] for each in stories]
        mean, seasons = sum(shares) / len(shares), sum(share >= LEAST_WEEKS_FIGHTING for share in shares)
        yield Finding(
            f"{seat} fought in {mean:.0%} of the weeks after the second; in half or more in {seasons} seasons",
            f"at least {LEAST_WEEKS_FIGHTING:.0%} of the weeks",
            mean >= LEAST_WEEKS_FIGHTING,
        )
    sides = [side for each in stories for side in each.careers.values()]
    promotions, reserve = (median(side[what] for side in sides) for what in ("promotions", "reserve"))
    yield Finding(
        f"A side's median: {promotions:g} promotions, and {reserve:g} in the reserve at the end",
        f"at least {LEAST_PROMOTIONS} promotions",
        promotions >= LEAST_PROMOTIONS,
    )


async def measure(_):
    seeds = range(FIRST_SEED, FIRST_SEED + SEASONS)
    stories, wins = over_seeds(among_equals, seeds), sum(over_seeds(admiral_wins, seeds))
    skill = Finding(
        f"Seasons won by an admiral against two cadets: {wins} of {SEASONS}, {wins / SEASONS:.0%}",
        f"at least {LEAST_ADMIRAL_WINS:.0%}",
        wins >= LEAST_ADMIRAL_WINS * SEASONS,
    )
    return [*findings(stories), skill]
