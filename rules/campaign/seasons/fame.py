"""What the hall of fame says of a season. Each season keeps those before it, so that an export holds them."""

from typing import ClassVar, Literal

from rules.campaign.events import CampaignClosed
from rules.campaign.lifecycle import final_result
from rules.core.model import Record
from rules.core.state import Campaign, View
from rules.officers.cultures import ref
from rules.officers.officer import Health, Officer


class PastSeason(Record):
    """The id counts from 1, the earliest."""

    kind: Literal["past-season"] = "past-season"
    lasts: ClassVar[bool] = True
    result: CampaignClosed
    players: tuple[tuple[str, ...], ...]
    """Those of each side, in the order of the standings."""
    dead: tuple[str, ...]
    """The most senior first."""


def past_season(ended: Campaign) -> PastSeason:
    view = View(ended, 0, None)
    result = final_result(view)
    dead = sorted((o for o in view.all(Officer) if o.health is Health.DEAD), key=lambda o: (-o.rank.grade, -o.points))
    return PastSeason(
        id=len(view.all(PastSeason)) + 1,
        result=result,
        players=tuple(tuple(p.name for p in view.players(placing.side_id or 0)) for placing in result.standings),
        dead=tuple(ref(view, officer).name for officer in dead),
    )
