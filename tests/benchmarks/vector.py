"""The computer under vector movement: whether it beats a fleet that holds, meets objectives and keeps to the table."""

from collections import Counter
from functools import partial

from rules.campaign.files.objectives import built_in_objectives
from rules.fullthrust.movement.events import LeftTheTable
from tests.benchmarks.figures import Finding
from tests.benchmarks.panel import hold
from tests.duels import BATTLES, duel, fleet_of, over_seeds

LEVELS = ("cadet", "captain", "admiral")
SHIPS = 3
EACH = max(4, BATTLES // 10)


def fought(level, objective, movement, seed):
    """Whether it won against a fleet that holds, and how many of its ships went over the edge. Seats take turns."""
    fleet, seat = fleet_of(seed // 2, SHIPS), seed % 2
    players = (hold, level) if seat else (level, hold)
    table = duel(seed, players, (fleet, fleet), start={"objective": objective}, movement=movement)
    own = ("Federation", "Klingon")[seat]
    left = {event.ship.id for event in table.events(LeftTheTable) if event.ship.name.startswith(own)}
    return Counter(won=table.winner == seat, left=len(left), battles=1)


def tally(level, objectives, seeds, movement="vector"):
    each = (over_seeds(partial(fought, level, objective, movement), seeds) for objective in objectives)
    return sum((result for results in each for result in results), Counter())


def findings(level):
    goals = [objective.name for objective in built_in_objectives()]
    for what, found in (
        ("a plain fight", tally(level, ["none"], range(EACH))),
        ("each objective", tally(level, goals, range(max(2, EACH // 5)))),
    ):
        yield Finding(
            f"{level}, {what}: won {found['won']} of {found['battles']}, "
            f"and {found['left']} of {SHIPS * found['battles']} ships left the table",
            "wins 3 in 4, and under 1 in 10 leave",
            4 * found["won"] >= 3 * found["battles"] and 10 * found["left"] < SHIPS * found["battles"],
        )


async def measure(_):
    return (finding for level in LEVELS for finding in findings(level))
