"""Launching plasma bolts. They are placed, by default where their target will be, and burst next turn."""

from collections.abc import Iterable, Sequence
from heapq import nsmallest
from math import dist

from rules.battle.battle import battle_of
from rules.battle.maps.map_view import Point, Token
from rules.battle.teams import team_of
from rules.core.english import listed
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import launch
from rules.fullthrust.craft.ordnance.plasma_bolt import BLAST, BOLT, expected_damage
from rules.fullthrust.craft.tokens import planned_token
from rules.fullthrust.design.systems import System, catalogue
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.fire_arcs import arc_to, arcs_covered
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import Effect, FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import has_significant_gravity
from rules.fullthrust.table.geometry import in_the_way, within
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position, on_the_table, table_of_ship
from rules.fullthrust.table.spots import Spot

TARGETS_WEIGHED = 10
BEYOND = 3
"""How far past its target, or short of it, a bolt may be put."""
CLEARANCE = BLAST + 3
"""How far the computer keeps a bolt from where its friends are bound, since they may yet turn."""


def _is_ready(ft_ship: FullThrustShip, launcher: System) -> bool:
    return all(effect.system != launcher.tag for effect in ft_ship.active(BOLT))


def _aim_point(solver: FireSolver, launcher: System, target: Ship, spot: str = "") -> Point | None:
    """A little short of a target that is just out of reach, and a little past one that is close. A spot is exact."""
    there = solver.campaign.get(Position, target.id)
    if not _is_ready(solver.ft_ship, launcher) or solver.why_unseen(target) or there.hidden_by:
        return None
    here, point, edition = solver.position, holding_on(solver.campaign, there), solver.ft_ship.design.edition
    reach = launcher.spec.numbers["reach"] / (2 if has_significant_gravity(solver.ground) else 1)
    if spot:
        point = Spot.read(spot).point(solver.campaign, here.at, there)
        blocked = in_the_way(table_of_ship(solver.campaign, solver.ship).bodies, (here.at, point))
        if blocked or not within(dist(here.at, point), reach):
            return None
    elif (apart := dist(own := holding_on(solver.campaign, here), point)) < CLEARANCE + BEYOND:
        point = _along(own, point, min(CLEARANCE + BEYOND, apart + BEYOND))
    distance = dist(here.at, point)
    if not within(distance, reach + BEYOND) or arc_to(here, point, edition) not in arcs_covered(launcher, edition):
        return None
    return _along(here.at, point, reach) if distance > reach else point


def _along(start: Point, towards: Point, distance: float) -> Point:
    share = distance / (dist(start, towards) or 1)
    return start[0] + (towards[0] - start[0]) * share, start[1] + (towards[1] - start[1]) * share


def _value(target: FullThrustShip) -> float:
    """Most for an unscreened ship that cannot easily get out of the way. A base's planet stops a bolt."""
    return 0 if target.design.base else expected_damage(1, target.screens) / (2 + target.thrust)


class PlasmaBolts(Device):
    words = ("bolt", "plasma bolt")
    label = "Plasma bolt at"
    effect = f"bursts next turn on all within {BLAST:g} MU, friends too"
    types = tuple(type for type in catalogue() if type.startswith(BOLT))
    fired = True
    target = "enemy"
    places = True
    moments = ("fire",)
    at_will = True

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        solver, launchers = context.solver, context.systems()
        context.needs_aim("plasma bolt")
        unable = [
            launcher for launcher in launchers if not _aim_point(solver, launcher, context.target, context.use.text)
        ]
        if unable and (context.use.tags or unable == launchers):
            tags = listed(launcher.tag for launcher in unable)
            if not any(_is_ready(context.ft_ship, launcher) for launcher in unable):
                raise Refusal(f"{tags} must sit out a turn after firing.")
            where = "there" if context.use.text else f"where {context.target.name} will be"
            raise Refusal(f"{tags} cannot put a bolt {where}: that is out of arc or range.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        fired, trail = [], (context.position.at,)
        for launcher in context.systems():
            if point := _aim_point(context.solver, launcher, context.target, context.use.text):
                resting = Effect(id=BOLT, text=f"{launcher.tag} is recharging", turns=2, system=launcher.tag)
                context.draft.put(context.ft_ship.having(resting))
                size = launcher.spec.numbers["class"]
                launch(context.draft, context.ship, launcher.tag, "salvo", BOLT, at=point, trail=trail, strength=size)
                fired.append(launcher.tag)
        if fired:
            context.has_fired("bolt", fired)

    def placed(self, solver: FireSolver, use: DeviceOrder) -> Iterable[Token]:
        view, target = solver.campaign, solver.campaign.find(Ship, use.ship)
        for each in (each for each in solver.ft_ship.working(*self.types) if each.tag in use.tags or not use.tags):
            if target and (point := _aim_point(solver, each, target, use.text)):
                yield planned_token(view, solver.ship, each.tag, BOLT, solver.position.at, point)

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        """Each where it should burn most, and no friend."""
        view, launchers = solver.campaign, solver.ft_ship.working(*self.types)
        if not any(_is_ready(solver.ft_ship, launcher) for launcher in launchers):
            return []
        ships = on_the_table(view, battle_of(view, solver.ship))
        bound = {ship.id: holding_on(view, view.get(Position, ship.id)) for ship in ships}
        team = team_of(view, solver.ship.battle, solver.ship.side)
        friends = [bound[ship.id] for ship in ships if ship.side in team]
        friends += [solver.position.fly(order.move).path[-1]] if order.move else []
        nearest = nsmallest(TARGETS_WEIGHED, enemies, key=solver.distance)
        values = {enemy.id: _value(view.get(FullThrustShip, enemy.id)) for enemy in nearest}

        def worth(point: Point) -> float:
            return sum(value for id, value in values.items() if dist(bound[id], point) < BLAST)

        chosen: dict[int, list[str]] = {}
        for launcher in launchers:
            points = ((e.id, point) for e in nearest if values[e.id] and (point := _aim_point(solver, launcher, e)))
            safe = {id: point for id, point in points if all(dist(point, at) >= CLEARANCE for at in friends)}
            if safe:
                chosen.setdefault(max((worth(point), id) for id, point in safe.items())[1], []).append(launcher.tag)
        return [self.use(ship=id, tags=tuple(tags)) for id, tags in chosen.items()]
