"""Battles of more than two teams."""

from itertools import combinations

import pytest

from rules.battle.maps.hexes import distance
from rules.battle.orders.calls import call_in
from rules.campaign.battles.order_commands import Ready
from rules.campaign.battles.start import Place, StartBattle
from rules.campaign.players import Join, LeaveSide
from rules.core.participants import Member
from rules.starcruiser.events import LasersFired
from rules.starcruiser.records import HexPosition, contacts_of
from tests.rules.campaign.diplomacy.test_treaties import sign
from tests.table import ALICE, BOB, CAROL, Table, events, text

DAVE = Member(id=1005, name="dave")
SHIPS = {"Hood": ALICE, "Gorkon": BOB, "Talon": CAROL, "Fang": DAVE}


def melee(sides=3, allied=False, **options):
    table = Table(**options)
    for side, member in (("Romulan", CAROL), ("Gorn", DAVE))[: sides - 2]:
        table.do(Join(side=side), member)
    for name, member in list(SHIPS.items())[:sides]:
        table.commission(name, "Colonial Frigate", member)
    if allied:
        sign(table, "alliance")
    return table, text(table.do(StartBattle()))


def test_three_teams_start_equally_far_apart_and_move_in_turn_with_allies_together():
    table, opening = melee(4, allied=True)
    assert "Federation and Klingon, then Romulan, then Gorn" in opening
    starts = [table.campaign.get(HexPosition, table.ship(name).id).at for name in ("Hood", "Talon", "Fang")]
    assert [distance(*pair) for pair in combinations(starts, 2)] == [28] * 3
    for name, member in SHIPS.items():
        assert (table.battle.turn, call_in(table.campaign, table.battle.id).ships) == (1, (table.ship(name).id,))
        table.do(Ready(), member)
        table.wait(seconds=0)
    assert table.battle.turn == 2


def test_what_one_side_detects_a_third_does_not_learn():
    table, _ = melee()
    table.do(Place(ship="Hood", x=40, y=0, course=12, velocity=0))
    table.do(Place(ship="Gorkon", x=40, y=1, course=12, velocity=0))
    plots = [contacts_of(table.campaign, table.battle.id, side) for side in table.battle.sides]
    assert [[contact.name for contact in plot.contacts] for plot in plots] == [["Gorkon"], ["Hood"], []]
    assert not plots[2].blips


@pytest.mark.parametrize("mode", ["phases", "chits"])
def test_the_computer_fights_three_sides_to_an_end(mode):
    table, _ = melee(turn_mode=mode, battle_turns=7)
    for member in (ALICE, BOB, CAROL):
        table.do(LeaveSide(), member)
    table.wait(days=40)
    assert not table.battle.open
    assert len({ship.id for entry in table.journal for fire in events(entry, LasersFired) for ship in fire.about}) == 3
