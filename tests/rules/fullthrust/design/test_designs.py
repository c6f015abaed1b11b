import pytest

from rules.campaign.fleet.designs import design_named, read_designs
from rules.core.files.decoding import parse
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.fullthrust.game import FullThrust
from tests.rules.fullthrust.designs import FURIOUS

PUBLISHED = [
    ("Courier", 2, 8, 15, "1"),
    ("Scout", 4, 8, 28, "1/1"),
    ("Corvette", 6, 8, 43, "1/2"),
    ("Frigate", 10, 6, 65, "2/3"),
    ("Destroyer", 14, 6, 92, "3/4"),
    ("Light cruiser", 22, 6, 190, "3/4/4"),
    ("Escort cruiser", 26, 4, 195, "4/4/5"),
    ("Heavy cruiser", 32, 4, 238, "5/5/6"),
    ("Battlecruiser", 40, 4, 381, "5/5/5/5"),
    ("Battleship", 48, 4, 447, "6/6/6/6"),
    ("Battledreadnought", 60, 2, 431, "7/7/8/8"),
    ("Superdreadnought", 80, 2, 580, "10/10/10/10"),
    ("Light carrier", 70, 2, 499, "8/9/9/9"),
    ("Fleet carrier", 98, 2, 687, "12/12/12/13"),
    ("Survey cruiser", 48, 4, 333, "3/3/3/3"),
    ("Heavy freighter", 60, 2, 306, "3/4/4/4"),
    ("Bulk tanker", 100, 2, 502, "6/6/6/7"),
    ("Super heavy cruiser", 36, 4, 267, "6/6/6"),
    ("System defence ship", 14, 6, 95, "3/4"),
]


def design(*systems, mass=40, thrust=0, **more):
    return read_designs({"name": "Test", "mass": mass, "thrust": thrust, "systems": systems, **more})[0]


def fleet_book(*systems, mass=100, hull=10, **more):
    return design(*systems, mass=mass, hull=hull, edition="fleet-book", **more)


def fitted(design, type):
    return sum(system.type == type for system in design.systems)


def test_nineteen_published_designs_are_built_in():
    assert [each.name for each in FullThrust().designs()] == [name for name, *_ in PUBLISHED]


@pytest.mark.parametrize(("name", "mass", "thrust", "points", "rows"), PUBLISHED)
def test_a_published_design_has_the_books_points_and_rows(name, mass, thrust, points, rows):
    built = design_named(Campaign({}), name)
    assert (built.mass, built.thrust, built.points, "/".join(map(str, built.rows))) == (mass, thrust, points, rows)


@pytest.mark.parametrize(
    ("mass", "merchant", "rows"),
    [
        (13, False, (3, 4)),
        (18, False, (4, 5)),
        (19, False, (3, 3, 4)),
        (36, False, (6, 6, 6)),
        (37, False, (4, 5, 5, 5)),
        (100, False, (12, 12, 13, 13)),
        (101, False, (10, 10, 10, 10, 11)),
        (150, False, (15,) * 5),
        (151, False, (12, 12, 13, 13, 13, 13)),
        (30, True, (2, 3, 3)),
    ],
)
def test_boxes_are_half_the_mass_or_a_merchants_quarter_with_spares_in_the_lower_rows(mass, merchant, rows):
    assert design(mass=mass, merchant=merchant).rows == rows


@pytest.mark.parametrize(("boxes", "rows"), [(15, (4, 4, 4, 3)), (2, (1, 1, 0, 0)), (26, (7, 7, 6, 6))])
def test_a_fleet_book_hull_has_four_rows_with_spares_in_the_upper(boxes, rows):
    assert fleet_book(mass=2 * boxes, hull=boxes).rows == rows


