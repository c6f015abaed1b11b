"""How fighters fly their missions, with no order each turn, or to where they are placed."""

from math import dist, inf

from rules.battle.battle import Battle
from rules.battle.maps.map_view import Point
from rules.battle.teams import is_enemy
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import Craft, craft_in, target_of
from rules.fullthrust.craft.dogfights import parting_shots, rivals_in_contact, speed_of
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.craft.interception import intercepts
from rules.fullthrust.craft.screening import charge_of, screened_by
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.sensors.lock_on import lock_range
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, has_significant_gravity
from rules.fullthrust.table.geometry import course_to, within
from rules.fullthrust.table.orbit_and_landing import holding_on
from rules.fullthrust.table.positions import Position, is_on_the_table
from rules.fullthrust.table.spots import Spot

ALONGSIDE = 1.5
"""How far from its charge an escort or a screen flies."""
GUARDED = 12
"""An escort goes for enemy groups this near to its charge."""
MODES = "FGB"
Goal = tuple[Point, float, Ship | None]
"""Where a group is bound, how far short it stops, and the ship there."""


def towards(start: Point, goal: Point, most: float, stop_short: float = 0) -> Point:
    distance = dist(start, goal)
    share = max(0, min(most, distance - stop_short)) / distance if distance else 0
    return goal if share == 1 else (start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share)


def reach_of(campaign: Campaign, group: Craft, target: Ship) -> float:
    return lock_range(campaign, target, fighter_type_of(campaign, group).reach)


def _stand_off(campaign: Campaign, group: Craft, target: Ship) -> float:
    """Nearer, where the target's defences shorten its reach."""
    fit = fighter_type_of(campaign, group)
    return fit.stand_off * reach_of(campaign, group, target) / fit.reach


def _placed(campaign: Campaign, group: Craft, moved: bool) -> Goal | None:
    """None if the ship that it was placed by has gone from sight."""
    public = View(campaign, 0, None)
    if not (group.placement and (there := public.find(Position, group.placement.ship))):
        return None
    own = public.find(Position, group.mother)
    ours = group.at if own is None else own.trail[0] if moved and own.trail else own.at
    ship = campaign.get(Ship, there.id)
    point = Spot.read(group.placement.spot).point(campaign, ours, there, moved)
    return point, 0, ship if within(dist(point, there.at), fighter_rules()["reach"]) else None


def _mission_goal(campaign: Campaign, group: Craft, moved: bool) -> Goal | None:
    """It never follows a ship that is cloaked."""
    task = group.task or "intercept"

    def place(position: Position) -> Point:
        return position.at if moved else holding_on(campaign, position)

    if task == "wait":
        return None
    if task in ("attack", "swarm"):
        target = target_of(campaign, group)
        return target and (place(target[1]), _stand_off(campaign, group, target[0]) * (task == "attack"), target[0])
    charge = charge_of(campaign, group)
    foes = [c for c in craft_in(campaign, group.battle, "fighters") if is_enemy(campaign, group, c.side)]
    if task == "intercept" and not foes and intercepts(campaign, group):
        foes = [c for c in craft_in(campaign, group.battle, "missile", "salvo") if is_enemy(campaign, group, c.side)]
        foes = [c for c in foes if within(dist(c.at, group.at), speed_of(campaign, group) + fighter_rules()["reach"])]
    near = [foe for foe in foes if task == "intercept" or (charge and within(dist(foe.at, charge[1].at), GUARDED))]
    if near and task not in ("return", "screen"):
        return min((foe.at for foe in near), key=lambda at: dist(at, group.at)), 0, None
    return charge and (place(charge[1]), 0 if task == "return" else ALONGSIDE, charge[0])


def _fly(draft: Draft, group: Craft, most: float, moved: bool) -> Craft:
    return _fly_to(draft, group, most, _placed(draft, group, moved) or _mission_goal(draft, group, moved))


