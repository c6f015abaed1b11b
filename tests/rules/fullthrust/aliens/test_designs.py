import json

import pytest

from bot.pictures.icons import has_drawing
from rules.campaign.fleet.designs import read_designs
from rules.cards.threshold_deck import Card
from rules.fullthrust.damage.threshold_cards import deck_symbols, read_card
from rules.fullthrust.ship import FullThrustShip
from tests.rules.fullthrust.arena import arena, gorkon, hood

BOOK = {"name": "Probe", "edition": "fleet-book", "mass": 100, "thrust": 4, "hull": 40}


def built(armour=(), drive=False, systems=(), weapons=()):
    parts = [{"name": "drive", "thrust": 4, "advanced": drive}, {"name": "ftl"}, *systems]
    ship = {"name": "Probe", "mass": 100, "hull": {"points": 40}, "armour": list(armour)}
    return read_designs(ship | {"systems": parts, "weapons": list(weapons)})[0]


def test_the_books_kravak_design_costs_384_in_either_format():
    systems = ["2 K-5", "K-1", "4 scatterguns", "2 fire control"]
    (ours,) = read_designs(BOOK | {"advanced-drive": True, "systems": systems})
    guns = [{"name": "kgun", "class": 5, "leftArc": "F", "numArcs": 1}] * 2 + [{"name": "kgun", "class": 1}]
    assert ours.points == 384
    assert built(drive=True, systems=[{"name": "fireControl"}] * 2, weapons=guns + [{"name": "scatterGun"}] * 4) == ours


def test_a_shell_is_read_from_the_inside_out_and_each_layer_costs_more():
    shell = built(armour=[[8, 0], [4, 0], [2, 0]])
    assert (shell.layers, shell.notes, shell.points - built().points) == ((2, 4, 8), (), 16 + 16 + 12)
    assert read_designs(BOOK | {"armour": [2, 4, 8]}) == [shell]


@pytest.mark.parametrize(
    ("part", "type", "points"),
    [
        ({"name": "pulser", "numArcs": 1}, "pulser", 10),
        ({"name": "pulser", "numArcs": 3, "range": "short"}, "close-pulser", 15),
        ({"name": "pulser", "numArcs": 6, "range": "long"}, "long-pulser", 20),
        ({"name": "pulser", "numArcs": 6, "range": "undefined"}, "pulser", 20),
        ({"name": "pbl", "class": 4, "leftArc": "FP", "numArcs": 3}, "plasma-bolt-4", 60),
        ({"name": "shroud"}, "vapour-shroud", 15),
        ({"name": "kgun", "class": 2, "numArcs": 2}, "k-2", 16),
        ({"name": "mkp", "arc": "FS"}, "mkp", 4),
    ],
)
def test_each_part_imports_at_its_price(part, type, points):
    design = built(weapons=[part])
    assert (design.systems[0].type, design.points - built().points, design.notes) == (type, points, ())
    assert has_drawing(design.systems[0].symbol)


def test_every_sample_ship_is_priced_to_the_point_with_no_unknown_system(real_fleets):
    for ship in (ship for fleet in json.loads(real_fleets.read_bytes()) for ship in fleet["ships"]):
        (design,) = read_designs(ship | {"points": None})
        assert (design.points, design.unknown_systems) == (ship["points"], [])


@pytest.mark.parametrize(("name", "lost"), [("Kra'Vak hunter", "K-gun"), ("Phalon warden", "Plasma bolt")])
def test_a_threshold_deck_has_the_alien_symbols_of_its_battle(name, lost):
    table = arena(hood(name), gorkon(), thresholds="cards")
    assert lost in deck_symbols(table.campaign, table.battle, table.ft_ship("Hood"))


def test_a_card_takes_the_smallest_k_gun_by_default():
    (design,) = read_designs(BOOK | {"systems": ["K-5", "K-2 (F FS)"]})
    card = Card(number=1, rows=(("K-gun",),))
    assert [system.name for system in read_card(FullThrustShip(id=1, design=design), card).lost] == ["K-2"]
