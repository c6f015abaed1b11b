"""Charts from TOML, and from CSV as spreadsheets save it."""

import re
from pathlib import Path

import pytest

from rules.campaign.files.load import Load
from rules.cards.symbols import SymbolList
from rules.core.files import decoding
from rules.fasa.charts.charts import charts_of
from rules.fasa.charts.csv_import import read_sheet
from tests.rules.fasa.arena import armed, needs, refusal, yard
from tests.table import ALICE

OUR_SHEET = Path(__file__).parents[3] / "docs" / "fasa-charts.csv"
CLEAN = "Range,K,L\n1,10,9\n2,7,6\n3,4,\nDamage B,Location\n1-4,shield\n5,warp half\n6-10,superstructure\n"
SAVED = {
    "clean": CLEAN,
    "semicolons": CLEAN.replace(",", ";"),
    "tabs": CLEAN.replace(",", "\t"),
    "a title": f"Club charts, 2nd edition\n{CLEAN}",
    "a title like a heading": f"Firing charts,K,L,second edition\n{CLEAN}",
    "a title like TOML": f"[Club] charts = ours\n{CLEAN}",
    "a note of the delimiter": f"sep=;\n{CLEAN.replace(',', ';')}",
    "empty rows": "\n" + CLEAN.replace("\n", "\n,,\n\n"),
    "an empty column": re.sub(r"(?m)^(?=.)", ",", CLEAN),
    "a BOM": f"\ufeff{CLEAN}",
    "all four": "\ufeffClub charts;;\r\n;;\r\n" + CLEAN.replace(",", ";").replace("\n", "\r\n;;\r\n"),
    "quotes": re.sub(r"[^,\n]+", r'"\g<0>"', CLEAN),
    "capitals and spaces": CLEAN.upper().replace(",", " , "),
    "as printed": CLEAN.replace("10,9", "1-10,1–9").replace("4,\n", "4,-\n").replace("half", "(½)"),
    "decimals": CLEAN.replace("2,7,6", "2.0,7.00,6.0"),
    "notes": CLEAN.replace("K,L", "K,L,Notes").replace("7,6", "7,6,checked twice"),
    "a row a chart": CLEAN.replace("Range,K,L\n1,10,9\n2,7,6\n3,4,", "Chart,1,2,3\nK,10,7,4\nL,9,6"),
}
TOML = """
[firing]
K = [10, 7, 4]
l = ["1-9", "6"]
[location]
B = ["shield", "shield", "shield", "shield", "warp half", "ss", "ss", "ss", "ss", "Superstructure"]
"""


def loaded(text):
    table = yard()
    table.do(Load(text=decoding.decode(text.encode())))
    return charts_of(table.campaign)


@pytest.mark.parametrize("text", [*SAVED.values(), TOML], ids=[*SAVED, "TOML"])
def test_charts_read_the_same_however_they_were_saved(text):
    charts = loaded(text)
    assert (charts.firing["K"], charts.firing["L"]) == ((10, 7, 4), (9, 6))
    for side in (1, 6):
        faces = [(entry.location, entry.half) for entry in charts.locations("B", side)]
        assert faces == [("shield", False)] * 4 + [("warp", True)] + [("superstructure", False)] * 5


def test_the_manuals_sheet_holds_exactly_the_built_in_charts():
    ours = charts_of(yard().campaign)
    assert read_sheet(OUR_SHEET.read_text(encoding="utf-8")).model_dump(exclude={"name"}) == ours.model_dump(
        exclude={"name"}
    )


def test_a_file_replaces_only_the_charts_that_it_has_even_in_mid_battle():
    table = armed("B1 P1")
    assert "umpire" in table.refused(Load(text=CLEAN), ALICE)
    table.do(Load(text="Range,R\n1,3"))
    assert [needs(table.fire(tag)) for tag in ("B1", "P1")] == [[3], [10]]


@pytest.mark.parametrize(
    "text",
    [
        *(f"1{d}10{d}9\n2{d}9{d}8\n3{d}8{d}7\n4{d}7{d}6\n5{d}6{d}5\n6{d}5{d}4" for d in ",;\t| "),
        "1,shield\n2,beam\n3,missile\n4,warp\n5,impulse\n6,bridge",
        "Hexes away,Phaser,Torpedo\n1,10,9\n2,9,8\n3,8,7\n4,7,6\n5,6,5",
        "Chart K\n10\n9\n8\n7\n6\n5",
        "10\n9\n8\n7\n6\n5",
        "K\n1-10\n1-9\n1-8\n1-7\n1-6",
    ],
)
def test_a_table_that_lacks_a_heading_is_refused_and_never_taken_for_threshold_symbols(text):
    assert "no heading that Wardroom knows" in yard().refused(Load(text=text))


def test_a_list_of_names_is_still_threshold_symbols():
    table = yard()
    table.do(Load(text="Symbols,\nRange finder,\nBeam 1,\nBeam 2,\nCloak,\nRepair bay,"))
    assert len(table.campaign.all(SymbolList)[0].symbols) == 5


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("2,7,6", "2,07-Jan,6", "row 3, column B: “07-Jan” looks like a date"),
        ("2,7,6", "2,7,1E+1", "row 3, column C: “1E+1” has an exponent"),
        ("2,7,6", "2.00E+00,7,6", "row 3, column A: “2.00E+00” has an exponent"),
        ("2,7,6", "2,11,6", "row 3, column B: a d10 cannot need 11"),
        ("2,7,6", "2,,6", "row 3, column B: a cell is empty"),
        ("2,7,6", "2,7,6,5", "row 3, column D: “5” is under no column"),
        ("2,7,6", f"2,7,6{',' * 25}5", "row 3, column AB: “5” is under no column"),
        ("K,L", "K,L,Source", "row 1, column D: “Source” is no column"),
        (CLEAN, "Cloak;Moving;Evading;Still\n10;6;2;4", "row 1, column C: “Evading” is no column"),
        ("B,Location", "B,Location,Page", "row 5, column C: “Page” is no column"),
        (CLEAN, ",Plasma,1,2\n,RL-2,20,300", "row 2, column D: plasma does 200 damage at most"),
        (CLEAN, "Casualties,Percent\n10,2.5%\n20,lots", "row 3, column B: “lots” should be a percentage"),
        ("2,7,6\n", "", "row 3: 3 comes where 2 should"),
        ("K,L", "K,K", "comes twice"),
        ("warp half", "galley", "row 7, column B: the cell should be shield, beam"),
        ("6-10", "6-9", "row 5: this table needs the rolls 1 to 10, and stops at 9"),
        ("Range,K,L\n", "", "row 1: this table has no heading"),
        ("Damage B,Location", "Wreckage,Where", "row 5: “Wreckage” is not a number, and this row is no heading"),
        ("Damage B,Location", "Wreckage,Where,,Why", "row 5: “Wreckage” is not a number, and this row is no heading"),
    ],
)
def test_a_fault_in_a_sheet_is_refused_with_its_row_and_any_one_cell(old, new, words):
    assert words in refusal(loaded, CLEAN.replace(old, new))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("[firing]\nK = [11]", "firing K 1"),
        ("[firing]\nKK = [1]", "should be one letter"),
        ("[firing]\nK = [1]\nk = [2]", "twice"),
        ('[location]\nB = ["shield"]', "location B"),
        ("[firing]", "hold no table"),
    ],
)
def test_a_fault_in_toml_is_refused_with_its_place(text, words):
    assert words in refusal(loaded, text)
