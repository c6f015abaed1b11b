"""The nova cannon. For the turn that it fires, the ship has no thrust, no screens and no other weapon."""

from collections.abc import Iterable, Sequence

from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import launch
from rules.fullthrust.craft.nova_and_wave_blasts import dice_on
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.table.positions import Position


def blast_is_worth_it(solver: FireSolver, type: str) -> bool:
    """It would sweep an enemy at once, and no friend."""
    here, view = solver.position, solver.campaign
    ships = (
        ship for ship in view.all(Ship) if ship.battle == solver.ship.battle and ship.active and ship != solver.ship
    )
    places = ((ship.side, there.at) for ship in ships if (there := view.find(Position, ship.id)))
    swept = {side for side, at in places if dice_on(here.at, here.facing, type, 0, at)}
    return bool(swept) and all(is_enemy(view, solver.ship, side) for side in swept)


class NovaCannon(Device):
    words = ("nova",)
    label = "Fire the nova cannon"
    effect = "dead ahead; no thrust, screens or other weapons"
    types = ("nova-cannon",)
    fired = True
    moments = ("prepare", "fire")

    def check(self, context: DeviceContext) -> None:
        context.systems()
        context.needs_weapons()

    def work(self, context: DeviceContext, moment: Moment) -> None:
        if moment == "prepare":
            context.for_this_turn("nova-cannon", "Firing its nova cannon: no thrust, screens or other weapons")
            return
        for cannon in context.systems():
            launch(context.draft, context.ship, cannon.tag, "blast", cannon.type)
        context.has_fired("nova-cannon", (cannon.tag for cannon in context.systems()))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [self.use()] if blast_is_worth_it(solver, "nova-cannon") else []