@pytest.mark.parametrize(
    ("mass", "merchant", "firecons", "parties", "berths"),
    [
        (4, False, 1, 0, 0),
        (6, False, 1, 1, 0),
        (10, False, 1, 1, 3),
        (18, False, 1, 1, 3),
        (19, False, 2, 2, 4),
        (36, False, 2, 2, 4),
        (37, False, 3, 3, 5),
        (149, False, 3, 3, 5),
        (150, False, 4, 3, 5),
        (150, True, 1, 1, 3),
    ],
)
def test_a_class_has_its_free_firecons_parties_and_berths(mass, merchant, firecons, parties, berths):
    built = design(mass=mass, merchant=merchant)
    assert (fitted(built, "fire-control"), fitted(built, "damage-control"), built.berths) == (firecons, parties, berths)


@pytest.mark.parametrize(
    ("mass", "merchant", "crew", "berths"),
    [
        (15, False, 1, 0),
        (16, False, 1, 3),
        (44, False, 3, 3),
        (45, False, 3, 4),
        (90, False, 5, 4),
        (91, False, 5, 5),
        (101, True, 3, 3),
    ],
)
def test_a_fleet_book_ship_has_a_crew_factor_for_each_20_mass_or_a_merchant_50(mass, merchant, crew, berths):
    built = fleet_book(mass=mass, merchant=merchant)
    assert (built.crew_factors, built.berths, fitted(built, "fire-control")) == (crew, berths, 0)


@pytest.mark.parametrize(("mass", "points"), [(18, 54 + 14), (36, 108 + 54), (100, 300 + 300), (110, 330 + 660)])
def test_thrust_three_costs_a_quarter_a_half_once_or_twice_mass_times_thrust_rounded_up(mass, points):
    assert design(mass=mass, thrust=3).points == points


@pytest.mark.parametrize(("merchant", "points"), [(False, [80, 100, 120]), (True, [60, 75, 90])])
def test_streamlining_adds_a_quarter_or_a_half_to_the_hulls_points(merchant, points):
    hulls = [design(ftl=False, merchant=merchant, streamlining=kind) for kind in ("none", "partial", "full")]
    assert [hull.points for hull in hulls] == points


@pytest.mark.parametrize(
    ("system", "mass", "points"),
    [
        ("A (F)", 3, 7),
        ("B (F S)", 2, 7),
        ("C", 1, 5),
        ("screen", 3, 25),
        ("needle beam", 2, 6),
        ("pulse torpedo", 5, 15),
        ("PDAF", 1, 3),
        ("ADAF", 3, 10),
        ("AA", 5, 15),
        ("submunition", 1, 3),
        ("missile", 2, 6),
        ("needle missile", 2, 6),
        ("EMP missile", 2, 6),
        ("nova cannon", 16, 50),
        ("wave gun", 10, 30),
        ("fighter bay", 6, 20),
        ("fighter bay (torpedo)", 6, 38),
        ("minelayer", 3, 10),
        ("minesweeper", 5, 20),
        ("reflex field", 6, 40),
        ("enhanced sensors", 1, 15),
        ("superior sensors", 2, 30),
        ("individual ECM", 2, 20),
        ("area ECM", 3, 30),
        ("firecon", 3, 10),
        ("damage control", 0, 10),
        ("ortillery", 3, 10),
    ],
)
def test_a_second_edition_system_has_the_books_mass_and_points(system, mass, points):
    assert design(system).points == 120 + points
    with pytest.raises(Refusal, match=f"mass {mass + 21}, and there is room for 20"):
        design(system, "21 PDAF")


@pytest.mark.parametrize(("more", "room"), [({}, 21), ({"ftl": False}, 31), ({"merchant": True}, 5)])
def test_mass_41_has_room_for_21_or_31_without_ftl_or_5_as_a_merchant(more, room):
    assert fitted(design(f"{room} PDAF", mass=41, **more), "pdaf") == room
    with pytest.raises(Refusal, match=f"room for {room}"):
        design(f"{room + 1} PDAF", mass=41, **more)


