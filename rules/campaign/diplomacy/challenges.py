"""Challenges that a treaty or a gift has overtaken."""

from rules.campaign.battles.start import Challenging
from rules.campaign.diplomacy.treaties import any_at_war
from rules.campaign.proposals import Proposal, ProposalDropped
from rules.core.draft import Draft
from rules.core.ships import Ship


def withdraw_challenges(draft: Draft, ship_given: int | None = None) -> None:
    """Those between sides that are now at peace, and those that name a ship that has changed hands."""
    for proposal in draft.all(Proposal):
        if isinstance(challenge := proposal.motion, Challenging):
            sides = {ship.side for ship in draft.each(Ship, challenge.ships)}
            if ship_given in challenge.ships or not any_at_war(draft, sides):
                draft.drop(Proposal, proposal.id)
                draft.emit(ProposalDropped(request=proposal.request, why="withdrawn", by=draft.author.name))
