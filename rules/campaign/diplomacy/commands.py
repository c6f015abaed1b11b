"""Offering, signing and ending treaties."""

from collections.abc import Iterator
from typing import Literal

from rules.battle.battle import open_battles
from rules.battle.teams import team_of
from rules.campaign.diplomacy.challenges import withdraw_challenges
from rules.campaign.diplomacy.computer import is_computers, objection_to_treaty
from rules.campaign.diplomacy.events import ComputerDeclined, NoticeGiven, TreatyOffered, TreatySigned
from rules.campaign.diplomacy.parties import DiplomaticCommand, parties
from rules.campaign.diplomacy.treaties import Treaty, TreatyKind, allies_of, treaty_between
from rules.campaign.news import side_ref
from rules.campaign.proposals import Proposal, ProposedAction, propose
from rules.campaign.starmap.fog_of_war import survey
from rules.campaign.starmap.map import StarMap
from rules.core.draft import Draft
from rules.core.names import keyword
from rules.core.participants import Member, Side
from rules.core.refusal import Refusal
from rules.core.state import Campaign

TREATY_KINDS: dict[str, TreatyKind] = {"truce": "truce", "alliance": "alliance"}


class Signing(ProposedAction):
    kind: Literal["signing"] = "signing"
    side: int
    other: int
    terms: TreatyKind

    def carry_out(self, draft: Draft, mover: Member) -> None:
        """It takes the place of any treaty between the two, and of any notice to end that."""
        side, other = self.side, self.other
        if not draft.find(Side, side):
            raise Refusal("The side that offered that is no more. Decline it.")
        for proposal, _ in offers_between(draft, side, other):
            draft.drop(Proposal, proposal.id)
        if old := treaty_between(draft, side, other):
            draft.drop(Treaty, old.id)
        draft.put(Treaty(id=draft.new_id(), sides=(side, other), terms=self.terms, signed_week=draft.week))
        shared = (battle for battle in open_battles(draft) if {side, other} <= set(battle.sides))
        battles = tuple(battle.name for battle in shared if other not in team_of(draft, battle.id, side))
        draft.emit(TreatySigned(**parties(draft, side, other), terms=self.terms, battles=battles))
        withdraw_challenges(draft)
        if draft.find(StarMap, 0):
            survey(draft)


def offers_between(campaign: Campaign, side: int, other: int) -> Iterator[tuple[Proposal, Signing]]:
    """Those of either side that wait for an answer."""
    for proposal in campaign.all(Proposal):
        if isinstance(offer := proposal.motion, Signing) and {offer.side, offer.other} == {side, other}:
            yield proposal, offer


def why_not_offer(campaign: Campaign, side: int, other: int, terms: TreatyKind) -> str | None:
    treaty, name = treaty_between(campaign, side, other), campaign.side_name(other)
    if treaty and treaty.terms == terms and not treaty.ended_by:
        return f"Your {terms} with {name} already stands."
    if any((offer.side, offer.terms) == (side, terms) for _, offer in offers_between(campaign, side, other)):
        return f"Your side has already offered that. It waits for {name}."
    return None


class OfferTreaty(DiplomaticCommand):
    """To offer what the other side has offered is to accept it."""

    kind: Literal["offer-treaty"] = "offer-treaty"
    terms: str

    def apply(self, draft: Draft) -> None:
        own, other = self.sides(draft)
        terms = TREATY_KINDS[keyword(self.terms, TREATY_KINDS, "kind of treaty")]
        if hindrance := why_not_offer(draft, own, other, terms):
            raise Refusal(hindrance)
        signing = Signing(side=own, other=other, terms=terms)
        if any(offer.terms == terms for _, offer in offers_between(draft, own, other)):
            signing.carry_out(draft, draft.author)
        elif not is_computers(draft, other):
            propose(draft, signing, [other], TreatyOffered(**parties(draft, own, other), terms=terms))
        elif why := objection_to_treaty(draft, other, own, terms):
            draft.emit(ComputerDeclined(**parties(draft, other, own), what=terms, why=why))
        else:
            signing.carry_out(draft, draft.author)


class EndTreaty(DiplomaticCommand):
    """The computer stands by an ally that is betrayed, and gives notice too."""

    kind: Literal["end-treaty"] = "end-treaty"

    def apply(self, draft: Draft) -> None:
        own, other = self.sides(draft)
        treaty, name = treaty_between(draft, own, other), draft.side_name(other)
        if treaty is None:
            raise Refusal(f"You have no treaty with {name}. `/treaty list` shows those that stand.")
        if treaty.ended_by:
            raise Refusal(f"Your {treaty.terms} with {name} already ends when the week turns.")
        _give_notice(draft, treaty, own)
        for ally in allies_of(draft, other):
            if is_computers(draft, ally) and (theirs := treaty_between(draft, ally, own)) and not theirs.ended_by:
                _give_notice(draft, theirs, ally, for_ally=other)


def _give_notice(draft: Draft, treaty: Treaty, side: int, for_ally: int | None = None) -> None:
    other = treaty.other(side)
    draft.update(treaty, ended_by=side, for_ally=for_ally)
    for proposal, offer in offers_between(draft, side, other):
        if offer.side == side:
            draft.drop(Proposal, proposal.id)
    told = (player.id for player in draft.present(other, draft.now) if player.id != draft.author.id)
    draft.emit(
        NoticeGiven(
            **parties(draft, side, other),
            terms=treaty.terms,
            week=draft.week,
            for_ally=side_ref(draft, for_ally) if for_ally else None,
            mentions=tuple(told),
        )
    )
