"""Sharing a living ship's power for one turn: by its standing plan, its orders and what it faces."""

from collections.abc import Iterator
from dataclasses import replace
from math import dist

from rules.battle.battle import battle_of, ships_in
from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import craft_in
from rules.fullthrust.damage.damage_control import jobs_of
from rules.fullthrust.design.power import WOMB, Pools, Preset, Split, sharing_rules
from rules.fullthrust.design.systems import DRIVE, catalogue
from rules.fullthrust.movement.collisions import struck
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.savasku.drones import wombs_to_fill
from rules.fullthrust.savasku.regrowth import funded
from rules.fullthrust.ship import FullThrustShip, Scan
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.positions import Position, on_the_table, table_of_ship
from rules.fullthrust.table.restrictions import event_in_control, move_limits
from rules.fullthrust.table.towing import towed_by
from rules.fullthrust.weapons.registry import WEAPONS

THREATENS_WITHIN = 6
SHOTS_AT_A_CRAFT = 4
WORTH_A_POD = 3
"""The least strength of a group that is worth an interceptor pod."""


def powered(campaign: Campaign, ship: Ship, order: FullThrustOrder) -> FullThrustShip:
    """The ship with this turn's pools, from what its side knows. Any other ship is as it was."""
    ft_ship = campaign.get(FullThrustShip, ship.id)
    if not ft_ship.design.power or ft_ship.pools:
        return ft_ship
    view, plan = View(campaign, 0, ship.side), ft_ship.budget.plan
    jump = ft_ship.budget.jump_cost if order.jump or view.get(Position, ship.id).jumps_on else 0
    kept = _for_point_defence(view, ship)
    if isinstance(plan, Split):
        split = plan._replace(move=max(plan.move, jump)).cut_to(ft_ship.power)
    else:
        split = _by_preset(view, ship, order, plan, jump, kept)
    return ft_ship.replace(pools=Pools(side=ship.side, kept=min(split.attack, kept), **split._asdict()))


def _by_preset(view: View, ship: Ship, order: FullThrustOrder, preset: Preset, jump: int, kept: int) -> Split:
    """What the orders name is paid for before anything that the preset adds."""
    ft_ship = view.get(FullThrustShip, ship.id)
    move = min(ft_ship.power, jump or ft_ship.budget.cost_of_thrust(_thrust_wanted(view, ship, order)))
    left = ft_ship.power - move
    womb = catalogue()[WOMB].numbers["power"]
    repair = womb * min(left // womb, len(wombs_to_fill(view, ship, order)))
    named = funded(ft_ship, order.repairs, left - repair, only_ordered=True)
    repair += sum(named.values())
    defence = ft_ship.budget.screen_power(left - repair) if preset.screens and _faces_beams(view, ship) else 0
    left = max(0, left - repair - defence - kept)
    helpless = not (ft_ship.armed and ft_ship.fire_controls) or ft_ship.lost.count(DRIVE) > 1
    share = left if helpless or _is_calm(view, ship) else min(left, int(preset.repair * ft_ship.power))
    repair += sum(funded(ft_ship, (), share, but=tuple(named)).values())
    return Split(move, 0, defence, repair).cut_to(ft_ship.power)


def _thrust_wanted(view: View, ship: Ship, order: FullThrustOrder) -> int:
    """The least that flies the move. Where more could matter, all that the plan allows."""
    ft_ship, position, move = view.get(FullThrustShip, ship.id), view.get(Position, ship.id), order.move or HOLD
    most, helm = ft_ship.budget.bought_thrust, move_limits(view, ship)
    if position.surface:
        return most * any(use.word == "take off" for use in order.uses)
    late = order.spending("second-guess") or ft_ship.active("pre-cognition") or event_in_control(ft_ship)
    if late or towed_by(view, ship) or (position.orbit and move.change < 0):
        return most
    path = position.fly(helm.nearest(move)).path
    if not position.orbit and struck(table_of_ship(view, ship).bodies, path):
        return most
    enough = (n for n in range(most) if not replace(helm, thrust=n, turn_limit=n).why_not(move))
    unknown = view.options.pace != "one" and (order.intent or not order.move)
    return max(next(enough, most), min(most, sharing_rules().cruise) if unknown else 0)


def _enemies(view: View, ship: Ship) -> Iterator[Ship]:
    return (each for each in ships_in(view, battle_of(view, ship)) if each.active and is_enemy(view, ship, each.side))


def _faces_beams(view: View, ship: Ship) -> bool:
    """Whether any enemy has, or may have, something that screens would weaken."""
    return any(
        enemy.known < Scan.SYSTEMS
        or any(
            WEAPONS[system.type].screened if system.type in WEAPONS else system.spec.role == "weapon"
            for system in enemy.design.systems
        )
        for enemy in (view.get(FullThrustShip, each.id) for each in _enemies(view, ship))
    )


def _is_calm(view: View, ship: Ship) -> bool:
    ft_ship, at = view.get(FullThrustShip, ship.id), view.get(Position, ship.id).at
    return bool(jobs_of(ft_ship)) and not any(
        is_enemy(view, ship, other.side)
        and within(dist(at, view.get(Position, other.id).at), sharing_rules().calm_beyond)
        for other in on_the_table(view, battle_of(view, ship))
    )


def _for_point_defence(view: View, ship: Ship) -> int:
    """Its spicules, or failing those its stingers, and a pod for each salvo or strong group that is close."""
    ft_ship, at = view.get(FullThrustShip, ship.id), view.get(Position, ship.id).at
    hostile = (c for c in craft_in(view, ship.battle, "fighters", "missile", "salvo") if is_enemy(view, ship, c.side))
    near = [craft for craft in hostile if within(dist(at, craft.at), THREATENS_WITHIN)]
    small = (ft_ship.working("spicule") or ft_ship.working("stinger"))[: SHOTS_AT_A_CRAFT * len(near)]
    pods = ft_ship.working("pod-launcher")[: sum(c.sort == "salvo" or c.strength >= WORTH_A_POD for c in near)]
    return sum(system.spec.power for system in (*small, *pods))
