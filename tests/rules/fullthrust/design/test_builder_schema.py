"""Every type, variant and key of the Ship Builder's schema is played, or else named on import."""

import json

import pytest

from rules.fullthrust.design.ship_builder_import import read_ship
from tests.rules.fullthrust.refits import built
from tests.table import Table, text

ADVANCED = [{}, {"advanced": True}]
STAGES = [{}, {"modifier": "er"}, {"modifier": "twostage"}]
LENGTHS = [{}, {"modifier": "short"}, {"modifier": "long"}]
SPINES = [{"range": each} for each in ("short", "medium", "long")]
BOW = {"leftArc": "FP", "numArcs": 3}


def classes(most, variants=({},)):
    return [{"class": n, **variant} for n in range(1, most + 1) for variant in variants]


def plain(names):
    return {name: [{}] for name in names.split()}


PLAYED = {
    "systems": {
        **plain("suicide mineSweeper damageControl marines stealthField holofield cloakDevice cloakField"),
        **plain("ortillery reflex shroud mineLayer boardingTorpedoMagazine gunboatRack"),
        "drive": [{"thrust": 4} | each for each in ADVANCED],
        "ftl": [{}, {"transferMass": 20}],
        **dict.fromkeys(["fireControl", "adfc", "sensors"], ADVANCED),
        "hangar": [{}, {"isRack": True}],
        "launchTube": [{}, {"catapult": True}],
        "screen": [{"level": n, "area": area} | each for n in (1, 2) for area in (False, True) for each in ADVANCED],
        "bay": [{"type": each, "capacity": 4} for each in ("cargo", "tender")],
        "magazine": STAGES,
        "ecm": [{}, {"area": True}],
        "turret": [BOW],
    },
    "ordnance": {**plain("amt rocketPod salvoLauncher"), "missile": STAGES, "salvo": STAGES},
    "weapons": {
        **plain("pds scatterGun grapeshot spinalNova spinalWave ads submunition gatling particle meson fusion"),
        **plain("boardingTorpedoLauncher"),
        **dict.fromkeys(["spinalBeam", "spinalPlasma", "spinalSingularity"], SPINES),
        **dict.fromkeys(["beam", "emp", "plasmaCannon", "phaser", "transporter", "needle"], classes(4)),
        "pulser": [{"range": "undefined"}, *SPINES],
        "graser": [*classes(4), *classes(3, [{"heavy": True}, {"heavy": True, "highIntensity": True}])],
        "torpedoPulse": LENGTHS,
        "kgun": classes(6, LENGTHS),
        "gravitic": classes(3),
        "pbl": classes(6),
        "mkp": [{"arc": "F"}],
    },
}
TYPES = (
    "standard interceptor attack torpedo graser plasma MKP missile multiRole light lightInterceptor lightAttack assault"
)
HULL = {"points": 80, "rows": 4, "stealth": "0", "streamlining": "none"}


def carrier(**group):
    return {"systems": [{"name": "hangar", "id": "h"}], "fighters": [{"type": "standard", "hangar": "h", **group}]}


def squadron(*boats):
    racked = {"rack": "r", "boats": [{"type": each} for each in boats]}
    return {"systems": [{"name": "gunboatRack", "id": "r"}], "gunboatSquadrons": [racked]}


PLAYED_KEYS = [
    squadron(*["beam"] * 6),
    *({"hull": HULL | {"rows": n}} for n in (3, 5, 6)),
    *({"hull": HULL | {"stealth": n}} for n in "12"),
    *({"hull": HULL | {"streamlining": each}} for each in ("partial", "full")),
    {"armour": [[2, 2], [1, 0]]},
    {"civilian": True},
    {"flawed": True},
    {"orientation": "alpha", "cpv": 400, "class": "Tall", "uuid": "1", "silhouette": "<symbol/>", "hashseed": "1"},
    *(carrier(type=each) for each in TYPES.split()),
    *(carrier(mods=[each]) for each in ("heavy", "fast", "longRange", "ftl", "robot")),
    carrier(number=4),
]
LEFT = {
    "unknown system decoy": {"systems": [{"name": "decoy", "type": "capital"}]},
    "advanced ftl": {"systems": [{"name": "ftl", "advanced": True}]},
    "passenger bay": {"systems": [{"name": "bay", "type": "passenger", "capacity": 4}]},
    "boat bay": {"systems": [{"name": "bay", "type": "boat", "capacity": 4}]},
    "troop bay": {"systems": [{"name": "bay", "type": "troop", "capacity": 4}]},
    "critRules": {"systems": [{"name": "hangar", "id": "h", "critRules": True}]},
    "own magazine": {"ordnance": [{"name": "salvoLauncher", "magazine": each} for each in "ab"]},
    "ace fighters": carrier(skill="ace"),
    "gunboats": squadron(*["beam"] * 4, *["graser"] * 2),
    "beta": {"orientation": "beta"},
    "invaders": {"invaders": [{"type": "marines"}]},
    "extras": {"extras": {"garden": 1}},
    "notes": {"notes": "Built in a hurry"},
}


def remarks(keys):
    design = read_ship(json.loads(built(**keys)), "It")
    return [*design.unknown_systems, *design.notes]


def test_59_of_the_60_types_are_played_with_their_variants():
    parts = [
        (among, {"name": name} | each) for among, types in PLAYED.items() for name in types for each in types[name]
    ]
    assert len({part["name"] for _, part in parts} - {"decoy"}) == 59
    assert [(part, said) for among, part in parts if (said := remarks({among: [part]}))] == []


def test_the_ships_own_keys_and_its_fighters_are_played():
    assert [(keys, said) for keys in PLAYED_KEYS if (said := remarks(keys))] == []


@pytest.mark.parametrize("words", LEFT)
def test_what_is_left_is_named_in_the_reply(words):
    assert words in text(Table().bring(built(**LEFT[words])))