def test_the_three_published_fleet_book_ships_cost_290_219_and_261_and_have_no_mass_to_spare():
    example = ["2 Beam-3 (F FS)", "Beam-2 (all)", "2 Beam-1", "launcher", "magazine (3)"]
    vandenburg = ["Beam-3 (FP F FS)", "2 Beam-2", "Beam-1", "2 PDS", "2 firecons", "screen"]
    ships = [
        {"mass": 85, "hull": 26, "thrust": 4, "systems": [*example, "3 PDS", "2 firecons", "screen"]},
        parse(FURIOUS),
        {"mass": 80, "hull": 24, "armour": 5, "thrust": 6, "systems": vandenburg},
    ]
    for ship, points in zip(ships, (290, 219, 261), strict=True):
        ship |= {"name": "Test", "edition": "FB1"}
        assert read_designs(ship)[0].points == points
        with pytest.raises(Refusal, match=f"parts have mass {ship['mass'] + 1}"):
            read_designs(ship | {"hull": ship["hull"] + 1})


@pytest.mark.parametrize(("mass", "drive"), [(4, 1), (24, 2), (25, 3)])
def test_a_tenth_of_the_mass_rounds_halves_up_and_never_below_one(mass, drive):
    assert fleet_book(mass=mass, hull=3).points == mass + 2 * (3 + drive)


@pytest.mark.parametrize(("screens", "mass"), [("screen", 4), ("screen 2", 7)])
def test_on_mass_70_one_screen_takes_4_and_two_take_7(screens, mass):
    assert fleet_book(screens, mass=70).points - fleet_book(mass=70).points == 3 * mass


@pytest.mark.parametrize("written", ["3 B", "3B", "3 x B", "3 X B", "3xB", "3× b", "3 B batteries", "B x3", "B x 3"])
def test_a_number_of_systems_may_be_written_in_the_usual_ways(written):
    assert design(written).points == 120 + 27


@pytest.mark.parametrize(("written", "name", "number"), [("2 X-ray laser", "X-ray laser", 2), ("3D sonar",) * 2 + (1,)])
def test_a_name_that_only_looks_like_a_number_of_systems_is_kept_whole(written, name, number):
    assert [system.name for system in design(written).systems if not system.known] == [name] * number


def test_an_unknown_system_is_kept_with_the_mass_and_points_given():
    built = design("2 Tractor ray (mass 4, points 30)")
    assert (built.unknown_systems, built.points) == (["Tractor ray"], 180)


def test_points_that_the_rules_do_not_give_are_noted_and_not_used():
    built = design(points=99)
    assert (built.points, built.notes) == (120, ("its file says 99 points; the rules give 120",))


@pytest.mark.parametrize(
    ("systems", "more", "cause"),
    [
        ([], {"thrust": 9}, "the most is 8"),
        (["4 screens"], {}, "the most is 3"),
        (["B"], {"merchant": True}, "so no B battery"),
        (["2 screens"], {"merchant": True, "mass": 100}, "the most is 1"),
        (["4 damage control"], {}, "3 damage control parties at most"),
        (["AA"], {"mass": 36}, "needs a capital ship"),
        (["A (F A)"], {}, "cannot cover"),
        (["needle beam (F P)"], {}, "1 arc at most"),
        (["Beam-2"], {}, "nearest is B battery"),
        ([], {"armour": 2}, "only Fleet Book designs"),
        ([], {"edition": "fleet-book"}, "needs `hull`"),
        ([], {"edition": "fleet-book", "hull": 3}, "under a tenth"),
        ([], {"mass": "heavy"}, "mass should be a valid integer, not “heavy”"),
        ([], {"mass": 0}, "mass should be greater than or equal to 1"),
        ([], {"thrust": True}, "needs a number for thrust"),
        ([], {"armuor": 2}, "did you mean armour"),
    ],
)
def test_a_design_that_breaks_a_rule_is_refused_with_the_rule(systems, more, cause):
    with pytest.raises(Refusal, match=f"Design 1, “Test”.*{cause}"):
        design(*systems, **more)
