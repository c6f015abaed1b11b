"""FASA's computer against a script and against itself, its scenarios, objectives and points, and a turn's cost."""

import random
from copy import copy
from functools import partial
from statistics import median
from time import process_time
from unittest.mock import patch

from rules.battle.maps.hexes import distance
from rules.battle.orders.intents import Intent
from rules.campaign.battles.resolve import referee_of
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.files.objectives import built_in_objectives
from rules.campaign.fleet.designs import design_named
from rules.campaign.lifecycle import Create
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.events import FireDeclared
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.order import FasaFireOrder, FasaOrder
from tests.benchmarks.balance import better_player_wins, fair_seats
from tests.benchmarks.figures import Figure, Finding, medians
from tests.duels import BATTLES, QuickTable, duel, fight_out, mustered, over_seeds

DESIGNS = (
    "Border Cutter",
    "Vulcan Surveyor",
    "Gorn Bulwark",
    "Romulan Lurker",
    "Ferengi Privateer",
    "Andorian Lancer",
    "Tellarite Bruiser",
    "Cardassian Warden",
    "Klingon Harrier",
    "Kinshaya Scout Globe",
    "Kinshaya Cruiser Globe",
    "Klingon Corsair",
    "Federation Heavy Cruiser",
    "Federation Dreadnought",
)
SCENARIOS = ("first-duel", "kinshaya-incursion", "kinshaya-border")
MOST_DRAWN = 0.05
MOST_THOUGHT = 3


def fleet_of(seed):
    return random.Random(seed).choices(DESIGNS, k=4)


def close_and_fire(entry, ships):
    """All close on the enemy nearest to the fleet, with power for attack, and fire at it at their best chance."""
    places = [entry.view.get(FasaPosition, ship.id).at for ship in ships]
    enemies = known_enemies(entry.view, entry.battle.id).by_id.values()
    target = min(enemies, key=lambda enemy: (enemy.hidden, sum(distance(enemy.at, at) for at in places)))
    fire = FasaFireOrder(target=target.id), FasaFireOrder()
    for ship in ships:
        entry.set_order(ship, FasaOrder(intent=Intent(goal="close-on", ship=target.id), fire=fire))


PAIRINGS = (("admiral", close_and_fire, 0.7), ("admiral", "captain", 0.65), ("captain", "cadet", 0.65))


def scenario(name, seed):
    table = QuickTable(seed)
    table.do(Create(name="Border", scenario=name))
    table.do(StartBattle(scenario=name, battle_kind="refereed"))
    return fight_out(table, ("captain", "captain"))


def objective(name, seed):
    """Mirrored fleets. The first seat attacks."""
    return duel(seed, ("captain", "captain"), [fleet_of(seed)] * 2, {"objective": name}, starting_points=0)


def winner(fight, name, seed):
    return fight(name, seed).winner


def for_equal_points(design, seed):
    """Whether as many of one design as about 1,000 points buy beat a mixed fleet of the same cost. None for a draw."""
    points, rng = {name: design_named(Campaign({}), name).points for name in DESIGNS}, random.Random(seed)
    own, others = [design] * round(1000 / points[design]), [name for name in DESIGNS if name != design]
    fleets = [rng.choices(others, k=rng.randint(1, 8)) for _ in range(200)]
    mixed = min(fleets, key=lambda fleet: abs(sum(map(points.get, fleet)) - sum(map(points.get, own))))
    won = duel(seed, ("captain", "captain"), (mixed, own) if seed % 2 else (own, mixed), starting_points=0).winner
    return None if won is None else won == seed % 2


def points():
    battles = max(10, BATTLES // 5)
    wins = {name: over_seeds(partial(for_equal_points, name), range(battles)).count(True) for name in DESIGNS}
    return Finding(
        f"FASA, wins of {battles} for equal points: {', '.join(f'{name} {won}' for name, won in wins.items())}",
        "20% to 80% for each design",
        all(0.2 <= won / battles <= 0.8 for won in wins.values()),
    )


def lines_of(ships):
    """Two lines 9 hexes apart, under admirals."""
    table = mustered(0, [[DESIGNS[n % 5] for n in range(ships // 2)]] * 2, starting_points=0, computer="admiral")
    table.do(StartBattle(battle_kind="refereed"))
    for side, y, course in zip(table.battle.sides, (0, 9), (12, 6), strict=True):
        for n, ship in enumerate(ship for ship in table.campaign.all(Ship) if ship.side == side):
            table.do(Place(ship=ship.name, x=2 * n, y=y, course=course, velocity=0))
    return table


def first_turn(table):
    twin = copy(table)
    twin.journal = list(table.journal)
    while twin.battle.turn == 1:
        twin.meet_next_deadline()
    assert len(twin.events(FireDeclared)) >= len(twin.battle.ships) // 2


async def scaling():
    async def fight(table, _):
        first_turn(table)

    large, small = await medians(5, partial(fight, lines_of(100)), partial(fight, lines_of(10)), clock=process_time)
    return Figure("A FASA turn of 100 ships, with both admirals' thought", large, "10 ships", small, 15)


def thought():
    table, turns = lines_of(10), []
    referee = referee_of(table.campaign, table.battle)
    give_orders = referee.give_ai_orders

    def timed(draft, call, ships):
        start = process_time()
        give_orders(draft, call, ships)
        turns.append(process_time() - start)

    whole = []
    with patch.object(referee, "give_ai_orders", timed):
        for _ in range(7):
            start = process_time()
            first_turn(table)
            whole.append(process_time() - start)
    thinking, resolving = 1000 * median(turns), 1000 * (median(whole) - median(turns))
    return Figure("FASA admirals' thought for 10 ships", thinking, "that turn's resolution", resolving, MOST_THOUGHT)


async def measure(_):
    findings, drawn, fights = [await scaling(), thought()], [], [(scenario, name) for name in SCENARIOS]
    for player, opponent, goal in PAIRINGS:
        finding, tally = better_player_wins("FASA", fleet_of, player, opponent, goal)
        findings.append(finding)
        drawn.append(tally.drawn)
    for fight, name in [*fights, *((objective, each.name) for each in built_in_objectives())]:
        winners = over_seeds(partial(winner, fight, name), range(BATTLES))
        findings.append(fair_seats(f"FASA, {name}", winners))
        drawn.append(winners.count(None))
    draws, battles = sum(drawn), BATTLES * len(drawn)
    few = Finding(f"FASA, drawn: {draws} of {battles}", f"under {MOST_DRAWN:.0%}", draws < MOST_DRAWN * battles)
    return [*findings, few, points()]
