"""How the computer answers for a side that nobody plays. It goes only by what everyone knows."""

from rules.campaign.diplomacy.events import Objection
from rules.campaign.diplomacy.treaties import Treaty, TreatyKind, allies_of, at_war
from rules.campaign.leader import leader
from rules.core.participants import Side
from rules.core.state import Campaign


def is_computers(campaign: Campaign, side: int) -> bool:
    return not campaign.players(side) and not campaign.get(Side, side).umpires_own


def betrayed_by(campaign: Campaign, side: int) -> set[int]:
    """The sides with which this one has ended a treaty, other than for an ally's sake."""
    return {each.other(side) for each in campaign.where(Treaty, "ended_by", side) if not each.for_ally}


def objection_to_treaty(campaign: Campaign, own: int, other: int, terms: TreatyKind) -> Objection | None:
    leading, betrayed = leader(campaign), betrayed_by(campaign, other)
    if own in betrayed:
        return "betrayed"
    if other == leading:
        return "leader"
    if not any(side.id != other and at_war(campaign, own, side.id) for side in campaign.all(Side)):
        return "no-enemy"
    if terms == "truce":
        return None
    if betrayed:
        return "faithless"
    if own == leading:
        return "leading"
    return "leaders-ally" if leading in allies_of(campaign, other) else None


def objection_to_exchange(campaign: Campaign, own: int, other: int, gives: int, takes: int) -> Objection | None:
    """At war it gives up to two prisoners for one, and to a side that has betrayed it only one."""
    if not at_war(campaign, own, other):
        return None
    return "uneven" if gives > takes * (1 if own in betrayed_by(campaign, other) else 2) else None
