"""Each side's weekly recruits."""

from rules.campaign.news import (
    Intake,
    News,
    RecruitJoined,
    Recruitment,
    side_ref,
)
from rules.core.dice.rolls import Expression
from rules.core.draft import Draft
from rules.core.participants import Side
from rules.officers.cultures import ref
from rules.officers.officer import Officer
from rules.officers.points_and_promotion import MOST_OFFICERS, enlist


def recruit(draft: Draft, sealed: list[int]) -> list[News]:
    """The recruits of a side whose crews are sealed are only counted."""
    intakes, joined = [], list[News]()
    for side in draft.all(Side):
        intake = _roll_intake(draft, side)
        recruits = [enlist(draft, side.id) for _ in range(intake.number)]
        if recruits or intake.faces:
            intakes.append(intake)
        if side.id not in sealed:
            joined += (RecruitJoined(side=intake.side, officer=ref(draft, o), fields=o.fields) for o in recruits)
    return [Recruitment(intakes=tuple(intakes)), *joined] if intakes else []


def _roll_intake(draft: Draft, side: Side) -> Intake:
    intake = Intake(side=side_ref(draft, side.id), number=side.planets)
    if draft.options.recruits != "per-planet":
        dice = Expression.parse(draft.options.recruits)
        faces, number = draft.dice.total(dice, f"recruits: {side.name}")
        intake = intake.replace(number=number, dice=str(dice), faces=tuple(faces))
    return intake.replace(number=max(0, min(intake.number, MOST_OFFICERS - draft.count(Officer))))
