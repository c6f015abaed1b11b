import pytest

from rules.campaign.battles.order_commands import SetOrders
from rules.core.state import View
from rules.fullthrust.design.power import thrust_cost
from rules.fullthrust.fire.odds import odds_against
from rules.fullthrust.ship import FullThrustShip
from tests.rules.fullthrust.aliens.living import living, pools
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.choices.test_menus import ship_menus, walk
from tests.rules.fullthrust.refits import book, fight
from tests.table import ALICE, BOB

pytestmark = pytest.mark.usefixtures("dice")
HOOD = hood(living("2 stingers", "screen node", "pod launcher (AS)", "womb"))
BEAMS = gorkon(book("beam-3"))


@pytest.mark.parametrize(
    ("mass", "thrust", "damaged", "power"),
    [(100, 4, False, 8), (100, 4, True, 16), (11, 6, False, 1), (11, 7, False, 2), (24, 1, False, 1), (24, 0, True, 0)],
)
def test_thrust_costs_two_percent_of_the_mass_to_the_nearest(mass, thrust, damaged, power):
    assert thrust_cost(mass, thrust, damaged) == power


@pytest.mark.parametrize(
    ("order", "split"),
    [
        ("hold", (0, 17, 5, 0)),
        ("S3+1", (8, 9, 5, 0)),
        ("grow drones", (0, 11, 5, 6)),
        ("FTL", (10, 7, 5, 0)),
        ("power attack; +2", (4, 18, 0, 0)),
        ("power speed, +11", (22, 0, 0, 0)),
        ("power M4 A10 D5 R3", (4, 10, 5, 3)),
        ("power 4/10/5/0", (4, 13, 5, 0)),
        ("+1, power move 2, attack 15 and defense 5, fire at Gorkon", (2, 15, 5, 0)),
    ],
)
def test_the_pools_follow_the_orders(order, split):
    assert pools(fight(HOOD, BEAMS).play(f"Hood: {order}")) == split


def test_screens_are_not_raised_against_a_fleet_of_k_guns():
    assert pools(fight(HOOD, gorkon(book("K-3"))).play("Hood: hold")) == (0, 22, 0, 0)


def test_a_split_stands_is_sealed_and_takes_a_lost_generator_from_attack():
    table = fight(HOOD, BEAMS)
    before = View(table.campaign, BOB.id, table.ship("Gorkon").side).get(FullThrustShip, table.ship("Hood").id)
    table.order("Hood: power M4 A13 D5")
    assert table.ft_ship("Hood").shown_to(table.ship("Gorkon").side) == before
    table.play()
    table.knock_out("Hood", "Gen1")
    assert pools(table.play()) == (4, 8, 5, 0)


@pytest.mark.parametrize(
    ("order", "cause"),
    [
        ("power M20 A3", "has 22 power, and that takes 23"),
        ("power M2 M4", "each pool once"),
        ("power 4 10", "all its figures"),
        ("power attack; +3", "has thrust 2"),
        ("+6", "has thrust 5"),
        ("power M22; fire at Gorkon", "has 0 to fire with"),
        ("power A22; grow drones", "from the repair pool"),
    ],
)
def test_what_the_power_cannot_do_is_refused_and_changes_nothing(order, cause):
    table = fight(HOOD, BEAMS)
    assert cause in table.fault(f"Hood: {order}")
    assert table.ft_ship("Hood").effects == ()


def test_a_damaged_drive_doubles_the_cost_and_a_second_hit_stops_it():
    table = fight(HOOD, BEAMS)
    table.knock_out("Hood", "Drive")
    assert pools(table.play("Hood: power attack; +2"))[0] == 8
    table.knock_out("Hood", "Drive")
    assert table.ft_ship("Hood").thrust == 0


def test_an_intent_is_flown_with_the_thrust_of_a_new_plan():
    table = fight(HOOD, gorkon(book(), y=90))
    table.play("Hood: close on Gorkon; power attack")
    assert table.flight("Hood")[3] == 2


def test_with_two_calls_a_move_not_yet_given_has_thrust_two_set_aside():
    table = fight(HOOD, BEAMS, pace="two")
    assert pools(table.play("Hood: fire at Gorkon")) == (4, 13, 5, 0)
    assert "has thrust 2" in table.fault("Hood: +3")


def test_the_odds_use_the_power_that_the_move_leaves():
    table = fight(HOOD, BEAMS)
    table.order("Hood: +5")
    assert [shot.dice for shot in odds_against(table.campaign, table.ship("Hood"), table.ship("Gorkon")).shots] == [7]
    assert thrown(table.play()) == {"Gorkon": {"Stinger1": 7}}


def test_every_savasku_order_can_be_tapped_and_none_is_refused():
    table = fight(HOOD, BEAMS)
    taps = {path: command for path, command in walk(ship_menus(table)) if path[0] in ("Fire", "Officers and systems")}
    for command in taps.values():
        table.fork().do(command, ALICE)
    orders = [order for command in taps.values() if isinstance(command, SetOrders) for _, order in command.orders]
    assert {use.word for order in orders for use in order.uses} >= {"power", "set pods", "grow drones"}
    table.do(taps["Officers and systems", "Power", "Fix the thrust", "Thrust 7"], ALICE)
    assert pools(table.play()) == (14, 3, 5, 0)
