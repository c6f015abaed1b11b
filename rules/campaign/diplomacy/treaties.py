"""The treaties that stand, which are public, and who is therefore at peace with whom."""

from collections.abc import Iterable
from itertools import combinations
from typing import Literal

from rules.battle.teams import BattleTeams
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.model import Record
from rules.core.refusal import Refusal
from rules.core.state import Campaign

TreatyKind = Literal["truce", "alliance"]


class Treaty(Record):
    """It is kept once it has ended, as the record of who ended it."""

    kind: Literal["treaty"] = "treaty"
    sides: tuple[int, int]
    terms: TreatyKind
    signed_week: int
    ended_by: int | None = None
    """The side that has given notice."""
    for_ally: int | None = None
    """The betrayed ally for whose sake the computer gave it."""
    ended_week: int | None = None
    """The last week in which it held."""

    def other(self, side: int) -> int:
        return self.sides[self.sides[0] == side]


def standing(campaign: Campaign) -> list[Treaty]:
    return campaign.where(Treaty, "ended_week", None)


def treaty_between(campaign: Campaign, side: int, other: int | None) -> Treaty | None:
    return next((treaty for treaty in standing(campaign) if {side, other} == set(treaty.sides)), None)


def at_war(campaign: Campaign, side: int, other: int) -> bool:
    return side != other and treaty_between(campaign, side, other) is None


def any_at_war(campaign: Campaign, sides: Iterable[int]) -> bool:
    return any(at_war(campaign, *pair) for pair in combinations(set(sides), 2))


def allies_of(campaign: Campaign, side: int) -> list[int]:
    return [treaty.other(side) for treaty in standing(campaign) if treaty.terms == "alliance" and side in treaty.sides]


def is_closed_to(campaign: Campaign, side: int, holder: int | None) -> bool:
    """A truce keeps each side out of the other's systems."""
    treaty = treaty_between(campaign, side, holder)
    return treaty is not None and treaty.terms == "truce"


def combatants(campaign: Campaign, sides: Iterable[int]) -> list[int]:
    """Those that fight when these meet: none, if all are at peace. One at peace with two enemies stays out."""
    left = sorted(set(sides))
    for side in list(left):
        if any_at_war(campaign, (other for other in left if not at_war(campaign, side, other))):
            left.remove(side)
    return left if any_at_war(campaign, left) else []


def require_war(campaign: Campaign, sides: Iterable[int]) -> None:
    """Refuse a battle that a treaty forbids."""
    sides = sorted(set(sides))
    fighting = combatants(campaign, sides)
    if sides[1:] and not fighting:
        names = listed(map(campaign.side_name, sides))
        raise Refusal(f"{names} are at peace. `/treaty end` gives notice, and they can fight once the week turns.")
    if fighting and (neutral := [side for side in sides if side not in fighting]):
        name = campaign.side_name(neutral[0])
        raise Refusal(f"{name} is at peace with sides that would fight each other here. Leave its ships out.")


def teams_for(campaign: Campaign, sides: Iterable[int]) -> list[tuple[int, ...]]:
    """How `combatants` line up."""
    sides = sorted(set(sides))
    return list(dict.fromkeys(tuple(other for other in sides if not at_war(campaign, side, other)) for side in sides))


def fix_teams(draft: Draft, battle: int, sides: tuple[int, ...]) -> None:
    """As a battle opens."""
    require_war(draft, sides)
    if teams := tuple(team for team in teams_for(draft, sides) if team[1:]):
        draft.put(BattleTeams(id=battle, teams=teams))
