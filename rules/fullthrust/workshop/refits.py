"""Changes to a design that keep it legal. A ship grows to hold what is added to it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil

from rules.fullthrust.design.carried_craft import price_of, usual_craft
from rules.fullthrust.design.construction import (
    HOLOFIELD,
    LEAST_CAPITAL_MASS,
    LEAST_FLAWED_MASS,
    NOT_WITH_A_HOLOFIELD,
    DesignChoices,
    faults,
    mass_used,
    percent,
    room,
)
from rules.fullthrust.design.design import GREATEST_MASS, MOST_LAYERS, MOST_SYSTEMS, design_rules
from rules.fullthrust.design.limits import HULL_ROWS, arc_faults, legal_arcs, magazine_faults, magazines_for
from rules.fullthrust.design.systems import Edition, System, catalogue, clockwise, with_variants
from rules.fullthrust.design.turrets import TURRET, taken_out, turrets_among

MOST_THRUST = 10
FIRST_MAGAZINE = 3
"""How many rounds a new magazine holds."""


def is_legal(plan: DesignChoices) -> bool:
    if not 1 <= plan.mass <= GREATEST_MASS or len(plan.systems) > MOST_SYSTEMS or len(plan.layers) > MOST_LAYERS:
        return False
    return not (faults(plan) or any(arc_faults(plan.systems, plan.edition)) or any(magazine_faults(plan.systems)))


def with_mass(plan: DesignChoices, mass: int) -> DesignChoices:
    """A Fleet Book hull grows, if need be, to stay a tenth of the mass."""
    return replace(plan, mass=mass, hull=0 if plan.second else max(plan.hull, percent(10, mass)))


def grown(plan: DesignChoices) -> DesignChoices | None:
    """At the least mass, from its own up, that holds it all. None if it is illegal at that mass."""
    capital = plan.second and any(system.spec.capital for system in plan.systems)
    plan = with_mass(plan, max(plan.mass, LEAST_CAPITAL_MASS * capital, LEAST_FLAWED_MASS * plan.flawed))
    while plan.mass <= GREATEST_MASS and (over := mass_used(plan) - room(plan)) > 0:
        plan = with_mass(plan, plan.mass + ceil(over))
    return plan if is_legal(plan) else None


def smallest(plan: DesignChoices) -> DesignChoices | None:
    """A second-edition class limits its extra parties, so the least mass that holds them may be illegal."""
    tried = (grown(replace(plan, mass=size.up_to + 1)) for size in design_rules(plan.edition).classes)
    return grown(replace(plan, mass=1)) or next((each for each in tried if each and each.mass < plan.mass), None)


def new_system(type: str, edition: Edition) -> System:
    """With its usual arcs and load."""
    system, cost = System.of(type), catalogue()[type].cost(edition)
    assert cost
    usual = clockwise(edition.arcs if cost.arcs == "all" else cost.arcs.split(), edition)
    return system.replace(
        arcs=_nearest_arcs(type, usual, edition),
        load=max(system.load, FIRST_MAGAZINE * bool(system.spec.feeds)),
        fighters=usual_craft(type),
    )


def _nearest_arcs(type: str, arcs: Sequence[str], edition: Edition) -> tuple[str, ...]:
    """The legal set that loses fewest of these, and then adds fewest."""
    return min(legal_arcs(type, edition), key=lambda legal: (len(set(arcs) - set(legal)), len(legal), "A" in legal))


def added(plan: DesignChoices, system: System) -> DesignChoices:
    """A first launcher comes with a magazine."""
    magazines = [type for type in magazines_for(system.type) if catalogue()[type].cost(plan.edition)]
    needed = [] if any(map(plan.count, magazines)) else [new_system(type, plan.edition) for type in magazines[:1]]
    return replace(plan, systems=(*plan.systems, system, *needed))


def removed(plan: DesignChoices, system: System) -> DesignChoices:
    """Launchers go with their last magazine, and a magazine with its last launcher. A turret's guns stay."""
    rest = list(plan.systems)
    if system.type == TURRET:
        gone = turrets_among(rest).index(system) + 1
        rest = [taken_out(s) if s.turret == gone else s.replace(turret=s.turret - (s.turret > gone)) for s in rest]
    rest.remove(system)
    if (launcher := system.spec.feeds) and not any(each.spec.feeds == launcher for each in rest):
        rest = [each for each in rest if each.type != launcher]
    return replace(plan, systems=tuple(_without_spare_magazines(rest)))


def _without_spare_magazines(systems: Sequence[System]) -> Iterator[System]:
    unfed = [system.type for system in systems]
    for system in systems:
        if not system.spec.feeds:
            yield system
        elif system.spec.feeds in unfed:
            unfed.remove(system.spec.feeds)
            yield system


def swapped(plan: DesignChoices, old: System, new: System) -> DesignChoices:
    n = plan.systems.index(old)
    return replace(plan, systems=(*plan.systems[:n], new, *plan.systems[n + 1 :]))


def made_legal(plan: DesignChoices) -> DesignChoices | None:
    """The nearest legal design to an imported one: without what has no price, and with arcs that the book allows."""
    fighters, kept = design_rules(plan.edition).fighters, []
    for system in (system for system in plan.systems if system.spec.cost(plan.edition)):
        known = [word for word in (system.fighters or "").split() if word in fighters]
        group = system.fighters
        if group and price_of(group, plan.edition) is None:
            group = known[-1] if known else usual_craft(system.type)
        kept.append(system.replace(arcs=_nearest_arcs(system.type, system.arcs, plan.edition), fighters=group))
    if any(system.type in with_variants(NOT_WITH_A_HOLOFIELD) for system in kept):
        kept = [system for system in kept if system.type != HOLOFIELD]
    kept = list(_without_spare_magazines(kept))
    plan = replace(plan, systems=tuple(kept), rows=HULL_ROWS, thrust=min(plan.thrust, MOST_THRUST))
    for launcher in {system.type: system for system in kept if magazines_for(system.type)}.values():
        rest = list(plan.systems)
        rest.remove(launcher)
        plan = added(replace(plan, systems=tuple(rest)), launcher)
    return grown(plan)
