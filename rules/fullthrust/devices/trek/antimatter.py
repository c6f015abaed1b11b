"""The suicide charge, and what becomes of damaged antimatter."""

from collections.abc import Iterable, Iterator, Sequence

from rules.battle.battle import battle_of
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.ordnance.heavy_missile import ANTIMATTER
from rules.fullthrust.damage.antimatter import DICE, burst_aboard
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Upkeep
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import on_the_table

CHARGE = "suicide-charge"
LAST_SHARE = 5
"""The computer blows up a ship only when it has one part in this many of its hull."""


def _use_up(draft: Draft, ship: Ship, tags: Sequence[str]) -> None:
    ft_ship = draft.get(FullThrustShip, ship.id)
    lost, wrecked = (tuple(tag for tag in each if tag not in tags) for each in (ft_ship.lost, ft_ship.beyond_repair))
    draft.update(ft_ship, spent=(*ft_ship.spent, *tags), lost=lost, beyond_repair=wrecked)


class Detonate(Device):
    words = ("self-destruct", "self destruct", "detonate")
    effect = f"{DICE}d6 a charge on its own hull, and a blast to {DICE} MU"
    danger = "it blows itself up"
    types = (CHARGE,)
    moments = ("fire",)

    def work(self, context: DeviceContext, moment: Moment) -> Iterable[Hit]:
        tags = [charge.tag for charge in context.systems()]
        _use_up(context.draft, context.ship, tags)
        return burst_aboard(context.draft, context.ship, "ordered", DICE, len(tags))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """When it is nearly gone, and boarders may take it or only enemies are in the blast."""
        if solver.ft_ship.hull_left * LAST_SHARE > solver.ft_ship.design.hull:
            return []
        ships = on_the_table(solver.campaign, battle_of(solver.campaign, solver.ship))
        near = [ship for ship in ships if ship.id != solver.ship.id and within(solver.distance(ship), DICE)]
        return [self.use()] if (near or solver.ft_ship.boarders) and all(ship in enemies for ship in near) else []


class DamagedAntimatter(Upkeep):
    def work(self, draft: Draft, ship: Ship) -> Iterator[Hit]:
        ft_ship = draft.get(FullThrustShip, ship.id)
        for system in (ft_ship.system(tag) for tag in ft_ship.lost if tag not in ft_ship.cold):
            if system.type == ANTIMATTER:
                _use_up(draft, ship, [system.tag])
                yield from burst_aboard(draft, ship, "missile", 1)
            elif system.type == CHARGE:
                with sealed_if_hidden(draft, ship.id):
                    die = draft.dice.die(f"damaged charge: {ship.name}")
                if die >= system.spec.numbers["bursts-on"]:
                    _use_up(draft, ship, [system.tag])
                    yield from burst_aboard(draft, ship, "charge", DICE)
