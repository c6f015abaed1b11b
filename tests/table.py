"""A campaign driven through the rules alone, for tests that need no Discord."""

import hashlib
from datetime import UTC, datetime, timedelta

from bot.messages.render import render
from bot.messages.story import public_messages
from rules import engine
from rules.campaign.deadlines import MeetDeadline, next_deadline
from rules.campaign.invariants import broken
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.campaign.umpiring import SetOption
from rules.core.charter import WARDROOM, Member
from rules.core.journal import Entry
from rules.core.model import Record, revive
from rules.core.ships import ship_named
from rules.core.state import Campaign
from rules.fullthrust.vessel import Vessel
from rules.officers.lookup import officer_named

UMPIRE = Member(id=1001, name="umpire", manages=True)
ALICE = Member(id=1002, name="alice")
BOB = Member(id=1003, name="bob")
CAROL = Member(id=1004, name="carol")


class Table:
    """Alice plays the Federation and Bob the Klingons. After every command, all that it wrote must
    survive being saved and loaded, its posts must render, and the campaign's invariants must hold."""

    def __init__(self, seed=0, scenario=None, **options):
        self.seed = seed
        self.now = datetime(2026, 1, 1, tzinfo=UTC)
        self.campaign = Campaign({})
        self.journal = []
        self.do(Create(name="Test", scenario=scenario))
        self.do(Join(side="Federation"), ALICE)
        self.do(Join(side="Klingon"), BOB)
        for name, value in options.items():
            self.do(SetOption(name=name, value=str(value)))

    def entropy(self, id):
        return hashlib.sha256(f"{self.seed}:{id}".encode()).digest()

    def do(self, command, by=UMPIRE):
        signed = engine.Signed(command, by, self.now, len(self.journal) + 1)
        outcome = engine.apply(self.campaign, signed, self.entropy, self.journal)
        assert Entry.model_validate_json(outcome.entry.model_dump_json()) == outcome.entry
        assert all(revive(Record, record.model_dump(mode="json")) == record for record in outcome.written)
        assert all(message.fits for message in public_messages(outcome.entry))
        assert broken(outcome.campaign) == []
        self.campaign = outcome.campaign
        self.journal = [entry.but(undone=True) if entry.number in outcome.undone else entry for entry in self.journal]
        self.journal.append(outcome.entry)
        return outcome.entry

    def wait(self, **span):
        """Let time pass, meeting each deadline on the dot. Returns their entries."""
        until, met = self.now + timedelta(**span), []
        while (deadline := next_deadline(self.campaign)) and deadline.due <= until:
            self.now = max(self.now, deadline.due)
            met.append(self.do(MeetDeadline(deadline=deadline), WARDROOM))
        self.now = until
        return met

    def ship(self, name):
        return ship_named(self.campaign, name)

    def vessel(self, name):
        return self.campaign.get(Vessel, self.ship(name).id)

    def officer(self, name):
        return officer_named(self.campaign, name)


def events(entry, kind):
    return [event for event in entry.events if isinstance(event, kind)]


def text(entry):
    """All that the entry says, to anyone."""
    return "\n".join(f"{post.title or ''}\n{post.text}".strip() for post in map(render, entry.events))
