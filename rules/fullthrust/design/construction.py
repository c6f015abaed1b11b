"""Building a design from its parts: hull rows, what comes free, the design rules and the points."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache, lru_cache
from math import ceil, floor

from rules.core.english import count
from rules.fullthrust.design.carried_craft import price_of
from rules.fullthrust.design.design import FullThrustDesign, ShipClass, design_rules
from rules.fullthrust.design.hull_rows import split_rows
from rules.fullthrust.design.power import thrust_for
from rules.fullthrust.design.systems import Edition, System, catalogue, numbered, with_variants
from rules.fullthrust.design.turrets import mount_faults, turret_cost, with_turret_arcs

STREAMLINING = {"none": 0, "partial": 1, "full": 2}
LEAST_CAPITAL_MASS = 37
BASE_ARCS = 3
LEAST_FLAWED_MASS = 60
FLAWED_PRICE = Fraction(4, 5)
HOLOFIELD = "holofield"
NOT_WITH_A_HOLOFIELD = ("screen", "area-screen", "stealth-field")


@lru_cache(maxsize=4096)
def percent(share: float, mass: int) -> int:
    """The Fleet Book rounds to the nearest, halves up, and never below 1."""
    return max(1, floor(Fraction(str(share)) * mass / 100 + Fraction(1, 2))) if share else 0


@dataclass(frozen=True)
class DesignChoices:
    """What a design's author chose. `hull`, `layers` and `rows` are the Fleet Book's alone."""

    name: str
    edition: Edition
    mass: int
    thrust: int
    systems: tuple[System, ...]
    ftl: bool = True
    merchant: bool = False
    base: bool = False
    tows: int = 0
    streamlining: str = "none"
    hull: int = 0
    layers: tuple[int, ...] = ()
    """Of armour, from the outside in."""
    regenerating: tuple[int, ...] = ()
    stealth: int = 0
    flawed: bool = False
    advanced_drive: bool = False
    advanced_ftl: bool = False
    power: int = 0
    """Of a living ship, which buys its thrust turn by turn and so has none here."""
    rows: int = 4
    unlisted: tuple[int, int] = (0, 0)
    """The mass and points that the author gives for systems that we do not know."""

    @property
    def second(self) -> bool:
        return self.edition is Edition.SECOND

    @property
    def ship_class(self) -> ShipClass:
        return design_rules(self.edition).class_of(self.mass, self.merchant)

    def count(self, type: str) -> int:
        return sum(system.type == type for system in self.systems)

    @property
    def priced(self) -> bool:
        """Whether the edition has a price for every part."""
        groups = (price_of(s.fighters, self.edition) for s in self.systems if s.fighters)
        return all(s.spec.cost(self.edition) for s in self.systems) and None not in groups


def build(plan: DesignChoices, points: int, ship_class: str = "", notes: tuple[str, ...] = ()) -> FullThrustDesign:
    thrust = thrust_for(plan.mass, plan.power) if _has_a_drive_node(plan) else plan.thrust
    drives = [System.of(type) for type, fitted in (("drive", thrust), ("ftl", plan.ftl)) if fitted]
    return FullThrustDesign(
        name=plan.name,
        points=points,
        mass=plan.mass,
        edition=plan.edition,
        ship_class=ship_class or plan.ship_class.name,
        merchant=plan.merchant,
        thrust=thrust,
        rows=_rows(plan),
        armour=sum(plan.layers),
        layers=plan.layers if len(plan.layers) > 1 else (),
        regenerating=plan.regenerating,
        stealth=plan.stealth,
        flawed=plan.flawed,
        advanced_drive=plan.advanced_drive or _has_a_drive_node(plan),
        power=plan.power,
        crew_factors=0 if plan.second or plan.power else ceil(plan.mass / (50 if plan.merchant else 20)),
        systems=numbered([*with_turret_arcs(plan.systems), *free_systems(plan), *drives]),
        notes=notes,
        base=plan.base,
        tows=plan.tows,
        streamlining=plan.streamlining,
    )


def choices_of(design: FullThrustDesign) -> DesignChoices:
    """What `build` was given, as far as the design shows it."""
    second = design.edition is Edition.SECOND
    plan = DesignChoices(
        name=design.name,
        edition=design.edition,
        mass=design.mass,
        thrust=0 if design.power else design.thrust,
        systems=(),
        ftl=any(system.type == "ftl" for system in design.systems),
        merchant=design.merchant,
        base=design.base,
        tows=design.tows,
        streamlining=design.streamlining,
        hull=0 if second else design.hull,
        layers=design.armour_layers,
        regenerating=design.regenerating,
        stealth=design.stealth,
        flawed=design.flawed,
        advanced_drive=design.advanced_drive and not design.power,
        power=design.power,
        rows=4 if second else len(design.rows),
    )
    free = Counter(system.type for system in free_systems(plan))
    chosen = []
    for system in design.systems:
        free[system.type] -= 1
        if system.spec.role != "drive" and free[system.type] < 0:
            chosen.append(system.replace(tag=system.spec.tag))
    return replace(plan, systems=tuple(chosen))


def _rows(plan: DesignChoices) -> tuple[int, ...]:
    if not plan.second:
        return split_rows(plan.hull, plan.rows, spares_first=True)
    rules = design_rules(plan.edition)
    rows = rules.class_of(plan.mass).rows + ceil(max(0, plan.mass - 100) / rules.supership_step)
    boxes = ceil(plan.mass / (4 if plan.merchant else 2))
    return tuple(row for row in split_rows(boxes, rows, spares_first=False) if row)


def free_systems(plan: DesignChoices) -> list[System]:
    firecons = plan.ship_class.firecons
    if plan.second and not plan.merchant:
        firecons += max(0, plan.mass - 100) // design_rules(plan.edition).supership_step
    return [System.of("fire-control")] * firecons + [System.of("damage-control")] * plan.ship_class.parties


def _systems_cost(plan: DesignChoices) -> tuple[float, int]:
    """The mass and points of all that is fitted."""
    mass, points = map(float, plan.unlisted)
    for its_mass, its_points in filter(None, (system.price for system in plan.systems)):
        mass, points = mass + its_mass, points + its_points
    fitted = Counter((s.type, 1 if s.turret else len(s.arcs), s.load, s.fighters) for s in plan.systems if not s.price)
    aboard = _change_prices().intersection(system.type for system in plan.systems)
    for sort, number in fitted.items():
        own_mass, own_points = _cost(*sort, number, plan.edition, plan.mass, aboard)
        mass, points = mass + own_mass, points + own_points
    turret_mass, turret_points = turret_cost(plan.systems)
    return mass + turret_mass, ceil(points + turret_points)


@cache
def _change_prices() -> frozenset[str]:
    costs = (spec.cost(edition) for spec in catalogue().values() for edition in Edition)
    return frozenset(type for cost in costs if cost for type in (*cost.per_mass_with, *cost.mass_with))


@lru_cache(maxsize=4096)
def _cost(
    type: str,
    arcs: int,
    load: int,
    fighters: str | None,
    number: int,
    edition: Edition,
    ship_mass: int,
    aboard: frozenset[str],
) -> tuple[float, float]:
    """The mass and points of a number of like systems. `aboard` is the ship's systems that change others' prices."""
    cost = catalogue()[type].cost(edition) if type in catalogue() else None
    if cost is None:
        return 0, 0
    mass, points = (
        price[min(arcs, len(price)) - 1] if isinstance(price, tuple) else price for price in (cost.mass, cost.points)
    )
    mass = next((lighter for other, lighter in cost.mass_with.items() if other in aboard), mass)
    # Two screen generators take 10% of the ship between them, which may round otherwise than 5% twice.
    together, times = (number, 1) if cost.pooled else (1, number)
    mass = max(mass * together, percent(cost.percent * together, ship_mass)) + ceil(cost.each * load)
    rate = next((rate for other, rate in cost.per_mass_with.items() if other in aboard), None)
    points = points + cost.per_mass * mass if rate is None else rate * mass
    points += cost.points_each * load + cost.points_percent * ship_mass / 100
    return times * mass, times * (points + ((fighters and price_of(fighters, edition)) or 0))


def _has_a_drive_node(plan: DesignChoices) -> bool:
    return bool(plan.power) and not plan.base


def mass_of_node(design: FullThrustDesign, system: System) -> int:
    """Of one of a living ship's systems."""
    if system.spec.role == "core":
        return system.load
    if system.spec.role == "drive":
        return percent(10, design.mass)
    return ceil(_cost(system.type, len(system.arcs), system.load, None, 1, design.edition, design.mass, frozenset())[0])


