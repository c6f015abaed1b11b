"""Freeing and exchanging prisoners before their time."""

from typing import Literal

from rules.campaign.diplomacy.computer import is_computers, objection_to_exchange
from rules.campaign.diplomacy.events import ComputerDeclined, ExchangeOffered, PrisonersFreed
from rules.campaign.diplomacy.parties import DiplomaticCommand, parties
from rules.campaign.fleet.prisoners import release
from rules.campaign.proposals import Proposal, ProposedAction, propose
from rules.core.draft import Draft
from rules.core.participants import Member
from rules.core.refusal import Refusal
from rules.core.state import Campaign
from rules.officers.cultures import ref
from rules.officers.deeds import Captured
from rules.officers.officer import Officer


def prisoners_held(campaign: Campaign, by: int, of: int) -> list[Officer]:
    def captor(officer: Officer) -> str | None:
        return next((line.deed.by for line in reversed(officer.service) if isinstance(line.deed, Captured)), None)

    captives = (officer for officer in campaign.where(Officer, "side", of) if officer.captive_until is not None)
    return [officer for officer in captives if captor(officer) == campaign.side_name(by)]


def free_prisoners(draft: Draft, by: int, of: int) -> bool:
    """Returns whether there were any."""
    if freed := prisoners_held(draft, by, of):
        release(draft, freed)
        draft.emit(PrisonersFreed(**parties(draft, by, of), officers=tuple(ref(draft, officer) for officer in freed)))
    return bool(freed)


class Exchanging(ProposedAction):
    kind: Literal["exchanging"] = "exchanging"
    side: int
    other: int

    def carry_out(self, draft: Draft, mover: Member) -> None:
        if not any([free_prisoners(draft, self.side, self.other), free_prisoners(draft, self.other, self.side)]):
            raise Refusal("Those prisoners are already free. Decline it.")


def is_exchange_offered(campaign: Campaign, side: int, other: int) -> bool:
    return any(proposal.motion == Exchanging(side=side, other=other) for proposal in campaign.all(Proposal))


class OfferExchange(DiplomaticCommand):
    """All that each side holds of the other's."""

    kind: Literal["offer-exchange"] = "offer-exchange"

    def apply(self, draft: Draft) -> None:
        own, other = self.sides(draft)
        gives, takes = len(prisoners_held(draft, own, other)), len(prisoners_held(draft, other, own))
        name, exchange = draft.side_name(other), Exchanging(side=own, other=other)
        if not takes:
            way = " `/treaty give prisoners:True` frees those that you hold." * bool(gives)
            raise Refusal(f"{name} holds none of your officers.{way}")
        if is_exchange_offered(draft, own, other):
            raise Refusal(f"Your side has already offered that. It waits for {name}.")
        if not is_computers(draft, other):
            propose(draft, exchange, [other], ExchangeOffered(**parties(draft, own, other), gives=gives, takes=takes))
        elif why := objection_to_exchange(draft, other, own, gives=takes, takes=gives):
            draft.emit(ComputerDeclined(**parties(draft, other, own), what="exchange", why=why))
        else:
            exchange.carry_out(draft, draft.author)
