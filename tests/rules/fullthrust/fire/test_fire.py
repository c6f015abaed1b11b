from math import dist
from random import Random

import pytest

from rules.campaign.battles.start import Place
from rules.core.ships import State
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.events import ThresholdRolled
from rules.fullthrust.referee_events import RepairsTried
from rules.fullthrust.table.geometry import arc_of, bearing
from rules.fullthrust.weapons.registry import WEAPONS
from rules.fullthrust.weapons.weapon import ShotConditions
from tests.rules.fullthrust.arena import FAR_OFF, arena, attacks, gorkon, hood, thrown
from tests.table import events, text

pytestmark = pytest.mark.usefixtures("dice")
SECOND, FLEET_BOOK = Edition


def facing(design, target="Barge", distance=10):
    table = arena(hood(design), gorkon(target))
    table.do(Place(ship="Gorkon", x=0, y=distance, course=6, velocity=0))
    return table


def harm(table):
    return table.ft_ship("Gorkon").armour_lost, table.ft_ship("Gorkon").damage


@pytest.mark.parametrize(
    ("course", "target", "degrees", "second", "fleet_book"),
    [
        (12, (6, 8), 36.87, "F", "FS"),
        (12, (8, -6), 126.87, "S", "AS"),
        (12, (6, -8), 143.13, "A", "AS"),
        (12, (-12, 5), 292.62, "P", "FP"),
        (8, (3, 4), 156.87, "A", "A"),
        (8, (-9, 12), 83.13, "S", "FS"),
        (12, (10, 0), 90, "S", "FS"),
        (12, (-10, 0), 270, "P", "FP"),
        (12, (5, 5), 45, "F", "FS"),
        (12, (-5, -5), 225, "P", "AP"),
        (5, (0, 7), 210, "A", "AP"),
        (12, (0, -7), 180, "A", "A"),
    ],
)
def test_a_target_is_in_one_arc_and_a_boundary_goes_to_the_bow(course, target, degrees, second, fleet_book):
    off_the_bow = bearing((0, 0), course, target)
    assert round(off_the_bow % 360, 2) == degrees
    assert [arc_of(off_the_bow, edition) for edition in Edition] == [second, fleet_book]


def test_no_weapon_fires_aft_and_each_ship_has_its_own_editions_arcs():
    table = arena(hood(), hood("Lancer", name="Ajax"), gorkon(x=6, y=-8), gorkon(name="Koloth", y=-5))
    assert "aft arc" in table.fault("Hood: fire at Gorkon")
    assert "aft arc" in table.fault("Ajax: fire C1 at Koloth")
    assert "B1 covers FP, F and FS, and Gorkon is in arc AS" in table.fault("Ajax: fire B1 at Gorkon")
    entry = table.play()
    assert (thrown(entry), thrown(entry, "Ajax")) == ({}, {"Gorkon": {"A1": 3, "C1": 1}})


@pytest.mark.parametrize(
    ("type", "grade", "edition", "bands"),
    [
        ("c-battery", 1, SECOND, {0: 1, 12: 1, 12.01: 0}),
        ("b-battery", 2, SECOND, {12: 2, 12.01: 1, 24: 1, 24.01: 0}),
        ("a-battery", 3, SECOND, {12.0000001: 3, 24: 2, 36: 1, 36.01: 0}),
        ("beam-4", 4, FLEET_BOOK, {12: 4, 24: 3, 36: 2, 48: 1, 48.01: 0}),
        ("submunition", 0, SECOND, {6: 3, 6.01: 2, 12: 2, 18: 1, 18.01: 0}),
        ("needle-beam", 0, SECOND, {9: 1, 9.01: 0}),
        ("needle-beam", 0, FLEET_BOOK, {12: 1, 12.01: 0}),
        ("pulse-torpedo", 0, SECOND, {24: 1, 24.01: 0}),
        ("pulse-torpedo", 0, FLEET_BOOK, {30: 1, 30.01: 0}),
    ],
)
def test_a_range_band_includes_its_upper_limit(type, grade, edition, bands):
    assert {distance: WEAPONS[type].dice(ShotConditions(edition, distance), grade) for distance in bands} == bands


