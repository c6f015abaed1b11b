"""What is kept of a refereed battle's score."""

from collections.abc import Iterator
from math import inf
from typing import Literal, Self

from rules.battle.battle import Battle
from rules.battle.objectives.objective import Role
from rules.battle.teams import teams_among
from rules.core.model import Frozen, Record
from rules.core.state import Campaign


class HullTally(Frozen):
    ship: int
    began: int
    left: int
    """As the last turn ended."""


class GoalPoints(Frozen):
    side: int
    goal: int
    """Its place among the side's goals."""
    points: float
    ship: int | None = None
    unseen: bool = False
    """No enemy saw it done, so only its side knows until the battle ends."""


class Scoresheet(Record):
    """The id is the battle's. One that was stored without it is a plain fight."""

    kind: Literal["scoresheet"] = "scoresheet"
    objective: str = ""
    roles: tuple[tuple[int, Role], ...] = ()
    """Each by the first side of its team, as are the points that its goals score."""
    allies: tuple[tuple[int, int], ...] = ()
    """Each other side of a team, with the first."""
    turns: int | None = None
    hulls: tuple[HullTally, ...] = ()
    hides_damage: bool = False
    """Sheets are hidden until they are scanned, so damage is counted only at the end."""
    scored: tuple[GoalPoints, ...] = ()

    def shown_to(self, side: int | None) -> Self:
        known = tuple(each for each in self.scored if not each.unseen or each.side == self.first_of(side))
        if len(known) == len(self.scored) and not self.hides_damage:
            return self
        return self.replace(scored=known, hulls=() if self.hides_damage else self.hulls)

    def first_of(self, side: int | None) -> int | None:
        """The first side of its team."""
        return next((first for ally, first in self.allies if ally == side), side)

    def role_of(self, side: int | None) -> Role | None:
        return next((role for own, role in self.roles if own == self.first_of(side)), None)

    def points_for(self, side: int, goal: int) -> list[GoalPoints]:
        return [each for each in self.scored if (each.side, each.goal) == (self.first_of(side), goal)]


def sheet_of(campaign: Campaign, battle: Battle) -> Scoresheet:
    return campaign.find(Scoresheet, battle.id) or Scoresheet(id=battle.id, hides_damage=campaign.options.sensors)


def last_turn(campaign: Campaign, battle: Battle) -> int:
    """Turns flown at once do not count against the campaign's limit. An objective may end sooner, and never later."""
    limit = campaign.options.battle_turns + len(battle.flown)
    return max(battle.turn, min(limit, sheet_of(campaign, battle).turns or limit))


def broken_scoresheets(campaign: Campaign) -> Iterator[str]:
    for sheet in campaign.all(Scoresheet):
        battle = campaign.find(Battle, sheet.id)
        if not (battle and battle.open):
            yield "a scoresheet has outlived its battle"
            continue
        firsts = sorted(team[0] for team in teams_among(campaign, battle.id, battle.sides))
        goals = {(side, n): goal for side, role in sheet.roles for n, goal in enumerate(role.goals)}
        if (
            sorted(side for side, _ in sheet.roles) not in ([], firsts)
            or any(id not in battle.ships for goal in goals.values() for id in goal.ships)
            or any((each.side, each.goal) not in goals or not 0 <= each.points < inf for each in sheet.scored)
        ):
            yield f"{battle.name} has a scoresheet that does not fit its sides and ships"