def _structure_mass(plan: DesignChoices) -> int:
    """A Fleet Book ship's hull, armour, drives and streamlining."""
    shares = (5 * plan.thrust, 10 * _has_a_drive_node(plan), 10 * STREAMLINING[plan.streamlining])
    return (
        plan.power + plan.hull + sum(plan.layers) + ftl_mass(plan) + sum(percent(share, plan.mass) for share in shares)
    )


def ftl_mass(plan: DesignChoices) -> int:
    """A Fleet Book tug's drive is larger by a fifth of what it tows."""
    return percent(10 * plan.ftl, plan.mass) + (percent(20, plan.tows) if plan.tows else 0)


def mass_used(plan: DesignChoices) -> float:
    """By a second-edition ship's systems, or by all of a Fleet Book ship's parts."""
    return _systems_cost(plan)[0] + (0 if plan.second else _structure_mass(plan))


def room(plan: DesignChoices) -> int:
    """The most that `mass_used` may be."""
    if not plan.second:
        return plan.mass
    return ceil(plan.mass * (Fraction(1, 10) if plan.merchant else Fraction(2 if plan.ftl else 3, 4)))


def points_of(plan: DesignChoices) -> int:
    _, systems = _systems_cost(plan)
    if not plan.second:
        advanced = plan.advanced_drive * percent(5 * plan.thrust, plan.mass) + plan.advanced_ftl * ftl_mass(plan)
        outer_layers = sum(2 * n * boxes for n, boxes in enumerate(reversed(plan.layers)))
        coatings = 2 * sum(plan.regenerating) + 2 * plan.stealth * (plan.hull + sum(plan.layers))
        points = plan.mass + 2 * _structure_mass(plan) + advanced + outer_layers + coatings + systems
        return ceil(points * FLAWED_PRICE) if plan.flawed else points
    hull = plan.mass * (1.5 if plan.merchant else 2) * (1 + STREAMLINING[plan.streamlining] / 4)
    ftl = plan.mass * plan.ftl * (3 if plan.tows else 1)
    return ceil(hull) + ftl + ceil(plan.mass * plan.thrust * plan.ship_class.drive) + systems