@pytest.mark.parametrize(
    ("edition", "needs"), [(SECOND, {6: 4, 12: 4, 18: 5, 24: 6}), (FLEET_BOOK, {6: 2, 12: 3, 18: 4, 24: 5, 30: 6})]
)
def test_a_torpedo_needs_more_with_range(edition, needs):
    assert {distance: WEAPONS["pulse-torpedo"].needs(ShotConditions(edition, distance)) for distance in needs} == needs


@pytest.mark.parametrize(("design", "faces", "damage"), [("Gunboat", [1, 6, 5], 3), ("Lancer", [1, 6, 4, 5], 4)])
def test_an_a_and_a_b_at_eighteen_throw_three_dice_and_only_the_fleet_book_rerolls(dice, design, faces, damage):
    table = facing(design, distance=18)
    dice("Hood", *faces)
    assert thrown(table.play("fire A1 B1 at Gorkon")) == {"Gorkon": {"A1": 2, "B1": 1}}
    assert harm(table) == (0, damage)


@pytest.mark.parametrize(
    ("design", "faces", "done"),
    [("Gunboat", [2, 3, 3, 4, 6, 6], (2, 0)), ("Lancer", [2, 3, 3, 4, 6, 4, 6, 6, 3], (2, 3))],
)
def test_rerolls_pass_screens_and_armour_and_a_third_generator_is_a_spare(dice, design, faces, done):
    table = facing(design, "Tortoise")
    dice("Hood", *faces)
    assert attacks(table.play("fire A1 B1 C1 at Gorkon"))[0].screens == 2
    assert harm(table) == done


@pytest.mark.parametrize(("screens", "damage"), [(0, 4), (1, 3), (2, 2), (3, 1)])
def test_one_of_each_face_against_each_level_of_working_screens(dice, screens, damage):
    table = facing("Gunboat", "Superdreadnought")
    table.knock_out("Gorkon", *["screen"] * (3 - screens))
    dice("Hood", 1, 2, 3, 4, 5, 6)
    table.play("fire A1 B1 C1 at Gorkon")
    assert harm(table) == (0, damage)


def test_a_beam_three_against_one_screen_puts_three_on_armour_and_five_on_the_hull(dice):
    table = facing("Lancer", "Tortoise")
    table.knock_out("Gorkon", "screen", "screen")
    dice("Hood", 4, 5, 6, 6, 6, 4)
    table.play("fire A1 at Gorkon")
    assert harm(table) == (3, 5)


def test_a_submunition_ignores_screens_and_fires_once(dice):
    table = facing("Gunboat", "Superdreadnought", 7)
    dice("Hood", 4, 6)
    table.play("fire Sub1 at Gorkon")
    assert harm(table) == (0, 3)
    assert "Sub1 of Hood is out of action" in table.fault("fire Sub1 at Gorkon")


def test_a_fleet_book_submunition_rerolls_sixes(dice):
    table = facing("Lancer", "Tortoise", 13)
    dice("Hood", 6, 4)
    table.play("fire Sub1 at Gorkon")
    assert harm(table) == (2, 1)


@pytest.mark.parametrize(
    ("armour", "faces", "done"), [(6, [4, 5], (3, 2)), (6, [3], (0, 0)), (1, [4, 5], (6, 4)), (6, [6, 6], (3, 3))]
)
def test_a_torpedo_puts_half_on_armour_rounded_up_and_never_rerolls(dice, armour, faces, done):
    table = facing("Lancer", "Tortoise", 14)
    table.set("Gorkon", armour=armour)
    dice("Hood", *faces)
    assert events(table.play("fire Torpedo1 at Gorkon"), ThresholdRolled) == []
    assert harm(table) == done


