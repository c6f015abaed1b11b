"""Ships of random systems, fought by the computer, by random menu choices and at a table, with every check on.

`SEED=7 BATTLES=1` fights one again.
"""

import json
import os
import random
import signal
import traceback
from contextlib import suppress

from bot.games.fullthrust.threshold_odds import threshold_odds_page
from bot.games.registry import PRESENTERS
from rules.battle.orders.calls import call_in, waited_for
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.order_commands import GiveOrders, Ready, choices_for, fleet_choices_for
from rules.campaign.battles.resolve import referee_of
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.battles.tabletop import NextTurn
from rules.campaign.files.load import Load
from rules.campaign.games import GAMES
from rules.campaign.players import LeaveSide
from rules.cards.options import CardOptions
from rules.core import data
from rules.core.choices import Checklist, Choice, Menu
from rules.core.draft import NeedsConfirmation
from rules.core.options import suggestions
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.ship_builder_import import read_ship
from rules.fullthrust.design.toml_export import table_of
from rules.fullthrust.design.toml_import import read_design
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.order import line_of, order_of
from tests.benchmarks.figures import Finding
from tests.duels import over_seeds
from tests.rules.fullthrust.random_ships import ROWS, random_design
from tests.season import season
from tests.table import ALICE, BOB, UMPIRE, Table, text

BATTLES = int(os.environ.get("BATTLES", "120"))
FIRST = int(os.environ.get("SEED", "0"))
GAME, PRESENTER = GAMES["full-thrust"], PRESENTERS["full-thrust"]
OPTIONS = (*FullThrustOptions.model_fields, "pace", "sensors", "computer", "extra_cards")
FLEETS = {ALICE: ("Hood", "Ajax"), BOB: ("Gorkon", "Kang")}
TAPS, TURNS_BY_TAP, MOST_CALLS, MOST_SECONDS = 7, 4, 400, 30


