"""Star Cruiser's computer against scripts and against itself, the Kafer Picket, and the cost of a turn."""

import random
from copy import copy
from statistics import median
from time import process_time

from rules.battle.maps.hex_map_view import HexMapShown
from rules.battle.maps.hexes import distance
from rules.battle.orders.intents import Intent
from rules.campaign.battles.order_commands import GiveOrders, Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.lifecycle import Create
from rules.campaign.players import AddPlayer
from rules.campaign.umpire.commands import SetOption
from rules.core.ships import Ship
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.crew_quality import BEST_CQ, WORST_CQ
from rules.starcruiser.events import LasersFired
from rules.starcruiser.kafers import KafersRolled, is_kafer
from rules.starcruiser.movement import HexMove
from rules.starcruiser.orders.intents import FAR_SIDE, helmsman_of
from rules.starcruiser.orders.model import LaserOrder, Launch, StarCruiserOrder
from rules.starcruiser.records import HexPosition
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.units import largest_flight, working_stations
from tests.benchmarks.balance import better_player_wins
from tests.benchmarks.figures import Figure, Finding, medians
from tests.duels import BATTLES, SEATS, QuickTable, fight_out, mustered, over_seeds

COLONIAL = ("Colonial Cruiser", "Colonial Frigate", "Colonial Frigate", "Colonial Fighter")
KAFER = ("Kafer Battleship", "Kafer Battlecruiser", "Kafer Picket", "Kafer Picket", "Kafer Fighter")
MISSILE_RANGE = 16
STAND_OFF = 8


def fleet_of(seed):
    """Four ships. Every third fleet is Kafer."""
    return random.Random(seed).choices(KAFER if seed % 3 == 2 else COLONIAL, k=4)


def launches_at(now, target):
    """All that its stations can fly."""
    free = working_stations(now.view, now.ship.id) - len(now.position.remotes)
    for type in now.aboard():
        left = now.position.left(type)
        while type.shots and free > 0 and left and distance(target.at, now.position.at) <= MISSILE_RANGE:
            number = min(left, largest_flight(now.view, now.ship.id, type))
            free, left = free - 1, left - number
            yield Launch(type=type.name, count=number, mission=now.mission_at(target))


def give_orders(entry, ships, intent_for):
    """All go for the enemy nearest to the fleet, or failing that the nearest blip. Spare guns fire at will."""
    for ship in ships:
        now = HexSituation(entry.view, entry.battle, ship)
        places = [now.view.get(HexPosition, each.id).at for each in now.fleet]
        target = min(
            now.seen or now.suspects, key=lambda enemy: sum(distance(enemy.at, at) for at in places), default=None
        )
        aim = intent_for(now, target)
        order = StarCruiserOrder(move=aim) if isinstance(aim, HexMove) else StarCruiserOrder(intent=aim)
        if target:
            volleys, launches = (LaserOrder(target=target.ship),) if now.seen else (), tuple(launches_at(now, target))
            order = order.replace(volleys=volleys, at_will=True, launches=launches)
        entry.set_order(ship, order)


def searching(now):
    return Intent(goal="go-to", place="{}, {}".format(*now.search) if now.known or now.plot.blips else FAR_SIDE)


def hold(entry, ships):
    give_orders(entry, ships, lambda now, target: None)


def close_and_concentrate(entry, ships):
    def intent_for(now, target):
        if not target:
            return searching(now)
        return Intent(goal="close-on", ship=target.ship) if now.seen else Intent(goal="go-to", place=target.name)

    give_orders(entry, ships, intent_for)


def stand_off(entry, ships):
    """At missile range while it has missiles, and then at its longest gun's."""

    def intent_for(now, target):
        if not target:
            return searching(now)
        armed = any(type.shots for type in now.aboard())
        hexes = STAND_OFF if armed else max(gun.damage for gun in now.cruiser.design.gun)
        if not now.seen:
            return helmsman_of(now.view, now.ship).keep_from(target.at, hexes).move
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
    """The winner's name, the last crew quality of each Kafer that fired or was fired on, and when all were known."""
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
    return winner, [crews.get(id, WORST_CQ) for id in kafers], all_known_by(table)


def all_known_by(table):
    """The turn by which every Kafer ship has been on the Colonial plot by name, or is lost. 99 for never."""
    colonial, kafer = table.battle.sides
    first = {}
    for plot in (event.chart for event in table.events(HexMapShown) if event.audience.sides == (colonial,)):
        for counter in plot.counters:
            first.setdefault(counter.name, int(plot.title.split()[-1]))
    ships = (ship for ship in table.campaign.each(Ship, table.battle.ships) if ship.side == kafer)
    return max(first.get(ship.name) or ship.fell_on_turn or 99 for ship in ships)


def picket_findings(results):
    winners, crews, known = zip(*results, strict=True)
    crews, early = [cq for each in crews for cq in each], sum(turn <= 3 for turn in known)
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
        Finding(
            f"Every Kafer ship is known by turn {median(known):g} (the median), and by turn 3 in {early} battles",
            "later than turn 3",
            median(known) > 3,
        ),
    ]


def turn_of(ships):
    """A function that fights the first turn of two lines 7 hexes apart, with orders to close, ping, launch and fire."""
    fleets = [[designs[n % len(designs)] for n in range(ships // 2)] for designs in ((*COLONIAL, COLONIAL[1]), KAFER)]
    table = mustered(0, fleets, starting_points=0)
    table.do(StartBattle(battle_kind="refereed"))
    lines = [[ship for ship in table.campaign.all(Ship) if ship.side == side] for side in table.battle.sides]
    for line, x, course in zip(lines, (0, 7), (2, 8), strict=True):
        for n, ship in enumerate(line):
            table.do(Place(ship=ship.name, x=x, y=2 * n, course=course, velocity=2))
    for (side, player), line, enemies in zip(SEATS.items(), lines, lines[::-1], strict=True):
        table.do(AddPlayer(member=player, side=side, may_move=True))
        for n, (ship, enemy) in enumerate(zip(line, enemies, strict=True)):
            design = table.campaign.get(StarCruiserShip, ship.id).design
            launches = [f"launch {type.name} at {enemy.name}" for type in design.ordnance if type.shots]
            clauses = [f"go to 5, {2 * n}", "ping", *launches, *["launch decoy"] * bool(design.decoys)]
            table.do(GiveOrders(text=f"{ship.name}: {'; '.join(clauses)}", ready=False), player)

    async def fight(_):
        twin = copy(table)
        twin.journal = list(table.journal)
        for player in SEATS.values():
            twin.do(Ready(), player)
            twin.meet_next_deadline()
        assert twin.battle.turn == 2
        assert len(twin.events(LasersFired)) >= ships // 2

    return fight


async def scaling():
    large, small = await medians(5, turn_of(100), turn_of(10), clock=process_time)
    return Figure("A Star Cruiser turn of 100 ships, closing, launching and firing", large, "10 ships", small, 15)


async def measure(_):
    findings = [await scaling()]
    for player, opponent, goal in PAIRINGS:
        finding, _ = better_player_wins("Star Cruiser", fleet_of, player, opponent, goal)
        findings.append(finding)
    return [*findings, *picket_findings(over_seeds(picket, range(BATTLES)))]
