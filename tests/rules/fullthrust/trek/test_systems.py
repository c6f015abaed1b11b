import json

import pytest

from rules.campaign.games import GAMES
from rules.core.state import View
from rules.fullthrust.craft.events import PointDefenceFired
from rules.fullthrust.design.construction import choices_of, mass_used, points_of
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.ship_builder_import import read_ship
from rules.fullthrust.ship import CLOAK, FullThrustShip
from rules.fullthrust.table.positions import Position
from tests.rules.fullthrust.arena import gorkon, hood, thrown
from tests.rules.fullthrust.refits import book, built, craft, damage, dice_thrown, fight, harm, idle, place
from tests.table import BOB, events, text

pytestmark = pytest.mark.usefixtures("dice")
QUIET = "hold fire"
ADVANCED = {"name": "fireControl", "advanced": True}
PHASER = {"name": "phaser", "class": 2, "leftArc": "FP", "numArcs": 3}


@pytest.mark.parametrize(
    ("parts", "mass", "points"),
    [
        ([PHASER], 4, 14),
        ([PHASER, ADVANCED], 5, 29),
        ([{"name": "transporter", "class": 3, "leftArc": "F", "numArcs": 2}], 5, 15),
        ([{"name": "screen", "advanced": True, "level": 2}], 30, 120),
        ([{"name": "cloakDevice"}], 1, 100),
        ([{"name": "cloakField"}], 1, 200),
        ([{"name": "suicide"}, {"name": "marines"}], 1, 10),
        ([{"name": "amt"}], 2, 10),
        ([{"name": "missile", "modifier": each} for each in ("none", "er", "twostage")], 9, 27),
        ([{"name": "salvo", "modifier": "twostage"}], 6, 18),
        ([{"name": "boardingTorpedoLauncher"}, {"name": "boardingTorpedoMagazine", "capacity": 3}], 5, 15),
    ],
)
def test_the_ship_builders_parts_are_known_and_priced_on_a_ship_of_mass_200(parts, mass, points):
    bare, fitted = (read_ship(json.loads(built(systems=each)), "It") for each in ([], parts))
    assert (fitted.unknown_systems, fitted.notes) == ([], ())
    before, after = choices_of(bare), choices_of(fitted)
    assert (mass_used(after) - mass_used(before), points_of(after) - points_of(before)) == (mass, points)


def test_an_advanced_fire_control_directs_two_targets_and_narrows_phasers(dice):
    table = fight(
        hood(book("2 phaser-2", "advanced fire control")), gorkon(book("2 screen")), gorkon(book(), x=3, name="Kor")
    )
    table.knock_out("Hood", "Firecon1")
    dice("Hood Phaser1", 4, 6)
    entry = table.play(
        "narrow phasers with Phaser1; fire Phaser1 at Gorkon aiming FTL; fire Phaser2 at Kor", "all: hold fire"
    )
    assert (set(thrown(entry)), damage(table), table.ft_ship("Gorkon").lost) == ({"Gorkon", "Kor"}, 2, ("FTL",))


@pytest.mark.parametrize(
    ("systems", "x", "thrown_at_it"),
    [
        ((), 0, 1),
        ((), 5, 0),
        (("advanced firecon",), 6, 2),
        (("advanced firecon",), 12, 1),
        (("advanced firecon",), 13, 0),
    ],
)
def test_an_idle_phaser_is_a_pds_or_with_advanced_fire_control_an_area_defence(systems, x, thrown_at_it):
    friends = [hood(book(), name="Ajax")] if x else []
    table = fight(hood(book("phaser-1", *systems), x=x), gorkon(book("heavy missile")), *friends)
    table.play("all: hold fire", f"missile at {'Ajax' if x else 'Hood'}")
    assert sum(len(each.dice) for each in events(idle(table, 1), PointDefenceFired)) == thrown_at_it


@pytest.mark.parametrize(
    ("defence", "shots", "taken"), [("screen", (), (6, 5)), ("2 advanced screen", (), (3, 3)), ("pds", (5,), (0, 0))]
)
def test_a_heavy_missile_does_three_dice_half_piercing(dice, defence, shots, taken):
    table = fight(hood(book("heavy missile")), gorkon(book(defence, armour=9)))
    table.play("fire Missile1 at Gorkon", QUIET)
    dice("Gorkon at", *shots)
    dice("Hood Missile1", *(() if shots else (1, 4, 6)))
    idle(table, 1)
    assert harm(table) == taken