class Fight:
    def __init__(self, seed):
        self.chance = chance = random.Random(seed)
        self.table = Table(seed, fleet_points=100_000, **{name: chance.choice(suggestions(name)) for name in OPTIONS})
        self.types = set()
        for player, names in FLEETS.items():
            for name in names:
                self.table.bring(json.dumps({"design": random_design(chance, f"{name} class")}))
                self.table.commission(name, f"{name} class", player, captain=70, engineer=50)
                design = self.table.ft_ship(name).design
                self.types |= {system.type for system in design.systems}
                reads_back_the_same(design)
            self.table.do(SetStanding(ship="all", reaction="all", policy="auto"), player)

    def view(self, player):
        return View(self.table.campaign, player.id, self.table.campaign.side_of(player.id))

    def tap(self, items, player):
        """Down the menus at random, to a choice that must not be refused."""
        items = list(items)
        assert len({item.label for item in items}) == len(items), [item.label for item in items]
        item = self.chance.choice(items) if items else None
        if isinstance(item, Menu):
            self.tap(item.items(), player)
        elif isinstance(item, Checklist) and (values := [box.value for box in item.items()]):
            picked = self.chance.sample(values, self.chance.randint(item.least, min(item.most or 3, len(values))))
            self.do(item.command(tuple(picked)), player)
        elif isinstance(item, Choice):
            self.do(item.command, player)

    def do(self, command, player):
        try:
            text(self.table.do(command, player))
        except NeedsConfirmation as question:
            self.table.do(question.confirmed, player)

    def read(self, player):
        """Its pages, which may be refused with a cause."""
        view = self.view(player)
        own, other = (
            view.get(Ship, self.table.ship(self.chance.choice(FLEETS[each])).id)
            for each in (player, BOB if player is ALICE else ALICE)
        )
        PRESENTER.ship_sheet(view, own)
        list(PRESENTER.effects(view, other))
        with suppress(Refusal):
            PRESENTER.odds_page(view, own, other)
            if not view.options.of(CardOptions).extra_cards and self.chance.random() < 0.1:
                threshold_odds_page(view, own)

    def give_orders(self, player):
        table = self.table
        call, referee = call_in(table.campaign, table.battle.id), referee_of(table.campaign, table.battle)
        names = [name for name in FLEETS[player] if table.ship(name).id in call.ships]
        if names and self.chance.random() < 0.2:
            self.tap(fleet_choices_for(self.view(player), call, [table.ship(name) for name in names]), player)
        for name in names:
            for _ in range(TAPS):
                self.tap(choices_for(self.view(player), call, table.ship(name)), player)
            view, ship = self.view(player), table.ship(name)
            referee.summary(view, call, ship), referee.situation(view, call, ship)
            if (order := order_of(view, ship)) != type(order)() and not referee.preview(
                view, call, ship, order
            ).illegal:
                receipt = table.do(GiveOrders(text=line_of(view, ship, order)), player).events[0]
                assert not getattr(receipt, "faults", ()), receipt
        self.read(player)

    def refereed(self, taps):
        """Those who tap hand over to the computer in the end."""
        table, chance = self.table, self.chance
        table.do(
            StartBattle(
                battle_kind="refereed", scenario=chance.choice([None, None, "asteroid-field", "contested-world"])
            )
        )
        for side, names in zip((-1, 1), FLEETS.values(), strict=True):
            for n, name in enumerate(names):
                x, y = 18 + 4 * n + chance.random(), side * chance.uniform(3, 12)
                table.do(Place(ship=name, x=x, y=y, course=9 - 3 * side, velocity=chance.randint(0, 4)))
        playing = [*FLEETS]
        for _ in range(MOST_CALLS):
            if not table.battle.open:
                return
            for player in [*playing]:
                if player not in taps or table.battle.turn > TURNS_BY_TAP:
                    playing.remove(player)
                    self.do(LeaveSide(), player)
                elif (call := call_in(table.campaign, table.battle.id)) and player.id in waited_for(
                    table.campaign, call, table.now
                ):
                    self.give_orders(player)
                    table.do(Ready(despite_warnings=True), player)
            for entry in table.wait(seconds=0) or table.wait(hours=24):
                text(entry)
        raise AssertionError("the battle does not end")

    def at_a_table(self):
        table, chance = self.table, self.chance
        table.fight()
        for _ in range(40):
            player = chance.choice([*FLEETS])
            ship = table.ship(chance.choice(FLEETS[player]))
            if not table.battle.open:
                return
            if table.decision:
                table.wait(hours=24)
            elif chance.random() < 0.1:
                self.do(NextTurn(), table.campaign.info.umpires[0])
            elif ship.active and chance.random() < 0.4:
                points = chance.randint(1, 9)
                text(table.hit(ship.name, points, by="nobody", pierce=chance.choice([0, points // 2, points])))
                self.read(player)
            else:
                self.tap(GAME.tabletop.for_ship(self.view(player), ship), player)


def reads_back_the_same(design):
    assert read_design(table_of(design), "") == design
    try:
        exported = builder_ship(design)
    except Refusal:
        return
    again = read_ship(json.loads(json.dumps(exported)), "")
    assert (again.systems, again.points, again.armour_layers) == (design.systems, design.points, design.armour_layers)


def hangs(*_):
    raise TimeoutError(f"no end in {MOST_SECONDS} s of CPU")


def fought(seed):
    """The systems aboard, and what went wrong."""
    signal.signal(signal.SIGVTALRM, hangs)
    signal.setitimer(signal.ITIMER_VIRTUAL, MOST_SECONDS)
    try:
        fight = Fight(seed)
        if seed % 6 == 5:
            fight.at_a_table()
        else:
            fight.refereed([*FLEETS][: (2, 1, 2, 0, 2)[seed % 6]])
    except Exception as error:  # noqa: BLE001
        traceback.print_exc(limit=-4)
        print(f"seed {seed}", flush=True)
        return set(), f"seed {seed}: {error!r:.200}"
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return fight.types, None


def season_under_vector(seed):
    """Border War, with a random design for each ship. Returns how many battles it had."""
    chance, scenario = random.Random(seed), json.loads(json.dumps(data.table("scenarios/border-war")))
    scenario["design"] = []
    for ship in (ship for side in scenario["side"] for ship in side["ship"]):
        ship["design"] = f"{ship['name']} class"
        ship.pop("officers", None)
        scenario["design"].append(random_design(chance, ship["design"]))
    scenario["options"] = scenario.get("options", {}) | {"movement": "vector", "fleet_points": 100_000}
    table = season(seed, (Load(text=json.dumps(scenario)), UMPIRE))
    return table.battle_counts()["battles"] if table.campaign.info.closed else 0


async def measure(_):
    seasons = over_seeds(season_under_vector, range(FIRST, FIRST + max(1, BATTLES // 60)))
    results = over_seeds(fought, range(FIRST, FIRST + BATTLES))
    faults = [fault for _, fault in results if fault]
    unused = sorted(ROWS.keys() - set().union(*(types for types, _ in results)))
    return [
        Finding(f"{BATTLES} battles, of which went wrong: {faults}", "no error, hang or refusal", not faults),
        Finding(f"{len(ROWS)} systems, of which were never aboard: {unused}", "each is fought", not unused),
        Finding(f"Seasons of them under vector movement had {seasons} battles", "each ends, with some", all(seasons)),
    ]
