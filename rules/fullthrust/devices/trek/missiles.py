"""Launching heavy and antimatter missiles."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.battle import battle_of
from rules.core.ships import Ship
from rules.fullthrust.craft.ordnance.heavy_missile import ANTIMATTER, HEAVY
from rules.fullthrust.damage.antimatter import DICE
from rules.fullthrust.devices.salvo_missiles import Salvoes
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position, on_the_table


class HeavyMissiles(Salvoes):
    words: tuple[str, ...] = ("missile", "missiles", "heavy missile")
    label = "Missile at"
    types: tuple[str, ...] = (HEAVY, "extended-missile", "two-stage-missile")
    ordnance = HEAVY
    launched = "missiles"
    noun = "missile"


class AntimatterMissiles(HeavyMissiles):
    words = ("antimatter", "antimatter missile")
    label = "Antimatter at"
    effect = f"bursts next turn on all within {DICE} MU of its prey, friends too"
    types = (ANTIMATTER,)
    ordnance = ANTIMATTER

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """Never at a ship that a friend is bound to be near."""
        view = solver.campaign
        ships = on_the_table(view, battle_of(view, solver.ship))
        bound = {ship.id: holding_on(view, view.get(Position, ship.id)) for ship in ships}
        friends = [bound[id] for id in bound.keys() - {enemy.id for enemy in enemies}]
        clear = [enemy for enemy in enemies if all(dist(bound[enemy.id], at) > 2 * DICE for at in friends)]
        return super().advise(solver, clear, order)
