"""What happens in any battle."""

from typing import Literal

from pydantic import AwareDatetime, SerializeAsAny

from rules.battle.battle import Commendation, Verdict
from rules.battle.maps.map_view import MapView
from rules.battle.orders.events import Readiness
from rules.core.events import Event, Ref
from rules.core.model import Frozen, Subkind, Tagged
from rules.core.ships import State
from rules.officers.events import ActionPaid


class Force(Frozen):
    side: str
    ships: tuple[Ref, ...]
    points: int


class BattleOpened(Event):
    kind: Literal["battle-opened"] = "battle-opened"
    battle: int
    name: str
    forces: tuple[Force, ...]
    refereed: bool = False
    game: str
    mentions: tuple[int, ...]


class Reported(Event):
    """Marks a player's report from the table, which can be taken back if the opponent agrees."""

    kind: Literal["reported"] = "reported"


class Reaction(Tagged):
    """What an officer's reaction would do. Each game has its own."""


class StoredReaction(Reaction):
    """As format 1 or 2 stored it."""

    kind: Literal["stored-reaction"] = "stored-reaction"
    label: str
    result: str = ""


class Reacted(Event):
    kind: Literal["reacted"] = "reacted"
    ship: Ref
    paid: ActionPaid
    reaction: Subkind[Reaction]
    about: tuple[Ref, ...] = ()


class Question(Frozen):
    number: int
    ship: Ref
    action: str
    reaction: Subkind[Reaction]
    price: int
    payer: str
    actions: int
    """What the payer has left, of `allowance`."""
    allowance: int


class DecisionAsked(Event):
    kind: Literal["decision-asked"] = "decision-asked"
    decision: int
    player: int
    due: AwareDatetime
    questions: tuple[Question, ...]


class ShipFell(Event):
    kind: Literal["ship-fell"] = "ship-fell"
    ship: Ref
    state: State
    by: Ref | None = None
    boarded: bool = False
    """It was taken by force, and only counts as surrendered."""


class PointsEarned(Event):
    kind: Literal["points-earned"] = "points-earned"
    ship: Ref
    points: int
    award: str
    """Its name in `data/awards.toml`."""
    victim: str
    pool: int


class TurnBegan(Event):
    kind: Literal["turn-began"] = "turn-began"
    name: str
    turn: int


class DrawOffered(Event):
    kind: Literal["draw-offered"] = "draw-offered"
    battle: int
    name: str
    turn: int
    by: tuple[str, ...]
    to: tuple[str, ...]
    mentions: tuple[int, ...] = ()


class ShipOutcome(Frozen):
    ship: Ref
    side: str
    state: State
    condition: str
    earned: int = 0
    """For coming through the battle."""
    earned_by_deeds: int = 0
    prize_of: str | None = None

    @property
    def earned_in_all(self) -> int:
        return self.earned + self.earned_by_deeds


class BattleClosed(Event):
    kind: Literal["battle-closed"] = "battle-closed"
    name: str
    turns: int
    winner: str | None
    allied: bool = False
    """Whether the winner is a team of several sides."""
    outcomes: tuple[ShipOutcome, ...]
    deeds: tuple[Commendation, ...]
    verdict: Verdict | None = None
    why: str = ""
    """The verdict as format 1 or 2 stored it."""
    refereed: bool = False
    battle: int = 0
    losers: tuple[str, ...] = ()
    """In a draw, the sides that have no share in it."""
    dead: tuple[Ref, ...] = ()


class OrdersCalled(Event):
    kind: Literal["orders-called"] = "orders-called"
    call: int
    name: str
    turn: int
    asks: str
    """The phase's id."""
    squadron: str = ""
    due: AwareDatetime
    mentions: tuple[int, ...]
    reminder: bool = False
    last_turn: int | None = None
    score: tuple[tuple[str, int], ...] = ()
    """By side, as an onlooker knows it."""


class Revision(Frozen):
    author: str
    by_computer: bool
    at: AwareDatetime
    line: str
    """As it may be shown once the turn is over, which is without any card that it would have played."""


class SavedLine(Frozen):
    ship: Ref
    line: str
    outcome: SerializeAsAny[Subkind[Event] | str]
    """Where the order would leave the ship, in its game's terms. Formats 1 and 2 stored a sentence."""


class OrdersSaved(Event):
    """A receipt. It goes to the side and not to its author, who may one day leave that side."""

    kind: Literal["orders-saved"] = "orders-saved"
    battle: int
    turn: int
    author: str
    saved: tuple[SavedLine, ...]
    faults: tuple[str, ...]
    readiness: Readiness | None = None
    status: str = ""
    """The sentence that formats 1 and 2 stored in place of `readiness`."""


class OrdersDisclosed(Event):
    """Every revision of every line, once the turn is over: on record for anyone, but not posted."""

    kind: Literal["orders-disclosed"] = "orders-disclosed"
    turn: int
    revisions: tuple[Revision, ...]


class TurnFought(Event):
    """Heads a turn's report."""

    kind: Literal["turn-fought"] = "turn-fought"
    name: str
    turn: int
    part: str = ""
    """The phase's id, unless the report is of the whole turn."""
    squadron: str = ""
    opening: MapView | None = None
    """How the ships stood before the battle's first shot or move."""


class MapShown(Event):
    kind: Literal["charted"] = "charted"
    chart: MapView
    elsewhere: tuple[str, ...] = ()
    """Ships that are off the table and may return."""
    ends_turn: bool = False
