"""Whether the score has anything left to decide."""

from collections.abc import Sequence
from math import inf

from rules.battle.battle import Battle, ships_in
from rules.battle.objectives.goals import ROUNDING, goals_for, open_goals
from rules.battle.objectives.score import all_of, exact_score, goal_points, harm_done, shares, worth_of
from rules.battle.objectives.scoresheet import last_turn, sheet_of
from rules.battle.objectives.scoring import ShipReading
from rules.battle.teams import team_of, teams_among
from rules.core.ships import Ship
from rules.core.state import Campaign, View


def sides_with_mission_done(campaign: Campaign, battle: Battle) -> list[int]:
    """Those that have wholly met a goal that wins."""
    sheet = sheet_of(campaign, battle)
    harm = harm_done(sheet, ships_in(campaign, battle))
    return [
        side
        for side, role in sheet.roles
        if any(
            goal.wins and goal_points(campaign, sheet, side, n, harm) >= (all_of(goal) or inf) - ROUNDING
            for n, goal in enumerate(role.goals)
        )
    ]


def sides_that_got_away(campaign: Campaign, battle: Battle) -> set[int]:
    """Those with a ship that left as their objective asked."""
    sheet = sheet_of(campaign, battle)
    return {each.side for each in sheet.scored if dict(sheet.roles)[each.side].goals[each.goal].do == "leave"}


def has_places_to_win(campaign: Campaign, battle: Battle) -> bool:
    """Whether any side can still score without firing."""
    return any(goal.place for side in battle.sides for goal in goals_for(campaign, battle, side))


def is_lead_safe(campaign: Campaign, battle: Battle, readings: Sequence[ShipReading]) -> bool:
    """It must look so to each side as well, or fighting on would tell one that the other had scored unseen."""
    teams = teams_among(campaign, battle.id, battle.sides)
    if not readings or len(teams) != 2:
        return False
    readers = (campaign, *(View(campaign, 0, side) for side in battle.sides))
    return any(all(_cannot_catch_up(reader, battle, team, readings) for reader in readers) for team in teams)


def _cannot_catch_up(campaign: Campaign, battle: Battle, team: Sequence[int], readings: Sequence[ShipReading]) -> bool:
    """In a plain fight any armed side may yet be the last one left, and merchants are there to be hunted."""
    sheet, scores = sheet_of(campaign, battle), exact_score(campaign, battle)
    own = [reading for reading in readings if reading.ship.side in team and reading.ship.active]
    armed = any(reading.armed for reading in own)
    if not sheet.roles and (armed or not all(reading.warship for reading in own)):
        return False
    leader = next(other for other in battle.sides if other not in team)
    return scores[team[0]] + _still_to_gain(campaign, battle, team[0], armed) < scores[leader] - ROUNDING


def _still_to_gain(campaign: Campaign, battle: Battle, side: int, armed: bool) -> float:
    sheet, ships = sheet_of(campaign, battle), ships_in(campaign, battle)
    harm, worth, turns = harm_done(sheet, ships), worth_of(battle, ships), last_turn(campaign, battle) - battle.turn
    team = team_of(campaign, battle.id, side)
    targets = [ship.id for ship in ships if armed and ship.side not in team and ship.active]
    gain = sum(worth[id] * (1 - harm[id]) for id in targets)
    for own, role in sheet.roles:
        for n, goal in open_goals(campaign, sheet, own):
            if (own == side) == (goal.do == "protect"):
                continue
            share = shares(campaign.each(Ship, role.goals[n].ships))
            if goal.do in ("attack", "protect"):
                part = sum(share[id] * (1 - harm[id]) for id in goal.ships if id in targets)
            else:
                part = 1 if goal.do == "hold" else sum(share[id] for id in goal.ships)
                part *= turns if goal.do in ("hold", "bombard") else 1
            scored, more = goal_points(campaign, sheet, own, n, harm), goal.worth * part
            if goal.wins and scored + more >= (all_of(goal) or inf) - ROUNDING:
                return inf
            gain += more if goal.most is None or own != side else min(more, goal.most - scored)
    return gain
