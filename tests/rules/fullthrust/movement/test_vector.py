"""Vector movement. The first checks are the Fleet Book's examples, and those worked from its rule."""

from math import dist

import pytest

from rules.campaign.battles.start import StartBattle
from rules.campaign.files.load import Load
from rules.core.state import View
from rules.fullthrust.ai.forecast import forecasts
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.table.movement import Move, Thrust
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import move_limits
from rules.fullthrust.table.vector_movement import VectorMovement
from tests.rules.fullthrust.arena import FAR_OFF, gorkon, hood, thrown
from tests.rules.fullthrust.choices.test_menus import ship_menus, walk
from tests.rules.fullthrust.refits import book, damage, fight
from tests.table import ALICE, Table

pytestmark = pytest.mark.usefixtures("dice")
AWAY = FAR_OFF._replace(design=book())
SWIFT = book("beam-3 (F)").replace("thrust = 4", "thrust = 6")


def vector(velocity=10, other=AWAY, design=SWIFT, **options):
    return fight(hood(design, velocity=velocity), other, movement="vector", **options)


def tap(table, *labels):
    for label in labels:
        table.do(next(command for path, command in walk(ship_menus(table)) if path[-1] == label), ALICE)


@pytest.mark.parametrize(
    ("velocity", "order", "at", "facing", "speed", "degrees"),
    [
        (10, "TP3, MD6", (-6, 10), 9, 12, 329.0),
        (6, "PS2", (2, 6), 12, 6, 18.4),
        (10, "TP2, MD6", (-5.20, 13), 10, 14, 338.2),
        (10, "MD6, TP2", (0, 16), 10, 16, 360),
        (6, "TS6, MD6", (0, 0), 6, 0, 360),
    ],
)
def test_the_books_moves(velocity, order, at, facing, speed, degrees):
    table = vector(velocity)
    table.order(order)
    assert table.line("Hood") == f"Hood: {order}"
    table.play()
    end = table.position("Hood")
    assert (end.at, end.facing, end.velocity) == (pytest.approx(at, abs=0.005), facing, speed)
    assert 30 * end.course == pytest.approx(degrees, abs=0.05)


@pytest.mark.parametrize(
    ("typed", "line"),
    [
        ("tp 3 md6 pr1", "TP3, MD6, PR1"),
        ("MD2; TS1; MD4", "MD2, TS1, MD4"),
        ("face 9, burn 4 and push astern 2", "TP3, MD4, PR2"),
        ("hold fire, rotate starboard 2, full speed", "TS2, MD6; hold fire"),
        ("PP2, roll, hold fire", "PP2, roll; hold fire"),
        ("stop", "TP6, MD6"),
    ],
)
def test_notation(typed, line):
    table = vector()
    table.order(typed)
    assert table.line("Hood").replace("TS6", "TP6") == f"Hood: {line}"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("MD4, MD3", "has thrust 6, and that takes 7. Try `Hood: MD4, MD2`"),
        ("TP5, PS3", "has 3 thruster points, and that takes 4. Try `Hood: TP5, PS2`"),
        ("TP1, MD2, TS1", "may rotate only once"),
        ("PP1, PR1", "may push only once"),
        ("P2+4", "Try `Hood: TP2, MD4`"),
    ],
)
def test_illegal_orders(typed, cause):
    assert cause in vector().fault(typed)


@pytest.mark.parametrize(("drive", "thrusters"), [("5", 2), ("1", 0), ("5\nadvanced_drive = true", 5)])
def test_thrusters_are_half_rounded_down_or_all_of_an_advanced_drive(drive, thrusters):
    edition = 'edition = "fb"\nhull = 9\n' * ("advanced" in drive)
    table = vector(design=f"{edition}mass = 30\nthrust = {drive}")
    assert move_limits(table.campaign, table.ship("Hood")).turn_limit == thrusters


