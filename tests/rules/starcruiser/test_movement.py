import pytest

from bot.messages.events.orders import outcome_line
from tests.rules.starcruiser.arena import arena, gorkon, hood
from tests.table import BOB, text


@pytest.mark.parametrize(
    ("cq", "speed", "order", "ends"),
    [
        (0, 3, "hold", (0, 3, 12, 3)),
        (0, 3, "F2 S1 F2", (2, 3, 2, 5)),
        (0, 3, "+1", (0, 4, 12, 4)),
        (0, 3, "P1", (-2, 1, 10, 3)),
        (0, 3, "to 0, 5", (0, 5, 12, 5)),
        (0, 3, "F0", (0, 0, 12, 0)),
        (-1, 3, "S1 F1", (1, 0, 2, 3)),
        (1, 0, "F6", (0, 6, 12, 6)),
        (3, 0, "S3 F8", (0, -8, 6, 8)),
        (-3, 1, "speed 0 face 6", (0, 0, 6, 0)),
    ],
)
def test_a_move_spends_its_speed_on_hexes_and_hexsides(cq, speed, order, ends):
    table = arena(hood(speed=speed, cq=cq), gorkon())
    assert outcome_line(table.order(order).saved[0]) == "Ends at {}, {}, course {}, speed {}.".format(*ends)
    table.play()
    assert table.motion() == ends


def test_a_refusal_says_what_an_unroused_battleship_can_do_from_speed_one():
    table = arena(hood("Alpha", speed=1), gorkon())
    for order, cause in (("F3", "Speed 3 is beyond it"), ("speed 2 P2", "turns 2 hexsides"), ("-2", "backwards")):
        refusal = table.fault(order)
        assert cause in refusal
        assert "speed 0 to 2, and turn one hexside a move at 1 MP each" in refusal
    assert "costs 2 MP, at speed 1" in table.fault("speed 1 F1 P1")


def test_last_turns_speed_binds_an_average_crew_both_ways():
    table = arena(hood(speed=1), gorkon())
    assert "speed 0 to 4" in table.fault("F5")
    table.play("F4")
    table.play()
    assert "speed 1 to 6" in table.fault("stop")


@pytest.mark.parametrize(("damage", "most"), [(4, 8), (5, 6), (9, 6), (10, 4)])
def test_a_breach_slows_a_ship_at_once(damage, most):
    table = arena(hood(speed=8, cq=3), gorkon())
    table.set("Hood", damage=damage)
    assert f"speed 0 to {most}," in table.fault("F9")
    table.play()
    assert table.motion() == (0, most, 12, most)


def test_a_move_written_ahead_of_a_breach_is_flown_as_nearly_as_it_can_be():
    table = arena(hood(y=-2), gorkon("Cutter", y=0, course=12, speed=6))
    assert table.order("F6", BOB).readiness.state == "not-called"
    table.set("Gorkon", damage=8)
    table.play("fire L1 at Gorkon", L1=[10])
    assert "can no longer make its move" in text(table.play())
    assert table.motion("Gorkon") == (0, 3, 12, 3)
