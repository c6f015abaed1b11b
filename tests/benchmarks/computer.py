"""How fair and how able the computer captain is. `make bench` runs it."""

import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor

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


def main():
    with ProcessPoolExecutor() as pool:
        showings = list(pool.map(showing, STRENGTH_SEEDS))
        wins, outright = map(sum, zip(*showings, strict=True))
        print(f"Against hold course and fire at will: {wins} wins in {len(showings)}, {outright} outright", flush=True)
        seats = Counter(winner for pair in pool.map(winners, FAIRNESS_SEEDS) for winner in pair)
    print(f"Against itself, {seats.total()} battles: left seat {seats[0]}, right seat {seats[1]}, drawn {seats[None]}")
    return outright < LEAST_OUTRIGHT_WINS or max(seats[0], seats[1]) > MOST_WINS_FOR_A_SEAT


if __name__ == "__main__":
    sys.exit(main())
