"""Firing by tap: the target, its arc, the range and the shield. And a hit that was rolled elsewhere."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from rules.battle.battle import enemies_of
from rules.battle.tabletop_choices import MOST_POINTS_LISTED, Offer, TabletopQuestion, by_whom, firers_at, passes
from rules.core.choices import Checkbox, Checklist, Choice
from rules.core.english import count, or_less
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.arcs import DIAGONALS, SIDE_NAMES, shown
from rules.fasa.charts.charts import FACES, charts_of
from rules.fasa.design.design import Mount
from rules.fasa.fire import called_shots
from rules.fasa.fire.commands import Fire, ReportHit, lost_this_phase, require_tables
from rules.fasa.fire.solutions import Bearing, FasaShot
from rules.fasa.phases import Phases
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip

ARC_NAMES = {
    "f": "Forward",
    "p": "Port",
    "s": "Starboard",
    "a": "Aft",
    "fp": "Forward port",
    "fs": "Forward starboard",
    "ap": "Aft port",
    "as": "Aft starboard",
}


def targets_of(view: View, ship: Ship) -> list[Ship]:
    return [enemy for enemy in enemies_of(view, ship) if enemy.active and enemy.game == ship.game]


def shield_label(side: int) -> str:
    return f"Shield {side}, {SIDE_NAMES[side]}"


def _shields(
    view: View, target: Ship, then: Callable[[int], Iterable[Offer]], question: str
) -> Iterator[TabletopQuestion]:
    sides = (side for side in SIDE_NAMES if passes(partial(require_tables, view, target, side)))
    return (TabletopQuestion(shield_label(side), partial(then, side), question=question) for side in sides)


def fire_choices(view: View, ship: Ship) -> Iterator[TabletopQuestion]:
    fasa_ship, power = view.get(FasaShip, ship.id), view.get(Power, ship.id)
    for target in targets_of(view, ship) if not fasa_ship.cloaked else ():
        gunnery = _Gunnery(view, fasa_ship, power, target)
        if next(gunnery.arcs(), None) and passes(partial(require_tables, view, target, 1)):
            condition = view.get(FasaShip, target.id).condition
            yield TabletopQuestion(f"Fire at {target.name}", gunnery.arcs, condition, question="In which of your arcs")


def _summary(shots: Sequence[FasaShot]) -> str:
    expected = sum(shot.points * shot.need / FACES for shot in shots)
    return f"{count(len(shots), 'weapon')}, about {expected:.0f} damage"


@dataclass(frozen=True)
class _Gunnery:
    view: View
    fasa_ship: FasaShip
    power: Power
    target: Ship

    def _bearing(self, arc: str, distance: int) -> Bearing:
        return Bearing(self.view, self.fasa_ship, self.target, distance, arc)

    def _bearing_on(self, arc: str) -> list[Mount]:
        armed = (mount for mount in self.fasa_ship.design.mounts if self.power.charge(mount.tag))
        return [mount for mount in armed if passes(partial(self._bearing(arc, 1).require_arc, mount))]

    def _shots(self, mounts: Sequence[Mount], arc: str, distance: int) -> Iterator[FasaShot]:
        for mount in mounts:
            with suppress(Refusal):
                yield self._bearing(arc, distance).shot(self.power, mount)[1]

    def _reach(self, mounts: Sequence[Mount]) -> range:
        charts = charts_of(self.view).firing
        return range(1, max((len(charts.get(mount.chart, ())) for mount in mounts), default=0) + 1)

    def arcs(self) -> Iterator[TabletopQuestion]:
        """A diagonal is offered only for a heavy weapon that is centred on it."""
        for arc, name in ARC_NAMES.items():
            mounts = self._bearing_on(arc)
            if arc in DIAGONALS and all(mount.quadrant != arc for mount in mounts):
                continue
            if any(next(self._shots(mounts, arc, distance), None) for distance in self._reach(mounts)):
                detail = f"{shown(arc)}: {count(len(mounts), 'armed weapon')}"
                yield TabletopQuestion(name, partial(self._ranges, mounts, arc), detail, question="At what range")

    def _ranges(self, mounts: Sequence[Mount], arc: str) -> Iterator[TabletopQuestion]:
        for distance in self._reach(mounts):
            if shots := list(self._shots(mounts, arc, distance)):
                weapons = partial(self._weapons, shots, arc, distance)
                sides = partial(_shields, self.view, self.target, weapons, _summary(shots))
                yield TabletopQuestion(
                    count(distance, "hex", "hexes"), sides, _summary(shots), question="On which shield"
                )

    def _weapons(self, shots: Sequence[FasaShot], arc: str, distance: int, side: int) -> Iterator[Offer]:
        tags, ship = " ".join(shot.mount.tag for shot in shots), self.view.get(Ship, self.fasa_ship.id)
        fire = Fire(ship=f"#{ship.id}", target=f"#{self.target.id}", weapon=tags, range=distance, arc=arc, side=side)
        yield Choice("Fire", fire)
        if shots[1:]:
            boxes = [
                Checkbox(s.mount.tag, s.mount.tag, f"{s.points} damage on {or_less(s.need)}: {s.mount.name}")
                for s in shots
            ]
            yield Checklist("Only some", lambda: boxes, lambda picked: fire.replace(weapon=" ".join(picked)))
        may_aim = passes(partial(called_shots.require_called_shots, self.view, ship, self.fasa_ship))
        if may_aim and next(self._aims(fire), None):
            yield TabletopQuestion("Aim", partial(self._aims, fire), question="At what")

    def _aims(self, fire: Fire) -> Iterator[Choice]:
        banks = {mount.bank: mount.name for mount in self.view.get(FasaShip, self.target.id).design.mounts}
        for word, detail in (dict.fromkeys(called_shots.SYSTEMS, "") | banks).items():
            if passes(partial(called_shots.aim_named, self.view, self.target, fire.side, word)):
                yield Choice(f"Fire at its {word}", fire.replace(aim=word), detail)


def hit_choices(view: View, ship: Ship) -> Iterable[Offer]:
    if not view.get(Phases, ship.battle or 0).phase:
        return ()

    def points(by: str, side: int) -> Iterator[Choice]:
        for damage in range(1, MOST_POINTS_LISTED + 1):
            yield Choice(count(damage, "point"), ReportHit(ship=f"#{ship.id}", damage=damage, side=side, by=by))

    def shields(by: str) -> Iterator[TabletopQuestion]:
        return _shields(view, ship, partial(points, by), "How many points, before the shield")

    firers = [
        firer
        for firer in firers_at(view, ship)
        if firer is None or firer.active or firer.game != ship.game or lost_this_phase(view, firer)
    ]
    return by_whom(firers, shields, "On which shield")
