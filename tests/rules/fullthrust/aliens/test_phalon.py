import pytest

from rules.campaign.battles.order_commands import SetOrders
from rules.fullthrust.craft.events import PointDefenceFired
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.fire.solutions import solver_for
from rules.fullthrust.order import FullThrustOrder
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.choices.test_menus import ship_menus, walk
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, idle, place
from tests.table import ALICE, events

pytestmark = pytest.mark.usefixtures("dice")
PHALON = hood(book("2 pulser", "plasma bolt 3", "shroud"))
NEAR = gorkon(book("beam-2", "K-3", "salvo rack"))
BOLT = "Hood PBL1"


def bolted(*systems, others=()):
    table = fight(PHALON, gorkon(book(*systems), y=20), *others)
    table.play("Hood: bolt at Gorkon; hold fire")
    return table


def test_pulsers_are_set_with_the_first_orders_and_stay_so():
    table = fight(PHALON, NEAR)
    table.play("Hood: set pulsers long with Pulser2, set pulsers to close range; hold fire")
    assert thrown(table.play("fire pulsers at Gorkon")) == {"Gorkon": {"Pulser1": 6, "Pulser2": 1}}
    assert "first orders" in table.fault("set pulsers medium")


def test_a_pulser_at_will_is_kept_for_a_salvo_and_fires_as_a_pds(dice):
    table = fight(PHALON, NEAR)
    table.play("hold fire", "salvo at Hood; hold fire")
    dice("Hood at", 6, 1, 4)
    entry = table.play("fire at will")
    assert (thrown(entry), [each.kills for each in events(entry, PointDefenceFired)]) == ({}, [3])


def test_gravity_halves_a_k_guns_range_and_not_a_pulsers():
    base = 'edition = "fb"\nmass = 50\nthrust = 0\nftl = false\nbase = true\nhull = 9\n'
    keep = hood(base + 'systems = ["pulser", "K-3", "firecon"]', y=6)
    table = fight(keep, gorkon(book(), y=26), planet=(0, 0, 12))
    assert thrown(table.play("fire at will")) == {"Gorkon": {"Pulser1": 2}}


@pytest.mark.parametrize(
    ("systems", "order", "done"),
    [(("shroud",), "hold fire", 15), (("screen",), "hold fire", 9), (("shroud",), "shroud", 4)],
)
def test_screens_and_a_shroud_cancel_a_bolts_high_faces(dice, systems, order, done):
    table = bolted(*systems)
    dice(BOLT, 4, 5, 6)
    table.play("hold fire", order)
    assert (damage(table), craft(table, BOLT)) == (done, None)


def test_a_bolt_burns_friends_too_and_only_within_six():
    table = bolted(others=(hood(book(), x=6, y=20, name="Ajax"), gorkon(book(), x=-6.1, y=20, name="Koloth")))
    idle(table, 1)
    assert [damage(table, ship) for ship in ("Gorkon", "Ajax", "Koloth", "Hood")] == [3, 3, 0, 0]


@pytest.mark.parametrize(
    ("defence", "faces", "left"), [("pds", (5,), 3), ("pds", (6,), 2), ("scattergun", (6,), 1), ("K-1", (), 3)]
)
def test_point_defence_weakens_a_bolt(dice, defence, faces, left):
    table = bolted(defence)
    dice("Gorkon at", *faces)
    entry = idle(table, 1)
    assert (dice_thrown(entry, "Gorkon"), dice_thrown(entry, BOLT)) == (len(faces), left)


def test_a_launcher_sits_out_one_turn():
    table = bolted("shroud")
    assert "sit out a turn" in table.fault("fire PBL1 at Gorkon")
    idle(table, 1)
    table.play("fire PBL1 at Gorkon")
    assert place(table, BOLT) == (0, 20)


def test_a_shroud_screens_beams_but_no_k_gun_and_stops_all_fire(dice):
    table = fight(PHALON, NEAR)
    assert "Shroud up" in table.fault("shroud; fire at Gorkon")
    dice("Gorkon B1", 4, 5)
    dice("Gorkon Kgun1", 3, 6)
    entry = table.play("P1, shroud", "fire B1 Kgun1 at Hood")
    assert (damage(table, "Hood"), thrown(entry), craft(table, BOLT)) == (4, {}, None)
    assert thrown(table.play("fire at Gorkon")) == {"Gorkon": {"Pulser1": 2, "Pulser2": 2}}


def test_the_computer_shrouds_only_when_outgunned_and_keeps_bolts_off_its_friends():
    def advice(word, table):
        return DEVICES[word].advise(
            solver_for(table.campaign, table.ship("Hood")), [table.ship("Gorkon")], FullThrustOrder()
        )

    astern = fight(hood(book("pulser", "shroud"), course=6), gorkon(book("4 beam-3")))
    assert (len(advice("shroud", astern)), len(advice("shroud", fight(PHALON, NEAR)))) == (1, 0)
    far = gorkon(book("shroud"), y=20)
    crowded = fight(PHALON, far, hood(book(), x=6, y=20, name="Ajax"))
    assert (len(advice("bolt", fight(PHALON, far))), len(advice("bolt", crowded))) == (1, 0)


def test_every_phalon_order_can_be_tapped_and_none_is_refused():
    table = fight(PHALON, NEAR)
    commands = [command for path, command in walk(ship_menus(table)) if path[0] in ("Fire", "Officers and systems")]
    for command in commands:
        table.fork().do(command, ALICE)
    orders = [order for command in commands if isinstance(command, SetOrders) for _, order in command.orders]
    assert {use.word for order in orders for use in order.uses} >= {"bolt", "shroud", "set pulsers"}
