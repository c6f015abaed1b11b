"""Treaties as the week turns."""

from rules.campaign.diplomacy.events import TreatyNews
from rules.campaign.diplomacy.parties import parties
from rules.campaign.diplomacy.treaties import Treaty, standing
from rules.core.draft import Draft
from rules.core.events import Event
from rules.core.state import Campaign


def end_treaties(draft: Draft) -> None:
    """Those under notice. Call it before the computer plans, and before any ship moves."""
    for treaty in standing(draft):
        if treaty.ended_by:
            draft.update(treaty, ended_week=draft.week)


def treaty_news(campaign: Campaign) -> list[Event]:
    """The week's, with the ended first."""
    ended, signed = list[Event](), list[Event]()
    for treaty in campaign.all(Treaty):
        side = treaty.ended_by or treaty.sides[0]
        item = TreatyNews(**parties(campaign, side, treaty.other(side)), terms=treaty.terms, ended=False)
        if treaty.ended_week == campaign.week:
            ended.append(item.replace(ended=True))
        elif treaty.signed_week == campaign.week:
            signed.append(item)
    return [*ended, *signed]
