"""The chances of a ship's fire, from what everyone can see: its weapons that work, each at full power."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.fasa.charts.charts import FACES, charts_of
from rules.fasa.crew_efficiency import has_perk
from rules.fasa.design.design import Mount
from rules.fasa.fire.solutions import EDT_BONUS, FasaShot, reach_of
from rules.fasa.house_rules import bears, rule_for
from rules.fasa.movement.geometry import Sight
from rules.fasa.power import allocation
from rules.fasa.power.charges import damage_of
from rules.fasa.power.presets import DEAD_AHEAD
from rules.fasa.power.state import Charge
from rules.fasa.ship import FasaShip


@dataclass(frozen=True)
class Volley:
    shots: Sequence[FasaShot]

    @property
    def mean(self) -> float:
        """An EDT's drain is not damage."""
        return sum(shot.expected for shot in self.shots if shot.effect != "edt")

    @property
    def drain(self) -> float:
        return sum(shot.expected for shot in self.shots if shot.effect == "edt")

    def chance_over(self, points: int) -> float:
        """That its hits come to more damage than this."""
        totals = {0: 1.0}
        for shot in (shot for shot in self.shots if shot.effect != "edt"):
            after: dict[int, float] = defaultdict(float)
            for total, chance in totals.items():
                after[total] += chance * (1 - shot.need / FACES)
                after[min(points + 1, total + shot.points)] += chance * shot.need / FACES
            totals = after
        return totals.get(points + 1, 0.0)


def _shot(campaign: Campaign, fasa_ship: FasaShip, mount: Mount, distance: int) -> Iterator[FasaShot]:
    rule, power = rule_for(campaign.options, mount), fasa_ship.most_power(mount)
    with suppress(Refusal):
        chart = charts_of(campaign).firing_chart(mount.chart)
        if distance > reach_of(rule, power, chart):
            return
        need = chart[distance - 1] + EDT_BONUS * (rule == "edt") + has_perk(campaign, fasa_ship, "gunnery")
        points = damage_of(campaign, fasa_ship, mount, Charge(tag=mount.tag, power=power, left=power, turn=0), distance)
        if need > 0 and points:
            yield FasaShot(mount, min(need, FACES), points, rule if rule in ("epb", "edt") else None)


def volley_at(campaign: Campaign, fasa_ship: FasaShip, seen: Sight) -> Volley:
    options = campaign.options
    able = (mount for mount in fasa_ship.design.mounts if not allocation.why_not_armed(options, fasa_ship, mount))
    bearing = (mount for mount in able if bears(options, mount, seen.arc, seen.quadrants))
    return Volley([shot for mount in bearing for shot in _shot(campaign, fasa_ship, mount, max(1, seen.distance))])


def volley_ahead(campaign: Campaign, fasa_ship: FasaShip, distance: int) -> Volley:
    return volley_at(campaign, fasa_ship, DEAD_AHEAD._replace(distance=distance))


def mean_at_range(campaign: Campaign, fasa_ship: FasaShip, distance: int) -> float:
    return volley_ahead(campaign, fasa_ship, distance).mean
