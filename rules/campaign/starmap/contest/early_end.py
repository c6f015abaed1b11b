"""Ending a season before its last week: when it is settled, or all agree."""

from typing import Literal

from rules.campaign.news import side_ref
from rules.campaign.starmap.contest.events import EndedEarly, EndVoted
from rules.campaign.starmap.contest.pay import points_behind
from rules.campaign.starmap.map import StarMap, star_map_of
from rules.campaign.starmap.records import SideHoldings
from rules.campaign.starmap.season_rules import season_rules
from rules.core.draft import Command, Draft
from rules.core.refusal import Refusal
from rules.core.state import Campaign


def _pay_from(star_map: StarMap, week: int) -> int:
    """All that the map pays, from this week to the last."""
    times = sum(star_map.pay_times(each) for each in range(week, star_map.last_week + 1))
    return times * sum(system.value for system in star_map.systems)


def would_play_on(campaign: Campaign) -> list[int]:
    """Sides with a player who attends, until they vote. Any other, while it trails and has hope."""
    star_map = campaign.get(StarMap, 0)
    hope = season_rules().early_end.computer_hopes_for * _pay_from(star_map, campaign.week)
    voted = {holdings.side for holdings in campaign.all(SideHoldings) if holdings.end_week == campaign.week}

    def plays_on(side: int) -> bool:
        return bool(campaign.attending(side, campaign.info.week_due)) or 0 < points_behind(campaign, side) <= hope

    return [side for side in star_map.sides if side not in voted and plays_on(side)]


def end_is_agreed(campaign: Campaign) -> bool:
    """Ask before the week is paid, so that it is as the last vote said."""
    return any(each.end_week == campaign.week for each in campaign.all(SideHoldings)) and not would_play_on(campaign)


def early_end(campaign: Campaign, agreed: bool) -> EndedEarly | None:
    """Ask once the week is paid. A season whose pay does not rise ends early only by agreement."""
    star_map, coming = campaign.get(StarMap, 0), campaign.week + 1
    if coming > star_map.last_week:
        return None
    ranked = sorted(star_map.sides, key=lambda side: points_behind(campaign, side))
    if star_map.pay_rises and ranked[1:] and points_behind(campaign, ranked[1]) > _pay_from(star_map, coming):
        return EndedEarly(out_of_reach=side_ref(campaign, ranked[0]))
    return EndedEarly(out_of_reach=None) if agreed else None


class VoteToEnd(Command):
    """A vote lasts for its week."""

    kind: Literal["vote-to-end"] = "vote-to-end"
    agree: bool = True

    def apply(self, draft: Draft) -> None:
        side = draft.side_of(draft.author.id)
        if side is None or not star_map_of(draft).home_of(side):
            raise Refusal("Only a side on the map has a vote. An umpire ends the season with `/umpire close`.")
        holdings = draft.get(SideHoldings, side)
        if self.agree == (holdings.end_week == draft.week):
            raise Refusal(f"Your side has {'already' if self.agree else 'not'} voted to end the season this week.")
        draft.update(holdings, end_week=draft.week if self.agree else None)
        waiting = tuple(map(draft.side_name, would_play_on(draft)))
        draft.emit(EndVoted(side=draft.side_name(side), agrees=self.agree, waiting=waiting))