def _fly_to(draft: Draft, group: Craft, most: float, goal: Goal | None) -> Craft:
    if goal is None:
        return group
    point, stop_short, ship = goal
    if ship and has_significant_gravity(ground_of(draft, ship)) and dist(group.at, point) - stop_short > most / 2:
        # A group must have half its move left at the planet's edge, so it waits just out of range.
        stop_short = min(fighter_type_of(draft, group).reach + 1, most / 2 + stop_short)
    at = towards(group.at, point, most, stop_short)
    course = course_to(at if stop_short else group.at, point) if point != group.at else group.course
    return draft.update(group, at=at, course=course, trail=(*group.trail, group.at))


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
    """A group stays in a dogfight, unless it is going home or is placed. Then foes as fast get a free attack.

    One that refuses dogfights has already taken that attack.
    """
    rivals = [] if "refuse" in group.tactics else rivals_in_contact(draft, group)
    if rivals and (group.task == "return" or group.placement):
        parting_shots(draft, group, [rival for rival in rivals if speed_of(draft, rival) >= speed_of(draft, group)])
        return draft.find(Craft, group.id) is None
    return any(map(_stands, rivals))


def _stands(group: Craft) -> bool:
    return "refuse" not in group.tactics


def join_screens(draft: Draft, battle: Battle) -> None:
    """Before anything moves: the groups that are beside the ships that they screen, and free to go with them."""
    for group in craft_in(draft, battle.id, "fighters"):
        if (ship := screened_by(draft, group)) and not group.placement and not rivals_in_contact(draft, group):
            draft.update(group, keeps_with=ship.id)


def fly_with_screened_ships(draft: Draft, battle: Battle) -> None:
    """At any speed."""
    public = View(draft, 0, None)
    for group in (group for group in craft_in(draft, battle.id, "fighters") if group.keeps_with):
        there = public.find(Position, group.keeps_with)
        if there and is_on_the_table(public, public.get(Ship, there.id)):
            _fly_to(draft, group, inf, (there.at, ALONGSIDE, None))


def fly_groups(draft: Draft, battle: Battle, edition: Edition) -> None:
    """Fleet Book groups move before ships, on a guess. Second-edition ones move after, and see."""
    groups = craft_in(draft, battle.id, "fighters")
    groups = [group for group in groups if fighter_type_of(draft, group).edition is edition and not group.keeps_with]
    held = {group.id for group in groups if draft.find(Craft, group.id) and _is_held(draft, group)}
    for id in (group.id for group in groups):
        if (group := draft.find(Craft, id)) and id not in held:
            group = _change_mode(draft, group)
            group = _fly(draft, group, speed_of(draft, group), moved=edition is Edition.SECOND)
            if fighter_type_of(draft, group).robot:
                _second_move(draft, group, moved=False)


def fly_off_the_deck(draft: Draft, group: Craft) -> None:
    """A group that has just been launched, with half its move if it must climb out of a gravity well."""
    heavy = has_significant_gravity(ground_of(draft, draft.get(Ship, group.mother)))
    _fly(draft, group, speed_of(draft, group) / (2 if heavy else 1), moved=True)


def secondary_moves(draft: Draft, battle: Battle) -> None:
    """Once ships have moved. Robots have made theirs already, and can only pursue or land."""
    for group in craft_in(draft, battle.id, "fighters"):
        _second_move(draft, group, moved=True)


def _second_move(draft: Draft, group: Craft, moved: bool) -> None:
    """A Fleet Book group that is out of reach pursues the ship that it has just attacked, at any speed and no cost.

    Otherwise it spends endurance on a second move, if that lets it attack.
    """
    fit, goal = fighter_type_of(draft, group), _mission_goal(draft, group, moved)
    if not fit.secondary_move or not goal or not goal[2] or any(map(_stands, rivals_in_contact(draft, group))):
        return
    point, _, ship = goal
    short = dist(group.at, point)
    if group.task == "return" and moved and within(short, fighter_rules()["contact"]):
        draft.update(group, at=point)
    reach = fighter_rules()["contact"] if group.task == "swarm" else reach_of(draft, group, goal[2])
    if group.task not in ("attack", "swarm") or within(short, reach):
        return
    placement = group.placement
    if placement and (placement.ship != goal[2].id or not Spot.read(placement.spot).is_within(reach)):
        return
    if moved and ship and group.attacked == ship.id and not (placement or fit.gunboats):
        _fly_to(draft, group, inf, goal)
    elif group.endurance > 1 and short <= reach + fit.secondary_move and moved != fit.robot:
        _fly_to(draft, draft.update(group, endurance=group.endurance - 1), fit.secondary_move, goal)


def end_moves(draft: Draft, battle: Battle) -> None:
    """A placement lasts for one move; or, for a group that is still aboard, until it launches."""
    for group in craft_in(draft, battle.id, "fighters"):
        if group.placement or group.keeps_with:
            draft.update(group, placement=None, keeps_with=None)
