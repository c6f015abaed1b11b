"""How evenly each objective's roles win, computer against computer with mirrored fleets, and how few are drawn."""

from collections import Counter
from functools import partial

from rules.campaign.files.objectives import built_in_objectives
from tests.benchmarks.balance import FAIR
from tests.benchmarks.figures import Finding
from tests.benchmarks.panel import hold
from tests.duels import BATTLES, duel, fleet_of, over_seeds

IDLE_BATTLES = max(5, BATTLES // 10)
MOST_DRAWN = 0.05
STAR_CRUISER = ("Colonial Cruiser", "Colonial Frigate", "Colonial Frigate", "Colonial Fighter")
GAMES = {
    "Full Thrust": (fleet_of, {}),
    "Star Cruiser": (partial(fleet_of, ships=4, designs=STAR_CRUISER), {"starting_points": 0}),
}


def fought(game, objective, seed, players=("captain", "captain")):
    """The first seat attacks."""
    fleet, options = GAMES[game]
    return duel(seed, players, (fleet(seed), fleet(seed)), start={"objective": objective}, **options)


def winner(game, objective, seed):
    return fought(game, objective, seed).winner


def idler_wins(game, objective, seed):
    """A side that gives no orders, in each role in turn."""
    seat = seed % 2
    return fought(game, objective, seed, ("captain", hold) if seat else (hold, "captain")).winner == seat


def findings(game):
    every = Counter()
    for objective in built_in_objectives():
        wins = Counter(over_seeds(partial(winner, game, objective.name), range(BATTLES)))
        every += wins
        attackers, defenders = (role.name.lower() for role in objective.roles)
        yield Finding(
            f"{objective.name}, {game}: {attackers} {wins[0]}, {defenders} {wins[1]}, drawn {wins[None]}",
            f"{FAIR[0]:.0%} to {FAIR[1]:.0%} for each role",
            all(FAIR[0] <= wins[seat] / BATTLES <= FAIR[1] for seat in (0, 1)),
        )
        idle = over_seeds(partial(idler_wins, game, objective.name), range(2 * IDLE_BATTLES))
        yield Finding(
            f"    giving no orders wins {sum(idle[::2])} and {sum(idle[1::2])} of {IDLE_BATTLES} in those roles",
            f"under {FAIR[0]:.0%} for each",
            max(sum(idle[::2]), sum(idle[1::2])) < FAIR[0] * IDLE_BATTLES,
        )
    plain = Counter(over_seeds(partial(winner, game, "none"), range(BATTLES)))
    for what, wins in (("with an objective", every), ("plain fights", plain)):
        yield Finding(
            f"Drawn in {game}, {what}: {wins[None]} of {wins.total()}",
            f"under {MOST_DRAWN:.0%}",
            wins[None] < MOST_DRAWN * wins.total(),
        )


async def measure(_):
    return (finding for game in GAMES for finding in findings(game))
