"""Tugs, which may begin a battle with ships attached, and letting those go."""

from collections.abc import Iterable, Sequence

from rules.battle.battle import battle_of
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import Position, on_the_table
from rules.fullthrust.table.towing import attach, towed_by, why_not_tow

RELEASE_WITHIN = 40


class Tow(Device):
    words = ("tow",)
    target = "friend"
    moments = ("prepare",)

    def check(self, job: DeviceContext) -> None:
        tug, load = job.ship, job.target
        if battle_of(job.draft, tug).joined:
            raise Refusal("Ships are attached before a battle, so `tow` goes on the first turn's sheet.")
        if hindrance := why_not_tow(job.draft, tug, load):
            raise Refusal(hindrance)

    def work(self, job: DeviceContext, moment: Moment) -> None:
        attach(job.draft, job.ship, job.target)
        job.draft.announce(f"{job.ship.name} has {job.target.name} in tow.", job.ship.ref, job.target.ref)

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """A friend with guns and no drive, which would otherwise never reach the fight."""
        view, tug = gunner.campaign, gunner.ship
        battle = battle_of(view, tug)
        if battle.joined or not gunner.vessel.design.tows:
            return []
        friends = (ship for ship in on_the_table(view, battle) if ship.side == tug.side)
        stranded = (
            ship for ship in friends if (vessel := view.get(FullThrustShip, ship.id)).armed and not vessel.thrust
        )
        return [self.use(ship=ship.id) for ship in stranded if not why_not_tow(view, tug, ship)][:1]


class Release(Device):
    """They keep the tug's course and speed, and move on their own orders from the next turn."""

    words = ("release",)
    target = "friend"
    moments = ("after-move",)

    def check(self, job: DeviceContext) -> None:
        if job.target not in towed_by(job.draft, job.ship):
            raise Refusal(f"{job.ship.name} does not have {job.target.name} in tow.")

    def work(self, job: DeviceContext, moment: Moment) -> None:
        attach(job.draft, job.ship, job.target)
        job.draft.update(job.draft.get(Position, job.target.id), towed_by=None)
        job.draft.announce(f"{job.ship.name} releases {job.target.name}.", job.ship.ref, job.target.ref)

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        near = any(gunner.distance(enemy) < RELEASE_WITHIN for enemy in enemies)
        return [self.use(ship=ship.id) for ship in towed_by(gunner.campaign, gunner.ship) if near]
