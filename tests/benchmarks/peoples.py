"""Every people against every other, computer against computer, and Full Thrust's scenarios.

A people is a file in `data/designs/full-thrust`.
"""

import os
import random
from collections import Counter
from functools import partial
from itertools import combinations

from rules.campaign.battles.start import StartBattle
from rules.campaign.files.scenarios import built_in
from rules.campaign.fleet.designs import designs
from rules.campaign.games import GAMES
from rules.campaign.lifecycle import Create
from rules.core import data
from rules.core.state import Campaign
from rules.fullthrust.craft.events import CraftAttacked, FightersFired
from rules.fullthrust.referee_events import Fired
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.registry import WEAPONS
from tests.benchmarks.balance import fair_seats
from tests.benchmarks.figures import Finding
from tests.duels import QuickTable, duel, fight_out, over_seeds

BATTLES = int(os.environ.get("BATTLES", "50"))
PEOPLES = GAMES["full-thrust"].peoples()
POINTS = 800, 1200
EQUAL_WITHIN = 0.02
MOST_SHIPS = 6
LEVELS = ("captain", "admiral")


def points(fleet):
    return sum(design.points for design in fleet)


def equal_fleets(pair, seed):
    chance = random.Random(seed)
    for _ in range(100_000):
        one, other = (chance.choices(PEOPLES[people], k=chance.randint(2, MOST_SHIPS)) for people in pair)
        if POINTS[0] <= points(one) <= POINTS[1] and abs(points(other) / points(one) - 1) <= EQUAL_WITHIN:
            return [[design.name for design in fleet] for fleet in (one, other)]
    raise ValueError(f"{pair} have no equal fleets")


def weapons_that_hurt(table):
    """A weapon that is meant to do no damage counts once fired. Fighters' kills of other craft count."""

    def system(ship, tag):
        return table.campaign.get(FullThrustShip, ship).system(tag)

    shots = [(system(each.ship.id, shot.tag), shot) for each in table.events(Fired) for shot in each.weapons]
    runs = [each.craft for each in table.events(CraftAttacked) if each.damage or each.knocked_out]
    runs += [each.craft for each in table.events(FightersFired) if each.kills]
    return {
        *(gun.name for gun, shot in shots if shot.damage or WEAPONS[gun.type].worth_of_a_mark),
        *(system(craft.mother, craft.name.split()[-1]).name for craft in runs),
    }


def fought(pair, seed):
    """The winner and the weapons that hurt. Seats and the computer's level take turns."""
    pair = pair[::-1] if seed % 2 else pair
    table = duel(seed, [LEVELS[seed // 2 % 2]] * 2, equal_fleets(pair, seed))
    return None if table.winner is None else pair[table.winner], weapons_that_hurt(table)


def pairings():
    hurt = {people: set() for people in PEOPLES}
    for pair in combinations(PEOPLES, 2):
        results = over_seeds(partial(fought, pair), range(BATTLES))
        wins = Counter(winner for winner, _ in results)
        for people in pair:
            hurt[people].update(*(weapons for _, weapons in results))
        score = ", ".join(f"{people} won {wins[people]}" for people in pair)
        yield Finding(f"{score}, drawn {wins[None]}", f"{BATTLES} battles end", wins.total() == BATTLES)
    for people, theirs in PEOPLES.items():
        carried = {s.name for design in theirs for s in design.systems if s.spec.weapon or s.spec.role == "weapon"}
        idle = sorted(carried - hurt[people])
        yield Finding(f"{people}: {len(carried)} weapons, of which never hurt: {idle}", "each does damage", not idle)


def scenarios():
    """Full Thrust's, with ships and no map."""
    others = {design.name for design in designs(Campaign({})) if design.game != "full-thrust"}
    for name in built_in():
        scenario = data.table(f"scenarios/{name}")
        listed = {ship["design"] for side in scenario.get("side", ()) for ship in side.get("ship", ())}
        if listed and listed.isdisjoint(others) and "map" not in scenario:
            yield name


def scenario_winner(name, seed):
    table = QuickTable(seed)
    table.do(Create(name="Trial", scenario=name))
    table.do(StartBattle(battle_kind="refereed", scenario=name))
    return fight_out(table, [table.campaign.options.computer] * 2).winner


def seats(name):
    return fair_seats(name, over_seeds(partial(scenario_winner, name), range(BATTLES)))


async def measure(_):
    return (finding for findings in (pairings(), map(seats, scenarios())) for finding in findings)
