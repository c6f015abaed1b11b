import pytest

from bot.messages.events.orders import outcome_line
from rules.battle.standing_orders import SetStanding
from rules.core.ships import State
from rules.fullthrust.deployment import PlaceBody
from rules.fullthrust.movement.events import CollisionRolled, MoveTrimmed
from tests.rules.fullthrust.arena import FAR_OFF, arena, gorkon, hood, thrown
from tests.table import ALICE, events, text

pytestmark = pytest.mark.usefixtures("dice")


def alone(*ship, **more):
    return arena(hood(*ship, **more), FAR_OFF)


@pytest.mark.parametrize(
    ("course", "velocity", "order", "end"),
    [
        (3, 10, "P3", (4.330, 7.500, 12, 10)),
        (7, 6, "S1+5", (-7.696, -7.330, 8, 11)),
        (3, 12, "S2", (8.196, -8.196, 5, 12)),
        (3, 12, "S3", (5.196, -9.000, 6, 12)),
        (12, 8, "P2+4", (-8.196, 8.196, 10, 12)),
        (7, 14, "S2+4", (-16.794, -4.500, 9, 18)),
        (10, 6, "S3", (0.000, 5.196, 1, 6)),
        (10, 6, "P3", (-4.500, -2.598, 7, 6)),
        (1, 9, "P2-2", (-2.000, 6.464, 11, 7)),
        (12, 8, None, (0, 8, 12, 8)),
    ],
)
def test_a_ship_turns_half_goes_half_and_then_does_the_rest(course, velocity, order, end):
    table = alone("Light cruiser", course=course, velocity=velocity)
    table.play(order)
    assert table.flight("Hood") == end


@pytest.mark.parametrize("order", ["P2+2", "S1+3", "+4", "-4"])
def test_thrust_four_is_one_budget(order):
    assert alone(velocity=8).order(order).saved[0].line == f"Hood: {order}"


@pytest.mark.parametrize(
    ("design", "velocity", "order", "cause", "instead"),
    [
        ("Heavy cruiser", 8, "P3", "can turn 2 points at most", "P2"),
        ("Heavy cruiser", 8, "P2+3", "has thrust 4, and that takes 5", "P2+2"),
        ("Heavy cruiser", 2, "-3", "cannot slow below 0", "-2"),
        ("Heavy cruiser", 0, "S3+1", "can turn 2 points at most", "S2+1"),
        ("Heavy cruiser", 0, "S12", "12 make a circle", "S11"),
        ("Lancer", 8, "S3", "has thrust 5, so it can turn 2 points at most", "S2"),
    ],
)
def test_an_impossible_move_is_refused_with_the_nearest_that_is_not(design, velocity, order, cause, instead):
    table = alone(design, velocity=velocity)
    assert f"{cause}. Try `Hood: {instead}`." in table.fault(order)
    table.play()
    assert table.flight("Hood") == (0, velocity, 12, velocity)


def test_thrust_five_turns_three_in_the_second_edition():
    table = alone("Gunboat", velocity=8)
    table.play("S3")
    assert table.position("Hood").course == 3


def test_a_ship_at_rest_faces_any_way_unless_its_drive_is_dead():
    table = alone()
    table.play("S6")
    assert table.flight("Hood") == (0, 0, 6, 0)
    table.knock_out("Hood", "Drive", "Drive")
    assert "has thrust 0" in table.fault("S1")


def test_fleet_book_thrust_one_turns_one_point_but_not_twice_running():
    table = alone("Tortoise", velocity=2)
    table.play("S1")
    assert "twice running" in table.fault("S1")
    table.play("+1")
    table.play("S1")
    assert table.position("Hood").course == 2


def test_a_move_that_damage_makes_illegal_is_trimmed_and_only_its_side_is_told(dice):
    table = arena(hood("Light cruiser", velocity=8), gorkon("Gunboat", y=9))
    dice("Gorkon", 6)
    entry = table.play("P3+3; hold fire", "fire Needle1 at Hood aiming Drive")
    assert table.flight("Hood")[2:] == (10, 9)
    (trimmed,) = events(entry, MoveTrimmed)
    assert "`P3+3` was trimmed to `P2+1`" in text(entry)
    assert trimmed.audience.sides == (table.side("Federation").id,)


