"""Away missions as data: the built-in dozen, those that an umpire adds, and a party's odds."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.campaign.starmap.events import MissionsAdded
from rules.campaign.starmap.season_rules import season_rules
from rules.core import data
from rules.core.draft import Draft
from rules.core.files.decoding import Name, Text, UserFileModel, read_as
from rules.core.model import Record
from rules.core.names import fold, repeated
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.cultures import WrittenPost
from rules.officers.officer import FIELDS, Health, Officer

MOST_MISSIONS = 200
_Sentences = Annotated[Text, Field(min_length=1, max_length=300)]


class AwayMission(UserFileModel):
    name: Name
    brief: _Sentences
    fields: tuple[WrittenPost, ...] = Field(min_length=1, max_length=3)
    difficulty: int = Field(ge=2, le=24)
    points: int = Field(ge=1, le=100)
    danger: int = Field(0, ge=0, le=5)
    success: _Sentences = "It was done."
    failure: _Sentences = "It could not be done."

    @model_validator(mode="after")
    def _calls_for_fields(self) -> Self:
        if post := next((post for post in self.fields if post not in FIELDS), None):
            raise ValueError(f"calls for {post}, which is a post but not a field; the fields are {', '.join(FIELDS)}")
        return self

    def bonus(self, party: Sequence[Officer]) -> int:
        rule = season_rules().parties
        covered = {field for officer in party for field in officer.fields} & set(self.fields)
        levels = sum(officer.level for officer in party) // rule.levels_per_point
        return rule.per_field * len(covered) + min(levels, rule.most_from_levels)

    def chance(self, party: Sequence[Officer]) -> float:
        need = self.difficulty - self.bonus(party)
        return sum(one + other >= need for one, other in product(range(1, 7), repeat=2)) / 36

    def best_party(self, crew: Sequence[Officer]) -> tuple[Officer, ...]:
        """The best odds; and of parties that have them, the one that risks the fewest officers, and the least."""
        fit = [officer for officer in crew if officer.health is Health.FIT]
        sizes = range(1, season_rules().parties.most_officers + 1)
        parties = (party for size in sizes for party in combinations(fit, size))
        return max(parties, key=lambda p: (self.chance(p), -len(p), -sum(o.points for o in p)), default=())


class _MissionsFile(UserFileModel):
    mission: tuple[AwayMission, ...] = Field(min_length=1, max_length=MOST_MISSIONS)

    @model_validator(mode="after")
    def _names_each_once(self) -> Self:
        if twice := repeated(mission.name for mission in self.mission):
            raise ValueError(f"has two missions called {twice}")
        return self


class AddedMissions(Record):
    kind: Literal["added-missions"] = "added-missions"
    lasts: ClassVar[bool] = True
    id: int = 0
    missions: tuple[AwayMission, ...] = ()


def add_missions(draft: Draft, more: Sequence[AwayMission]) -> None:
    """A mission replaces one of the same name, wherever it has not yet been found."""
    merged = _by_name([*(draft.find(AddedMissions, 0) or AddedMissions()).missions, *more])
    if len(merged) > MOST_MISSIONS:
        raise Refusal(f"That would make {len(merged)} added missions; the most is {MOST_MISSIONS}.")
    draft.put(AddedMissions(missions=merged))
    draft.emit(MissionsAdded(names=tuple(mission.name for mission in more), total=len(missions(draft))))


def _by_name(missions: Sequence[AwayMission]) -> tuple[AwayMission, ...]:
    return tuple({fold(mission.name): mission for mission in missions}.values())


def read_missions(document: Any) -> tuple[AwayMission, ...]:
    return read_as(_MissionsFile, document, "In the missions").mission


@cache
def _built_in() -> tuple[AwayMission, ...]:
    return read_missions(data.table("missions"))


def missions(campaign: Campaign) -> tuple[AwayMission, ...]:
    return _by_name([*_built_in(), *(campaign.find(AddedMissions, 0) or AddedMissions()).missions])
