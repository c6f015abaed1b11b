"""The week's console, with and without a star map."""

from random import Random

import pytest

from bot.console.layout import Select
from bot.console.navigation import Navigator, Tap
from bot.console.screens.week_text import ORDERS_ARE_IN
from bot.messages.news.front_page import week_topic
from rules import engine
from rules.battle.battle import open_battles
from rules.campaign.battles.end import EndBattle
from rules.campaign.starmap.todo import owes_fleet_orders
from rules.campaign.umpire.clock import Advance
from rules.core.ships import fleet
from tests.rules.campaign.starmap.sector import MONITOR, sector
from tests.table import ALICE, BOB, Table


class Console:
    """One player's console, tapped by what it shows. A refusal is raised."""

    def __init__(self, table, player=ALICE):
        self.table, self.player, self.commands = table, player, []
        self._laid_out_from = None, None, None
        self.meaning = self.navigator.topic(week_topic(table.campaign.week))

    @property
    def navigator(self):
        return Navigator(engine.view(self.table.campaign, self.player.id), self.table.now, 1)

    @property
    def layout(self):
        sources = self.table.campaign, self.table.now, self.meaning
        if any(now is not before for now, before in zip(sources, self._laid_out_from, strict=True)):
            self._laid_out_from, self._layout = sources, self.navigator.layout(self.meaning)
        return self._layout

    def offered(self):
        """Each label, with its detail and the tap that picks it."""
        found = {}
        for row in self.layout.rows:
            if isinstance(row, Select):
                found |= {o.label: (o.description, Tap(*row.custom_id.split(":")[2:], [o.value])) for o in row.options}
            else:
                found |= {button.label: ("", Tap(*button.custom_id.split(":")[2:])) for button in row}
        return found

    def tap(self, *labels):
        for label in labels:
            self.meaning = self.navigator.meaning(self.offered()[label][1])
            assert not self.meaning.notice
            if self.meaning.command:
                self.commands.append(self.meaning.command.kind)
                self.table.do(self.meaning.command, self.player)
        return self.layout.text


def mixed_fleet(seed=0):
    table = sector(seed, weeks=6)
    for name, design in (("Mule", "Tug"), ("Guard", MONITOR), ("Keep", "Fort"), ("Dart", "Frigate")):
        table.add(name, design)
    return table


def test_a_lone_fleet_is_sent_with_one_tap_after_play():
    table = sector()
    console = Console(table)
    assert ORDERS_ARE_IN not in console.layout.text
    assert console.offered()["Mid"][0] == "2 weeks · pays 2, yard · unclaimed · never seen"
    text = console.tap("Mid")
    assert table.location("Hood").route == ("Alpha", "Mid")
    assert "**Hood**: Earth → Mid, 2 weeks" in text
    assert text.endswith(ORDERS_ARE_IN)


def test_one_of_several_fleets_takes_two_and_keeps_its_stance():
    table = sector()
    table.add("Dart", "Frigate", at="Alpha")
    console = Console(table)
    assert ORDERS_ARE_IN in console.tap("Dart", "Mid")
    console.tap("Avoid", "Nook", "Next fleet ›", "Train")
    assert (table.location("Dart").route, table.location("Dart").stance) == (("Mid", "Nook"), "avoid")
    assert (table.location("Hood").route, table.location("Hood").order) == ((), "train")


def test_carrying_on_settles_the_week_and_changes_no_route():
    table = sector()
    table.move("Hood", "Mid")
    table.turn()
    console = Console(table)
    assert "✉️ Alpha is ours." in console.layout.text
    assert "Alpha is ours" not in Console(table, BOB).layout.text
    console.tap("Carry on")
    assert not owes_fleet_orders(table.campaign, table.side("Federation").id)
    assert table.location("Hood").route == ("Mid",)


def test_a_base_stays_behind_and_a_ship_without_ftl_splits_off_only_with_a_tug():
    table = mixed_fleet()
    console = Console(table)
    assert "leaves Keep" in console.offered()["Alpha"][0]
    console.tap("Stance, training, splitting", "Split the fleet")
    assert {"Guard", "Keep"}.isdisjoint(console.offered())
    console.tap("Mule towing Guard", "Alpha")
    table.turn()
    assert table.at("Mule", "Guard", "Hood", "Keep") == "Alpha Alpha Earth Earth"


def test_a_mission_is_called_off_without_losing_the_route():
    table = sector()
    console = Console(table)
    mission = next(label for label in console.offered() if label.endswith(" at Earth") and "Hold" not in label)
    console.tap("Alpha", mission)
    assert table.location("Hood").party
    console.tap(f"Call off {mission}")
    assert (table.location("Hood").party, table.location("Hood").route) == ((), ("Alpha",))


def test_without_a_map_a_newcomer_commissions_and_orders_a_ship():
    table = Table()
    console = Console(table)
    assert "You have no ships" in console.layout.text
    while "Heavy cruiser" not in console.offered():
        console.tap("More ›")
    console.tap("Heavy cruiser")
    (ship,) = fleet(table.campaign)
    assert "standing ready" in console.tap(ship.name, "Stand ready")


def wander(table, seed, weeks, taps):
    random, kinds = Random(seed), set()
    for _ in range(weeks):
        for player in (ALICE, BOB):
            console = Console(table, player)
            for _ in range(taps):
                rows = [
                    [o.label for o in r.options] if isinstance(r, Select) else [b.label for b in r]
                    for r in console.layout.rows
                ]
                labels = [label for row in rows for label in row]
                assert {"‹ Home", "‹ Week", "‹ Back"} & set(labels)
                assert labels != ["‹ Back"] or console.layout.text.startswith("**Last week's dispatch")
                label = random.choice(random.choice(rows))
                if label not in ("‹ Home", "Vote to end the season"):
                    console.tap(label)
                if not console.meaning.address or random.random() < 0.1:
                    console.meaning = console.navigator.topic(week_topic(table.campaign.week))
            kinds.update(console.commands)
        for battle in open_battles(table.campaign):
            table.do(EndBattle(battle=battle.name))
        table.do(Advance())
        table.wait(seconds=0)
    return kinds


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.slow
def test_random_taps_through_a_season_meet_no_refusal_or_dead_end(seed):
    table = mixed_fleet(seed)
    kinds = wander(table, seed, weeks=6, taps=30)
    assert table.campaign.info.closed
    assert {"move-fleet", "send-mission", "ask-staff", "build"} <= kinds


def test_random_taps_without_a_map_meet_no_refusal_or_dead_end():
    assert {"commission", "order-ship", "share", "assign"} <= wander(Table(), 0, weeks=3, taps=40)
