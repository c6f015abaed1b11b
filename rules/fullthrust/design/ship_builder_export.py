"""Writing a Fleet Book design as the Full Thrust Ship Builder's JSON."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import zip_longest
from typing import Any

from rules.core import data
from rules.core.english import listed
from rules.core.files.decoding import key, parse
from rules.core.refusal import Refusal
from rules.fullthrust.design.carried_craft import GUNBOAT_RACK, PILOTS, SQUADRON
from rules.fullthrust.design.construction import DesignChoices, choices_of
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.limits import legal_arcs, magazines_for
from rules.fullthrust.design.ship_builder_import import read_ship
from rules.fullthrust.design.systems import Edition, System
from rules.fullthrust.design.turrets import TURRET

_ARCS = Edition.FLEET_BOOK.arcs


@cache
def _format() -> dict[str, Any]:
    return data.table("ship-builder")


def builder_ship(design: FullThrustDesign) -> dict[str, Any]:
    """A design with parts that we do not play goes back as it came. Any other is written from its systems' rows."""
    if design.builder_file:
        return {"name": design.name, **parse(design.builder_file)}
    plan = choices_of(design)
    if causes := list(dict.fromkeys(_obstacles(plan))):
        raise Refusal(f"The Ship Builder cannot hold {design.name}: {listed(causes, most=5)}.")
    ship = _ship(plan) | {"class": design.ship_class, "points": design.points}
    again = read_ship(ship, design.name)
    if changed := Counter(design.systems) - Counter(again.systems):
        raise Refusal(f"The Ship Builder cannot hold {design.name}: its {next(iter(changed)).name} would change.")
    return ship


def _obstacles(plan: DesignChoices) -> Iterator[str]:
    if plan.second or plan.power:
        yield "it takes only Fleet Book designs" if plan.second else "it has no Sa'Vasku ships"
        return
    if plan.base:
        yield "it has no bases"
    if plan.mass < _format()["least-mass"]:
        yield f"its least mass is {_format()['least-mass']}"
    if plan.tows % (step := _format()["tows-in-steps-of"]):
        yield f"its tugs tow a multiple of {step}"
    if plan.rows not in _format()["hull-rows"]:
        yield f"it has no hull of {plan.rows} rows"
    yield from (f"its {system.name} has only the book's price" for system in plan.systems if system.price)
    for system in plan.systems:
        if not system.spec.builder:
            yield f"it has no {system.name}"
            continue
        name = system.spec.builder[0]["name"]
        if system.arcs and _left_arc(system) is None:
            yield f"its {system.name} covers only adjacent arcs"
        elif (
            system.arcs
            and not system.turret
            and len(system.arcs) not in (sizes := _format()["arcs"].get(name, range(7)))
        ):
            yield f"its {system.name} covers {listed(map(str, sizes), 'or')} arcs"
        if system.load < (least := _format()["least-capacity"].get(name, 0)):
            yield f"its {system.name} holds {least} or more"
        if system.fighters and (_squadron if system.type == GUNBOAT_RACK else _group)(system.fighters) is None:
            yield f"it has no {system.fighters} fighters"


def _left_arc(system: System) -> str | None:
    ring, size = _ARCS * 2, len(system.arcs)
    return next((arc for n, arc in enumerate(_ARCS) if set(ring[n : n + size]) == set(system.arcs)), None)


def _group(description: str) -> dict[str, Any] | None:
    """Of words such as `4 heavy attack`."""
    types, mods = ({key(name): name for name in _format()[sort]} for sort in ("fighter-types", "fighter-mods"))
    group: dict[str, Any] = {"name": "fighters", "type": "standard", "mods": []}
    for word in map(key, description.split()):
        if word.isdecimal():
            group["number"] = int(word)
        elif word in PILOTS:
            group["skill"] = word
        elif word in mods:
            group["mods"].append(mods[word])
        elif word in types:
            group["type"] = types[word]
        else:
            return None
    return group


def _squadron(description: str) -> dict[str, Any] | None:
    """Of words such as `4 heavy beam gunboats`."""
    words = [key(word).replace("defence", "defense") for word in description.split()]
    type = next((name for name in _format()["gunboat-types"] if key(name) in words), None)
    number = next((int(word) for word in words if word.isdecimal()), SQUADRON)
    squadron = {"boats": [{"type": type}] * number, "mods": ["ftl"] * ("ftl" in words)}
    return (squadron | ({"protection": "heavy"} if "heavy" in words else {})) if type else None


def _part(system: System, id: str) -> dict[str, Any]:
    part, cost = {**system.spec.builder[0], "id": id}, system.spec.fleet_book
    if part["name"] in _format()["one-arc"]:
        part["arc"] = system.arcs[0]
    elif system.turret:
        part |= {"leftArc": "F", "numArcs": min(map(len, legal_arcs(system.type, Edition.FLEET_BOOK)))}
    elif system.arcs:
        part |= {"leftArc": _left_arc(system), "numArcs": len(system.arcs)}
    if system.load or (cost and cost.each):
        part["capacity"] = system.load
    return part


def _ship(plan: DesignChoices) -> dict[str, Any]:
    drives: list[dict[str, Any]] = [{"name": "drive", "thrust": plan.thrust, "advanced": plan.advanced_drive}]
    if plan.ftl:
        drives.append({"name": "ftl", "advanced": False} | ({"transferMass": plan.tows} if plan.tows else {}))
    lists: dict[str, list[dict[str, Any]]] = {"systems": drives, "weapons": [], "ordnance": [], "fighters": []}
    by_id = {f"{system.type}-{n}": system for n, system in enumerate(plan.systems, 1)}
    turrets = [id for id, system in by_id.items() if system.type == TURRET]
    fed: Counter[str] = Counter()
    for id, system in by_id.items():
        part = _part(system, id)
        if magazines := [other for other, each in by_id.items() if each.type in magazines_for(system.type)]:
            part["magazine"] = magazines[fed[system.type] % len(magazines)]
            fed[system.type] += 1
        if system.type == TURRET:
            housed = [other for other, each in by_id.items() if each.turret == turrets.index(id) + 1]
            part |= {"facingArc": part["leftArc"], "weapons": housed}
        if system.type == GUNBOAT_RACK and (squadron := _squadron(system.fighters or "")):
            lists.setdefault("gunboatSquadrons", []).append(squadron | {"rack": id})
        elif system.fighters and (group := _group(system.fighters)):
            lists["fighters"].append(group | {"hangar": id})
        lists[next((name for name, parts in _format()["lists"].items() if part["name"] in parts), "systems")].append(
            part
        )
    layers = list(zip_longest(plan.layers, plan.regenerating, fillvalue=0))
    return {
        "name": plan.name,
        "mass": plan.mass,
        "civilian": plan.merchant,
        "orientation": "alpha",
        "hull": {
            "points": plan.hull,
            "rows": plan.rows,
            "stealth": str(plan.stealth),
            "streamlining": plan.streamlining,
        },
        "armour": [[boxes - some, some] for boxes, some in reversed(layers)],
        **({"flawed": True} if plan.flawed else {}),
        **lists,
    }
