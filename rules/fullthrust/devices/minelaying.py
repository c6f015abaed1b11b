"""Laying mines, and sweeping them."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import craft_in, expected_place, launch
from rules.fullthrust.craft.mines import SWEEPING
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.table.positions import Position

WORTH_A_MINE = 12
WORTH_SWEEPING = 24


class Minelayer(Device):
    """Each layer drops one, half-way along the ship's move."""

    words = ("lay", "lay mine", "lay mines", "mine")
    types = ("minelayer",)
    moments = ("after-move",)

    def check(self, job: DeviceContext) -> None:
        job.needs_weapons()
        if not any(job.vessel.left_in(layer) for layer in job.systems()):
            raise Refusal(f"{job.ship.name} has laid all its mines.")

    def work(self, job: DeviceContext, moment: Moment) -> None:
        for layer in (layer for layer in job.systems() if job.vessel.left_in(layer)):
            job.draft.update(job.vessel, drawn=(*job.vessel.drawn, layer.tag))
            launch(job.draft, job.ship, layer.tag, "mine", "mine", at=job.position.halfway)
            job.draft.announce(f"{job.ship.name} lays a mine.", job.ship.ref)

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        coming = (expected_place(gunner.campaign.get(Position, enemy.id)) for enemy in enemies)
        return [self.use()] if any(dist(at, gunner.position.at) < WORTH_A_MINE for at in coming) else []


class Minesweeper(Device):
    words = ("sweep", "sweep mines")
    types = ("minesweeper",)
    moments = ("before-move",)

    def work(self, job: DeviceContext, moment: Moment) -> None:
        job.for_this_turn(SWEEPING, "Sweeping for mines")

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        mines = (
            mine for mine in craft_in(gunner.campaign, gunner.ship.battle, "mine") if mine.side != gunner.ship.side
        )
        return [self.use()] if any(dist(mine.at, gunner.position.at) < WORTH_SWEEPING for mine in mines) else []
