"""Turrets in a design, and the book's limits on them and on spinal mounts."""

from collections.abc import Iterator, Sequence
from math import ceil

from rules.core.english import count
from rules.fullthrust.design.systems import Edition, System, clockwise

TURRET = "turret"
MASS_STEP = 50
SPINAL_MASS_A_STEP = 16


def turrets_among(systems: Sequence[System]) -> list[System]:
    """A housed gun's `turret` counts along these, from 1."""
    return [system for system in systems if system.type == TURRET]


def _is_spinal(system: System) -> bool:
    return "width" in system.spec.numbers


def fits_a_turret(system: System) -> bool:
    return bool(system.spec.weapon and system.arcs and not _is_spinal(system))


def gun_mass(gun: System) -> float:
    """With its fewest arcs."""
    cost = gun.spec.cost(Edition.FLEET_BOOK)
    return (cost.mass[0] if isinstance(cost.mass, tuple) else cost.mass) if cost else 0


def turret_cost(systems: Sequence[System]) -> tuple[int, float]:
    """The mass and points of all of them. Each is what it houses, divided by 8 less its arcs."""
    mass, points = 0, 0.0
    for number, turret in enumerate(turrets_among(systems), 1):
        own = ceil(sum(gun_mass(gun) for gun in systems if gun.turret == number) / (8 - len(turret.arcs)))
        cost = turret.spec.fleet_book
        mass, points = mass + own, points + own * (cost.per_mass if cost else 0)
    return mass, points


def with_turret_arcs(systems: Sequence[System]) -> list[System]:
    arcs = {number: turret.arcs for number, turret in enumerate(turrets_among(systems), 1)}
    return [system.replace(arcs=arcs[system.turret]) if system.turret in arcs else system for system in systems]


def taken_out(gun: System) -> System:
    """With its usual arcs."""
    cost = gun.spec.fleet_book
    usual = cost.arcs if cost else "F"
    return gun.replace(
        turret=0, arcs=clockwise(Edition.FLEET_BOOK.arcs if usual == "all" else usual.split(), Edition.FLEET_BOOK)
    )


def mount_faults(systems: Sequence[System], mass: int) -> Iterator[str]:
    steps, turrets = ceil(mass / MASS_STEP), len(turrets_among(systems))
    if turrets > steps:
        yield f"it has {count(turrets, 'turret')}, and the most is one for each {MASS_STEP} mass or part"
    if (spinal := sum(gun_mass(system) for system in systems if _is_spinal(system))) > steps * SPINAL_MASS_A_STEP:
        yield f"its spinal mounts have mass {spinal:g}, and the most at its own mass is {steps * SPINAL_MASS_A_STEP}"
    for system in systems:
        if system.turret > turrets:
            yield f"its {system.name} is in turret {system.turret}, and it has {count(turrets, 'turret')}"