def faults(plan: DesignChoices) -> list[str]:
    """Every way in which a plan breaks its edition's design rules."""
    return [*(_second_edition_faults(plan) if plan.second else _fleet_book_faults(plan)), *_role_faults(plan)]


def _living_faults(plan: DesignChoices) -> Iterator[str]:
    for name in dict.fromkeys(s.name for s in plan.systems if s.known and s.spec.living != bool(plan.power)):
        yield f"a Sa'Vasku ship grows no {name}" if plan.power else f"a {name} needs a Sa'Vasku ship, with `power`"
    if not plan.power:
        return
    if plan.second or plan.thrust or plan.advanced_drive:
        yield "a ship with `power` is a Fleet Book design, and buys its thrust each turn: give it no drive"
    if plan.layers[1:] or plan.streamlining != "none" or plan.tows:
        yield "a Sa'Vasku ship has one layer of armour at most, and is neither streamlined nor a tug"
    if plan.stealth or plan.regenerating or plan.flawed:
        yield "a Sa'Vasku ship has no stealth hull or regenerating armour, and is never flawed"
    if not (plan.base or thrust_for(plan.mass, plan.power)):
        yield f"its power of {plan.power} cannot buy thrust 1"


def _role_faults(plan: DesignChoices) -> Iterator[str]:
    yield from _living_faults(plan)
    if plan.tows and not plan.ftl:
        yield "a tug needs an FTL drive"
    if plan.second and plan.tows and (not plan.merchant or plan.tows > plan.mass):
        yield "a second-edition tug is a merchant, and tows no more than its own mass"
    if plan.base and (plan.second or plan.thrust or plan.ftl):
        yield "a base is a Fleet Book design with `thrust = 0` and `ftl = false`"
    ring, covered = plan.edition.arcs * 2, {arc for system in plan.systems for arc in system.arcs}
    if plan.base and not any(covered <= set(ring[n : n + BASE_ARCS]) for n in range(len(ring) // 2)):
        yield f"a base's weapons cover {BASE_ARCS} adjacent arcs at most between them, such as `(FP F FS)`"


def _second_edition_faults(plan: DesignChoices) -> Iterator[str]:
    rules = design_rules(plan.edition)
    if (mass := mass_used(plan)) > room(plan):
        yield f"its systems have mass {mass:g}, and there is room for {room(plan)}"
    if plan.thrust > rules.most_thrust:
        yield f"it has thrust {plan.thrust}, and the most is {rules.most_thrust}"
    screens = 1 if plan.merchant else rules.most_screens
    if plan.count("screen") > screens:
        yield f"it has screen level {plan.count('screen')}, and the most is {screens}"
    if plan.count("damage-control") > plan.ship_class.parties:
        yield f"it may add {count(plan.ship_class.parties, 'damage control party', 'damage control parties')} at most"
    for system in {system.type: system for system in plan.systems if system.known}.values():
        if plan.merchant and system.type not in rules.merchant_systems:
            yield f"a merchant may fit only C batteries, PDAF, submunitions and one screen, so no {system.name}"
        elif system.spec.capital and plan.mass < LEAST_CAPITAL_MASS:
            yield f"its {system.name} needs a capital ship, of mass {LEAST_CAPITAL_MASS} or more"


def defence_faults(plan: DesignChoices) -> Iterator[str]:
    if plan.flawed and plan.mass < LEAST_FLAWED_MASS:
        yield f"a flawed design needs mass {LEAST_FLAWED_MASS} or more"
    if plan.count(HOLOFIELD) and any(system.type in with_variants(NOT_WITH_A_HOLOFIELD) for system in plan.systems):
        yield "a holofield does not work beside a screen or a stealth field"


def _fleet_book_faults(plan: DesignChoices) -> Iterator[str]:
    yield from defence_faults(plan)
    yield from mount_faults(plan.systems, plan.mass)
    if (mass := mass_used(plan)) > plan.mass:
        yield f"its parts have mass {mass:g}, and the ship only {plan.mass}"
    if plan.hull < percent(10, plan.mass):
        yield f"its hull of {plan.hull} is under a tenth of its mass, which is {percent(10, plan.mass)}"
