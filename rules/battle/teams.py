"""Who is whose enemy in a battle. Sides that are at peace when it opens fight it as one team, to its end."""

from typing import Literal, Protocol

from rules.core.english import listed
from rules.core.model import Record
from rules.core.state import Campaign


class BattleTeams(Record):
    """The id is the battle's. One in which each side fights for itself has no such record."""

    kind: Literal["battle-teams"] = "battle-teams"
    teams: tuple[tuple[int, ...], ...]
    """Those of two sides or more."""


class ShipOrCraft(Protocol):
    """A ship, or something that it has launched."""

    @property
    def side(self) -> int: ...

    @property
    def battle(self) -> int | None: ...


def team_of(campaign: Campaign, battle: int | None, side: int) -> tuple[int, ...]:
    """The side and its allies in this battle, in the same order for each of them."""
    record = campaign.find(BattleTeams, battle)
    return next((team for team in record.teams if side in team), (side,)) if record else (side,)


def is_enemy(campaign: Campaign, of: ShipOrCraft, side: int) -> bool:
    return side != of.side and side not in team_of(campaign, of.battle, of.side)


def teams_among(campaign: Campaign, battle: int, sides: list[int] | tuple[int, ...]) -> list[tuple[int, ...]]:
    """The whole team of each of these sides, once."""
    return list(dict.fromkeys(team_of(campaign, battle, side) for side in sides))


def team_name(campaign: Campaign, battle: int, side: int) -> str:
    return listed(map(campaign.side_name, team_of(campaign, battle, side)))