def test_ships_pass_through_each_other_and_block_no_fire():
    table = arena(hood(velocity=10), gorkon(), gorkon(name="Koloth", y=20))
    assert thrown(table.play("fire A1 at Koloth")) == {"Koloth": {"A1": 2}}
    assert table.position("Hood").at == table.position("Gorkon").at
    assert set(thrown(table.play("fire at Gorkon"))) == {"Gorkon"}


def leaving():
    """The table's bottom edge is at -24."""
    return arena(hood(y=-12, course=6, velocity=13), hood(name="Ajax", x=-20), FAR_OFF)


def test_a_ship_that_leaves_the_table_is_gone_on_three(dice):
    table = leaving()
    assert "off the table" in outcome_line(table.order("Hood: hold").saved[0])
    dice("off the table", 3)
    table.play()
    assert table.ship("Hood").state is State.WITHDRAWN


def test_on_four_it_comes_back_after_four_turns_where_it_left(dice):
    table = leaving()
    dice("off the table", 4)
    table.play()
    for _ in range(4):
        assert "off the table" in table.fault("Hood: +1")
        table.play()
    assert table.flight("Hood")[:2] == (0, -24)
    assert table.order("Hood: -1").faults == ()


def collision(diameter=2, velocity=9, **points):
    table = alone(velocity=velocity, crew="navigator", **points)
    table.do(PlaceBody(x=0, y=5, diameter=diameter))
    return table


@pytest.mark.parametrize(("die", "state"), [(4, State.DESTROYED), (5, State.ACTIVE)])
def test_thrust_four_at_velocity_nine_misses_an_asteroid_on_five(dice, die, state):
    table = collision()
    assert "needs 5+ to survive" in outcome_line(table.order("hold").saved[0])
    dice("collision", die)
    assert events(table.play(), CollisionRolled)[0].need == 5
    assert table.ship("Hood").state is state


@pytest.mark.parametrize(("velocity", "state"), [(5, State.ACTIVE), (11, State.DESTROYED)])
def test_a_need_of_one_is_safe_and_of_seven_is_fatal_without_a_roll(velocity, state):
    table = collision(velocity=velocity)
    assert not any(collision.die for collision in events(table.play(), CollisionRolled))
    assert table.ship("Hood").state is state


def test_both_legs_of_a_move_can_meet_an_asteroid():
    for x, y, state in ((1, 1.7, State.DESTROYED), (5.1, 5.8, State.DESTROYED), (5.1, 4, State.ACTIVE)):
        table = alone(velocity=10)
        table.do(PlaceBody(x=x, y=y, diameter=1))
        table.play("S2")
        assert table.ship("Hood").state is state


@pytest.mark.parametrize(("y", "state"), [(0, State.DESTROYED), (5, State.ACTIVE), (9, State.DESTROYED)])
def test_a_moving_asteroid_threatens_only_where_a_ship_starts_and_ends(y, state):
    table = alone(velocity=9)
    table.do(PlaceBody(x=-4, y=y, diameter=2, course=3, velocity=4))
    table.play()
    assert table.ship("Hood").state is state


@pytest.mark.parametrize(("diameter", "price"), [(2, 1), (6, 2), (7, 3)])
def test_a_navigator_dodges_a_body_at_a_price_by_its_size(diameter, price):
    table = collision(diameter, navigator=30)
    table.do(SetStanding(ship="Hood", reaction="dodge", policy="auto"), ALICE)
    table.play()
    assert (table.ship("Hood").state, table.actions("Hood/navigator")) == (State.ACTIVE, 3 - price)


