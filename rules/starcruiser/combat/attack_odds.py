"""The exact chances of an attack, from what the reader knows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.combat.gunnery import CRITICAL, Laser, armour_save, guns_bearing, systems_at, target_modifier
from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.design import StarCruiserDesign
from rules.starcruiser.orders.preview import enemies_seen
from rules.starcruiser.records import HexPosition
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import Location, Tables, tables_of
from rules.starcruiser.units import largest_flight, ship_unit

MOST_RANGES = 4
_Harm = tuple[int, int, int]
"""Hull damage, and how many fixtures and power plants are out."""


class AttackChances(NamedTuple):
    distance: int
    totals: tuple[float, ...]
    """The chance of each amount of hull damage, from none to all that the ship has left."""
    flight: tuple[int, str] | None = None
    """The number and type of the missiles. None for guns."""

    @property
    def mean(self) -> float:
        return sum(points * chance for points, chance in enumerate(self.totals))

    @property
    def kill(self) -> float:
        return self.totals[-1]


class CruiserOdds(NamedTuple):
    now: AttackChances | None
    """As the ships stand. None unless the target is in sight, and a gun has a shot."""
    guns_now: tuple[str, ...]
    end_on: tuple[AttackChances, ...]
    """For all the guns at each range, and for the largest flight of each missile."""


def _after_a_hit(harm: _Harm, where: Location, damage: int, design: StarCruiserDesign) -> _Harm:
    points, fixtures, power = harm
    if where == "fixture" and fixtures < len(systems_at(design, where)):
        return points, fixtures + 1, power
    if where == "power" and not power:
        return points, fixtures, 1
    return points + damage * (CRITICAL if where == "critical" else 1), fixtures, power


def chances(
    tables: Tables, target: StarCruiserShip, lasers: Sequence[Laser], apart: int, modifier: int
) -> AttackChances:
    """The target is taken to have every system working, since its repairs are sealed."""
    die, design, hull = tables.die, target.design, target.hull_left
    faces = [tables.location(face) for face in range(1, die + 1)]
    places = {where: faces.count(where) / die for where in faces}
    states: dict[_Harm, float] = {(0, 0, 0): 1.0}
    for laser in lasers:
        if not (shot := long_shot(laser.damage, apart)):
            continue
        hits = max(0, die + 1 - tables.need(laser.bonus + modifier + shot[1])) / die
        pierces = hits * (1 - armour_save(tables, design) / die)
        after: dict[_Harm, float] = defaultdict(float)
        for harm, chance in states.items():
            after[harm] += chance * (1 - pierces)
            for where, share in places.items():
                points, fixtures, power = _after_a_hit(harm, where, shot[0], design)
                after[(hull, 0, 0) if points >= hull else (points, fixtures, power)] += chance * pierces * share
        states = after
    totals = [0.0] * (hull + 1)
    for (points, _, _), chance in states.items():
        totals[points] += chance
    return AttackChances(apart, tuple(totals))


def _end_on(view: View, firer: StarCruiserShip, target: StarCruiserShip) -> Iterator[AttackChances]:
    tables, design, modifier = tables_of(view), firer.design, target.design.profile[0] - target.design.screens
    guns = [Laser(tag, gun.damage, firer.cq + design.targeting + gun.accuracy) for tag, gun in design.guns.items()]
    for apart in range(1, min(MOST_RANGES, max((gun.damage for gun in guns), default=0)) + 1):
        yield chances(tables, target, guns, apart, modifier)
    for type in (type for type in design.ordnance if type.shots):
        number = min(type.count, largest_flight(view, firer.id, type))
        shots = [Laser("", type.damage, firer.cq + type.accuracy)] * (number * type.shots)
        yield chances(tables, target, shots, 1, modifier)._replace(flight=(number, type.name))


def odds_against(view: View, ship: Ship, target: Ship) -> CruiserOdds:
    """A target that is a blip gets the same answer as one that is not detected."""
    firer, victim = view.get(StarCruiserShip, ship.id), view.find(StarCruiserShip, target.id)
    if victim is None:
        raise Refusal(f"{ship.name} is a Star Cruiser ship, and {target.name} is not.")
    if ship.id == target.id:
        raise Refusal(f"Name a target other than {ship.name}.")
    if gone := next((each for each in (ship, target) if not each.afloat), None):
        raise Refusal(f"{gone.name} is out of the fight: {gone.state}.")
    if not (end_on := tuple(_end_on(view, firer, victim))):
        raise Refusal(f"{ship.name} has no guns or missiles.")
    position = view.find(HexPosition, ship.id)
    if position and not position.aboard and ship.active:
        own = ship_unit(view, ship.id)
        for enemy in (enemy for enemy in enemies_seen(view, ship.battle or 0, own) if enemy.key[0] == target.id):
            if lasers := guns_bearing(view, own, enemy):
                now = chances(tables_of(view), victim, lasers, own.range_to(enemy), target_modifier(own, enemy))
                return CruiserOdds(now, tuple(laser.tag for laser in lasers), end_on)
    return CruiserOdds(None, (), end_on)
