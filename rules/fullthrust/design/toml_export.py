"""Writing a Full Thrust design as a table of our own TOML."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import Any

from rules.core.refusal import Refusal
from rules.fullthrust.design.carried_craft import usual_craft
from rules.fullthrust.design.construction import choices_of, points_of
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.ship_builder_export import builder_ship
from rules.fullthrust.design.ship_builder_import import read_ship
from rules.fullthrust.design.systems import Edition, System
from rules.fullthrust.design.toml_import import read_design


def table_of(design: FullThrustDesign) -> dict[str, Any] | None:
    """In our own keys if they can say it all, or else in the Ship Builder's."""
    for write, read in ((own_table, read_design), (builder_ship, read_ship)):
        with suppress(Refusal):
            if read(table := write(design), design.name) == design:
                return table
    return None


def own_table(design: FullThrustDesign) -> dict[str, Any]:
    plan = choices_of(design)
    optional = {
        "hull": plan.hull,
        "armour": list(plan.layers) if plan.layers[1:] else sum(plan.layers),
        "regenerating": list(plan.regenerating) if plan.regenerating[1:] else sum(plan.regenerating),
        "stealth": plan.stealth,
        "flawed": plan.flawed,
        "advanced_drive": plan.advanced_drive,
        "merchant": plan.merchant,
        "base": plan.base,
        "tows": plan.tows,
        "streamlining": plan.streamlining.replace("none", ""),
    }
    items = _items(plan.systems, plan.edition, design.points - points_of(plan))
    runs = [(item, len(list(alike))) for item, alike in groupby(items)]
    return {
        "name": plan.name,
        "edition": plan.edition.value,
        "mass": plan.mass,
        **({"power": plan.power} if plan.power else {"thrust": plan.thrust}),
        **({} if plan.ftl else {"ftl": False}),
        **{name: value for name, value in optional.items() if value},
        "systems": [f"{number} {item}" if number > 1 else item for item, number in runs],
    }


def _items(systems: tuple[System, ...], edition: Edition, unlisted: int) -> Iterator[str]:
    """A design keeps only the sum of its unknown systems' points, so the first of them is given it all."""
    for system in systems:
        if cost := system.spec.cost(edition):
            group = system.fighters or "empty" * bool(usual_craft(system.type))
            details = (
                (system.details if system.turret else " ".join(system.arcs))
                or group
                or str(system.load) * bool(cost.each)
            )
            if system.price:
                details = ", ".join(filter(None, (details, f"mass {system.price[0]}, points {system.price[1]}")))
        else:
            details, unlisted = ", ".join([f"points {unlisted}"] * (unlisted > 0) + ["weapon"] * system.armed), 0
        yield f"{system.name} ({details})" if details else system.name
