import pytest

from rules.campaign.fleet.designs import read_designs
from rules.core.dice import rolls as raw
from rules.core.dice.roller import NO_SIDE, hidden_stream
from rules.fullthrust.deployment import PlaceBody
from rules.fullthrust.fire.odds import odds_against
from rules.fullthrust.table.positions import Position
from tests.rules.fullthrust.arena import attacks, gorkon, hood, thrown
from tests.rules.fullthrust.shadows import export_for, shadows, told, view_of
from tests.table import ALICE, BOB, CAROL, text

pytestmark = pytest.mark.usefixtures("dice", "search")
QUIET = "all: hold fire"
CLOAK = "Gorkon: cloak; hold fire"


@pytest.fixture
def search(monkeypatch):
    """`search(4, 1)` gives the next searches for cloaked ships those dice, and every one after them 1."""
    faces, honest = [], raw.roll

    def roll(secret, stream, n, sides):
        if stream != hidden_stream(NO_SIDE):
            return honest(secret, stream, n, sides)
        return faces.pop(0) if faces else 1

    monkeypatch.setattr(raw, "roll", roll)
    yield lambda *more: faces.extend(more)
    assert not faces, "a search was never rolled"


def ghost(grade="basic", **place):
    return gorkon(f"{grade} cloak", **place)


def cloaked(*ships, **options):
    table = shadows(*(ships or (hood(), ghost())), **options)
    table.play(QUIET, f"{QUIET} | {CLOAK}")
    return table


def seen(table, player, ship="Gorkon"):
    return view_of(table, player).find(Position, table.ship(ship).id)


