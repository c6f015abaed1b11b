"""Project Continuum's fighters, launch tubes, racks and gunboats."""

import pytest

from rules.core import data
from rules.fullthrust.craft.events import CraftAttacked
from rules.fullthrust.design.construction import choices_of, points_of
from rules.fullthrust.design.ship_builder_export import _ship
from rules.fullthrust.design.ship_builder_import import read_ship
from tests.rules.fullthrust.arena import gorkon, hood
from tests.rules.fullthrust.craft.test_fighters import GROUP, bay, launched
from tests.rules.fullthrust.design.test_ship_builder import extra_points, read
from tests.rules.fullthrust.refits import book, craft, damage, dice_thrown, fight, idle, place
from tests.table import events

pytestmark = pytest.mark.usefixtures("dice")
BOATS = "Hood Boats1"
HANGAR, RACK = {"name": "hangar", "id": "h"}, {"name": "gunboatRack", "id": "r"}
GROUPS = {"assault": 6, "light": 18, "lightInterceptor": 18, "missile": 24, "lightAttack": 24, "multiRole": 30}
GROUPS |= {"MKP": 36, "graser": 42, "plasma": 42}


def reads_back(design):
    again = read_ship(_ship(choices_of(design)), "it")
    return (again.systems, again.notes) == (design.systems, ()) and points_of(choices_of(design)) == design.points


@pytest.mark.parametrize(
    ("type", "mods", "points"),
    [
        *((type, [], points) for type, points in GROUPS.items()),
        ("attack", ["heavy", "fast"], 24 + 18 + 6),
        ("standard", ["longRange", "ftl", "robot"], 18 + 6 + 6 - 6),
    ],
)
def test_a_group_is_priced_and_exported(type, mods, points):
    fighters = [{"type": type, "mods": mods, "hangar": "h"}]
    assert extra_points(HANGAR, fighters=fighters) == 27 + points
    assert reads_back(read(HANGAR, fighters=fighters))


@pytest.mark.parametrize(("type", "each"), [("beam", 9), ("pointDefense", 9), ("kGun", 12), ("plasmaBomber", 15)])
def test_a_squadron_is_priced_and_exported(type, each):
    squadrons = [{"rack": "r", "protection": "heavy", "boats": [{"type": type}] * 5}]
    assert extra_points(RACK, gunboatSquadrons=squadrons) == 5 * each + 12
    assert reads_back(read(RACK, gunboatSquadrons=squadrons))


def test_a_tube_lightens_every_hangar():
    tube = {"name": "launchTube"}
    assert (extra_points(HANGAR, tube), extra_points(HANGAR, tube | {"catapult": True})) == (18 + 9, 18 + 10)


@pytest.mark.parametrize(
    ("systems", "move", "groups"),
    [
        (("4 fighter bay", "3 launch tube"), "hold", 3),
        (("4 fighter bay", "launch tube"), "hold", 1),
        (("4 fighter bay", "launch tube", "catapult"), "+1", 1),
        (("4 fighter rack",), "hold", 4),
        (("fighter bay (ftl)", "fighter bay"), "+1", 1),
    ],
)
def test_how_many_groups_launch(systems, move, groups):
    assert len(launched(book(*systems), distance=90, order=f"{move}; attack Gorkon").ft_ship("Hood").launched) == groups


def test_each_tube_recovers_a_group():
    table = launched(book("2 fighter bay", "2 launch tube"))
    table.play("Hood: return")
    assert table.ft_ship("Hood").launched == ()


@pytest.mark.parametrize(
    ("type", "faces", "done", "endurance"),
    [
        ("graser", (4, 5, 1, 1, 1, 1, 6, 3), 3 + 2, 4),
        ("plasma", (2, 3, 4, 5, 1, 1), 1 + 2 + 3, 4),
        ("multi-role", (3, 4, 5, 1, 1, 1), 1 + 1 + 2, 5),
        ("light", (4,) * 8, 8, 3),
    ],
)
def test_each_type_against_a_ship(dice, type, faces, done, endurance):
    table = launched(book(bay(type)), book())
    dice(GROUP, *faces)
    idle(table, 1)
    assert (damage(table), craft(table, GROUP).endurance) == (done, endurance)


def test_mkp_fighters_have_one_volley_of_four_point_hits(dice):
    table = launched(book(bay("mkp")), book())
    dice(GROUP, 3, 4, 6)
    idle(table, 1)
    assert (damage(table), craft(table, GROUP).fresh) == (12, False)


def test_missile_fighters_fire_from_outside_point_defence_and_their_losses_come_off_the_die(dice):
    table = launched(book(bay("4 missile")), book("pds"), distance=20)
    assert place(table, GROUP) == (0, 11)
    dice("Gorkon", 4)
    dice(GROUP, 5, 3, 3)
    idle(table, 1)
    assert (damage(table), craft(table, GROUP).strength) == (6, 4)


def test_point_defence_is_at_plus_one_against_light_fighters(dice):
    table = launched(book(bay("light")), book("pds"))
    dice("Gorkon", 3)
    idle(table, 1)
    assert craft(table, GROUP).strength == 7


def test_each_assault_shuttle_lands_a_party_on_three_or_is_lost(dice):
    table = launched(book(bay("assault")), book())
    dice(GROUP, 1, 2, 3, 4, 5, 6)
    idle(table, 1)
    assert (len(table.ft_ship("Gorkon").boarders), craft(table, GROUP).strength) == (4, 4)


def test_beam_gunboats_move_18_and_fire_two_dice_each_from_outside_point_defence():
    table = launched(book("gunboat rack"), book("pds"), distance=30)
    assert place(table, BOATS) == (0, 18)
    entry = idle(table, 1)
    assert (dice_thrown(entry, BOATS), dice_thrown(entry, "Gorkon")) == (12, 0)


def test_each_hit_by_a_ships_gun_kills_a_gunboat_unasked(dice):
    table = launched(book("gunboat rack"), book("beam-2"), distance=27)
    dice("Gorkon", 4, 6, 1)
    table.play("Hood: hold fire", "Gorkon: fire at will")
    assert craft(table, BOATS).strength == 3


def test_point_defence_needs_a_six_against_gunboats(dice):
    table = launched(book("gunboat rack (gatling)"), book("2 pds"))
    dice("Gorkon", 5, 6, 1)
    idle(table, 1)
    assert craft(table, BOATS).strength == 5


def test_a_rack_does_not_rearm():
    table = launched(book("gunboat rack"), book())
    idle(table, 1)
    table.play("Hood: return")
    assert (craft(table, BOATS).aboard, craft(table, BOATS).endurance) == (True, 5)


def test_every_gunboat_that_attacks_ships_can_hurt_one(monkeypatch):
    rows = data.table("fighters")["gunboats"]
    types = [type for type in data.table("later-craft")["gunboats"] if rows[type].get("attacks-ships", True)]
    carriers = [book(*(f"gunboat rack ({type})" for type in types[n::4])) for n in range(4)]
    table = fight(*(hood(each, name=f"Tender {n}") for n, each in enumerate(carriers)), gorkon(book(), y=15))
    monkeypatch.setattr("rules.core.dice.roller.Roller.die", lambda *_, **__: 4)
    table.play("all: attack Gorkon")
    assert len({event.craft.name for event in events(idle(table, 1), CraftAttacked) if event.damage}) == 12
