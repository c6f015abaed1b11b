"""Design files, and the limits within which the Kinshaya build."""

import pytest

from rules.campaign.events import DesignsImported
from rules.campaign.fleet.designs import read_designs
from rules.core.files import decoding
from tests.rules.fasa.arena import HULL, WEAPONS, globe, refusal, yard
from tests.table import events

BANKS, TUBES = globe()["weapon"][:4], globe()["weapon"][4:]
TOML = """
[[design]]
name = "Runner"
superstructure = 14
warp = 26
impulse = 3
movement_ratio = "3/2"
shield_ratio = "1/2"
shield_max = 9
weapon = [
    { arcs = "f/p/s", chart = "R", power = 5, bonus = [3, 7, 11], bank = 2 },
    { module = "disruptor_missile", arcs = "f", chart = "S", power = 3, damage = 12, count = 2 },
]
"""


def read(design):
    return read_designs({"design": [design]})[0]


def first_bank(**changes):
    return {"weapon": [BANKS[0] | changes, *BANKS[1:], *TUBES]}


def test_a_design_is_read_from_toml_with_a_tag_for_each_weapon():
    (design,) = read_designs(decoding.parse(TOML))
    assert (design.movement_ratio, design.shield_ratio, design.efficiency, design.armour) == ((3, 2), 2, 45, 0)
    assert [(m.tag, m.arcs, m.damage) for m in design.mounts] == [
        ("B1a", "fps", 0),
        ("B1b", "fps", 0),
        ("T1", "f", 12),
        ("T2", "f", 12),
    ]


def test_it_reads_the_same_as_people_type_it():
    typed = TOML.replace("shield_max = 9", 'ShieldMax = "9"').replace("f/p/s", "Forward, port, starboard")
    typed = typed.replace("disruptor_missile", "Disruptor Missile").replace('"R"', '"r"').replace("\n", "\r\n")
    assert read_designs(decoding.parse(decoding.decode(typed.encode("utf-16")))) == read_designs(decoding.parse(TOML))


@pytest.mark.parametrize(
    ("weapon", "words"),
    [
        (WEAPONS["B5"] | {"arcs": "f/p"}, "a heavy disruptor, which has exactly one arc, not f/p"),
        (WEAPONS["B3"] | {"arcs": "f/p/s"}, "needs a `quadrant` within its arcs, f/p/s"),
        (WEAPONS["B3"] | {"quadrant": "a"}, "needs a `quadrant` within its arcs, f/p"),
        (WEAPONS["B1"] | {"arcs": "up"}, "is not an arc"),
        (WEAPONS["B1"] | {"damage": 4}, "takes no `damage`"),
        (WEAPONS["T1"] | {"damage": 0}, "needs a `damage`"),
        (WEAPONS["T2"] | {"kind": "beam"}, "cannot be a beam"),
        (TUBES[0] | {"chart": "R"}, "`chart` is always U"),
        (BANKS[0] | {"bonus": [1, 2, 3]}, "takes no `bonus`"),
    ],
)
def test_a_weapon_that_breaks_its_rule_is_refused_with_its_place(weapon, words):
    refused = refusal(read, {"name": "Odd", **HULL, "weapon": [WEAPONS["B1"], weapon]})
    assert refused.startswith("Design 1, “Odd”: weapon 2")
    assert words in refused


@pytest.mark.parametrize(
    "changes",
    [
        {"shield_ratio": "1/2", "stress": "A/D"},
        {"globe": "destroyer"},
        {"globe": "dreadnought", "stress": "E/Q", "weapon": BANKS * 3 + TUBES},
        *(first_bank(damage=damage, chart=chart) for damage, chart in ((2, "W"), (6, "X"), (10, "Y"))),
    ],
)
def test_a_globe_within_the_limits_has_3_armour(changes):
    assert read(globe(**changes)).armour == 3


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"shield_ratio": "1/3"}, "shields of 1/1 or 1/2, not 1/3"),
        ({"armour": 4}, "3 armour a side, not 4"),
        ({"engines": 3}, "2 engines, not 3"),
        ({"stress": "D/E"}, "from A to D, not D/E"),
        ({"globe": "cruiser", "stress": "D"}, "above D, not D"),
        ({"globe": "cruiser"}, "at least 2 of its EPB banks at f/p, not 1"),
        ({"weapon": BANKS[1:] + TUBES}, "at least 1 of its EPB banks at f/p, not 0"),
        ({"weapon": BANKS + TUBES[1:]}, "8 EDT tubes, 2 at each diagonal, and this has 0 at f/p"),
        ({"weapon": [*BANKS, *TUBES, WEAPONS["T1"]]}, "only the modules epb and edt, and T9 is neither"),
        (first_bank(arcs="f"), "f/p, f/s, a/p or a/s, and B1 is f"),
        (first_bank(bank=1), "B1 stands alone"),
        (first_bank(damage=5), "B1 has 5 on W"),
        (first_bank(chart="R"), "B1 has 4 on R"),
        ({"globe": None, "race": "Kinshaya"}, "is Kinshaya, so it needs a `globe`"),
    ],
)
def test_a_globe_beyond_them_is_refused(changes, words):
    assert words in refusal(read, globe(**changes))


@pytest.mark.parametrize(("efficiency", "remarks"), [(39, 1), (40, 0), (50, 0), (51, 1)])
def test_a_crew_outside_40_to_50_is_remarked_on(efficiency, remarks):
    assert "".join(remarks_on(efficiency=efficiency)).count("a new crew has 40% to 50%") == remarks


def test_so_are_charts_that_have_yet_to_be_loaded():
    weapon = {"arcs": "f", "chart": "K", "power": 8, "table": "RL-2", "count": 2}
    assert remarks_on(damage_chart="C", weapon=[weapon]) == (
        "needs firing chart K, damage chart C and plasma table RL-2, which the umpire has yet to load",
    )


def remarks_on(**changes):
    [imported] = events(yard().load(design=[{"name": "Raw", **HULL, **changes}]), DesignsImported)
    return imported.designs[0].remarks
