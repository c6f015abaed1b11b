"""The Fleet Book's limits on arcs and magazines. A design that breaks them plays as written, as a house design."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import combinations

from rules.core.english import count, listed
from rules.fullthrust.design.construction import choices_of, defence_faults, mass_used, percent
from rules.fullthrust.design.design import FullThrustDesign
from rules.fullthrust.design.systems import Edition, System, catalogue, clockwise
from rules.fullthrust.design.turrets import mount_faults

HULL_ROWS = 4


def _runs(size: int, edition: Edition) -> list[tuple[str, ...]]:
    ring = edition.arcs * 2
    return list(dict.fromkeys(clockwise(ring[n : n + size], edition) for n in range(len(edition.arcs))))


@cache
def legal_arcs(type: str, edition: Edition) -> tuple[tuple[str, ...], ...]:
    """Every set that a mount may cover, the narrowest first. A system with no arcs has only the empty one."""
    cost = catalogue()[type].cost(edition)
    if not (cost and cost.arcs):
        return ((),)
    sizes = cost.spans or range(1, cost.most_arcs + 1)
    if cost.fixed:
        return (clockwise(cost.arcs.split(), edition),)
    if edition is Edition.SECOND and not cost.spans:
        return tuple(arcs for size in sizes for arcs in combinations(("P", "F", "S"), size))
    runs = (arcs for size in sizes for arcs in _runs(size, edition))
    return tuple(arcs for arcs in runs if edition is Edition.FLEET_BOOK or "A" not in arcs)


@cache
def magazines_for(type: str) -> tuple[str, ...]:
    return tuple(other for other, spec in catalogue().items() if spec.feeds == type)


def arc_faults(systems: Sequence[System], edition: Edition) -> Iterator[str]:
    for system in systems:
        cost = system.spec.cost(edition)
        if cost and cost.spans and not system.turret and system.arcs not in legal_arcs(system.type, edition):
            spans, every = cost.spans, len(edition.arcs)
            sizes = listed((str(size) for size in spans if size < every), "or")
            if spans == tuple(range(1, len(spans) + 1)) and spans[1:]:
                allowed = "adjacent arcs" if len(spans) == every else f"up to {len(spans)} adjacent arcs"
            else:
                some = sizes and f"{sizes} {'arc' if sizes == '1' else 'adjacent arcs'}"
                allowed = listed(filter(None, (some, f"all {every}" * (every in spans))), "or")
            yield f"a {system.name} covers {' '.join(system.arcs)}, where the book gives {allowed}"


def magazine_faults(systems: Sequence[System]) -> Iterator[str]:
    """Each launcher has one magazine, which may feed others too."""
    types = [system.type for system in systems if system.known]
    fed = (catalogue()[type].feeds or type for type in types)
    for launcher in filter(magazines_for, dict.fromkeys(fed)):
        launchers, magazines = types.count(launcher), sum(map(types.count, magazines_for(launcher)))
        name = catalogue()[launcher].name.lower()
        if not magazines:
            yield f"it has no magazine, so its {name}s have nothing to fire"
        elif magazines > launchers:
            yield f"it has {count(magazines, 'magazine')} for {count(launchers, name)}, and each needs its own"


def irregularities(design: FullThrustDesign) -> list[str]:
    """Its mass is weighed only if all of it is played as its file says."""
    found = [*arc_faults(design.systems, design.edition), *magazine_faults(design.systems)]
    found += (
        f"its {s.name} has its author's mass and points: {s.price[0]} and {s.price[1]}"
        for s in design.systems
        if s.price
    )
    if design.edition is Edition.FLEET_BOOK:
        plan = choices_of(design)
        found += defence_faults(plan)
        found += mount_faults(design.systems, design.mass)
        if len(design.rows) != HULL_ROWS and design.hull >= HULL_ROWS:
            found.append(f"its hull has {count(len(design.rows), 'row')}, where the book gives {HULL_ROWS}")
        if design.hull < percent(10, design.mass):
            found.append(f"its hull of {design.hull} is under a tenth of its mass")
        if plan.priced and not design.builder_file and (used := mass_used(plan)) > design.mass:
            found.append(f"its parts have mass {used:g}, and the ship only {design.mass}")
    return list(dict.fromkeys(found))
