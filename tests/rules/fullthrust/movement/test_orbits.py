from math import cos, dist, sin

import pytest

from bot.messages.events.orders import outcome_line
from rules.battle.maps.map_view import Body
from rules.campaign.players import LeaveSide
from rules.core.ships import State
from rules.fullthrust.table.orbit_and_landing import landing_thrust, orbital_velocity
from tests.rules.fullthrust.arena import FAR_OFF, gorkon, hood
from tests.rules.fullthrust.worlds import AIRLESS, CONSORT, TERRA, world
from tests.table import ALICE, text

pytestmark = pytest.mark.usefixtures("dice")


def nearing(design="Brick", velocity=6, body=TERRA, course=3):
    """Its move ends on the orbit, at the top."""
    x = -velocity if course == 3 else velocity
    return world(body, hood(design, x=x, y=body["diameter"], course=course, velocity=velocity), CONSORT, FAR_OFF)


def orbiting(design="Brick", body=TERRA):
    table = world(body, hood(design, y=12, course=3, velocity=6), CONSORT, FAR_OFF)
    table.play("Hood: orbit")
    return table


@pytest.mark.parametrize(("diameter", "radius", "velocity"), [(12, 12, 6), (13, 13, 6), (1, 1, 1)])
def test_the_orbit_is_at_twice_the_radius(diameter, radius, velocity):
    planet = Body(name="World", at=(0, 0), diameter=diameter, sort="planet")
    assert (planet.orbit, orbital_velocity(planet)) == (radius, velocity)


@pytest.mark.parametrize(
    ("gravity", "air", "shape", "thrust"),
    [(9.8, True, "partial", 6), (9.8, True, "full", 4), (9.8, True, "none", None), (9.8, False, "none", 6)],
)
def test_the_thrust_that_a_landing_takes(gravity, air, shape, thrust):
    assert landing_thrust(gravity, air, shape) == thrust


@pytest.mark.parametrize(("course", "way"), [(3, 1), (9, -1)])
def test_a_ship_in_orbit_goes_round_either_way_with_no_orders(course, way):
    table = world(TERRA, hood("Brick", y=12, course=course, velocity=6), FAR_OFF)
    assert "enters orbit round Terra" in text(table.play("Hood: orbit"))
    table.play()
    table.play()
    assert table.position("Hood").at == pytest.approx((way * 12 * sin(1), 12 * cos(1)))


def test_a_ship_joins_an_orbit_only_if_it_is_ordered_to():
    table = nearing()
    table.play()
    table.play()
    assert table.flight("Hood") == (6, 12, 3, 6)


def test_a_move_that_reaches_no_orbit_is_refused():
    table = world(TERRA, hood("Brick", x=-30, y=20, course=3, velocity=6), FAR_OFF)
    assert "Terra's is 12 MU from 0.0, 0.0" in table.fault("Hood: orbit")


def test_a_drifting_planet_has_no_orbit():
    assert "reaches no orbit" in nearing(body=TERRA | {"velocity": 2}).fault("Hood: orbit")


def test_the_receipt_warns_of_the_wrong_velocity():
    (saved,) = nearing(velocity=8).order("Hood: orbit").saved
    assert "will fall, for that takes velocity 6" in outcome_line(saved)


def test_accelerating_leaves_on_the_tangent():
    table = orbiting()
    assert "in orbit" in table.fault("Hood: P1")
    table.play("Hood: +2")
    assert (table.flight("Hood"), table.position("Hood").orbit) == ((8, 12, 3, 8), None)


@pytest.mark.parametrize(
    ("design", "body", "state"),
    [
        ("Dart", TERRA, State.ACTIVE),
        ("Wedge", TERRA, State.ACTIVE),
        ("Slow wedge", TERRA, State.HULK),
        ("Brick", TERRA, State.DESTROYED),
        ("Brick", AIRLESS | {"gravity": 7}, State.ACTIVE),
        ("Dart", AIRLESS, State.HULK),
    ],
)
def test_slowing_in_orbit_comes_down(design, body, state):
    table = orbiting(design, body)
    table.play("Hood: -1")
    assert (table.ship("Hood").state, table.flight("Hood")) == (state, (0, 6, 12, 0))


def test_an_orbit_that_is_met_too_slowly_decays():
    table = nearing("Dart", velocity=5)
    assert "too slow" in text(table.play("Hood: orbit"))
    assert table.position("Hood").surface == "Terra"


@pytest.mark.parametrize(
    ("design", "velocity", "drive_hits", "die", "fate"),
    [
        ("Dart", 7, 0, 3, "2 in all, so it crash-lands"),
        ("Dart", 7, 1, 3, "3 in all, so it burns up"),
        ("Dart", 7, 2, 3, "5 in all, so it burns up"),
        ("Wedge", 9, 0, 2, "5 in all, so it burns up"),
        ("Brick", 7, 0, 1, "6 in all, so it is lost with all aboard"),
    ],
)
def test_an_orbit_that_is_met_too_fast_is_an_uncontrolled_entry(dice, design, velocity, drive_hits, die, fate):
    table = nearing(design, velocity)
    captain = table.crew("Hood")[0]
    table.knock_out("Hood", *["Drive"] * drive_hits)
    dice("uncontrolled entry", die)
    report = text(table.play("Hood: orbit"))
    assert fate in report
    assert table.ship("Hood").state is (State.HULK if "crash" in fate else State.DESTROYED)
    assert ("Escape pods" in report) == ("burns" in fate)
    assert ("Lost with Hood over Terra" in report and captain.name in report) == ("all aboard" in fate)


def test_a_landed_ship_stays_until_it_takes_off():
    table = orbiting("Dart")
    assert "not a ship on the ground" in table.fault("Hood: take off")
    table.play("Hood: -1")
    assert "on the ground" in table.fault("Hood: +2")
    crippled = table.fork()
    crippled.knock_out("Hood", "Drive")
    assert "needs thrust 4, and it has 2" in crippled.fault("Hood: take off")
    table.play("Hood: take off")
    assert (table.flight("Hood"), table.position("Hood").orbit) == ((0, 12, 3, 6), "Terra")


def test_a_slow_ship_cannot_hide_inside_a_planet():
    table = world(TERRA, hood("Brick", y=8, course=6, velocity=4), FAR_OFF)
    table.play()
    assert table.ship("Hood").active
    assert 6 < dist(table.position("Hood").at, (0, 0)) < 7


@pytest.mark.parametrize("enemy", [(0, 14), (-10, 16), (0, -20)])
def test_the_computer_does_not_drop_an_unstreamlined_ship_out_of_orbit(enemy):
    table = world(TERRA, hood("Bombard", y=12, course=3, velocity=6), CONSORT, gorkon("Brick", *enemy))
    table.play("Hood: orbit; hold fire")
    table.do(LeaveSide(), ALICE)
    for _ in range(3):
        table.wait(hours=24)
    assert table.battle.turn > 3
    assert table.ship("Hood").active