@pytest.mark.parametrize(
    ("design", "face", "lost", "hull"),
    [("Gunboat", 5, (), 0), ("Gunboat", 6, ("A1",), 0), ("Lancer", 5, (), 1), ("Lancer", 6, ("A1",), 1)],
)
def test_a_needle_takes_its_system_on_six_and_in_the_fleet_book_pierces_on_five(dice, design, face, lost, hull):
    table = facing(design, "Tortoise", 9)
    dice("Hood", face)
    entry = table.play("fire Needle1 at Gorkon aiming A1")
    assert (table.ft_ship("Gorkon").lost, harm(table)) == (lost, (0, hull))
    assert events(entry, RepairsTried) == []


def test_a_needle_cannot_aim_at_a_core_system():
    assert "Bridge is a core system" in facing("Lancer", "Tortoise").fault("fire Needle1 at Gorkon aiming bridge")


def crowd(design="Heavy cruiser", **ship):
    return arena(hood(design, **ship), gorkon(y=8), gorkon(name="Koloth", x=2), gorkon(name="Kang", x=-2))


def test_each_fire_control_serves_one_target_and_each_weapon_fires_once():
    table = crowd()
    three = "fire A1 at Gorkon; fire B1 B2 at Koloth; fire B3 at Kang"
    assert "2 working fire controls, and that fire needs 3" in table.fault(three)
    assert "A1 fires once a turn" in table.fault("fire A1 at Gorkon; fire A1 at Kang")
    entry = table.play("fire A1 at Gorkon; fire B1 B2 at Koloth")
    assert thrown(entry) == {"Gorkon": {"A1": 3}, "Koloth": {"B1": 2, "B2": 2}}
    table.knock_out("Hood", "Firecon1", "Firecon2")
    assert "no working fire control" in table.fault("fire at Gorkon")
    assert thrown(table.play()) == {}


def test_torpedoes_and_needles_each_need_a_fire_control_of_their_own():
    table = crowd("Gunboat")
    assert "needs 3" in table.fault("fire A1 Torpedo1 Needle1 at Gorkon")
    assert table.order("fire A1 Sub1 Torpedo1 at Gorkon").faults == ()
    assert "needs 3" in table.fault("fire A1 Torpedo1 at Gorkon; fire B1 at Kang")


def test_fire_that_has_become_illegal_is_trimmed_to_the_rest():
    table = arena()
    table.order("fire A1 B1 at Gorkon")
    table.knock_out("Hood", "A1")
    entry = table.play()
    assert thrown(entry) == {"Gorkon": {"B1": 2}}
    assert "trimmed to what was still legal. A1 of Hood is out of action" in text(entry)


def test_fire_is_simultaneous_so_two_ships_can_destroy_each_other(dice):
    table = arena(hood("Scout"), gorkon("Scout"))
    dice("Hood", 6)
    dice("Gorkon", 6)
    table.play(bob=None)
    assert [table.ship(name).state for name in ("Hood", "Gorkon")] == [State.DESTROYED] * 2
    assert (table.battle.open, table.battle.winner) == (False, None)


def test_naming_weapons_holds_the_rest_unless_they_fire_at_will():
    assert thrown(arena().play("hold fire")) == {}
    assert thrown(arena().play("fire B at Gorkon")) == {"Gorkon": {"B1": 2, "B2": 2, "B3": 2}}
    assert thrown(arena().play("fire B1 at Gorkon; fire at will")) == {"Gorkon": {"A1": 3, "B1": 2, "B2": 2, "B3": 2}}


def test_fire_at_will_prefers_the_near_and_the_crippled_and_joins_a_friend():
    table = arena(hood(), hood(name="Ajax", x=1), gorkon(), gorkon(name="Koloth", x=2), gorkon(name="Kang", y=30))
    joined = table.fork().play("Ajax: fire B1 at Koloth")
    assert set(thrown(joined)) == {"Koloth"}
    table.set("Gorkon", damage=8)
    assert set(thrown(table.play("Ajax: hold fire"))) == {"Gorkon"}


