"""The cup of chits at a table."""

from collections import Counter

import pytest

from rules.campaign.battles.end import EndBattle
from rules.campaign.battles.tabletop import NextTurn
from rules.core.dice.roller import Roller
from rules.starcruiser.turn.chit_command import DrawChit
from rules.starcruiser.turn.chit_draw import Cup
from tests.table import ALICE, BOB, Table, duel, text


def squadrons(ours, theirs):
    """A battleship alone in each squadron, both named by a letter, with its commander's rating."""
    table = Table(fleet_points=10_000)
    for player, ratings in ((ALICE, ours), (BOB, theirs)):
        for name, rating in ratings.items():
            table.commission(f"Ship {name}", "Kafer Battleship", player)
            table.set(f"Ship {name}", squadron=name, rating=rating)
    table.fight()
    return table


def cup(table):
    return table.campaign.get(Cup, table.battle.id)


def acted(table):
    return "".join(cup(table).squadrons[n].name for n in cup(table).acted)


@pytest.fixture
def draw(monkeypatch):
    """Draws these squadrons' chits, which must be in the cup."""

    def draw(table, names):
        for name in names:
            wanted = "ABCDEFGH".index(name)
            monkeypatch.setattr(Roller, "pick", lambda self, chits, why, wanted=wanted: chits[chits.index(wanted)])
            entry = table.do(DrawChit(), ALICE)
        return text(entry)

    return draw


def test_a_squadron_whose_chits_come_early_acts_twice_and_one_chit_is_left(draw):
    table = squadrons({"A": 3}, {"B": 1})
    assert "last to act" not in draw(table, "AA")
    assert "last to act" in draw(table, "B")
    assert (acted(table), len(cup(table).chits)) == ("AAB", 1)
    assert "Every squadron has acted" in table.refused(DrawChit(), ALICE)


def test_the_turn_ends_as_soon_as_each_has_acted_once(draw):
    table = squadrons({"A": 3}, {"B": 1})
    assert "last to act" in draw(table, "BA")
    assert (acted(table), len(cup(table).chits)) == ("BA", 2)


def test_the_next_turn_refills_the_cup_and_the_battles_end_removes_it(draw):
    table = squadrons({"A": 3}, {"B": 1})
    draw(table, "BA")
    table.do(NextTurn())
    assert (Counter(cup(table).chits), acted(table)) == ({0: 3, 1: 1}, "")
    table.do(EndBattle())
    assert table.campaign.all(Cup) == []


def test_a_destroyed_squadron_no_longer_holds_up_the_turn(draw):
    table = squadrons({"A": 1}, {"B": 1, "C": 3})
    draw(table, "A")
    table.hit("Ship C", 30, by="Ship A")
    assert "leaving 0 in the cup" in draw(table, "B")
    assert "Every squadron has acted" in table.refused(DrawChit(), ALICE)


def test_a_lost_commander_is_replaced_at_rating_one(draw):
    table = Table()
    for name, player in (("Ship A", ALICE), ("Second", ALICE), ("Ship B", BOB)):
        table.commission(name, "Colonial Frigate", player)
    table.set("Ship A", rating=3)
    table.fight()
    draw(table, "B")
    assert cup(table).chits == (0, 0, 0)
    table.hit("Ship A", 8)
    table.do(NextTurn())
    assert cup(table).chits == (0, 1)


def test_ships_with_no_squadron_are_shared_out_in_twos_to_fours():
    table = Table()
    for n in range(5):
        table.commission(f"Frigate {n}", "Colonial Frigate")
    table.commission("Hunter", "Kafer Battleship", BOB)
    table.fight()
    table.do(DrawChit(), BOB)
    assert [len(squadron.ships) for squadron in cup(table).squadrons] == [3, 2, 1]


def test_a_frigate_cannot_be_a_squadron_alone():
    table = duel("Colonial Frigate")
    table.set("Hood", squadron="Blue")
    assert "Blue has 1 ship" in table.refused(DrawChit(), ALICE)


def test_a_fleet_commander_picks_as_often_as_their_rating_and_takes_no_chit(draw):
    table = squadrons(dict.fromkeys("ABCD", 1), dict.fromkeys("EFGH", 1))
    table.set("Ship A", fleet_rating=2)
    assert "opens with a draw" in table.refused(DrawChit(squadron="A"), ALICE)
    draw(table, "A")
    assert "belongs to Klingon" in table.refused(DrawChit(squadron="E"), ALICE)
    for name in "AB":
        table.do(DrawChit(squadron=name), ALICE)
    assert (acted(table), len(cup(table).chits)) == ("AAB", 7)
    assert "as many picks" in table.refused(DrawChit(squadron="C"), ALICE)


def test_there_are_no_fleet_commanders_with_three_squadrons_on_a_side(draw):
    table = squadrons(dict.fromkeys("ABCD", 1), dict.fromkeys("EFG", 1))
    draw(table, "A")
    assert "each side has 4 squadrons" in table.refused(DrawChit(squadron="B"), ALICE)


def test_a_full_thrust_battle_has_no_cup():
    assert "no Star Cruiser ships" in duel().refused(DrawChit(), ALICE)


def test_a_lost_fleet_commander_is_not_replaced_until_the_next_turn(draw):
    table = squadrons(dict.fromkeys("ABCD", 1), dict.fromkeys("EFGH", 1))
    table.set("Ship A", fleet_rating=3)
    draw(table, "B")
    table.hit("Ship A", 30, by="Ship E")
    assert "is lost" in table.refused(DrawChit(squadron="C"), ALICE)
    table.do(NextTurn())
    draw(table, "B")
    table.do(DrawChit(squadron="C"), ALICE)
    assert "as many picks" in table.refused(DrawChit(squadron="D"), ALICE)
