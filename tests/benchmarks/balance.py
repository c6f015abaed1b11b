"""Findings that several games share: whether the seats are fair, and whether the better player wins."""

from collections import Counter

from tests.benchmarks.figures import Finding
from tests.duels import Pairing

FAIR = 0.35, 0.65


def fair_seats(what, winners):
    wins = Counter(winners)
    return Finding(
        f"{what}: first seat {wins[0]}, second {wins[1]}, drawn {wins[None]}",
        f"{FAIR[0]:.0%} to {FAIR[1]:.0%} for each",
        all(FAIR[0] <= wins[seat] / len(winners) <= FAIR[1] for seat in (0, 1)),
    )


def _no_officers(_):
    return {"starting_points": 0}


def better_player_wins(game, fleet_of, player, opponent, goal):
    """The finding and its tally, from mirrored fleets with no officers."""
    tally, name = Pairing(player, opponent, fleet_of, _no_officers).tally(), getattr(opponent, "__name__", opponent)
    what = f"{game}, {player} against {name.replace('_', ' ')}: {tally}"
    return Finding(what, f"{goal:.0%} or more", tally.share >= goal), tally