def test_fire_at_will_spares_a_ship_that_a_friend_will_surely_destroy():
    table = arena(hood(), hood(name="Ajax", x=1), gorkon("Scout"), gorkon(name="Koloth", x=2))
    assert set(thrown(table.play("Ajax: fire at Gorkon"))) == {"Koloth"}


def test_fire_at_will_uses_a_second_fire_control_for_what_cannot_bear_and_saves_a_one_shot():
    table = arena(hood("Battleship"), gorkon(x=-10, y=0), gorkon(name="Koloth", x=10, y=0))
    assert sum(map(len, thrown(table.play()).values())) == 5
    assert "Sub1" not in thrown(facing("Gunboat", distance=13).play())["Gorkon"]


def test_fire_at_will_is_always_legal_and_never_idle():
    names = ("Gorkon", "Koloth", "Kang")
    for seed in range(12):
        rng, table = Random(seed), crowd(("Gunboat", "Lancer", "Battleship")[seed % 3])
        for name in names:
            table.do(Place(ship=name, x=rng.randint(-14, 14), y=rng.randint(-8, 14), course=6, velocity=0))
        table.knock_out("Hood", *["firecon"] * (seed % 2))
        volleys = thrown(table.fork().play())
        near = [table.position(name).at for name in names if dist((0, 0), table.position(name).at) <= 24]
        assert volleys or not any(y > 0 for _, y in near)
        line = "; ".join(f"fire {' '.join(weapons)} at {target}" for target, weapons in volleys.items())
        assert thrown(table.play(line or "hold fire")) == volleys


def jobs(entry):
    return {job.system: (len(job.dice), job.need) for tried in events(entry, RepairsTried) for job in tried.jobs}


def test_a_drive_loses_and_regains_half_its_thrust_at_a_time(dice):
    table, thrusts = arena(hood("Light cruiser"), FAR_OFF), []
    for _ in range(2):
        table.knock_out("Hood", "Drive")
        thrusts.append(table.ft_ship("Hood").thrust)
    for faces in ((5, 5), (6, 1), (1, 6)):
        dice("repair", *faces)
        table.play()
        thrusts.append(table.ft_ship("Hood").thrust)
    assert thrusts == [3, 0, 0, 3, 6]


def test_parties_take_the_gravest_jobs_or_those_ordered_and_never_mend_a_party():
    table = arena(hood("Battleship"), FAR_OFF)
    table.knock_out("Hood", "PDAF1", "B1", "Drive", "Party1")
    assert jobs(table.play()) == {"Drive": (1, 6), "B1": (1, 6)}
    assert jobs(table.play("repair PDAF1")) == {"PDAF1": (2, 6)}


def test_a_needles_hit_on_a_drive_stays_and_another_hit_can_be_mended(dice):
    table = facing("Gunboat", "Light cruiser", 9)
    table.knock_out("Gorkon", "Drive")
    dice("Hood", 6)
    dice("repair", 6, 6)
    table.play("fire Needle1 at Gorkon aiming Drive")
    assert table.ft_ship("Gorkon").thrust == 3
    assert jobs(table.play("hold fire")) == {}


@pytest.mark.parametrize(
    ("damage", "expected"),
    [(0, {"A1": (1, 4), "B1": (1, 5)}), (4, {"A1": (1, 4), "B1": (1, 6)}), (12, {"A1": (1, 5)}), (16, {"A1": (1, 6)})],
)
def test_five_fleet_book_parties_are_lost_every_four_boxes_and_three_at_most_share_one_roll(damage, expected):
    table = arena(hood("Lancer"), FAR_OFF)
    table.knock_out("Hood", "A1", "B1")
    table.set("Hood", damage=damage)
    assert jobs(table.play()) == expected
