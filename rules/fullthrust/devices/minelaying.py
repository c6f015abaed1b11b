"""Laying mines, and sweeping them."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.teams import is_enemy
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import craft_in, launch
from rules.fullthrust.craft.events import CraftLaunched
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
    label = "Lay mines"
    effect = "half-way along the move"
    types = ("minelayer",)
    moments = ("after-move",)

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        if not any(context.ft_ship.left_in(layer) for layer in context.systems()):
            raise Refusal(f"{context.ship.name} has laid all its mines.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for layer in (layer for layer in context.systems() if context.ft_ship.left_in(layer)):
            context.draft.update(context.ft_ship, drawn=(*context.ft_ship.drawn, layer.tag))
            launch(context.draft, context.ship, layer.tag, "mine", "mine", at=context.position.halfway)
            context.draft.emit(CraftLaunched(ship=context.ship.ref, what="mine", tags=(layer.tag,)))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        coming = (solver.campaign.get(Position, enemy.id).motion.holding_on() for enemy in enemies)
        return [self.use()] if any(dist(at, solver.position.at) < WORTH_A_MINE for at in coming) else []


class Minesweeper(Device):
    words = ("sweep", "sweep mines")
    label = "Sweep mines"
    effect = "for this turn"
    types = ("minesweeper",)
    moments = ("before-move",)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        context.for_this_turn(SWEEPING, "Sweeping for mines")

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        view, ship = solver.campaign, solver.ship
        mines = (mine for mine in craft_in(view, ship.battle, "mine") if is_enemy(view, ship, mine.side))
        return [self.use()] if any(dist(mine.at, solver.position.at) < WORTH_SWEEPING for mine in mines) else []
