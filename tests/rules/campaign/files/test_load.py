import pytest

from rules.campaign.files.load import Load
from rules.campaign.fleet.designs import design_named
from rules.campaign.starmap.map import star_map_of
from rules.campaign.starmap.missions.deck import missions
from rules.cards.event_deck import deck_of
from rules.cards.symbols import symbols_of
from rules.core.refusal import Refusal
from rules.fasa.arcs import parse_arcs
from rules.fasa.charts.csv_import import read_sheet
from rules.officers.officer import BridgePost
from tests.table import Table

NAMES = ("K-Gun", "Scattergun", "Fire control", "Thrust", "FTL")
DESIGN = '[[design]]\nname = "Tern"\nedition = "fleet-book"\nmass = 80\nhull = 24\nthrust = 4\n'
MISSION = '[[missions]]\nname = "Truce"\nbrief = "Talk."\nfields = "Counsellor"\ndifficulty = 11\npoints = 3\n'
FLEETS = '[[sides]]\nname = "Blue"\nships = [{ name = "Ajax", design = "Battlecruiser" }]\n[[sides]]\nname = "Red"\n'


def loaded(*texts):
    table = Table()
    for text in texts:
        table.do(Load(text=text))
    return table


@pytest.mark.parametrize("heading", ["", "Our symbols:\n"])
@pytest.mark.parametrize("mark", ["{}. ", "{}) ", "({}) ", "- ", "* ", "• "])
def test_list_marks_and_a_heading_are_no_part_of_a_symbol(mark, heading):
    text = heading + "\n".join(mark.format(n) + name for n, name in enumerate(NAMES, 1))
    assert symbols_of(loaded(text).campaign) == NAMES


@pytest.mark.parametrize(
    "text",
    [
        "name: Reaver\ngiven:\n  - Ansa\n  - Brel\n  - Corvo",
        "name: Tern\nsystems:\n  - Screen\n  - PDAF\n  - ADAF",
        "Hood\nAjax\nRodney\nNelson\nExeter",
        "<ship>\n<name>Tern</name>\n<mass>4</mass>\n<thrust>4</thrust>\n</ship>",
    ],
    ids=["culture", "design", "ships", "xml"],
)
def test_other_lines_of_text_are_not_taken_for_symbols(text):
    with pytest.raises(Refusal, match=r"cannot tell what|a heading or a key"):
        loaded(text)


def test_a_list_with_no_stock_symbol_loads_under_its_heading():
    assert symbols_of(loaded("Symbols\nV\nW\nX\nY\nZ").campaign) == tuple("VWXYZ")


def test_ordinary_spellings_of_keys_load():
    stars = 'systems = [{name="A", x=0, y=0, home=true, lanes="Birch"}, {name="Birch", x=2, y=0, home=true}]'
    campaign = loaded('[[events]]\nname = "Hull Breach"\ncards = 4', DESIGN + "armor = 3", MISSION, stars).campaign
    assert [card.name for card in deck_of(campaign).cards] == ["Hull Breach"] * 4
    assert design_named(campaign, "Tern").armour == 3
    assert missions(campaign)[-1].fields == (BridgePost.COUNSELOR,)
    assert [system.lanes for system in star_map_of(campaign).systems] == [("Birch",), ("A",)]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DESIGN + DESIGN.replace("design", "desing"), "“desing” as well as"),
        (DESIGN + DESIGN.replace("design", "designs"), "“designs” as well as"),
        (DESIGN + '[[event]]\nname = "Hull Breach"', "unknown key “design”"),
        (DESIGN + 'systems = "PDS, Beam-2"', "should be a list"),
    ],
    ids=range(4),
)
def test_no_part_of_a_file_is_dropped(text, cause):
    with pytest.raises(Refusal, match=cause):
        loaded(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DESIGN + 'weapons = ["Beam-2"]', "unknown key “weapons”"),
        ('name = "Alpha"\nma = 6\nhull = 8', 'Add `game = "star-cruiser"`'),
        ('{"name": "Tern", "mass": 20, "systems": [{"name": "ftl"}]}', "hull is missing"),
        ("Range,K\n1,10\n#REF!,8", "row 3: “#REF!” is not a number"),
    ],
    ids=range(4),
)
def test_a_refusal_names_the_real_fault(text, cause):
    with pytest.raises(Refusal, match=cause):
        loaded(text)


@pytest.mark.parametrize(
    ("title", "letter"), [("Damage chart: B", "B"), ("Damage (B)", "B"), ("B", "B"), ("Hits", "A")]
)
def test_a_damage_chart_takes_its_letter_from_its_title(title, letter):
    assert list(read_sheet(f"{title}\nRoll,Location\n1-10,Shield").location) == [letter]


def test_a_span_of_fasa_arcs_is_not_taken_for_its_two_ends():
    assert [parse_arcs(typed) for typed in ("p/s", "p-f-s", "f-p")] == ["ps", "fps", "fp"]
    with pytest.raises(Refusal, match="List each"):
        parse_arcs("port-starboard")


def test_a_scenario_needs_no_sides():
    table = loaded(f'name = "Extras"\n{DESIGN}{MISSION}[options]\nstarting_points = 7')
    assert (table.campaign.options.starting_points, missions(table.campaign)[-1].name) == (7, "Truce")


def test_the_range_may_be_any_column_of_a_chart():
    assert read_sheet("L,K,Range\n9,10,1\n6,7,2") == read_sheet("Range,L,K\n1,9,10\n2,6,7") is not None


def test_a_slip_in_the_name_of_a_side_founds_no_new_one():
    with pytest.raises(Refusal, match="Did you mean Blue"):
        loaded(f'name = "Duel"\n{FLEETS}', 'name = "More"\n[[side]]\nname = "Blues"')


def allowances_left(table, *sides):
    return [table.campaign.options.fleet_points - table.side(side).commissioned for side in sides]


def test_a_side_whose_fleet_comes_from_a_scenario_has_no_allowance_left():
    assert allowances_left(loaded(f'name = "Duel"\n{FLEETS}'), "Blue", "Red") == [0, 2000]


def test_a_scenario_may_grant_an_allowance():
    table = loaded(f'name = "Duel"\n{FLEETS}[options]\nfleet_points = 900')
    assert allowances_left(table, "Blue") == [900 - table.ship("Ajax").points]


def test_reinforcements_from_a_scenario_cost_only_their_points():
    more = FLEETS.replace("Ajax", "Hood")
    table = loaded(f'name = "Duel"\n{FLEETS}[options]\nfleet_points = 2000', f'name = "More"\n{more}')
    assert allowances_left(table, "Blue") == [2000 - 2 * table.ship("Ajax").points]


def test_a_scenario_may_hold_only_options():
    table = Table()
    table.do(Load(text="[options]\nfleet_points = 900"))
    assert table.campaign.options.fleet_points == 900
