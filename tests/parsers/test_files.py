"""Any file is loaded or refused. `Table` checks that whatever is loaded can be saved, read back and announced."""

import json
import re
import tomllib
from pathlib import Path
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.events import DesignsImported
from rules.campaign.files.load import Load
from rules.cards.symbols import read_symbols, stock_symbols
from rules.core import data
from rules.core.files.decoding import decode, parse
from rules.core.files.limits import DEEPEST, LONGEST_LIST
from rules.core.refusal import Refusal
from tests.bot.helpers import FLEET
from tests.parsers.mangling import documents, read_or_refused, texts
from tests.rules.fullthrust.arena import Arena
from tests.table import events

MANUAL = (Path(__file__).parents[2] / "docs" / "formats.md").read_text(encoding="utf-8")
TOML = dict(re.findall(r"(?ms)^```toml\n# (\S+)\n(.*?)^```", MANUAL))
# These use more of a format than the manual's example of the same name.
TOML |= {path.name: path.read_text(encoding="utf-8") for path in Path(__file__).with_name("samples").glob("*.toml")}
SAMPLES = {name: tomllib.loads(text) for name, text in TOML.items()} | {
    "Ship Builder": json.loads(FLEET.read_bytes()),
    "symbols": {"symbols": list(stock_symbols()[:6])},
    "planetfall": data.table("scenarios/planetfall"),
    "star map": data.table("scenarios/border-war")["map"],
    "border-war": data.table("scenarios/border-war"),
    "missions": {"mission": data.table("missions")["mission"][:2]},
}


@pytest.fixture(scope="module")
def load():
    table = Arena()

    def load(text):
        fork = table.fork()
        for imported in events(fork.do(Load(text=text)), DesignsImported):
            fork.commission("Prototype", imported.designs[0].name)

    return load


@pytest.mark.parametrize("name", SAMPLES)
def test_file_with_any_value_in_any_place_is_loaded_or_refused(load, name):
    read_or_refused(load, map(json.dumps, documents(SAMPLES[name], 60)))


def test_file_with_any_slip_of_the_pen_is_loaded_or_refused(load):
    read_or_refused(load, texts(list(TOML.values()), 150))


def test_any_list_or_spreadsheet_is_loaded_or_refused(load):
    samples = [*re.findall(r"(?ms)^```csv\n(.*?)^```", MANUAL), "A\nB,,\nC # ours\nD\nE\n", "Range|A\n1|8\n2|7"]
    read_or_refused(load, texts(samples, 60))


def test_blank_rows_after_a_spreadsheet_are_not_counted(load):
    assert len(read_symbols("A\nB\nC\nD\nE" + ",,\n" * LONGEST_LIST).symbols) == 5
    load("Range,A\n1,8\n2,7" + ",,\n" * LONGEST_LIST)
    with pytest.raises(Refusal, match="10,001 lines; the most is 10,000"):
        load("A" + "\nB" * LONGEST_LIST)


def test_any_system_in_a_design_is_loaded_or_refused(load):
    systems = ["2 Beam-2 (F FS)", "Screen 2", "3xPDS", "PDS x3", "Fighter bay (heavy)", "Magazine (3)", "Z (mass 3)"]
    design = {"name": "X", "edition": "fleet-book", "mass": 100, "thrust": 1, "hull": 20}
    read_or_refused(load, (json.dumps(design | {"systems": [system]}) for system in texts(systems, 100)))


def test_any_symbol_list_has_five_or_more_names_that_differ():
    samples = ['A\nB-2.gif\nK gun,,\n# ours\nÉpée # too\n"PDS"\nFTL\n', 'symbols = ["A", "B", "C", "D", "E"]']
    for listing in read_or_refused(read_symbols, texts(samples, 300)):
        assert 5 <= len(listing.symbols) == len({symbol.casefold() for symbol in listing.symbols})


def test_any_bytes_are_text_with_plain_line_ends_or_refused():
    dice, bits = Random(0), [b"\xff\xfe", b"\xfe\xff", b"\xef\xbb\xbf", b"\0", b"a", b"\r", b"\n", b"\x81", b"\xd8"]
    decoded = read_or_refused(decode, (b"".join(dice.choices(bits, k=dice.randrange(7))) for _ in range(1000)))
    assert [text for text in decoded if re.search("[\0\r\ud800-\udfff]", text)] == []


@given(st.text(st.characters(exclude_categories=["Cs", "Cc"], exclude_characters="\ufeff")))
def test_text_reads_back_from_each_unicode_encoding(text):
    assert {decode(f"a{text}".encode(each)) for each in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32")} == {f"a{text}"}


@given(st.text("\"'\\#[{.\na"))
def test_marks_in_strings_and_comments_are_not_counted_as_nesting(text):
    text = f"{text}{'[.a' * 40}{text}"
    string = json.dumps(text)
    assert parse(f'{{"a": {string}}}') == {"a": text}
    assert parse(f"# {string}\na = {string}\nb = \"\"{string}\"\"\nc = '''{'[' * 40}'''''")["b"] == text


@pytest.mark.parametrize(
    "nested",
    [
        lambda n: '{"a":' * n + "1" + "}" * n,
        lambda n: "a = " + "[" * (n - 1) + "]" * (n - 1),
        lambda n: ".".join("a" * n) + " = 1",
        lambda n: f"[{'.'.join('a' * 10)}]\n{'.'.join('a' * 10)} = {'[' * (n - 20)}{']' * (n - 20)}",
    ],
    ids=["JSON", "lists", "dotted key", "all at once"],
)
def test_file_may_be_nested_32_deep_and_no_more(nested):
    assert "a" in parse(nested(DEEPEST))
    with pytest.raises(Refusal, match="the most is 32 levels"):
        parse(nested(DEEPEST + 1))


def test_list_may_have_10000_entries_and_no_more():
    assert len(parse(json.dumps({"a": [1] * LONGEST_LIST}))["a"]) == 10_000
    with pytest.raises(Refusal, match="10,001 entries; the most is 10,000"):
        parse(json.dumps({"a": [1] * (LONGEST_LIST + 1)}))
