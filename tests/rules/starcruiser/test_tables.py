"""The files that an umpire brings: tables and designs."""

import pytest

from rules.campaign.files.load import Load
from rules.campaign.fleet.designs import design_named
from rules.starcruiser.tables import tables_of
from tests.table import ALICE, Table

TABLES = """
name = "Club tables"
die = 6
detection = [{ low = 0, high = 4, reach = 50 }, { low = 5, high = 9, reach = 150 }]
to-hit = [{ low = 1, high = 9, need = 3 }, { low = -9, high = 0, need = 5 }]
damage = [{ low = 1, high = 4, location = "hull" }, { low = 5, high = 6, location = "Fixture" }]
"""
DESIGN = """
name = "Heron"
game = "star-cruiser"
ma = 4
hull = 10
stations = 1
gun = [{ damage = 2, sectors = [8, 1, 2] }]
ordnance = [{ name = "Pike", count = 2, ma = 7, shots = 1 }]
"""


def test_our_own_tables_say_that_they_are_ours():
    assert "Wardroom's own" in tables_of(Table().campaign).name


def test_loaded_tables_replace_ours_in_whatever_order_their_rows_are_written():
    table = Table()
    table.do(Load(text=TABLES))
    tables = tables_of(table.campaign)
    assert [tables.reach(7, signature) for signature in (4, 5)] == [4, 11]
    assert [tables.need(modifier) for modifier in (0, 1)] == [5, 3]
    assert [tables.location(die) for die in (4, 5)] == ["hull", "fixture"]


def test_the_end_rows_hold_beyond_the_ends():
    table = Table()
    table.do(Load(text=TABLES))
    tables = tables_of(table.campaign)
    assert (tables.need(-40), tables.need(40), tables.reach(10, 500)) == (5, 3, 15)


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [
        ("low = 5, high = 9", "low = 7, high = 9", "gap between detection rows 1 and 2: nothing holds 5"),
        ("low = -9, high = 0", "low = -9, high = 1", "overlap: to-hit rows 2 and 1 both hold 1"),
        ("low = 5, high = 6", "low = 5, high = 5", "damage rows from 1 to 5, and a d6 needs 1 to 6"),
        ("low = 1, high = 4", "low = 4, high = 1", "damage 1 runs backwards, from 4 to 1"),
        ("need = 5", "neeed = 5", "to-hit 2 has the unknown key “neeed” (did you mean need?)"),
        ("die = 6", "dice = 6", "unknown key “dice”"),
        ('"Fixture"', '"bridge"', "damage 2 location"),
    ],
)
def test_a_faulty_table_is_refused_with_its_place(good, bad, words):
    table = Table()
    assert words in table.refused(Load(text=TABLES.replace(good, bad)))
    assert "Wardroom's own" in tables_of(table.campaign).name


def test_only_an_umpire_loads_tables():
    assert "Only an umpire" in Table().refused(Load(text=TABLES), ALICE)


def test_a_design_is_breached_at_a_quarter_and_a_half_unless_it_says_otherwise():
    table = Table()
    table.bring(DESIGN)
    usual = design_named(table.campaign, "Heron")
    assert [usual.breach(damage) for damage in (2, 3, 4, 5)] == ["none", "minor", "minor", "major"]
    table.bring(DESIGN + "minor = 6\nmajor = 8")
    assert design_named(table.campaign, "Heron").breach(7) == "minor"


@pytest.mark.parametrize(
    ("good", "bad", "words"),
    [
        ("stations = 1", "", "needs at least one of `stations`"),
        ("8, 1, 2", "9, 1", "gun 1 sectors 1"),
        ('"Pike"', '"Long Pike"', "ordnance 1 name must be one word"),
        ("hull = 10", "hull = 10\nminor = 6\nmajor = 4", "`minor` no more than `major`"),
        ("hull = 10", "hull = 10\nminor = 8", "`minor` no more than `major`"),
    ],
)
def test_a_faulty_design_is_refused_with_its_place(good, bad, words):
    assert words in Table().refused(Load(text=DESIGN.replace(good, bad)))
