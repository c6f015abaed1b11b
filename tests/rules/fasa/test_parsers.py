"""Whatever is typed gives a value that makes sense, or a refusal."""

from contextlib import suppress
from itertools import zip_longest

from hypothesis import given
from hypothesis import strategies as st

from rules.core.dice.rolls import parse_thrown
from rules.core.refusal import Refusal
from rules.fasa import arcs
from rules.fasa import commands as fasa_commands
from rules.fasa.charts.csv_import import read_sheet
from rules.fasa.power.allocation import modes_of
from rules.fasa.power.commands import parse_shields, parse_weapons
from tests.rules.fasa.arena import duel
from tests.rules.fasa.test_charts import OUR_SHEET

ODD = ("", " ", ",", ";", "/", ":", "=", "-", "\n", '"', "²", "٣", "½", "é", "\0", "0", "00", "9" * 30)


def typed(*words):
    return st.lists(st.sampled_from([*words, *ODD]), max_size=8).flatmap(
        lambda parts: st.sampled_from(["".join(parts), " ".join(parts)])
    )


class AnyonesDice:
    """All that the reading of dice asks of a draft."""

    def thrown(self, faces, sides):
        return parse_thrown(faces, sides) if faces else ()


@given(st.sets(st.sampled_from("fpsa"), min_size=1), st.sampled_from(["/", "", ", ", "-"]), st.booleans())
def test_arcs_read_back_however_they_are_joined(letters, joiner, capitals):
    text = joiner.join(sorted(letters))
    parsed = arcs.parse_arcs(text.upper() if capitals else text)
    assert sorted(parsed) == sorted(letters)
    assert arcs.parse_arcs(arcs.shown(parsed)) == parsed


@given(typed("f", "P", "aft", "all", "starboard", "x"))
def test_any_text_is_one_of_eight_quadrants_or_is_refused(text):
    with suppress(Refusal):
        assert arcs.parse_quadrant(text) in {"f", "p", "s", "a", "fp", "fs", "ap", "as"}


@given(st.tuples(*[st.integers(0, 20)] * 6), st.sampled_from([" ", ",", ", ", "/", "; "]))
def test_shields_read_back_as_six_numbers_or_as_pairs(power, joiner):
    fasa_ship = duel().fasa_ship()
    pairs = (f"{side}:{points}" for side, points in enumerate(power, 1))
    assert (
        parse_shields(joiner.join(map(str, power)), fasa_ship) == parse_shields(joiner.join(pairs), fasa_ship) == power
    )


@given(typed("1", "2:4", "7:1", "none", "12"))
def test_any_text_is_six_shields_or_is_refused(text):
    with suppress(Refusal):
        assert [points >= 0 for points in parse_shields(text, duel().fasa_ship())] == [True] * 6


@given(st.dictionaries(st.sampled_from(["B1", "B2a", "B6", "B10"]), st.integers(1, 4)), st.sampled_from(" :="))
def test_weapons_read_back_with_their_power(power, joiner):
    table = duel()
    text = ", ".join(f"{tag.lower()}{joiner}{points}" for tag, points in power.items())
    assert {each.tag: each.power for each in parse_weapons(table.campaign.options, table.fasa_ship(), text)} == power


@given(typed("B1", "b2", "B4", "B7", "T2", "all", "beams", "4", "24", "spread", "double", "p", "at", "none"))
def test_any_text_arms_weapons_within_their_limits_or_is_refused(text):
    options, fasa_ship = duel().campaign.options, duel().fasa_ship()
    with suppress(Refusal):
        for each in parse_weapons(options, fasa_ship, text):
            mount = fasa_ship.design.mount(each.tag)
            assert 0 <= each.power <= mount.power
            assert not each.power or each.mode in modes_of(options, mount)


@given(
    st.lists(st.sampled_from(["1", "7", "10", "0", "00", "45", "100"]), max_size=6), st.sampled_from([" ", ",", "; "])
)
def test_a_typed_0_is_10_and_00_is_100(faces, joiner):
    meant = tuple({"0": 10, "00": 100}.get(face) or int(face) for face in faces)
    assert fasa_commands.thrown(AnyonesDice(), joiner.join(faces), 100) == meant


@given(typed("1", "10", "11", "101"))
def test_any_text_is_dice_that_begin_with_a_d10_or_is_refused(text):
    with suppress(Refusal):
        assert all(1 <= face <= (100 if n else 10) for n, face in enumerate(fasa_commands.thrown(AnyonesDice(), text)))


@given(
    st.dictionaries(st.sampled_from("AKRY"), st.lists(st.integers(1, 10), min_size=1, max_size=6), min_size=1),
    st.sampled_from(",;\t"),
    st.sampled_from(["", "Our charts\n", "\n\n"]),
    st.sampled_from(["{}", "1-{}", '"{}"']),
)
def test_firing_charts_read_back_from_a_sheet(charts, delimiter, title, form):
    columns = (map(form.format, chart) for chart in charts.values())
    rows = [["Range", *charts], *([str(n), *cells] for n, cells in enumerate(zip_longest(*columns, fillvalue=""), 1))]
    read = read_sheet(title + "\n".join(map(delimiter.join, rows)))
    assert read.firing == {letter: tuple(chart) for letter, chart in charts.items()}


@given(st.integers(0, 5), st.integers(0, 200), typed("Range", "1-8", "10+", "5-2", "warp", "Plasma", "nan", "11"))
def test_any_slip_in_a_sheet_gives_charts_or_is_refused(table, place, slip):
    cells = OUR_SHEET.read_text(encoding="utf-8").split(",,,,,,,,,,,,\n")[table - 6].split(",")
    filled = [n for n, cell in enumerate(cells) if cell]
    cells[filled[place % len(filled)]] = slip
    with suppress(Refusal):
        charts = read_sheet(",".join(cells))
        assert charts is None or type(charts).model_validate_json(charts.model_dump_json()) == charts
