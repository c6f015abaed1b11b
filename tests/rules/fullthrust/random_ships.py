"""Legal Fleet Book designs made of random rows of `data/systems`."""

from rules.core.refusal import Refusal
from rules.fullthrust.design.carried_craft import types_and_mods, usual_craft
from rules.fullthrust.design.limits import legal_arcs, magazines_for
from rules.fullthrust.design.systems import Edition, System, catalogue
from rules.fullthrust.design.toml_import import read_design
from rules.fullthrust.design.turrets import TURRET, fits_a_turret

BOOK = Edition.FLEET_BOOK
ROWS = {type: spec for type, spec in catalogue().items() if spec.fleet_book and spec.role not in ("drive", "core")}
MASSES = (60, 90, 130, 180, 250, 400)


def _items(chance, type):
    """The system, and whatever it needs to be of use."""
    spec = ROWS[type]
    details = " ".join(chance.choice(legal_arcs(type, BOOK)))
    if spec.fleet_book.arcs and chance.random() < 0.7:
        details = ""
    if usual_craft(type):
        types, mods = types_and_mods(type, BOOK)
        details = " ".join((*chance.sample(sorted(mods), chance.randint(0, 1)), chance.choice(sorted(types))))
    yield f"{type} ({details})" if details else type
    if type == TURRET:
        guns = [
            t for t, row in ROWS.items() if fits_a_turret(System.of(t).replace(arcs=("F",) * bool(row.fleet_book.arcs)))
        ]
        yield from (f"{gun} (turret)" for gun in chance.sample([gun for gun in guns if not ROWS[gun].living], 2))
    if spec.feeds:
        yield spec.feeds
    yield from magazines_for(type)[:1]


def _hull(chance, living):
    if living:
        return {"power": chance.randint(12, 40), "armour": chance.randint(0, 6)}
    armour = [chance.randint(1, 5) for _ in range(chance.choice([0, 1, 1, 2, 3]))]
    return {
        "thrust": chance.choice([1, 2, 4, 4, 6]),
        "armour": armour,
        "regenerating": [chance.choice([0, 0, boxes]) for boxes in armour],
        "stealth": chance.choice([0, 0, 0, 1, 2]),
        "flawed": chance.random() < 0.1,
        "advanced-drive": chance.random() < 0.3,
        "tows": chance.choice([0, 0, 0, 150]),
        "streamlining": chance.choice(["none", "none", "none", "partial"]),
    }


def random_design(chance, name):
    """As a design file's table. Half of its systems are weapons."""
    living = chance.random() < 0.12
    rows = [type for type, spec in ROWS.items() if spec.living == living]
    weapons, others = ([type for type in rows if bool(ROWS[type].weapon) == armed] for armed in (True, False))
    while True:
        types = [*chance.choices(weapons, k=4), *chance.choices(others, k=4)]
        types += ["cortex"] * 2 if living else ["fire-control", *["marines"] * chance.choice([0, 0, 2])]
        table = {"name": name, "edition": BOOK.value, **_hull(chance, living)}
        table["systems"] = [item for type in types for item in _items(chance, type)]
        for mass in MASSES:
            table |= {"mass": mass, "hull": mass // 5}
            try:
                read_design(table, name)
            except Refusal:
                continue
            return table
