"""Maps from files and from the generator."""

import json
from math import hypot

import pytest

from rules.campaign.files.load import Load
from rules.campaign.starmap.map import StarMap, routes_from
from rules.campaign.starmap.setup.generator import generate
from rules.campaign.starmap.setup.homes import GenerateMap
from rules.campaign.starmap.setup.map_file import read_map
from rules.core import data
from tests.rules.campaign.starmap.sector import ERRAND, SYSTEMS, a_map, sector
from tests.table import ALICE


def refusal(document):
    return sector().refused(Load(text=json.dumps(document)))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"lanes": ["Romulos"]}, "from Nook to the unknown system “Romulos” (did you mean Romulus?)"),
        ({"lanes": []}, "leaves Romulus unreachable"),
        ({"lanes": ["nook"]}, "from Nook to itself"),
        ({"name": "MID"}, "two systems called MID"),
        ({"name": "All"}, "its own meaning"),
        ({"y": 0}, "puts Mid and Nook at the same x and y"),
        ({"home": "klingon"}, "gives Klingon two homes"),
        ({"x": float("nan")}, "system 6 x should be"),
        ({"value": -1}, "system 6 value"),
        ({"yards": True}, "did you mean yard?"),
    ],
)
@pytest.mark.parametrize("wrap", [lambda it: it, lambda it: {"name": "S", "map": it}], ids=["alone", "in a scenario"])
def test_a_faulty_map_is_refused_naming_the_fault(change, words, wrap):
    assert words in refusal(wrap({"system": [*SYSTEMS[:5], SYSTEMS[5] | change, SYSTEMS[6]]}))


def test_a_home_for_a_misspelt_side_is_refused_and_one_for_a_new_side_founds_it():
    assert "Did you mean Federation?" in refusal({"system": [SYSTEMS[0] | {"home": "Federaton"}, *SYSTEMS[1:]]})
    table = sector()
    table.load(a_map(third_home="Gorn"))
    assert table.holder("Romulus") == "Gorn"


@pytest.mark.parametrize("homes", [1, 7])
def test_a_map_has_2_to_6_homes(homes):
    systems = [system | {"home": n < homes} for n, system in enumerate(SYSTEMS)]
    assert f"and has {homes}" in refusal({"system": systems})


def test_lanes_run_both_ways_and_a_system_with_a_value_has_a_planet():
    table = sector()
    table.load({"map": a_map()})
    star_map = table.campaign.get(StarMap, 0)
    assert set(star_map.system("Mid").lanes) == {"Alpha", "Beta", "Nook"}
    assert [system.name for system in star_map.systems if not system.planet] == ["Beta", "Nook"]


@pytest.mark.parametrize(
    ("missions", "words"),
    [
        ([{"name": "A", "fields": ["captain"]}], "a post but not a field"),
        ([{"name": "A"}, {"name": "a"}], "two missions called A"),
        ([{"name": "A", "difficulty": 25}], "mission 1 difficulty"),
    ],
)
def test_a_faulty_mission_is_refused_naming_the_fault(missions, words):
    assert words in refusal({"mission": [ERRAND | mission for mission in missions]})


def test_a_campaign_takes_200_added_missions():
    table = sector()
    table.load({"mission": [ERRAND | {"name": f"M{n}"} for n in range(200)]})
    assert "201 added missions" in table.refused(Load(text=json.dumps({"mission": [ERRAND | {"name": "X"}]})))


def outlooks(written):
    """For each home: what lies at each distance, and how it is joined. An unreachable system is a KeyError."""
    systems = written.systems()
    for home in (system.name for system in written.system if system.home):
        far = {name: len(route) for name, route in routes_from(systems, home).items()}
        yield sorted((far[s.name], s.value, s.yard, sorted(far[end] for end in s.lanes)) for s in systems)


@pytest.mark.parametrize("sides", range(2, 7))
def test_a_generated_map_is_connected_and_looks_the_same_from_every_home(sides):
    for seed in range(20):
        written = generate(sides, seed)
        first, *others = outlooks(written)
        assert (others, len(first)) == ([first] * (sides - 1), 5 * sides + 1)
        reach = [hypot(system.x, system.y) for system in written.system if system.home]
        assert max(reach) - min(reach) < 0.2


def test_border_war_looks_the_same_from_both_homes():
    one, other = outlooks(read_map(data.table("scenarios/border-war")["map"]))
    assert one == other


def test_a_seed_gives_its_map_again_and_no_seed_gives_another():
    table, maps = sector(), []
    for seed in (7, 7, None, None):
        table.do(GenerateMap(seed=seed, weeks=5, target=40))
        maps.append(table.campaign.get(StarMap, 0))
    assert (maps[0] == maps[1], len(set(maps)), maps[0].last_week, maps[0].target) == (True, 3, 5, 40)


@pytest.mark.parametrize(
    ("given", "words"),
    [({"sides": 1}, "2 to 6"), ({"sides": 7}, "2 to 6"), ({"weeks": 0}, "1 to 520"), ({"target": 0}, "1 to 100000")],
)
def test_only_an_umpire_generates_a_map_and_within_its_limits(given, words):
    assert words in sector().refused(GenerateMap(**given))
    assert "Only an umpire" in sector().refused(GenerateMap(), ALICE)
