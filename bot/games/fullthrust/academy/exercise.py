"""The academy's battle: a campaign that lives only in memory, with the same dice every time."""

from dataclasses import dataclass
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256

from rules import engine
from rules.battle.battle import Battle, ships_in
from rules.battle.decisions import Decision, decision_in
from rules.battle.orders.calls import CallForOrders
from rules.battle.standing_orders import SetStanding
from rules.campaign.battles.start import StartBattle
from rules.campaign.deadlines import RunDeadline, next_deadline
from rules.campaign.files.load import Load
from rules.campaign.lifecycle import Create
from rules.campaign.players import Join
from rules.campaign.umpire.corrections import Correct
from rules.core import data
from rules.core.draft import Command
from rules.core.journal import Entry
from rules.core.participants import WARDROOM, Member
from rules.core.ships import Ship, ship_named
from rules.core.state import Campaign, View

SEED = 87
NOW = datetime(2026, 1, 1, tzinfo=UTC)
"""Its clock stands still."""
SHIP, ENEMY = "Valiant", "Kethra"
OLD_DAMAGE = {SHIP: "4", ENEMY: "9"}
"""Each begins one box short of filling a hull row, so that a threshold and a good chance to hail come soon."""
_INSTRUCTOR = Member(id=1, name="Instructor", manages=True)
_PLAYER = Member(id=2, name="You")


def _entropy(id: int) -> bytes:
    return sha256(f"academy:{SEED}".encode()).digest()


@dataclass(frozen=True)
class Exercise:
    campaign: Campaign
    journal: tuple[Entry, ...] = ()

    def after(self, command: Command, author: Member = _PLAYER) -> "Exercise":
        """With the turn fought, if the command makes it fall due."""
        submission = engine.Submission(command, author, NOW, len(self.journal) + 1)
        applied = engine.apply(self.campaign, submission, _entropy, self.journal)
        done, deadline = Exercise(applied.campaign, (*self.journal, applied.entry)), next_deadline(applied.campaign)
        return done.after(RunDeadline(deadline=deadline), WARDROOM) if deadline and deadline.due <= NOW else done

    @cached_property
    def view(self) -> View:
        return engine.view(self.campaign, _PLAYER.id)

    @property
    def battle(self) -> Battle:
        return self.view.all(Battle)[0]

    @property
    def call(self) -> CallForOrders:
        return self.view.all(CallForOrders)[0]

    @property
    def decision(self) -> Decision | None:
        return decision_in(self.view, self.battle.id)

    @property
    def ship(self) -> Ship:
        return ship_named(self.view, SHIP)

    @property
    def enemies(self) -> list[Ship]:
        """Those that still fight, the costliest first."""
        ships = (ship for ship in ships_in(self.view, self.battle) if ship.side != self.view.side and ship.active)
        return sorted(ships, key=lambda ship: -ship.points)


def opening() -> Exercise:
    """The player's officers do nothing unasked, and ask only about a system that is lost."""
    return (
        Exercise(Campaign({}))
        .after(Create(name="Academy"), _INSTRUCTOR)
        .after(Load(text=data.read("academy.toml").decode()), _INSTRUCTOR)
        .after(Correct(target=SHIP, field="damage", value=OLD_DAMAGE[SHIP]), _INSTRUCTOR)
        .after(Correct(target=ENEMY, field="damage", value=OLD_DAMAGE[ENEMY]), _INSTRUCTOR)
        .after(Join(side="Academy"))
        .after(SetStanding(ship=SHIP, reaction="all", policy="never"))
        .after(SetStanding(ship=SHIP, reaction="save-system", policy="ask"))
        .after(StartBattle(name="Academy"), _INSTRUCTOR)
    )