def test_a_ship_that_has_crashed_pays_nothing_more_for_its_emergency_thrust():
    table = collision(engineer=10)
    entry = table.play("+5; emergency-thrust")
    assert table.ship("Hood").state is State.DESTROYED
    assert "strains" not in text(entry)


def test_an_asteroid_blocks_fire_until_it_has_drifted_clear():
    table = arena()
    table.do(PlaceBody(x=0, y=5, diameter=2, name="Rock", course=3, velocity=2))
    assert "Rock lies between Hood and Gorkon" in table.fault("fire at Gorkon")
    assert thrown(table.play()) == {}
    assert set(thrown(table.play())) == {"Gorkon"}


def test_a_jump_takes_a_quiet_turn_and_then_half_a_move():
    table = arena(hood(velocity=7), hood(name="Ajax", x=-20), gorkon(y=30))
    assert "neither fire nor use thrust. Try `Hood: FTL`" in table.fault("Hood: FTL; +1")
    assert "neither fire nor use thrust" in table.fault("Hood: FTL; fire at Gorkon")
    assert thrown(table.play("Hood: FTL")) == {}
    assert (table.flight("Hood"), table.ship("Hood").state) == ((0, 7, 12, 7), State.ACTIVE)
    assert "making a jump" in table.fault("Hood: P1")
    assert thrown(table.play()) == {}
    assert (table.flight("Hood"), table.ship("Hood").state) == ((0, 10, 12, 7), State.WITHDRAWN)


def test_a_jump_needs_a_working_drive_to_the_last():
    table = alone()
    table.play("FTL")
    table.knock_out("Hood", "FTL")
    assert "cannot jump" in text(table.play())
    assert "no working FTL drive" in table.fault("FTL")


@pytest.mark.parametrize(
    ("faces", "state", "own", "others"),
    [
        ([1], State.ACTIVE, 0, 0),
        ([2, 3], State.WITHDRAWN, 3, 0),
        ([4, 3], State.WITHDRAWN, 3, 0),
        ([5, 2, 3], State.DESTROYED, 0, 5),
    ],
)
def test_a_jump_within_six_of_a_ship_fails_hurts_or_destroys(dice, faces, state, own, others):
    table = arena(hood(), hood(name="Ajax", x=-6.1), gorkon("Tortoise", y=6))
    table.play("Hood: FTL | Ajax: hold fire")
    dice("jump", faces[0])
    dice("FTL shock", *faces[1:])
    table.play("Ajax: hold fire")
    assert table.ship("Hood").state is state
    assert [table.ft_ship(name).damage for name in ("Hood", "Gorkon", "Ajax")] == [own, others, 0]


def test_a_jump_within_six_of_a_planets_surface_rolls_too():
    table = alone()
    table.do(PlaceBody(x=12, y=0, diameter=12))
    table.play("FTL")
    assert "the jump fails" in text(table.play())


def test_ships_that_jump_abreast_endanger_each_other(dice):
    table = arena(hood(velocity=12), hood(name="Ajax", x=3, velocity=12), FAR_OFF)
    table.play("all: FTL")
    dice("jump", 2, 2)
    table.play()
    assert [table.ft_ship(name).damage for name in ("Hood", "Ajax")] == [1, 1]


@pytest.mark.parametrize(("centre", "stops_at"), [(5, 1.5), (4, 0.5), (3.5, 7)])
def test_a_slow_ship_cannot_hide_inside_an_asteroid(centre, stops_at):
    table = arena(hood(velocity=4), gorkon(y=60))
    table.do(PlaceBody(x=0, y=centre, diameter=6))
    table.play("hold", "hold")
    assert table.position("Hood").at == pytest.approx((0, stops_at))


def test_nor_can_a_ship_arrive_inside_one_by_ftl(dice):
    table = arena(hood(), gorkon(y=60))
    table.do(PlaceBody(x=0, y=20, diameter=6))
    dice("scatter", 12, 1)
    table.play("arrive turn 1 at 0, 20 course 12 velocity 0", "hold")
    assert table.position("Hood").at == pytest.approx((0, 23.5))
