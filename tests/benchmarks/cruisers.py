"""Star Cruiser's computer against scripts and against itself, and the balance of the Kafer Picket."""

import random

from rules.battle.maps.hexes import distance
from rules.battle.orders.intents import Intent
from rules.campaign.battles.start import StartBattle
from rules.campaign.lifecycle import Create
from rules.campaign.umpire.commands import SetOption
from rules.core.ships import Ship
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.crew_quality import BEST_CQ, WORST_CQ
from rules.starcruiser.events import LasersFired
from rules.starcruiser.kafers import KafersRolled, is_kafer
from rules.starcruiser.orders.intents import FAR_SIDE
from rules.starcruiser.orders.model import LaserOrder, Launch, StarCruiserOrder
from rules.starcruiser.records import HexPosition, RemoteMission
from rules.starcruiser.units import largest_flight, working_stations
from tests.benchmarks.figures import Finding
from tests.duels import BATTLES, Pairing, QuickTable, fight_out, over_seeds

COLONIAL = ("Colonial Cruiser", "Colonial Frigate", "Colonial Frigate", "Colonial Fighter")
KAFER = ("Kafer Battleship", "Kafer Battlecruiser", "Kafer Picket", "Kafer Picket", "Kafer Fighter")
MISSILE_RANGE = 16
STAND_OFF = 8


def fleet_of(seed):
    """Four ships. Every third fleet is Kafer."""
    return random.Random(seed).choices(KAFER if seed % 3 == 2 else COLONIAL, k=4)


def no_officers(_):
    return {"starting_points": 0}


def launches_at(now, target):
    """All that its stations can fly."""
    free = working_stations(now.view, now.ship.id) - len(now.position.remotes)
    for type in now.aboard():
        left = now.position.left(type)
        while type.shots and free > 0 and left and distance(target.at, now.position.at) <= MISSILE_RANGE:
            number = min(left, largest_flight(now.view, now.ship.id, type))
            free, left = free - 1, left - number
            yield Launch(type=type.name, count=number, mission=RemoteMission(target=target.ship))


def give_orders(entry, ships, intent_for):
    """Every gun and missile goes for the enemy that is nearest to the fleet, and spare guns fire at will."""
    for ship in ships:
        now = HexSituation(entry.view, entry.battle, ship)
        places = [now.view.get(HexPosition, each.id).at for each in now.fleet]
        target = min(now.seen, key=lambda enemy: sum(distance(enemy.at, at) for at in places), default=None)
        order = StarCruiserOrder(intent=intent_for(now, target))
        if target:
            volleys, launches = (LaserOrder(target=target.ship),), tuple(launches_at(now, target))
            order = order.replace(volleys=volleys, at_will=True, launches=launches)
        entry.set_order(ship, order)


def searching(now):
    return Intent(goal="go-to", place="{}, {}".format(*now.search) if now.known else FAR_SIDE)


def hold(entry, ships):
    give_orders(entry, ships, lambda now, target: None)


def close_and_concentrate(entry, ships):
    give_orders(
        entry, ships, lambda now, target: Intent(goal="close-on", ship=target.ship) if target else searching(now)
    )


def stand_off(entry, ships):
    """At missile range while it has missiles, and then at its longest gun's."""

    def intent_for(now, target):
        if not target:
            return searching(now)
        armed = any(type.shots for type in now.aboard())
        hexes = STAND_OFF if armed else max(gun.damage for gun in now.cruiser.design.gun)
        return Intent(goal="keep-from", ship=target.ship, distance=hexes)

    give_orders(entry, ships, intent_for)


PAIRINGS = (
    ("admiral", hold, 0.75),
    ("admiral", close_and_concentrate, 0.75),
    ("admiral", stand_off, 0.75),
    ("admiral", "captain", 0.65),
    ("captain", "cadet", 0.65),
)


def picket(seed, level="captain"):
    """The winner's name, and the last crew quality of each Kafer ship that fired or was fired on."""
    table = QuickTable(seed)
    table.do(Create(name="Picket", scenario="kafer-picket"))
    table.do(SetOption(name="computer", value=level))
    table.do(StartBattle(scenario="kafer-picket"))
    fight_out(table, (level, level))
    fought = {ship.id for fire in table.events(LasersFired) for ship in fire.about}
    crews = {roll.ship.id: roll.now.cq for event in table.events(KafersRolled) for roll in event.rolls}
    kafers = (
        id for id in table.battle.ships if id in fought and is_kafer(table.campaign, table.campaign.get(Ship, id))
    )
    winner = table.battle.winner and table.campaign.side_name(table.battle.winner)
    return winner, [crews.get(id, WORST_CQ) for id in kafers]


def picket_findings(results):
    winners, crews = [winner for winner, _ in results], [cq for _, each in results for cq in each]
    colonial, kafer = winners.count("Colonial"), winners.count("Kafer")
    awake, fully = sum(cq >= 0 for cq in crews), crews.count(BEST_CQ)
    return [
        Finding(
            f"Kafer Picket, {len(winners)} battles: Colonial {colonial}, Kafer {kafer}, drawn {winners.count(None)}",
            "35 to 65% for either side",
            all(0.35 <= wins / len(winners) <= 0.65 for wins in (colonial, kafer)),
        ),
        Finding(
            f"Of {len(crews)} Kafer ships that fought, {awake} woke to CQ 0 or better, and {fully} to +{BEST_CQ}",
            "most wake fully",
            2 * fully > len(crews),
        ),
    ]


async def measure(_):
    findings = []
    for player, opponent, goal in PAIRINGS:
        tally, name = Pairing(player, opponent, fleet_of, no_officers).tally(), getattr(opponent, "__name__", opponent)
        what = f"Star Cruiser, {player} against {name.replace('_', ' ')}: {tally}"
        findings.append(Finding(what, f"{goal:.0%} or more", tally.share >= goal))
    return [*findings, *picket_findings(over_seeds(picket, range(BATTLES)))]
