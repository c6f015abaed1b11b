import pytest

from bot.pictures.icons import has_drawing
from rules.campaign.fleet.designs import read_designs
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.toml_export import own_table


def built(weapons=()):
    return read_designs({"name": "Probe", "mass": 100, "hull": {"points": 20}, "weapons": list(weapons)})[0]


def gun(name, size=None, arcs=1, **keys):
    return {"name": name, "leftArc": "F", "numArcs": arcs, **keys} | ({"class": size} if size else {})


@pytest.mark.parametrize(
    ("part", "type", "points"),
    [
        (gun("graser", 1, 6, heavy=False), "graser-1", 6),
        (gun("graser", 4, 2), "graser-4", 60),
        (gun("graser", 1, 3, heavy=True), "heavy-graser-1", 9),
        (gun("graser", 3, 2, heavy=True, highIntensity=True), "high-intensity-graser-3", 120),
        (gun("plasmaCannon", 2, 6), "plasma-cannon-2", 18),
        (gun("emp", 3, 3), "emp-3", 18),
        (gun("gravitic", 2, 3), "gravitic-gun-2", 6),
        (gun("needle", 1), "needle-beam", 6),
        (gun("needle", 1, 2), "needle-1", 6),
        (gun("needle", 1, 3), "needle-1", 9),
        (gun("needle", 4, 2), "needle-4", 72),
        (gun("gatling", arcs=2), "gatling", 10),
        (gun("particle", arcs=6), "twin-particle-array", 16),
        (gun("meson", arcs=3), "meson-projector", 12),
        (gun("torpedoPulse", arcs=2, modifier="short"), "short-pulse-torpedo", 9),
        (gun("torpedoPulse", arcs=3, modifier="long"), "long-pulse-torpedo", 36),
        (gun("kgun", 1, 6, modifier="short"), "short-k-1", 6),
        (gun("kgun", 5, modifier="short"), "short-k-5", 24),
        (gun("kgun", 2, 2, modifier="long"), "long-k-2", 32),
        (gun("fusion", arcs=3), "fusion-array", 15),
        ({"name": "spinalBeam"}, "short-spinal-beam", 32),
        ({"name": "spinalPlasma", "range": "medium"}, "medium-spinal-plasma", 64),
        ({"name": "spinalSingularity", "range": "long"}, "long-spinal-singularity", 160),
        (gun("rocketPod", arcs=3), "rocket-pod", 3),
    ],
)
def test_each_part_imports_at_its_price_and_is_written_back(part, type, points):
    design = built(weapons=[part])
    assert (design.systems[0].type, design.points - built().points, design.notes) == (type, points, ())
    assert has_drawing(design.systems[0].symbol)
    assert read_designs(builder_ship(design)) == read_designs(own_table(design)) == [design]
