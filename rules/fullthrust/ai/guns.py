"""Tables of the damage that one ship may expect to do to another, for searches that try many places."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import atan2, pi

from rules.battle.maps.map_view import Point
from rules.core.ships import Ship
from rules.fullthrust.defences.registry import Defences, defended, own_defences
from rules.fullthrust.fire.solutions import Battery, FireSolver, expected_of_a_die, one_of_each_source
from rules.fullthrust.ship import Alert, FullThrustShip
from rules.fullthrust.table.geometry import arc_of
from rules.fullthrust.table.positions import is_surface_base
from rules.fullthrust.weapons.weapon import ShotConditions

SECTORS = 24
"""Two to a point of the clock. Every arc of either edition is a whole number of them."""
SECTORS_TO_A_RADIAN = SECTORS / 2 / pi
FURTHEST = 80
"""MU. No weapon is reckoned with beyond it."""
FireTable = Sequence[Sequence[float]]
"""By sector clockwise from the bow, and then by whole MU."""


@lru_cache(maxsize=1024)
def _table(batteries: tuple[tuple[Battery, int], ...], aim: ShotConditions, defences: Defences, blur: int) -> FireTable:
    """Each battery comes with what it reads of the target."""
    if blur:
        sharp = _table(batteries, aim, defences, 0)
        blurred = {row: _blurred(row, blur) for row in set(sharp)}
        return [blurred[row] for row in sharp]
    aims = [aim._replace(distance=distance + 1) for distance in range(FURTHEST)]
    each = {
        b.tag: [_expected(b, defended(aim._replace(reading=reading), b.weapon, defences)) for aim in aims]
        for b, reading in batteries
    }

    @cache
    def summed(tags: tuple[str, ...]) -> tuple[float, ...]:
        return tuple(sum(each[tag][n] for tag in tags) for n in range(FURTHEST))

    def sector(off_the_bow: float) -> tuple[float, ...]:
        arc = arc_of(off_the_bow, aim.edition)
        bearing = (b for b, _ in batteries if arc in b.arcs and abs(off_the_bow) < (b.weapon.cone or 360) / 2)
        return summed(tuple(b.tag for b in one_of_each_source(bearing)))

    return [sector(((n + 0.5) * 360 / SECTORS + 180) % 360 - 180) for n in range(SECTORS)]


def _expected(battery: Battery, aim: ShotConditions) -> float:
    return dice * expected_of_a_die(battery.weapon, aim) if (dice := battery.dice(aim)) else 0


def _blurred(row: Sequence[float], blur: int) -> tuple[float, ...]:
    padded, width = [*[row[0]] * blur, *row, *[0.0] * blur], 2 * blur + 1
    return tuple(sum(padded[n : n + width]) / width for n in range(len(row)))


class Guns:
    """One ship's weapons against one other."""

    def __init__(self, solver: FireSolver, target: FullThrustShip, rolls: bool = False) -> None:
        """`rolls` asks for them as they would be after a roll."""
        self._rolled = solver.position.rolled != rolls
        edition = solver.ft_ship.design.edition
        self._aim = ShotConditions(edition, 0, target.screens, buried=is_surface_base(solver.campaign, target))
        self._defences = own_defences(solver.campaign, target)
        able = solver.batteries if solver.firecons and solver.ft_ship.alert is not Alert.WHITE else ()
        ship = solver.campaign.get(Ship, target.id)
        self._batteries = tuple((battery, battery.weapon.reads(solver.campaign, ship)) for battery in able)
        self._tables: dict[int, FireTable] = {}
        self._sharp = self.table(0)
        self.most = max(row[0] for row in self._sharp)

    def table(self, blur: int) -> FireTable:
        """`blur` is the MU by which the range may be out."""
        if blur not in self._tables:
            table = _table(self._batteries, self._aim, self._defences, blur)
            self._tables[blur] = table[::-1] if self._rolled else table
        return self._tables[blur]

    def __call__(self, at: Point, facing: int, target: Point, distance: float) -> float:
        if distance >= FURTHEST:
            return 0
        sector = int(atan2(target[0] - at[0], target[1] - at[1]) * SECTORS_TO_A_RADIAN + SECTORS)
        return self._sharp[(sector - 2 * facing) % SECTORS][int(distance)]