@pytest.mark.parametrize(
    ("grade", "ship", "mass"),
    [
        ("basic", 100, 20),
        ("basic", 20, 6),
        ("enhanced", 100, 30),
        ("enhanced", 20, 9),
        ("superior", 100, 50),
        ("superior", 28, 15),
    ],
)
def test_a_cloak_is_a_share_of_the_ship_with_a_least_mass_at_four_points_each(grade, ship, mass):
    hull = {"name": "Shade", "edition": "fleet-book", "mass": ship, "thrust": 1, "hull": ship // 5}
    bare, fitted = read_designs({"design": [{**hull, "systems": fit} for fit in ([], [f"{grade} cloak"])]})
    assert fitted.points - bare.points == 4 * mass


def test_a_cloaked_ship_is_seen_by_its_own_side_alone_until_it_uncloaks():
    table = cloaked(hood(), ghost(velocity=2))
    assert (seen(table, ALICE), seen(table, CAROL), seen(table, BOB).at) == (None, None, pytest.approx((0, 8)))
    table.play(QUIET, "hold")
    assert seen(table, ALICE) is None
    assert "Gorkon uncloaks" in told(table, table.play(QUIET, "uncloak"), ALICE)
    assert seen(table, ALICE).at == pytest.approx((0, 4))


def test_it_fires_and_is_fired_on_in_the_turn_that_it_cloaks_but_not_in_the_turn_that_it_uncloaks():
    table = shadows(hood(), ghost())
    fire = [table.play("fire at will", bob) for bob in ("cloak; fire at Hood", "hold", "uncloak", "fire at Hood")]
    assert [(bool(attacks(entry)), bool(attacks(entry, "Gorkon"))) for entry in fire] == [
        (True, True),
        (False, False),
        (False, False),
        (True, True),
    ]


def test_orders_that_a_cloak_rules_out_are_refused():
    table = shadows(hood(), ghost())
    assert "no working cloak" in table.fault("cloak")
    assert "not cloaked" in table.fault("uncloak", BOB)
    assert "in a jump" in table.fault("FTL; cloak", BOB)
    jumping = table.fork()
    jumping.play(QUIET, "FTL")
    assert "in a jump" in jumping.fault("cloak", BOB)
    table.play(QUIET, CLOAK)
    assert "already cloaked" in table.fault("cloak", BOB)
    assert "cannot be ordered to fire: Cloaked" in table.fault("fire at Hood", BOB)
    assert "Gorkon" in table.fault("fire at Gorkon")


@pytest.mark.parametrize(("grade", "need"), [("basic", 4), ("enhanced", 5), ("superior", 6)])
def test_each_grade_is_found_on_its_score_and_for_one_turn(search, grade, need):
    search(need - 1, need, need - 1)
    table = cloaked(hood(), ghost(grade))
    assert seen(table, ALICE) is None
    assert "Gorkon is detected at 0.0, 10.0" in told(table, table.play(QUIET, "hold"), ALICE)
    assert seen(table, ALICE).at == (0, 10)
    table.play(QUIET, "hold")
    assert seen(table, ALICE) is None


@pytest.mark.parametrize(("distance", "found"), [(24, True), (24.1, False)])
def test_the_search_is_rolled_near_or_far_but_finds_only_within_24(search, distance, found):
    search(6)
    assert bool(seen(cloaked(hood(), ghost(y=distance)), ALICE)) is found


def test_a_side_rolls_once_however_many_ships_it_has_and_nobody_sees_the_die():
    table = cloaked(hood(), hood(name="Ajax", x=2), ghost())
    assert [roll.why for roll in table.journal[-1].rolls] == ["Federation searches for Gorkon"]
    for player in (ALICE, BOB, CAROL):
        assert "searches" not in export_for(table, player).dumps()


def test_a_detected_ship_is_fired_on_as_at_double_range_and_without_its_screens(search):
    """An A battery throws 3 dice to 12 MU and 2 to 24."""
    table = shadows(hood("enhanced sensors"), ghost())
    search(4)
    before, after = table.play("fire at Gorkon", CLOAK), table.fork().play("fire at Gorkon", "hold")
    assert (thrown(before), attacks(before)[0].screens) == ({"Gorkon": {"A1": 3}}, 1)
    assert (thrown(after), attacks(after)[0].screens) == ({"Gorkon": {"A1": 2}}, 0)
    (shot,) = odds_against(view_of(table, ALICE), table.ship("Hood"), table.ship("Gorkon")).shots
    assert (shot.dice, shot.aim.screens) == (2, 0)


def test_double_range_can_be_out_of_range(search):
    search(4)
    assert "counts as 40.00 MU" in cloaked(hood(), ghost(y=20)).fault("fire A1 at Gorkon")


def test_each_enemy_side_searches_for_itself_and_learns_nothing_of_the_way_it_came(search):
    search(1, 4)
    table = cloaked(hood(), ghost(velocity=2), hood(name="Talon", x=5, by=CAROL), carol="Romulan")
    assert (seen(table, ALICE), seen(table, CAROL).trail) == (None, ())
    assert "detected" not in told(table, table.journal[-1], ALICE)


def test_a_side_cannot_tell_that_its_cloaked_ship_was_found_and_so_that_a_cloaked_enemy_is_near(search):
    exports = []
    for helm, near in (("-4", True), ("+4", False)):
        table = shadows(hood("basic cloak", y=-10, course=6, velocity=4), ghost())
        search(1, 6)
        table.play(f"{helm}; cloak; hold fire", CLOAK)
        assert bool(seen(table, ALICE)) is near
        exports.append(export_for(table, BOB))
    assert exports[0] == exports[1]


def test_paranoia_does_not_give_away_a_cloaked_friend_by_firing_on_it():
    table = cloaked(hood(), ghost(y=17), gorkon(name="Kang", y=20))
    table.suffer("Kang", "Paranoia")
    assert list(thrown(table.play(QUIET, None), "Kang")) == ["Hood"]


def test_its_orders_are_disclosed_to_its_own_side_alone():
    table = cloaked()
    entry = table.play(QUIET, "S1+1")
    assert ("S1+1" in told(table, entry, BOB), "S1+1" in export_for(table, ALICE).dumps()) == (True, False)


def test_a_cloak_that_is_knocked_out_drops_at_the_end_of_the_turn():
    table = cloaked()
    table.knock_out("Gorkon", "Cloak1")
    assert "Gorkon is forced out of its cloak" in text(table.play(QUIET, "hold"))
    assert seen(table, ALICE)


def test_beginning_a_jump_uncloaks_it():
    table = cloaked()
    assert "Gorkon uncloaks" in text(table.play(QUIET, "FTL"))


@pytest.mark.parametrize("body", [None, "asteroid", "swarm"])
def test_it_is_exposed_before_it_rolls_in_public_for_the_edge_or_for_what_it_hits(body):
    table = shadows(hood(), ghost(x=10, course=12 if body is None else 6, velocity=6 if body else 20))
    if body:
        table.do(PlaceBody(x=10, y=6, diameter=2, sort=body))
    assert "Gorkon is forced out of its cloak" in text(table.play(QUIET, CLOAK))


def test_a_number_of_turns_is_not_taken_for_a_weapon():
    table = shadows(hood(), ghost())
    assert "`cloak` takes no number." in table.fault("Gorkon: cloak 2", BOB)
