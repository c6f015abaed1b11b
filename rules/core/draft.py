"""A command, and the draft of the campaign on which it is carried out."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from typing import ClassVar
from weakref import proxy

from rules.core.dice.roller import Entropy, Roller
from rules.core.dice.rolls import parse_thrown
from rules.core.english import listed
from rules.core.events import Audience, DiceTyped, Event, RuledByUmpire
from rules.core.journal import Entry, LoggedCommand
from rules.core.names import tidy
from rules.core.participants import WARDROOM, Member
from rules.core.refusal import Refusal
from rules.core.state import Campaign, MutableCampaign, View

A_SEALED_ORDER = "a sealed order"


class Command(LoggedCommand):
    """What someone asked for, with names as they were typed."""

    after_close: ClassVar[bool] = False
    """Whether it still works once the campaign has ended."""
    journaled: ClassVar[bool] = True
    """False if even an umpire may not learn that it was given. It can then be neither public nor undone."""

    @abstractmethod
    def apply(self, draft: "Draft") -> None:
        """Change the draft, or raise a Refusal."""

    def reaches_back_to(self, campaign: Campaign) -> int | None:
        """The first journal entry that the draft must hold, beside this week's; None if it needs none."""
        return None

    def summary(self) -> str:
        """For lists that anyone may see."""
        return A_SEALED_ORDER if self.sealed else self.summary_without()


class NeedsConfirmation(Refusal):
    """A command that is carried out only once its author has said that they mean it."""

    def __init__(self, question: str, label: str, confirmed: Command, details: Sequence[str] = ()) -> None:
        super().__init__(question)
        self.label = label
        self.confirmed = confirmed
        self.details = details


class Draft(MutableCampaign):
    """Thrown away whole on a refusal, which is why a refusal changes and rolls nothing."""

    def __init__(
        self,
        campaign: Campaign,
        author: Member,
        now: datetime,
        entropy: Entropy,
        journal: Sequence[Entry] = (),
    ) -> None:
        super().__init__(campaign)
        self.author = author
        self.now = now
        self.events: list[Event] = []
        # A cycle would keep every old version of the campaign until the collector came round.
        weak = proxy(self)
        self.dice = Roller(weak, entropy, lambda event: weak.events.append(event))
        self.journal = journal
        self._entropy = entropy
        self.acted_for: int | None = None
        self.undone: list[int] = []
        self.battle: int | None = None
        """The battle that the command belongs to, if it touches nothing outside that one."""
        self.concerns: set[int] = set()
        """The battles that it has dealt with, even if it has also touched the campaign."""
        self.summary: str | None = None
        """In place of the command's own, where what it came to, or whether it is sealed, depends on the campaign."""
        self.final = False
        """Set by a command that undo may not reach behind."""
        self.undoable = True

    def view(self) -> View:
        """What the author may know. Names are looked up here, so a hidden thing is an unknown one."""
        return View(self, self.author.id, self.side_of(self.author.id))

    def trial(self) -> "Draft":
        """A draft of this draft, on which something can be tried and then forgotten. It must roll no dice."""
        trial = Draft(self, self.author, self.now, self._entropy)
        trial.enter(self.battle)
        return trial

    def enter(self, battle: int | None) -> None:
        self.battle = self.dice.battle = battle
        self.concerns |= {battle} if battle else set()

    def emit(self, *events: Event) -> None:
        side = self.dice.hidden_for
        sealed = (
            event if event.audience or not side else event.replace(audience=Audience(sides=(side,))) for event in events
        )
        self.events.extend(sealed)

    @contextmanager
    def sealed_for(self, side: int | None) -> Iterator[None]:
        """Within this, events and dice are for one side alone; with None, for everyone again."""
        outer, self.dice.hidden_for = self.dice.hidden_for, side
        try:
            yield
        finally:
            self.dice.hidden_for = outer

    def emit_to_author(self, event: Event) -> None:
        self.emit(event.replace(audience=Audience(users=(self.author.id,))))

    def give_reason(self, reason: str | None) -> None:
        self.emit(RuledByUmpire(umpire=self.author.name, reason=tidy(reason or "") or None))

    @property
    def by_umpire(self) -> bool:
        return self.info.is_umpire(self.author.id)

    def require_umpire(self, deed: str = "do that") -> None:
        if not self.by_umpire:
            umpires = listed((umpire.name for umpire in self.info.umpires), "or")
            raise Refusal(f"Only an umpire may {deed}. Ask {umpires}.")

    def own_side(self, example: str) -> int:
        """The author's side. `example` shows an umpire without one how to name a side."""
        side = self.side_of(self.author.id)
        if side is None:
            way = f"Name one: {example}." if self.by_umpire else "Take one with `/campaign join`."
            raise Refusal(f"You are not on a side. {way}")
        return side

    def act_for(self, side: int, subject: str) -> None:
        """Check that the author may give orders for this side, which `subject` belongs to."""
        own = self.side_of(self.author.id)
        if own != side and not self.by_umpire and self.author != WARDROOM:
            yours = "you have no side yet (`/campaign join`)" if own is None else f"you play {self.side_name(own)}"
            raise Refusal(f"{subject} belongs to {self.side_name(side)}, and {yours}.")
        self.acted_for = side

    def note_unused_dice(self) -> None:
        if self.dice.thrown:
            self.emit(DiceTyped(faces=self.dice.thrown, used=False))

    def thrown(self, typed: str | None, sides: int = 6) -> tuple[int, ...]:
        """The dice that the author threw at a real table, if they may."""
        if typed is None:
            return ()
        if not (self.by_umpire or self.options.table_dice):
            raise Refusal(
                "Only umpires may type in dice here. Leave out `dice` and the bot rolls, "
                "or ask for `/umpire option table_dice on`."
            )
        return parse_thrown(typed, sides)
