"""How fair and how able the computer captain is."""

from collections import Counter
from concurrent.futures import ProcessPoolExecutor

from tests.benchmarks.figures import Finding
from tests.skirmish import against_an_idler, both_ways, won_outright

FAIRNESS_SEEDS = range(1, 201)
MOST_WINS_FOR_A_SEAT = 230
STRENGTH_SEEDS = range(1, 101)
LEAST_OUTRIGHT_WINS = 80


def winners(seed):
    return [result.winner for result in both_ways(seed)]


def showing(seed):
    result, seat = against_an_idler(seed)
    return result.winner == seat, won_outright(result, seat)


async def measure(_):
    with ProcessPoolExecutor() as pool:
        wins, outright = map(sum, zip(*pool.map(showing, STRENGTH_SEEDS), strict=True))
        seats = Counter(winner for pair in pool.map(winners, FAIRNESS_SEEDS) for winner in pair)
    return [
        Finding(
            f"The computer against hold course and fire at will: {wins} wins in {len(STRENGTH_SEEDS)}, "
            f"{outright} outright",
            f"at least {LEAST_OUTRIGHT_WINS} outright",
            outright >= LEAST_OUTRIGHT_WINS,
        ),
        Finding(
            f"Against itself, {seats.total()} battles: left seat {seats[0]}, right seat {seats[1]}, "
            f"drawn {seats[None]}",
            f"at most {MOST_WINS_FOR_A_SEAT} for a seat",
            max(seats[0], seats[1]) <= MOST_WINS_FOR_A_SEAT,
        ),
    ]
