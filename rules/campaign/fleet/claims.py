"""The officer whom a player has taken as their own character."""

from typing import Literal

from rules.core.draft import Command, Draft
from rules.core.events import Event, Ref
from rules.core.last_seen import LastSeen
from rules.core.participants import Player
from rules.core.refusal import Refusal
from rules.core.state import Campaign, View
from rules.officers.cultures import ref
from rules.officers.lookup import own_officer
from rules.officers.officer import Officer


def claimed_by(campaign: Campaign, user: int) -> Officer | None:
    """Alive or dead, while the player is on their side."""
    player = campaign.find(Player, user)
    officer = campaign.find(Officer, player.officer) if player and not player.left else None
    return officer if player and officer and officer.side == player.side else None


def claimant(campaign: Campaign, officer: Officer) -> Player | None:
    return next((player for player in campaign.players(officer.side) if player.officer == officer.id), None)


def introduce(draft: Draft, officer: Officer) -> Officer:
    """As everyone knows them. A recruit of whom other sides had not heard becomes known, but not their ship."""
    if (last := draft.find(LastSeen, officer.id)) and last.known_to is not None:
        draft.update(last, known_to=None)
    return View(draft, 0, None).get(Officer, officer.id)


class OfficerClaimed(Event):
    kind: Literal["officer-claimed"] = "officer-claimed"
    player: str
    officer: Ref


class ClaimOfficer(Command):
    """It ends any earlier claim. The officer is announced with the rank that everyone knows of."""

    kind: Literal["claim-officer"] = "claim-officer"
    officer: str

    def summary(self) -> str:
        """The officer may have been named by a ship that is sealed."""
        return self.summary_without("officer")

    def apply(self, draft: Draft) -> None:
        officer = own_officer(draft, self.officer)
        name = ref(draft, officer).name
        if officer.side != draft.side_of(draft.author.id):
            raise Refusal(f"{name} serves {draft.side_name(officer.side)}. Claim an officer of a side that you play.")
        if player := claimant(draft, officer):
            who = "You have" if player.id == draft.author.id else f"{player.name} has"
            raise Refusal(f"{who} already claimed {name}.")
        draft.update(draft.get(Player, draft.author.id), officer=officer.id)
        known = introduce(draft, officer)
        draft.emit(OfficerClaimed(player=draft.author.name, officer=ref(draft, known)))
