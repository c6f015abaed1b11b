import pytest

from rules.core.ships import State
from tests.rules.starcruiser.arena import arena, gorkon, hood, needs, volleys
from tests.table import text


@pytest.mark.parametrize(("apart", "need", "damage"), [(0, 6, 4), (1, 6, 4), (2, 7, 3), (3, 8, 2), (4, 9, 1)])
def test_a_heavy_laser_weakens_with_range(apart, need, damage):
    table = arena(hood(), gorkon(y=apart))
    assert needs(table.fork().play("fire L1 at Gorkon", L1=[need - 1])) == [need]
    table.play("fire L1 at Gorkon", L1=[need])
    assert table.sc_ship().damage == damage


@pytest.mark.parametrize(("y", "guns"), [(1, "L1 L2"), (2, "L1"), (5, None), (-1, "L2"), (-2, None)])
def test_with_no_order_the_guns_that_reach_and_bear_fire(y, guns):
    assert volleys(arena(hood(), gorkon(y=y)).play()) == ([("Hood", "Gorkon", abs(y), guns)] if guns else [])


@pytest.mark.parametrize(("cq", "x", "y", "need"), [(0, 0, 1, 7), (2, 0, 1, 5), (0, 1, 0, 5)])
def test_crew_screens_and_profile_move_the_number_to_hit(cq, x, y, need):
    assert needs(arena(hood(cq=cq), gorkon("Tortoise", y, x)).play("fire L2 at Gorkon")) == [need]


@pytest.mark.parametrize(
    ("armour", "location", "damage"), [(3, 1, 0), (4, 6, 4), (4, 10, 8), pytest.param(4, 7, 4, id="no fixture to hit")]
)
def test_a_hit_must_beat_the_armour_and_then_lands_somewhere(armour, location, damage):
    table = arena(hood(), gorkon("Tortoise", 1))
    table.play("fire L1 at Gorkon", L1=[10], armour=[armour], location=[location])
    assert table.sc_ship().damage == damage


def test_damage_control_tries_the_power_plant_first_and_once_a_turn_after_the_ships_own_fire():
    table = arena(hood(), gorkon("Cutter", 1, cq=1))
    table.play("hold fire")
    table.play("hold fire; guard off")
    table.play(**{" at ": [10, 10]}, location=[7, 9], fixture=[2])
    assert (table.position("Gorkon").lost, table.sc_ship().damage) == (("L2", "Power"), 0)
    failed = table.fork()
    failed.play(control=[5])
    assert failed.position("Gorkon").lost == ("L2", "Power")
    assert volleys(table.play(control=[6, 10])) == []
    assert table.position("Gorkon").lost == ("L2",)


def test_a_ship_saves_its_other_guns_once_the_target_is_destroyed():
    table = arena(hood(), gorkon(y=1, damage=16), gorkon(y=-1, name="Chang"))
    entry = table.play("fire at Gorkon; fire at Chang", L1=[10])
    assert volleys(entry) == [("Hood", "Gorkon", 1, "L1"), ("Hood", "Chang", 1, "L2")]
    assert table.ship("Gorkon").state is State.DESTROYED


def test_the_last_enemy_destroyed_ends_the_battle():
    table = arena(hood(), gorkon(y=1, damage=16))
    table.play(L1=[10])
    assert (table.battle.open, table.battle.winner) == (False, table.side("Federation").id)


@pytest.mark.parametrize(
    ("guard", "shots"),
    [
        ("guard ships range 3", [(3, "L1"), (1, "L2")]),
        ("hold", [(1, "L1 L2")]),
        ("guard missiles range 3", []),
        ("guard off", []),
    ],
)
def test_a_guard_fires_as_the_enemy_comes_within_its_range(guard, shots):
    table = arena(hood(), gorkon(y=5, speed=4))
    table.play(guard)
    entry = table.play()
    assert volleys(entry) == [("Hood", "Gorkon", *shot) for shot in shots]
    assert text(entry).count("opportunity fire") == len(shots)


def test_a_gun_fires_in_its_own_phase_or_the_enemys_and_again_next_turn():
    table = arena(hood(), gorkon("Cutter", 1))
    assert volleys(table.play("fire L1 at Gorkon")) == [("Gorkon", "Hood", 1, "L1 L2"), ("Hood", "Gorkon", 1, "L1")]
    assert volleys(table.play()) == [("Hood", "Gorkon", 1, "L2")]
    assert [volley[3] for volley in volleys(table.play())] == ["L1 L2", "L1 L2"]


def test_a_ship_destroyed_on_the_way_goes_no_further_and_does_not_fire():
    table = arena(hood(speed=6, damage=19), hood("Wombat", -50, name="Tern"), gorkon("Cutter", 4))
    entry = table.play("Hood: launch Dart at Gorkon", L1=[10])
    assert volleys(entry) == [("Gorkon", "Hood", 1, "L1")]
    assert (table.position().at, table.ship("Hood").state) == ((0, 3), State.DESTROYED)
