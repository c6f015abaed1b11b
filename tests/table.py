"""A campaign driven through the rules alone, for tests that need no Discord."""

import hashlib
from datetime import UTC, datetime, timedelta

import pytest

from bot.messages.render import render
from bot.reports.public_messages import public_messages
from rules import engine
from rules.battle.battle import Battle
from rules.battle.decisions import Decision
from rules.campaign.battles.start import StartBattle
from rules.campaign.battles.tabletop import ReportDamage
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.fleet.designs import ImportDesigns
from rules.campaign.fleet.ships import Commission
from rules.campaign.invariants import broken
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.campaign.umpire.commands import SetOption
from rules.campaign.umpire.corrections import Correct
from rules.campaign.umpire.undo import Undo
from rules.core.draft import NeedsConfirmation
from rules.core.journal import Entry
from rules.core.model import Record, load_tagged
from rules.core.participants import WARDROOM, Member
from rules.core.refusal import Refusal
from rules.core.ships import ship_named
from rules.core.state import Campaign
from rules.fullthrust.ship import FullThrustShip
from rules.officers.lookup import officer_named
from rules.officers.officer import aboard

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
        signed = engine.Submission(command, by, self.now, len(self.journal) + 1)
        outcome = engine.apply(self.campaign, signed, self.entropy, self.journal)
        assert Entry.model_validate_json(outcome.entry.model_dump_json()) == outcome.entry
        assert all(load_tagged(Record, record.model_dump(mode="json")) == record for record in outcome.written)
        assert all(message.fits for message in public_messages(outcome.entry, outcome.campaign))
        assert broken(outcome.campaign) == []
        self.campaign = outcome.campaign
        self.journal = [
            entry.replace(undone=True) if entry.number in outcome.undone else entry for entry in self.journal
        ]
        self.journal.append(outcome.entry)
        return outcome.entry

    def wait(self, **span):
        """Let time pass, meeting each deadline on the dot. Returns their entries."""
        until, met = self.now + timedelta(**span), []
        while (deadline := next_deadline(self.campaign)) and deadline.due <= until:
            self.now = max(self.now, deadline.due)
            met.append(self.do(RunDeadline(deadline=deadline), WARDROOM))
        self.now = until
        return met

    def refused(self, command, by=UMPIRE):
        """The words in which a command is refused."""
        with pytest.raises(Refusal) as refusal:
            self.do(command, by)
        return str(refusal.value)

    def confirm(self, command, by=UMPIRE):
        """Give a command that asks first, and say yes."""
        with pytest.raises(NeedsConfirmation) as question:
            self.do(command, by)
        return self.do(question.value.confirmed, by)

    def undo(self, entry=None):
        return self.confirm(Undo(entry=entry and entry.number))

    def bring(self, text):
        return self.do(ImportDesigns(text=text))

    def commission(self, name, design="Heavy cruiser", by=ALICE, crew=None, **points):
        """Each further keyword is a post, and gives the points of its holder."""
        self.do(Commission(design=design, name=name, crew=crew), by)
        for post, value in points.items():
            self.set(f"{name}/{post}", points=value)

    def set(self, target, **fields):
        for field, value in fields.items():
            self.do(Correct(target=target, field=field, value=str(value)))

    def fight(self, ships=None, name=None):
        return self.do(StartBattle(battle_kind="table", ships=ships, name=name))

    def hit(self, ship, points, dice=None, **more):
        return self.do(ReportDamage(ship=ship, points=points, dice=dice, **more))

    @property
    def battle(self):
        """The latest."""
        return self.campaign.all(Battle)[-1]

    @property
    def decision(self):
        return next(iter(self.campaign.all(Decision)), None)

    def side(self, name):
        return self.campaign.side_named(name)

    def crew(self, ship):
        return aboard(self.campaign, self.ship(ship).id)

    def now_is(self, officer):
        """An officer as they stand, whatever has become of their post."""
        return self.officer(f"#{officer.id}")

    def ship(self, name):
        return ship_named(self.campaign, name)

    def ft_ship(self, name):
        return self.campaign.get(FullThrustShip, self.ship(name).id)

    def officer(self, name):
        return officer_named(self.campaign, name)


def duel(design="Heavy cruiser", crew=None, points=None, designs=None, **options):
    """A battle just opened between Alice's Hood and Bob's Gorkon, a heavy cruiser. `crew` and `points` are Hood's.

    A heavy cruiser has rows of 5, 5 and 6, and these 13 systems in the order of their dice:
    A1 B1 B2 B3 Screen1 PDAF1 ADAF1 Firecon1 Firecon2 Party1 Party2 Drive FTL.
    """
    table = Table(**options)
    if designs:
        table.bring(designs)
    table.commission("Hood", design, crew=crew, **(points or {}))
    table.commission("Gorkon", by=BOB)
    table.fight()
    return table


def events(entry, kind):
    return [event for event in entry.events if isinstance(event, kind)]


def text(entry):
    """All that the entry says, to anyone."""
    return "\n".join(f"{post.title or ''}\n{post.text}".strip() for post in map(render, entry.events))
