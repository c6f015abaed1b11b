"""The umpire's changes to a planned season, and beginning it."""

from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.files.scenarios import LONGEST_BRIEFING, set_up
from rules.campaign.planning.fleets import checked_fleet, names_of
from rules.campaign.planning.invitation import first_week_ends, invite
from rules.campaign.planning.plan import (
    SeasonPlan,
    can_plan,
    plan_of,
    scenario_of,
    system_names,
    with_game,
    with_sides,
)
from rules.campaign.starmap.map import games_with_a_season
from rules.campaign.starmap.setup.map_file import FEWEST_HOMES, LONGEST_SYSTEM_NAME, MOST_HOMES, MOST_WEEKS
from rules.core.draft import Command, Draft
from rules.core.names import keyword, new_name, tidy
from rules.core.participants import Side
from rules.core.refusal import Refusal
from rules.officers.cultures import culture_for

LARGEST_ALLOWANCE = 100_000


def _open_plan(draft: Draft) -> SeasonPlan:
    draft.require_umpire("plan a season")
    if not can_plan(draft):
        raise Refusal(f"A season is planned only in a campaign with no star map, and {MOST_HOMES} sides at most.")
    return plan_of(draft)


class ChangePlan(Command):
    kind: Literal["change-plan"] = "change-plan"
    sides: Annotated[int, Field(ge=FEWEST_HOMES, le=MOST_HOMES)] | None = None
    seed: int | None = None
    weeks: Annotated[int, Field(ge=1, le=MOST_WEEKS)] | None = None
    allowance: Annotated[int, Field(ge=1, le=LARGEST_ALLOWANCE)] | None = None
    game: str | None = None
    briefing: Annotated[str, Field(max_length=LONGEST_BRIEFING)] | None = None

    def apply(self, draft: Draft) -> None:
        plan = _open_plan(draft)
        if self.game and (game := keyword(self.game, games_with_a_season(), "game")) != plan.game:
            plan = with_game(draft, plan, game)
        if self.sides:
            plan = with_sides(draft, plan, self.sides)
        if self.briefing is not None:
            plan = plan.replace(briefing=tidy(self.briefing)[:LONGEST_BRIEFING])
        draft.put(plan.replace(**self.model_dump(include={"seed", "weeks", "allowance"}, exclude_none=True)))


class RenameSystem(Command):
    kind: Literal["rename-planned-system"] = "rename-planned-system"
    place: int
    name: str

    def apply(self, draft: Draft) -> None:
        plan = _open_plan(draft)
        others = dict(enumerate(system_names(plan).values()))
        if others.pop(self.place, None) is None:
            raise Refusal("That system is no longer on the map.")
        name = new_name(self.name, "system", others.values())
        if len(name) > LONGEST_SYSTEM_NAME:
            raise Refusal(f"That system name has {len(name)} characters; the most is {LONGEST_SYSTEM_NAME}.")
        kept = {place: given for place, given in plan.renamed if place in others}
        draft.put(plan.replace(renamed=(*kept.items(), (self.place, name))))


class ChangePlannedSide(Command):
    kind: Literal["change-planned-side"] = "change-planned-side"
    seat: int
    name: str | None = None
    culture: str | None = None
    fleet: tuple[str, ...] | None = None

    def apply(self, draft: Draft) -> None:
        plan = _open_plan(draft)
        sides = dict(enumerate(plan.sides))
        if (side := sides.get(self.seat)) is None:
            raise Refusal("That side is no longer in the season.")
        if (self.name is not None or self.culture) and draft.side_called(side.name):
            raise Refusal(f"{side.name} has been founded, so `/umpire set` changes its name and culture.")
        if self.name is not None:
            taken = [*(other.name for other in plan.sides if other is not side), *(s.name for s in draft.all(Side))]
            side = side.replace(name=new_name(self.name, "side", taken))
        if self.culture:
            side = side.replace(culture=culture_for(draft, side.name, self.culture))
        if self.fleet is not None:
            side = side.replace(fleet=names_of(checked_fleet(draft, plan.game, self.fleet)))
        draft.put(plan.replace(sides=tuple((sides | {self.seat: side}).values())))


class BeginPlannedSeason(Command):
    kind: Literal["begin-planned-season"] = "begin-planned-season"

    def apply(self, draft: Draft) -> None:
        plan, info = _open_plan(draft), draft.info
        if not info.paused_at and (due := first_week_ends(info.schedule, draft.now)) > info.week_due:
            draft.update(info, week_due=due, reminded=False)
        set_up(draft, scenario_of(draft, plan))
        draft.put(plan.replace(begun=True))
        invite(draft)
