"""Any sheet is saved or refused, and each line on the receipt reads back as itself."""

import re
from pathlib import Path

import pytest

from rules.battle.events import OrdersSaved
from rules.battle.orders.text import Names, lines_of
from rules.campaign.battles.order_commands import GiveOrders, OrderFire, OrderMove
from rules.campaign.battles.start import StartBattle
from rules.campaign.players import AddPlayer
from rules.engine import view
from tests.parsers.battles import cruiser_arena
from tests.parsers.mangling import read_or_refused, texts
from tests.rules.fullthrust.arena import Arena, arena
from tests.table import ALICE, CAROL, events

DOCS = Path(__file__).parents[2] / "docs"


def clauses_in(page):
    """Those in the first column of the notation's tables."""
    tables = (DOCS / page).read_text(encoding="utf-8").partition("## The notation")[2].partition("\n## ")[0]
    return [clause for cell in re.findall(r"(?m)^\| (`.+?) \|", tables) for clause in re.findall(r"`(.+?)`", cell)]


@pytest.mark.parametrize(
    ("scenario", "side", "page"),
    [
        ("neutral-zone", "Federation", "orders.md"),
        ("dockyard-raid", "Klingon", "orders.md"),
        ("planetfall", "Federation", "orders.md"),
        ("kafer-picket", "Colonial", "star-cruiser.md"),
    ],
)
def test_any_line_is_refused_or_reads_back_as_its_receipt_prints_it(scenario, side, page):
    table = Arena(scenario=scenario)
    table.do(AddPlayer(member=CAROL, side=side))
    table.do(StartBattle(scenario=scenario))
    own = [table.ship(f"#{id}") for id in table.battle.ships if table.ship(f"#{id}").side == table.side(side).id]

    def saved(text):
        return events(table.fork().do(GiveOrders(text=text, ready=False), CAROL), OrdersSaved)[0].saved

    lines = [f"{ship.name}: {clause}" for ship in own for clause in clauses_in(page)]
    printed = {each.line: each.outcome for receipt in read_or_refused(saved, texts(lines, 150)) for each in receipt}
    for line, outcome in printed.items():
        # `vector` is a standing choice, which is kept with the ship and not in its line.
        [again] = saved(line if getattr(outcome, "facing", None) is None else f"{line}; vector")
        # Once it is ordered, Star Cruiser spells out what `hold` comes to.
        spelt_out = re.escape(line).replace(r":\ hold", r":\ (hold|speed [^;]+)")
        assert (again.outcome, bool(re.fullmatch(spelt_out, again.line))) == (outcome, True), (line, again.line)


@pytest.mark.parametrize(("battle", "move", "weapons"), [(arena, "P1+2", "A1, B1"), (cruiser_arena, "F2 P1", "L1 L2")])
def test_any_move_or_weapons_given_by_command_are_saved_or_refused(battle, move, weapons):
    for commands in (
        (OrderMove(ship="Hood", order=text) for text in texts([move], 40)),
        (OrderFire(ship="Hood", target="Gorkon", weapons=text) for text in texts([weapons, "all"], 40)),
    ):
        entries = read_or_refused(lambda command: battle().do(command, ALICE), commands)
        assert all(events(entry, OrdersSaved)[0].saved for entry in entries)


def test_any_sheet_is_cut_into_lines_that_hold_no_break():
    table = arena()
    names = Names(view(table.campaign, ALICE.id), table.battle.id)
    samples = ['```text\n- Hood: P1 | "Gorkon": hold\r\n\n> **Hood**: fire at "Gorkon"\n```', "`Hood: +2`"]
    lines = [line for text in texts(samples, 500) for line in lines_of(text, names)]
    assert len(lines) > 500
    assert [line for line in lines if "|" in line or line.splitlines() != [line]] == []
