"""How able and how quick Full Thrust's computer is. `BATTLES` sets the size of a pairing, and `JOBS` the processes."""

import random
from functools import cache
from math import sqrt
from statistics import median
from time import process_time
from unittest.mock import patch

from rules.campaign.battles.resolve import referee_of
from rules.campaign.battles.start import StartBattle
from rules.campaign.files.objectives import objectives
from rules.fullthrust.referee_events import Fired
from tests import skirmish
from tests.benchmarks.figures import Figure, Finding
from tests.benchmarks.panel import PANEL
from tests.duels import BATTLES, Pairing, duel, fleet_of, mustered, over_seeds

AGAINST_THE_PANEL = 0.75
AGAINST_THE_LEVEL_BELOW = 0.65
MOST_DRAWN = 0.05
SHIPS_THOUGHT_FOR = 10
MOST_THOUGHT = 20


@cache
def _objectives():
    return sorted(objectives(mustered(0, ((), ()), starting_points=0).campaign))


def each_objective(pick):
    return {"start": {"objective": _objectives()[pick % len(_objectives())]}}


def half_with_objectives(pick):
    return each_objective(pick // 2) if pick % 2 else {}


def pairings():
    """A plan that takes no notice of an objective meets the admiral in a plain fight, where that costs it nothing."""
    for name, script in PANEL.items():
        settings = each_objective if "objective" in name else None
        yield f"admiral against {name}", Pairing("admiral", script, settings_of=settings), AGAINST_THE_PANEL
    for better, worse in (("admiral", "captain"), ("captain", "cadet")):
        pairing = Pairing(better, worse, settings_of=half_with_objectives)
        yield f"{better} against {worse}", pairing, AGAINST_THE_LEVEL_BELOW


def winners(seed):
    """Two unlike fleets of about one cost, each from each seat, with the terrain varied by the seed."""
    rng = random.Random(seed)
    fleets, start = [skirmish.fleet_of(rng), skirmish.fleet_of(rng)], {"scenario": rng.choice(skirmish.TERRAIN)}
    return [duel(seed, ("captain", "captain"), order, start).winner for order in (fleets, fleets[::-1])]


def fairness():
    seats = [winner for pair in over_seeds(winners, range(1, BATTLES // 2 + 1)) for winner in pair]
    left, right = seats.count(0), seats.count(1)
    most = int((len(seats) + 3 * sqrt(len(seats))) / 2)
    return Finding(
        f"captain against itself, unlike fleets: left seat {left}, right seat {right}, drawn {seats.count(None)}",
        f"at most {most} for a seat, three standard deviations over half",
        max(left, right) <= most,
    )


def thought():
    """Over turns with fire in which one side still has all its ships. The resolution leaves out both sides' thought."""
    turns = []
    for seed in range(5):
        table = mustered(seed, [fleet_of(seed, SHIPS_THOUGHT_FOR)] * 2, computer="admiral")
        table.do(StartBattle(battle_kind="refereed"))
        turns += _timed_turns(table)
    thinking, resolving = (1000 * median(each) for each in zip(*turns, strict=True))
    what = f"admiral's thought for {SHIPS_THOUGHT_FOR} ships"
    return Figure(what, thinking, "that turn's resolution", resolving, MOST_THOUGHT)


def _timed_turns(table):
    referee, times = referee_of(table.campaign, table.battle), []
    give_orders = referee.give_ai_orders

    def timed(draft, call, ships):
        for side in table.battle.sides:
            own, start = [ship for ship in ships if ship.side == side], process_time()
            give_orders(draft, call, own)
            times.append((len(own), process_time() - start))

    with patch.object(referee, "give_ai_orders", timed):
        while table.battle.open and table.battle.turn <= 4:
            times.clear()
            start = process_time()
            entry = table.meet_next_deadline()
            resolution = process_time() - start - sum(time for _, time in times)
            if any(isinstance(event, Fired) for event in entry.events):
                yield from ((time, resolution) for ships, time in times if ships == SHIPS_THOUGHT_FOR)


async def measure(_):
    findings, drawn = [], []
    for name, pairing, goal in pairings():
        tally = pairing.tally()
        drawn.append(tally.drawn)
        findings.append(Finding(f"{name}: {tally}", f"{goal:.0%} or more", tally.share >= goal))
    battles = BATTLES * len(drawn)
    draws = Finding(f"Drawn: {sum(drawn)} of {battles}", f"under {MOST_DRAWN:.0%}", sum(drawn) < MOST_DRAWN * battles)
    return [*findings, draws, fairness(), thought()]
