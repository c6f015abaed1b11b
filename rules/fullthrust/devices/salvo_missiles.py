"""Salvo missiles. They are placed, by default where their target will be if it holds on, and strike next turn."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.maps.map_view import Point, Token
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import CraftMission, launch
from rules.fullthrust.craft.events import Launched
from rules.fullthrust.craft.ordnance.stages import SHORTEST, first_stage
from rules.fullthrust.craft.tokens import planned_token
from rules.fullthrust.design.limits import magazines_for
from rules.fullthrust.design.systems import System
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.fire_arcs import AFT, arc_to
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import CLOAK, Effect, FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import has_significant_gravity
from rules.fullthrust.table.geometry import in_the_way, within
from rules.fullthrust.table.positions import Position, table_of_ship
from rules.fullthrust.table.spots import Spot
from rules.fullthrust.weapons.stats import weapon_stats

LAUNCHER = "salvo-launcher"


def _stores_for(ft_ship: FullThrustShip, launcher: System) -> list[System]:
    """A rack is its own store. Our ruling is that a launcher may draw on any working magazine."""
    if launcher.type != LAUNCHER:
        return [launcher]
    return [store for store in ft_ship.working(*magazines_for(LAUNCHER)) if ft_ship.left_in(store)]


def _solution(solver: FireSolver, launcher: System, target: Ship, spot: str = "") -> tuple[Point, System] | None:
    """The aim point, and the first store whose salvoes can reach it."""
    if solver.why_unseen(target):
        return None
    here, there = solver.position, solver.campaign.get(Position, target.id)
    point = Spot.read(spot).point(solver.campaign, here.at, there)
    if spot and in_the_way(table_of_ship(solver.campaign, solver.ship).bodies, (here.at, point)):
        return None
    arc = arc_to(here, point, solver.ft_ship.design.edition)
    if (
        solver.campaign.get(FullThrustShip, target.id).active(CLOAK)
        or there.hidden_by
        or arc == AFT
        or arc not in launcher.arcs
    ):
        return None
    distance = dist(here.at, point) * (2 if has_significant_gravity(solver.ground) else 1)
    for store in _stores_for(solver.ft_ship, launcher):
        usual = weapon_stats("salvo")["extended-reach" if store.type.startswith("extended") else "reach"]
        if not within(distance, store.spec.numbers.get("reach", usual)):
            continue
        if not store.spec.numbers.get("second-stage"):
            return point, store
        if within(SHORTEST - dist(here.at, point), weapon_stats("salvo")["strikes-within"]):
            return first_stage(here.at, point), store
    return None


class Salvoes(Device):
    words: tuple[str, ...] = ("salvo",)
    label = "Salvo at"
    effect = "strikes next turn, where it will be if it holds on"
    types: tuple[str, ...] = (LAUNCHER, "salvo-rack", "extended-salvo-rack", "two-stage-salvo-rack")
    ordnance = "salvo"
    launched: Launched = "salvo"
    noun = "salvo"
    fired = True
    target = "enemy"
    places = True
    moments = ("fire",)
    at_will = True

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        context.needs_aim(self.noun)
        if context.solver.campaign.get(FullThrustShip, context.target.id).active(CLOAK):
            raise Refusal(f"No {self.noun} can lock on {context.target.name} while it is cloaked.")
        spot = context.use.text
        unable = [each.tag for each in context.systems() if not _solution(context.solver, each, context.target, spot)]
        where = "there" if spot else f"where {context.target.name} will be"
        if unable and (context.use.tags or len(unable) == len(context.systems())):
            raise Refusal(
                f"{listed(unable)} cannot put a {self.noun} {where}: "
                f"that is out of arc or range, or there is no {self.noun} left."
            )

    def work(self, context: DeviceContext, moment: Moment) -> None:
        fired = []
        for launcher in context.systems():
            solution = _solution(context.solver, launcher, context.target, context.use.text)
            if solution and not any(effect.system == launcher.tag for effect in context.ft_ship.active(LAUNCHER)):
                point, store = solution
                ft_ship = context.ft_ship.having(
                    Effect(id=LAUNCHER, text=f"Launched a {self.noun}", turns=1, system=launcher.tag)
                )
                gone = {"drawn": (*ft_ship.drawn, store.tag)} if store.load else {"spent": (*ft_ship.spent, store.tag)}
                context.draft.put(ft_ship.replace(**gone))
                craft = launch(context.draft, context.ship, launcher.tag, "salvo", self.ordnance, at=point)
                craft = context.draft.update(craft, trail=(context.position.at,))
                if store.spec.numbers.get("second-stage"):
                    context.draft.update(
                        craft, endurance=1, mission=CraftMission(task="attack", ship=context.target.id)
                    )
                fired.append(launcher.tag)
        if fired:
            context.has_fired(self.launched, fired)

    def placed(self, solver: FireSolver, use: DeviceOrder) -> Iterable[Token]:
        view, target = solver.campaign, solver.campaign.find(Ship, use.ship)
        for each in (each for each in solver.ft_ship.working(*self.types) if each.tag in use.tags or not use.tags):
            if target and (solution := _solution(solver, each, target, use.text)):
                yield planned_token(view, solver.ship, each.tag, self.ordnance, solver.position.at, solution[0])

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """At the costliest ship that cannot easily get out of the way."""
        launchers = solver.ft_ship.working(*self.types)
        able = [enemy for enemy in enemies if any(_solution(solver, launcher, enemy) for launcher in launchers)]
        afloat = [enemy for enemy in able if not solver.campaign.get(FullThrustShip, enemy.id).design.base]
        best = max(
            afloat,
            key=lambda enemy: enemy.points / (2 + solver.campaign.get(FullThrustShip, enemy.id).thrust),
            default=None,
        )
        return [self.use(ship=best.id)] if best else []