def test_a_burn_is_dropped_with_the_rotation_that_aimed_it():
    ordered = Move(steps=(Thrust(word="MD", size=1), Thrust(word="TP", size=6), Thrust(word="MD", size=1)))
    assert str(VectorMovement(velocity=5, thrust=2, turn_limit=0).nearest(ordered)) == "MD1"


def test_arcs_follow_the_facing_while_the_ship_drifts():
    table = vector(4, gorkon(book(), x=10, y=4))
    table.play("TS3; hold fire")
    assert thrown(table.play("fire at will")) == {"Gorkon": {"A1": 3}}
    assert table.flight("Hood") == (0, 8, 12, 4)


def test_a_player_chooses_only_before_the_first_move():
    table = fight(hood(SWIFT, velocity=6), AWAY)
    assert "flies by cinematic" in table.fault("MD2")
    assert "takes 9" in table.fault("vector; MD9")
    assert not table.position("Hood").vector
    table.order("P1+2")
    tap(table, "Use vector movement", "⟲ Port", "Burn more", "Burn more", "Push starboard 2", "Burn, then rotate")
    assert table.line("Hood") == "Hood: MD2, TP1, PS2"
    table.play()
    assert not table.position("Gorkon").vector
    assert "before a ship first moves" in table.fault("cinematic")


def test_a_scenario_chooses_ship_by_ship():
    table, ship = Table(), '[[side.ship]]\nname = "{}"\ndesign = "Frigate"\n'
    sides = f'[[side]]\nname = "Federation"\n{ship.format("Ajax")}movement = "vector"\n'
    sides += f'[[side]]\nname = "Klingon"\n{ship.format("Kor")}'
    table.do(Load(text=f'name = "Mixed"\n{sides}'))
    table.do(StartBattle(battle_kind="refereed"))
    assert [table.campaign.get(Position, table.ship(name).id).vector for name in ("Ajax", "Kor")] == [True, False]


def test_only_the_straight_line_can_hit_a_planet():
    table = vector(9, planet=(0, 9, 3))
    assert "runs into" in table.order("hold").saved[0].outcome.warning
    assert table.order("TS3, MD6").saved[0].outcome.warning is None


def test_an_orbit_is_entered_and_left():
    table = vector(4, planet=(0, 12, 8))
    table.play("orbit")
    assert table.position("Hood").orbit
    table.play("MD2")
    assert (table.position("Hood").orbit, table.position("Hood").velocity) == (None, 6)


@pytest.mark.parametrize(("reach", "hurt"), [(6, True), (3, False)])
def test_an_option_cuts_a_salvos_reach(reach, hurt):
    table = vector(0, gorkon(book("salvo rack"), y=15), vector_salvoes=reach)
    table.play("TS3, MD4; hold fire", "salvo at Hood; hold fire")
    table.play("hold fire")
    assert bool(damage(table, "Hood")) == hurt


def test_an_intent_closes_and_stops_bow_on():
    table = vector(8, gorkon(book(), x=25, y=0))
    table.play("close on Gorkon; hold fire")
    for _ in range(6):
        table.order("close on Gorkon; hold fire")
        table.play()
    end = table.position("Hood")
    assert dist(end.at, (25, 0)) < 5
    assert end.velocity <= 2
    assert FireSolver(table.campaign, table.ship("Hood")).arc(table.ship("Gorkon")) == "F"


def test_a_forecast_drifts_along_the_course_and_not_the_facing():
    table = vector(10)
    table.play("TP3")
    table.play("hold")
    view = View(table.campaign, 0, table.ship("Gorkon").side)
    enemy, own = (FireSolver(view, table.ship(name)) for name in ("Hood", "Gorkon"))
    plans = forecasts([enemy], [own], moved=False)
    assert max(plans).motions[0][0].at == pytest.approx((0, 30))
    assert all(dist(plan.motions[0][0].at, (0, 30)) <= 6.01 for plan in plans)
