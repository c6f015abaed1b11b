"""What a ship's weapons may be expected to do, by range."""

from dataclasses import dataclass
from functools import lru_cache
from math import sqrt

from rules.core.names import fold
from rules.core.options import Options
from rules.fasa.charts.charts import FACES, Charts
from rules.fasa.design.design import Module, Mount
from rules.fasa.fire.solutions import EDT_BONUS, reach_of
from rules.fasa.house_rules import keeps_to_a_quadrant, rule_for
from rules.fasa.movement.geometry import Sight
from rules.fasa.power.allocation import why_not_armed
from rules.fasa.power.charges import EPB_HEXES_A_POWER
from rules.fasa.ship import FasaShip

DRAIN_WORTH = 0.6
"""Of a point that an EDT drains, as damage."""


@dataclass(frozen=True, eq=False)
class RatedWeapon:
    mount: Mount
    rule: Module | None
    power: int
    arcs: str
    quadrant: str | None
    chances: tuple[float, ...]
    """By range from 0, as is `expected`, which is at full power."""
    expected: tuple[float, ...]

    @property
    def reach(self) -> int:
        return len(self.expected) - 1

    def at(self, distance: int) -> float:
        return self.expected[distance] if distance < len(self.expected) else 0

    def bears(self, seen: Sight) -> bool:
        return seen.arc in self.arcs or self.quadrant in seen.quadrants

    def cost_at(self, distance: int) -> int:
        """An EPB takes only what its range needs."""
        return min(self.power, max(0, distance - 1) // EPB_HEXES_A_POWER + 1) if self.rule == "epb" else self.power


def rated_weapons(options: Options, charts: Charts, fasa_ship: FasaShip) -> tuple[RatedWeapon, ...]:
    """Those that anyone can see to be in working order."""
    return tuple(
        _rated(
            mount,
            rule_for(options, mount),
            keeps_to_a_quadrant(options, mount),
            fasa_ship.most_power(mount),
            fasa_ship.state_of(mount) == "repaired",
            tuple(charts.firing.get(mount.chart, ())),
            _plasma_row(charts, mount),
        )
        for mount in fasa_ship.design.mounts
        if not why_not_armed(options, fasa_ship, mount)
    )


def _plasma_row(charts: Charts, mount: Mount) -> tuple[int, ...] | None:
    rows = (row for name, row in charts.plasma.items() if fold(name) == fold(mount.table or ""))
    return next(rows, ()) if mount.table else None


@lru_cache(maxsize=1024)
def _rated(
    mount: Mount,
    rule: Module | None,
    narrow: bool,
    power: int,
    repaired: bool,
    chart: tuple[int, ...],
    plasma: tuple[int, ...] | None,
) -> RatedWeapon:
    def damage(distance: int) -> float:
        if mount.takes_any_power and not mount.damage:
            return power * DRAIN_WORTH if rule == "edt" else power + mount.bonus_at(distance)
        full = mount.damage if plasma is None else sum(plasma[distance - 1 : distance])
        return full // 2 if repaired and not mount.takes_any_power else full

    reach = reach_of(rule, power, chart)
    chances = [min(1, (need + EDT_BONUS * (rule == "edt")) / FACES) for need in chart[:reach]] or [0]
    expected = [chance * damage(distance) for distance, chance in enumerate(chances, 1)]
    quadrant = mount.quadrant if narrow else mount.arcs if rule == "heavy_disruptor" else None
    arcs = "" if narrow else mount.arcs
    return RatedWeapon(mount, rule, power, arcs, quadrant, (chances[0], *chances), (expected[0], *expected))


@lru_cache(maxsize=16384)
def firepower(weapons: tuple[RatedWeapon, ...], power: int, distance: int, arc: str | None = None) -> float:
    """From the best use of so much power. With no `arc`, in whichever is best."""
    if arc is None:
        return max(firepower(weapons, power, distance, each) for each in "fpsa")
    total, bearing = 0.0, (weapon for weapon in weapons if arc in weapon.mount.arcs)
    for weapon in sorted(bearing, key=lambda weapon: -weapon.at(distance) / weapon.cost_at(distance)):
        spent = min(power, cost := weapon.cost_at(distance))
        total, power = total + weapon.at(distance) * spent / cost, power - spent
    return total


def past_shield(damage: float, shield: float) -> float:
    """What gets past a shield, of fire that does this much on average. Luck lets some of a weak volley through."""
    over = damage - shield
    return (over + sqrt(over * over + 0.4 * damage * shield)) / 2
