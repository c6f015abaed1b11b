"""The treaties that the computer offers to players, to hold back a clear leader."""

from rules.campaign.diplomacy.commands import Signing, offers_between
from rules.campaign.diplomacy.computer import is_computers, objection_to_treaty
from rules.campaign.diplomacy.events import TreatyOffered
from rules.campaign.diplomacy.parties import parties
from rules.campaign.diplomacy.treaties import TreatyKind, at_war, treaty_between
from rules.campaign.proposals import propose
from rules.campaign.starmap.contest.pay import clear_leader
from rules.campaign.starmap.map import StarMap
from rules.campaign.starmap.season_rules import season_rules
from rules.core.draft import Draft
from rules.core.participants import WARDROOM
from rules.core.state import Campaign


def make_computer_offers(draft: Draft) -> None:
    """As a week begins, but only now and then, so that a refusal is not asked again at once. One offer a side."""
    star_map, leader = draft.get(StarMap, 0), clear_leader(draft)
    if leader is None or (draft.week - star_map.first_week) % season_rules().computer.offers_every:
        return
    rivals = [side for side in star_map.sides if at_war(draft, side, leader)]
    played = [side for side in rivals if draft.attending(side, draft.now)]
    for own in (side for side in rivals if is_computers(draft, side)):
        for other in played:
            if terms := _terms(draft, own, other):
                offer = TreatyOffered(**parties(draft, own, other), terms=terms)
                mover = WARDROOM.replace(name=draft.side_name(own))
                propose(draft, Signing(side=own, other=other, terms=terms), [other], offer, mover=mover)
                break


def _terms(campaign: Campaign, own: int, other: int) -> TreatyKind | None:
    """A truce first, and an alliance once that stands. It offers only what it would accept."""
    treaty = treaty_between(campaign, own, other)
    if any(offers_between(campaign, own, other)) or (treaty and (treaty.ended_by or treaty.terms == "alliance")):
        return None
    terms: TreatyKind = "alliance" if treaty else "truce"
    return None if objection_to_treaty(campaign, own, other, terms) else terms
