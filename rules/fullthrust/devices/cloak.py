"""The orders to cloak and to uncloak."""

import re
from collections.abc import Iterable, Sequence
from math import ceil, dist

from rules.core.english import count
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Setting
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.sensors.cloaking import expose, vanish
from rules.fullthrust.sensors.timed_cloaks import (
    DEVICE,
    FIELD,
    TIMED_CLOAKS,
    best_timed,
    cloak_numbers,
    raise_for,
    raised,
)
from rules.fullthrust.ship import CLOAK, FullThrustShip
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.towing import towed_by

CLOAKS = ("basic-cloak", "enhanced-cloak", "superior-cloak")
POUNCE = 16
"""The computer closes under cloak, and drops it when it expects to end this near an enemy."""
LEAST_CLOSING = 8
LONGEST_RUN = 3


def _next_range(solver: FireSolver, enemies: Sequence[Ship]) -> float | None:
    places = (solver.campaign.get(Position, enemy.id).motion.holding_on() for enemy in enemies)
    return min((dist(solver.position.motion.holding_on(), at) for at in places), default=None)


class Cloak(Device):
    """It goes up after the ship has fired and before it moves."""

    words = ("cloak",)
    effect = "hides it after it fires; no weapons while cloaked"
    types = (*CLOAKS, *TIMED_CLOAKS)
    takes_text = True
    moments = ("before-move",)

    def spelt(self, view: View, ship: Ship, text: str) -> str:
        """The number alone, of `for 3 turns`."""
        if re.fullmatch("cloak[0-9]*", text):
            return ""
        return re.sub("^for | turns?$", "", text)

    def settings(self, view: View, ship: Ship) -> Iterable[Setting]:
        best = best_timed(view.get(FullThrustShip, ship.id))
        if best is None:
            return [Setting()]
        effect = "off the map" if best == FIELD else "hard to hit"
        turns = range(1, cloak_numbers()["most-turns"] + 1)
        return [
            Setting(str(n), f"Cloak for {count(n, 'turn')}", f"after it fires: {effect}; no weapons") for n in turns
        ]

    def check(self, context: DeviceContext) -> None:
        context.systems()
        position, best, most = context.position, best_timed(context.ft_ship), cloak_numbers()["most-turns"]
        if context.use.text and not best:
            raise Refusal("`cloak` takes no number.")
        if context.use.text not in ("", *map(str, range(1, most + 1))):
            raise Refusal(f"`cloak` takes a number of turns, from 1 to {most}.")
        if raised(context.ft_ship):
            raise Refusal(f"{context.ship.name} is already cloaked, until its turns are up.")
        if best == DEVICE and position.velocity > (fastest := cloak_numbers()["fastest"]):
            raise Refusal(f"A cloaking device does not work above velocity {fastest}.")
        if context.ft_ship.active(CLOAK):
            raise Refusal(f"{context.ship.name} is already cloaked, and stays so until it is ordered to `uncloak`.")
        in_tow = position.towed_by or towed_by(context.draft, context.ship)
        if position.orbit or position.surface or in_tow or position.jumps_on or context.order.jump:
            raise Refusal("A ship cannot cloak in orbit, on the ground, in a tow or in a jump: each tells where it is.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        if best_timed(context.ft_ship):
            raise_for(context.draft, context.ship, int(context.use.text or 1))
        else:
            vanish(context.draft, context.ship)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        coming = _next_range(solver, enemies) or 0
        if not best_timed(solver.ft_ship):
            return [self.use()] if coming > POUNCE * 1.5 else []
        closing = max(LEAST_CLOSING, min(map(solver.distance, enemies), default=0) - coming)
        turns = min(LONGEST_RUN, ceil((coming - POUNCE * 1.5) / closing))
        return [self.use(text=str(turns))] if turns > 0 else []


class Uncloak(Device):
    """It drops at the end of the move, so the ship can fire next turn."""

    words = ("uncloak", "decloak")
    effect = "after the move, so it can fire next turn"
    types = CLOAKS
    moments = ("after-move",)

    def check(self, context: DeviceContext) -> None:
        if not context.ft_ship.active(CLOAK):
            raise Refusal(f"{context.ship.name} is not cloaked.")
        if raised(context.ft_ship):
            raise Refusal(f"The cloak of {context.ship.name} drops when its turns are up, and no sooner.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        expose(context.draft, context.ship, "uncloaks")

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [self.use()] if (_next_range(solver, enemies) or 0) <= POUNCE else []
