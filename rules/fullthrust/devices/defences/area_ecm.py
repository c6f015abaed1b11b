"""The order to switch on an area ECM device for a turn."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from math import dist

from rules.battle.battle import battle_of
from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.craft.fighter_types import fighter_rules
from rules.fullthrust.craft.ordnance.registry import ORDNANCE
from rules.fullthrust.craft.point_defence import danger_of
from rules.fullthrust.defences.ecm import AREA_ECM, AreaEcm
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.sensors.lock_on import lock_range
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position, on_the_table
from rules.fullthrust.weapons.stats import weapon_stats

ENEMIES_WEIGHED = 6


class JamArea(Device):
    words = ("area ecm", "jam")
    label = "Area ECM"
    effect = f"covers friends within {AreaEcm.reach:g} MU; only point defence fires this turn"
    types = (AREA_ECM,)
    by_mount = False
    moments = ("prepare",)

    def work(self, context: DeviceContext, moment: Moment) -> None:
        context.for_this_turn(AREA_ECM, "Area ECM on: it covers friends, and cannot fire", stops=("weapons",))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """When the craft that would lose their lock are a greater danger than its own fire."""
        view, ship = solver.campaign, solver.ship
        cut = len(solver.ft_ship.working(AREA_ECM)) * weapon_stats("ecm")["lock"]
        crafts = craft_in(view, ship.battle, "fighters", "missile", "salvo") if cut else ()
        hostile = [craft for craft in crafts if is_enemy(view, ship, craft.side)]
        if not hostile:
            return []
        friends = (each for each in on_the_table(view, battle_of(view, ship)) if not is_enemy(view, ship, each.side))
        places = {
            each: view.get(Position, each.id).at for each in friends if within(solver.distance(each), AreaEcm.reach)
        }
        spared = 0.0
        for craft in (each for each in hostile if each.sort != "salvo" or ORDNANCE[each.type].locks_on):
            prey = min(places, key=lambda each: dist(craft.at, places[each]))
            reach = lock_range(view, prey, fighter_rules()["reach"], missile=craft.sort != "fighters")
            distance = dist(craft.at, places[prey])
            spared += danger_of(craft) * (within(distance, reach) and not within(distance, reach - cut))
        nearest = nsmallest(ENEMIES_WEIGHED, enemies, key=solver.distance)
        outgoing = max((sum(shot.expected for shot in solver.shots(enemy)) for enemy in nearest), default=0)
        return [self.use()] if spared > outgoing else []
