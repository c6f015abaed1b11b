"""Away missions as data: those built in, those that an umpire adds, and a party's odds."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import Field, model_validator

from rules.campaign.starmap.events import MissionsAdded
from rules.campaign.starmap.missions.events import MissionRisk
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
_POINTS_FOR_A_LIFE = 6
_POINTS_FOR_A_WOUND = 1
_Sentences = Annotated[Text, Field(min_length=1, max_length=300)]


class Way(UserFileModel):
    """One way to go about a mission."""

    way: Name | None = None
    """Its name, where there are several."""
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
        return _chance_of(self.difficulty - self.bonus(party))

    @property
    def risk(self) -> MissionRisk:
        rule = season_rules().parties
        hurt, dead = (
            sum(die + self.danger >= need for die in range(1, 7)) for need in (rule.wounded_on, rule.killed_on)
        )
        return MissionRisk(wound=hurt - dead, death=dead)

    def worth(self, party: Sequence[Officer]) -> tuple[bool, float]:
        """For choosing among ways: an even chance comes first, and then the points to expect, less the harm."""
        chance, risk = self.chance(party), self.risk
        harm = len(party) * (risk.death * _POINTS_FOR_A_LIFE + risk.wound * _POINTS_FOR_A_WOUND) / 6
        return chance >= 0.5, chance * self.points - (1 - chance) * harm

    def best_party(self, crew: Sequence[Officer]) -> tuple[Officer, ...]:
        """The best odds; and of parties that have them, the one that risks the fewest officers, and the least."""
        fit = [officer for officer in crew if officer.health is Health.FIT]
        sizes = range(1, season_rules().parties.most_officers + 1)
        parties = (party for size in sizes for party in combinations(fit, size))
        return max(parties, key=lambda p: (self.chance(p), -len(p), -sum(o.points for o in p)), default=())


@cache
def _chance_of(need: int) -> float:
    return sum(one + other >= need for one, other in product(range(1, 7), repeat=2)) / 36


class AwayMission(Way):
    """It is itself the first way."""

    name: Name
    brief: _Sentences
    other_ways: tuple[Way, ...] = Field((), max_length=2)

    @model_validator(mode="after")
    def _names_its_ways(self) -> Self:
        if self.other_ways and not all(each.way for each in self.ways):
            raise ValueError("has other_ways, so it and each of them needs a `way` that names it")
        if twice := repeated(each.way or "" for each in self.ways):
            raise ValueError(f"has two ways called {twice}")
        return self

    @property
    def ways(self) -> tuple[Way, ...]:
        return (self, *self.other_ways)

    def best_plan(self, crew: Sequence[Officer]) -> tuple[Way, tuple[Officer, ...]]:
        plans = ((way, way.best_party(crew)) for way in self.ways)
        return max(plans, key=lambda plan: plan[0].worth(plan[1]))

    def best_way(self, party: Sequence[Officer]) -> Way:
        return max(self.ways, key=lambda way: way.worth(party))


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