def test_a_two_stage_missile_flies_on_and_an_extended_one_falls_short():
    table = fight(hood(book("two-stage missile", "extended missile")), gorkon(book(), y=44))
    assert "out of arc or range" in table.fault("fire Missile1 at Gorkon")
    table.play("missile at Gorkon", QUIET)
    assert place(table, "Hood Missile2") == (0, 24)
    idle(table, 1)
    assert place(table, "Hood Missile2") == (0, 44)
    assert (dice_thrown(idle(table, 1), "Hood Missile2"), craft(table, "Hood Missile2")) == (3, None)


@pytest.mark.parametrize(("shot", "done"), [(1, [3, 2, 1]), (5, [2, 1, 0])])
def test_an_antimatter_missile_bursts_on_all_near_and_shrinks_when_hit(dice, shot, done):
    others = gorkon(book(), x=2, name="Kor"), hood(book(), x=-3, y=10, name="Ajax")
    table = fight(hood(book("antimatter missile")), gorkon(book("pds")), *others)
    table.play("Hood: antimatter at Gorkon")
    dice("Gorkon at", shot)
    idle(table, 1)
    assert [damage(table, ship) for ship in ("Gorkon", "Kor", "Ajax")] == done


def test_a_lost_antimatter_missile_bursts_once_through_all_defences(dice):
    table = fight(hood(book("antimatter missile", "beam-1", "2 screen", armour=9)), gorkon(book("beam-1"), y=1))
    table.knock_out("Hood", "Missile1")
    dice("antimatter", 4, 4)
    idle(table, 2)
    assert (harm(table, "Hood"), damage(table)) == ((0, 4), 4)


def test_suicide_charges_add_their_dice_and_a_damaged_one_bursts_on_five(dice):
    table = fight(hood(book("3 suicide charge", armour=9)), gorkon(book("beam-1"), y=2))
    table.knock_out("Hood", "Charge3")
    dice("damaged charge", 4, 5)
    table.play("self-destruct", QUIET)
    assert (harm(table, "Hood"), damage(table)) == ((0, 6), 4)
    idle(table, 1)
    assert (damage(table, "Hood"), damage(table)) == (9, 6)


def test_a_cloaking_device_doubles_the_range_takes_two_off_and_drops_on_time(dice):
    table = fight(hood(book("beam-2", "salvo rack")), gorkon(book("cloaking device", "screen", "beam-2")))
    table.play(QUIET, "hold fire; cloak for 2 turns")
    assert "can lock on" in table.fault("salvo at Gorkon")
    assert "cannot jump" in table.fault("FTL", BOB)
    dice("Hood B1", 6, 5)
    entry = table.play("fire B1 at Gorkon")
    assert (thrown(entry), thrown(entry, "Gorkon"), damage(table)) == ({"Gorkon": {"B1": 1}}, {}, 1)
    assert table.ft_ship("Gorkon").active(CLOAK)
    idle(table, 1)
    assert not table.ft_ship("Gorkon").effects


@pytest.mark.parametrize("cloak", ["cloaking device", "cloaking field"])
def test_the_enemy_cannot_tell_how_long_a_cloak_is_set_for(cloak):
    seen = []
    for turns in (2, 5):
        table = fight(hood(book()), gorkon(book(cloak)))
        entry = table.play(QUIET, f"hold fire; cloak {turns}")
        side, id = table.ship("Hood").side, table.ship("Gorkon").id
        view = View(table.campaign, 0, side)
        told = [event for event in entry.events if not event.audience or side in event.audience.sides]
        seen.append((view.get(FullThrustShip, id), view.find(Position, id), told))
        assert "Gorkon cloaks" in text(entry)
    assert seen[0] == seen[1]
    assert (seen[0][1] is None) == (cloak == "cloaking field")


def test_a_field_with_one_box_left_is_a_device_and_with_none_is_nothing():
    table = fight(hood(book()), gorkon(book("cloaking field")))
    table.knock_out("Gorkon", "Cloak1")
    table.play(QUIET, "cloak 3")
    assert table.ft_ship("Gorkon").active(CLOAK)
    assert not table.campaign.get(Position, table.ship("Gorkon").id).hidden_by
    table.knock_out("Gorkon", "Cloak1")
    assert "forced out" in text(idle(table, 1))


def test_our_designs_come_back_the_same_from_the_ship_builder():
    for design in GAMES["full-thrust"].peoples()["trek"]:
        again = read_ship(builder_ship(design), design.name)
        assert (again.systems, again.points, again.notes) == (design.systems, design.points, ())
