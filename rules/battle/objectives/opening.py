"""Giving a battle its objective: who has which role, which ships each goal means, and where all begin."""

from collections.abc import Collection, Mapping, Sequence
from math import ceil, cos, dist, radians, sin

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.map_view import Point
from rules.battle.objectives.events import ObjectiveSet, RoleGiven
from rules.battle.objectives.goals import task_of
from rules.battle.objectives.objective import Goal, Role
from rules.battle.objectives.scoresheet import HullTally, Scoresheet, last_turn
from rules.battle.setup import Battlefield, Start
from rules.battle.teams import team_name, team_of, teams_among
from rules.core.draft import Draft
from rules.core.names import fold
from rules.core.ships import Ship
from rules.core.state import Campaign

ALLIES_APART = 4
CONVOY_SHARE = 0.4
"""Of a side's ships, when it has no merchants."""


def roles_in(campaign: Campaign, battle: Battle, field: Battlefield) -> list[tuple[int, Role]]:
    """Each by the first side of its team."""
    if field.objective is None:
        return []
    attacker, teams = campaign.side_called(field.attacker or ""), teams_among(campaign, battle.id, battle.sides)
    teams.sort(key=lambda team: attacker is None or attacker.id not in team)
    return list(zip((team[0] for team in teams), field.objective.roles, strict=True))


def laid_out(campaign: Campaign, battle: Battle, field: Battlefield) -> Battlefield:
    """With the objective's starts and bodies, wherever the field has none of its own."""
    if field.objective is None:
        return field
    placed = {fold(start.name) for start in field.sides}
    starts = [
        Start(
            name=name, at=_astern(role.at, role.course, n), course=role.course, velocity=role.velocity, by_default=True
        )
        for first, role in roles_in(campaign, battle, field)
        for n, side in enumerate(team_of(campaign, battle.id, first))
        if role.at and fold(name := campaign.side_name(side)) not in placed
    ]
    bodies = [
        body
        for body in field.objective.bodies
        if not any(
            fold(own.name) == fold(body.name) or dist(own.at, body.at) < (own.diameter + body.diameter) / 2
            for own in field.bodies
        )
    ]
    return field.replace(sides=(*field.sides, *starts), bodies=(*bodies, *field.bodies))


def _astern(at: Point, course: int, places: int) -> Point:
    """Allies start one behind another."""
    back, angle = places * ALLIES_APART, radians(30 * course)
    return at[0] - round(back * sin(angle)), at[1] - round(back * cos(angle))


def open_scoresheet(
    draft: Draft, battle: Battle, field: Battlefield, hulls: Mapping[int, int], merchants: Collection[int], hidden: bool
) -> None:
    """`hulls` is what each ship has left, by its id. `hidden` is whether damage is."""
    ships, convoy = ships_in(draft, battle), {fold(name) for name in field.convoy}

    def with_ships(goal: Goal, side: int) -> Goal:
        fleet = [ship for ship in ships if (ship.side in team_of(draft, battle.id, side)) != (goal.do == "attack")]
        return goal.replace(ships=tuple(ship.id for ship in _chosen(goal, fleet, convoy, merchants)))

    roles = [
        (side, role.replace(goals=tuple(with_ships(goal, side) for goal in role.goals)))
        for side, role in roles_in(draft, battle, field)
    ]
    draft.put(
        Scoresheet(
            id=battle.id,
            objective=field.objective.name if field.objective else "",
            roles=tuple(roles),
            allies=tuple((ally, side) for side, _ in roles for ally in team_of(draft, battle.id, side)[1:]),
            turns=field.objective.turns if field.objective else None,
            hulls=tuple(HullTally(ship=id, began=left, left=left) for id, left in hulls.items()),
            hides_damage=hidden,
        )
    )
    if field.objective:
        given = (_given(draft, team_name(draft, battle.id, side), role) for side, role in roles)
        draft.emit(ObjectiveSet(name=field.objective.name, roles=tuple(given), last_turn=last_turn(draft, battle)))


def _given(campaign: Campaign, side: str, role: Role) -> RoleGiven:
    return RoleGiven(side=side, role=role.name, line=task_of(campaign, role), head_start=role.opening_score)


def _chosen(goal: Goal, fleet: Sequence[Ship], convoy: Collection[str], merchants: Collection[int]) -> Sequence[Ship]:
    """A scenario may be fought without the ships that it names, and then `which` chooses."""
    if named := [ship for ship in fleet if fold(ship.name) in map(fold, goal.named)]:
        return named
    if goal.which == "all":
        return fleet
    by_cost = sorted(fleet, key=lambda ship: ship.points)
    if goal.which == "flagship":
        return by_cost[-1:]
    return (
        [ship for ship in fleet if fold(ship.name) in convoy]
        or [ship for ship in fleet if ship.id in merchants]
        or by_cost[: ceil(len(fleet) * CONVOY_SHARE)]
    )
