"""Allies who win a season together."""

from collections.abc import Sequence
from statistics import mean
from typing import Literal

from rules.campaign.diplomacy.treaties import treaty_between
from rules.campaign.events import Placing
from rules.campaign.news import SideRef
from rules.campaign.starmap.week_news import SeasonWon
from rules.core.state import Campaign


class AlliesWon(SeasonWon):
    kind: Literal["allies-won"] = "allies-won"  # type: ignore[assignment]
    points_each: tuple[int, ...]


def joint_win(campaign: Campaign, standings: Sequence[Placing]) -> AlliesWon | None:
    """The first side shares with its allies if no other side has more victory points than their average.

    So an alliance is no free ride. Of allies who fall short, the last are left out until the rest pass.
    """
    allies: list[Placing] = []
    for placing in standings:
        if all(_allied(campaign, placing, ally) for ally in allies):
            allies.append(placing)
    while allies[1:]:
        others = [placing for placing in standings if placing not in allies]
        best = max((placing.victory_points for placing in others), default=0)
        if any(placing.score == standings[0].score for placing in others):
            return None
        if mean(placing.victory_points for placing in allies) >= best:
            return AlliesWon(
                winners=tuple(SideRef(id=placing.side_id or 0, name=placing.side) for placing in allies),
                points=allies[0].victory_points,
                runner_up=best,
                points_each=tuple(placing.victory_points for placing in allies),
            )
        allies.pop()
    return None


def _allied(campaign: Campaign, one: Placing, other: Placing) -> bool:
    treaty = treaty_between(campaign, one.side_id or 0, other.side_id)
    return treaty is not None and treaty.terms == "alliance" and not treaty.ended_by
