"""How fighters fly their missions, with no order each turn."""

from math import dist

from rules.battle.battle import Battle
from rules.battle.maps.map_view import Point
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import Craft, craft_in, target_of
from rules.fullthrust.craft.dogfights import parting_shots, rivals_in_contact
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.sensors.lock_on import lock_range
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, has_significant_gravity
from rules.fullthrust.table.geometry import course_to, within
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position

STAND_OFF = 3
"""Groups attack from here, so that the map can tell them from their target."""
GUARDED = 12
"""An escort goes for enemy groups this near to its charge."""
MODES = "FGB"


def _towards(start: Point, goal: Point, most: float, stop_short: float) -> Point:
    distance = dist(start, goal)
    share = max(0, min(most, distance - stop_short)) / distance if distance else 0
    return goal if share == 1 else (start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share)


def _reach(campaign: Campaign, target: Ship) -> float:
    return lock_range(campaign, target, fighter_rules()["reach"])


def _stand_off(campaign: Campaign, target: Ship) -> float:
    """Nearer, where the target's defences shorten their reach."""
    return float(STAND_OFF * _reach(campaign, target) / fighter_rules()["reach"])


def _goal(campaign: Campaign, group: Craft, moved: bool) -> tuple[Point, float, Ship | None] | None:
    """Where it is bound, how far short it stops, and the ship there. It never follows one that is cloaked."""
    task = group.task or "intercept"
    foes = [other for other in craft_in(campaign, group.battle, "fighters") if is_enemy(campaign, group, other.side)]

    def place(position: Position) -> Point:
        return position.at if moved else holding_on(campaign, position)

    if task in ("attack", "swarm"):
        target = target_of(campaign, group)
        return target and (place(target[1]), 0 if task == "swarm" else _stand_off(campaign, target[0]), target[0])
    charge = campaign.get(Ship, (group.mission.ship if group.mission else None) or group.mother)
    charge = charge if charge.active else campaign.get(Ship, group.mother)
    position = View(campaign, 0, None).find(Position, charge.id) if charge.active else None
    near = [foe for foe in foes if task == "intercept" or (position and within(dist(foe.at, position.at), GUARDED))]
    if near and task != "return":
        return min((foe.at for foe in near), key=lambda at: dist(at, group.at)), 0, None
    return (place(position), 0 if task == "return" else STAND_OFF / 2, charge) if position else None


def _fly(draft: Draft, group: Craft, most: float, moved: bool) -> Craft:
    if (goal := _goal(draft, group, moved)) is None:
        return group
    point, stop_short, ship = goal
    if ship and has_significant_gravity(ground_of(draft, ship)) and dist(group.at, point) - stop_short > most / 2:
        # A group must have half its move left at the planet's edge, so it waits just out of range.
        stop_short = min(fighter_rules()["reach"] + 1, most / 2 + stop_short)
    at = _towards(group.at, point, most, stop_short)
    course = course_to(at if stop_short else group.at, point) if point != group.at else group.course
    return draft.update(group, at=at, course=course, trail=(*group.trail, group.at))


def speed_of(campaign: Campaign, group: Craft) -> float:
    return float(fighter_type_of(campaign, group).move * fighter_rules()["modes"][group.mode])


def _change_mode(draft: Draft, group: Craft) -> Craft:
    """One step a turn, towards the mode that was ordered or else the one that its mission needs."""
    if not fighter_type_of(draft, group).multimode:
        return group
    target, task = target_of(draft, group), group.task
    close = task == "swarm" and target and dist(group.at, target[1].at) <= fighter_type_of(draft, group).move * 1.25
    wanted = "F" if task == "return" else group.wanted_mode or ("B" if close else "F")
    here, there = MODES.index(group.mode), MODES.index(wanted)
    return draft.update(group, mode=MODES[here + (there > here) - (there < here)])


def _is_held(draft: Draft, group: Craft) -> bool:
    """A group in a dogfight stays in it, unless it is going home. Then slower or equal foes get a free attack."""
    rivals = rivals_in_contact(draft, group)
    if rivals and group.task == "return":
        parting_shots(draft, group, [rival for rival in rivals if speed_of(draft, rival) >= speed_of(draft, group)])
        return draft.find(Craft, group.id) is None
    return bool(rivals)


def fly_groups(draft: Draft, battle: Battle, edition: Edition) -> None:
    """Fleet Book groups move before ships, on a guess. Second-edition ones move after, and see."""
    groups = [
        group for group in craft_in(draft, battle.id, "fighters") if fighter_type_of(draft, group).edition is edition
    ]
    held = {group.id for group in groups if _is_held(draft, group)}
    for id in (group.id for group in groups):
        if (group := draft.find(Craft, id)) and id not in held:
            group = _change_mode(draft, group)
            _fly(draft, group, speed_of(draft, group), moved=edition is Edition.SECOND)


def fly_off_the_deck(draft: Draft, group: Craft) -> None:
    """A group that has just been launched, with half its move if it must climb out of a gravity well."""
    heavy = has_significant_gravity(ground_of(draft, draft.get(Ship, group.mother)))
    _fly(draft, group, speed_of(draft, group) / (2 if heavy else 1), moved=True)


def secondary_moves(draft: Draft, battle: Battle) -> None:
    """A Fleet Book group that guessed wrong spends endurance to put that right, if that lets it attack."""
    for group in craft_in(draft, battle.id, "fighters"):
        most, goal = fighter_type_of(draft, group).secondary_move, _goal(draft, group, moved=True)
        if not most or not goal or not group.mission or rivals_in_contact(draft, group):
            continue
        attack = goal[2] and _reach(draft, goal[2])
        reach = {"attack": attack, "swarm": fighter_rules()["contact"]}.get(group.mission.task)
        short = dist(group.at, goal[0])
        if group.mission.task == "return" and within(short, fighter_rules()["contact"]):
            draft.update(group, at=goal[0])
        elif reach and group.endurance > 1 and reach < short <= reach + most:
            _fly(draft, draft.update(group, endurance=group.endurance - 1), most, moved=True)
