import json
import tomllib

import pytest

from rules.core.refusal import Refusal
from rules.fullthrust.design.construction import choices_of, mass_used
from rules.fullthrust.design.limits import irregularities
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.ship_builder_import import read_ship
from rules.fullthrust.design.toml_export import own_table
from rules.fullthrust.design.toml_import import read_design
from rules.fullthrust.workshop.workshop import FullThrustWorkshop
from tests.rules.fullthrust.refits import book, built

HULL = {"points": 80, "rows": 4, "streamlining": "none"}
BARE = 200 + 2 * 80


def imported(**keys):
    return read_ship(json.loads(built(**keys)), "It")


def written(text):
    return read_design(tomllib.loads(f'name = "It"\n{text}'), "It")


@pytest.mark.parametrize(
    ("keys", "mass", "points"),
    [
        ({"systems": [{"name": "screen", "area": True, "level": 2}]}, 80, 280),
        ({"systems": [{"name": "screen", "area": True, "advanced": True}]}, 60, 210),
        ({"systems": [{"name": "stealthField"}] * 2}, 20, 120),
        ({"systems": [{"name": "holofield"}]}, 20, 100),
        ({"systems": [{"name": "ecm", "level": 2}, {"name": "ecm", "area": True}]}, 4, 12),
        ({"systems": [{"name": "adfc", "advanced": True}]}, 2, 10),
        ({"systems": [{"name": "sensors"}, {"name": "sensors", "advanced": True}]}, 6, 24),
        ({"weapons": [{"name": "ads", "leftArc": "FP", "numArcs": n} for n in (3, 6)]}, 5, 15),
        ({"weapons": [{"name": "grapeshot"}]}, 1, 4),
        ({"armour": [[3, 1], [0, 2]]}, 6, 3 * 2 + 1 * 4 + 2 * 6),
        ({"hull": HULL | {"stealth": "1"}}, 0, 160),
        ({"hull": HULL | {"stealth": "2"}, "armour": [[5, 0]]}, 5, 10 + 4 * 85),
        ({"flawed": True, "weapons": [{"name": "pds"}]}, 1, 291 - BARE),
    ],
)
def test_each_is_priced_on_a_ship_of_mass_200_and_goes_back_as_it_came(keys, mass, points):
    design = imported(**keys)
    assert (design.unknown_systems, design.notes, irregularities(design)) == ([], (), [])
    assert (mass_used(choices_of(design)) - 80, design.points - BARE) == (mass, points)
    assert read_ship(builder_ship(design), "It") == design == read_design(own_table(design), "It")


def test_the_ship_builder_lists_layers_from_the_inside():
    design = imported(armour=[[3, 1], [0, 0], [0, 2]])
    assert (design.layers, design.regenerating) == ((2, 4), (2, 1))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (book("holofield", "advanced screen"), "holofield does not work beside"),
        (book(armour=3) + "\nregenerating = 4", "how many of the `armour` boxes"),
        (book(armour=[3, 3]) + "\nregenerating = 2", "a number for each layer"),
        (book("ECM"), "nearest is ECM device"),
        ('edition = "fleet-book"\nmass = 59\nthrust = 2\nhull = 9\nflawed = true', "mass 60 or more"),
        ("mass = 20\nthrust = 2\nstealth = 1", "only Fleet Book"),
    ],
)
def test_what_cannot_be_built_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        written(text)


def test_an_imported_holofield_beside_a_screen_is_a_house_design_that_the_workshop_can_copy():
    design = imported(systems=[{"name": "holofield"}, {"name": "screen"}])
    assert "holofield does not work" in irregularities(design)[0]
    assert [system.type for system in FullThrustWorkshop().copy(design).systems] == ["screen"]


def test_the_workshop_offers_the_hulls_keys_and_keeps_regenerating_boxes_with_their_layer():
    def after(design, menu, label):
        (submenu,) = (
            item for item in FullThrustWorkshop().menus(design, lambda new: new)[3].items() if item.label == menu
        )
        return next(item for item in submenu.items() if item.label == label).command

    design = after(written(book(armour=4)), "Armour", "Regenerating armour")
    design = after(after(design, "Armour", "Armour +2"), "Armour", "Another layer")
    assert (design.layers, design.regenerating) == ((1, 6), (0, 6))
    for label in ("Stealth hull 2", "A flawed design"):
        design = after(design, "Merchant, tug and more", label)
    assert (design.stealth, design.flawed) == (2, True)
