"""The score: damage done, ships taken out of the fight, and goals met."""

from collections.abc import Mapping, Sequence
from math import floor

from rules.battle.battle import Battle, ships_in
from rules.battle.objectives.goals import ROUNDING
from rules.battle.objectives.objective import Goal
from rules.battle.objectives.scoresheet import Scoresheet, sheet_of
from rules.battle.teams import team_name, teams_among
from rules.core.ships import Ship, State
from rules.core.state import Campaign

FLEET_WORTH = 20
"""What it scores to destroy a fleet of the battle's average cost."""
DAMAGE_SHARE = 0.5
"""The part of a ship's worth that is scored as its hull is shot away. The rest comes when it is lost."""


def score_of(view: Campaign, battle: Battle) -> dict[int, int]:
    """By side, as far as the reader may know it. Allies each have their team's."""
    return {side: whole(points) for side, points in exact_score(view, battle).items()}


def score_table(campaign: Campaign, battle: Battle) -> tuple[tuple[str, int], ...]:
    """A row for each team, by its name."""
    rows = {team_name(campaign, battle.id, side): points for side, points in score_of(campaign, battle).items()}
    return tuple(rows.items())


def whole(points: float) -> int:
    return floor(points + ROUNDING)


def exact_score(campaign: Campaign, battle: Battle) -> dict[int, float]:
    """With its fractions, which break a tie. A loss that no enemy caused, and any damage, count for every enemy."""
    sheet, ships = sheet_of(campaign, battle), ships_in(campaign, battle)
    harm, worth = harm_done(sheet, ships), worth_of(battle, ships)
    teams = teams_among(campaign, battle.id, battle.sides)
    scores = {team[0]: 0.0 for team in teams}
    for ship in ships:
        enemies = [team for team in teams if ship.side not in team]
        for team in [team for team in enemies if is_lost(ship) and ship.felled_by in team] or enemies:
            scores[team[0]] += worth[ship.id] * harm[ship.id]
    for side, role in sheet.roles:
        scores[side] += role.head_start
        scores[side] += sum(goal_points(campaign, sheet, side, n, harm) for n in range(len(role.goals)))
    return {side: scores[team[0]] for team in teams for side in team}


def is_lost(ship: Ship) -> bool:
    """One that struck or is a hulk is lost too."""
    return ship.state not in (State.ACTIVE, State.WITHDRAWN)


def worth_of(battle: Battle, ships: Sequence[Ship]) -> dict[int, float]:
    """What each of a battle's ships scores when it is lost."""
    return {id: share * FLEET_WORTH * len(battle.sides) for id, share in shares(ships).items()}


def shares(ships: Sequence[Ship]) -> dict[int, float]:
    """Each ship's part of their whole cost. One that cost nothing counts as 1."""
    total = sum(max(1, ship.points) for ship in ships)
    return {ship.id: max(1, ship.points) / total for ship in ships}


def harm_done(sheet: Scoresheet, ships: Sequence[Ship]) -> dict[int, float]:
    """The part of each ship's worth that has been scored in this battle."""
    hurt = {hull.ship: max(0, hull.began - hull.left) / max(1, hull.began) for hull in sheet.hulls}
    return {ship.id: 1 if is_lost(ship) else DAMAGE_SHARE * hurt.get(ship.id, 0) for ship in ships}


def goal_points(campaign: Campaign, sheet: Scoresheet, side: int, n: int, harm: Mapping[int, float]) -> float:
    goal = dict(sheet.roles)[side].goals[n]
    if goal.do in ("attack", "protect"):
        harmed = sum(share * harm[id] for id, share in shares(campaign.each(Ship, goal.ships)).items())
        points = goal.worth * (harmed if goal.do == "attack" else 1 - harmed)
    else:
        points = sum(each.points for each in sheet.points_for(side, n))
    return points if goal.most is None else min(points, goal.most)


def all_of(goal: Goal) -> int | None:
    """What it scores when it is wholly met. None if it can go on scoring."""
    return goal.most if goal.most is not None or goal.do in ("hold", "bombard") else goal.worth
