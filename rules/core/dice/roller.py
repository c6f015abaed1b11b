"""A campaign's dice: a secret for each week, each battle and the whole campaign, and a record of every roll."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import ClassVar, Literal, TypeVar

from pydantic import Field

from rules.core.dice import rolls as dice_rolls
from rules.core.dice.rolls import Expression, Roll
from rules.core.events import Event, SecretCommitted, SecretRevealed, SecretWithheld
from rules.core.model import Record
from rules.core.participants import IdCounter
from rules.core.state import MutableCampaign

Entropy = Callable[[int], bytes]
"""Gives 32 fresh bytes for the secret with this id."""

OPEN = "open"
HIDDEN = "side-"
NO_SIDE = 0
"""Rolls hidden for this are seen by nobody until their secret is revealed."""
SEASON, CAMPAIGN = -1, -2
"""They stand where a battle's secret has the battle's id. Both are revealed when the campaign ends."""
CAMPAIGN_LABEL = "the campaign"
T = TypeVar("T")


class Secret(Record):
    kind: Literal["secret"] = "secret"
    undoable: ClassVar[bool] = False
    label: str
    battle: int | None
    """None for a week's. A season's and the campaign's have a number below 0."""
    secret: str = Field(pattern="^[0-9a-f]{64}$", repr=False)
    revealed: bool = False
    retired: bool = False
    """Nothing more is rolled under it, but what it decided may still be sealed."""
    counts: tuple[tuple[str, int], ...] = ()
    """How many rolls each stream has made."""

    def seen_by(self, side: int | None) -> bool:
        return self.revealed

    @property
    def has_hidden_rolls(self) -> bool:
        return any(stream.startswith(HIDDEN) for stream, _ in self.counts)

    @property
    def commitment(self) -> str:
        return dice_rolls.commitment(bytes.fromhex(self.secret))


def hidden_stream(side: int | None) -> str:
    return f"{HIDDEN}{side}"


class Roller:
    def __init__(self, campaign: MutableCampaign, entropy: Entropy, emit: Callable[[Event], None]) -> None:
        self._campaign = campaign
        self._emit = emit
        self._entropy = entropy
        self._live: dict[int | None, int] = {}
        self.battle: int | None = None
        """Whose secret is rolling: a battle's, or with None the week's."""
        self.thrown: tuple[int, ...] = ()
        """Dice from a real table, which are used up before any is rolled."""
        self.hidden_for: int | None = None
        """While set, every roll goes to this side's hidden stream."""
        self.rolls: list[Roll] = []
        self._stream = OPEN

    @contextmanager
    def apart(self, stream: str) -> Iterator[None]:
        """Within this, `die` rolls on a stream of its own, and leaves any dice from a table."""
        outer = self._stream, self.thrown
        self._stream, self.thrown = stream, ()
        try:
            yield
        finally:
            self._stream, self.thrown = outer

    def die(self, why: str, sides: int = 6) -> int:
        if not self.thrown:
            return self.draw(sides, why, self._stream)
        value, self.thrown = self.thrown[0], self.thrown[1:]
        self.rolls.append(Roll(sides=sides, value=value, why=why, typed=True, hidden_for=self.hidden_for))
        return value

    def draw(self, sides: int, why: str, stream: str = OPEN, hidden_for: int | None = None) -> int:
        """A roll that is always the bot's own."""
        hidden_for = self.hidden_for if hidden_for is None else hidden_for
        stream = stream if hidden_for is None else hidden_stream(hidden_for)
        secret = self._lasting() if hidden_for is not None and self.battle is None else self._secret()
        return self._roll(secret, stream, sides, why, hidden_for)

    def _roll(self, secret: Secret, stream: str, sides: int, why: str, hidden_for: int | None) -> int:
        counts = dict(secret.counts)
        n = counts.get(stream, 0)
        self._campaign.put(secret.replace(counts=tuple({**counts, stream: n + 1}.items())))
        value = dice_rolls.roll(bytes.fromhex(secret.secret), stream, n, sides)
        self.rolls.append(
            Roll(secret=secret.id, stream=stream, n=n, sides=sides, value=value, why=why, hidden_for=hidden_for)
        )
        return value

    def pick(self, items: Sequence[T], why: str, hidden_for: int | None = None) -> T:
        """Draw one of those left, by rolling for it."""
        return items[self.draw(len(items), why, hidden_for=hidden_for) - 1]

    def pick_unseen(self, items: Sequence[T], why: str) -> T:
        """From a deck that outlasts battles. Any roll would tell what has left it, so nobody sees one until the end."""
        return items[self._roll(self._lasting(), hidden_stream(NO_SIDE), len(items), why, NO_SIDE) - 1]

    def total(self, expression: Expression, why: str, stream: str = OPEN) -> tuple[tuple[int, ...], int]:
        """The faces rolled, and their sum with the constant."""
        faces = tuple(
            self.draw(sides, why, stream) * (1 if number > 0 else -1)
            for number, sides in expression.groups
            for _ in range(abs(number))
        )
        return faces, sum(faces) + expression.constant

    def pick_unrecorded(self, items: Sequence[T], about: str) -> T:
        """A choice that decides nothing, such as a name. It is no roll, and goes on no record."""
        return items[dice_rolls.roll(bytes.fromhex(self._secret().secret), f"whim:{about}", 0, len(items)) - 1]

    def unrevealed(self) -> list[Secret]:
        return [secret for secret in self._campaign.all(Secret) if not secret.revealed]

    def live(self) -> list[Secret]:
        return [secret for secret in self.unrevealed() if not secret.retired]

    def commit(self, label: str, battle: int | None = None) -> SecretCommitted:
        id = self._campaign_secret_id() if battle == CAMPAIGN else self._campaign.new_id()
        secret = self._campaign.put(Secret(id=id, label=label, battle=battle, secret=self._entropy(id).hex()))
        self._live[battle] = id
        return SecretCommitted(label=label, commitment=secret.commitment)

    def _campaign_secret_id(self) -> int:
        """Below 0, and below any that the campaign has had, though an export leaves out the one in use."""
        counter = self._campaign.find(IdCounter, 0) or IdCounter()
        return min([-counter.last, *(secret.id for secret in self._campaign.all(Secret))]) - 1

    def reveal(self, battle: int | None = None) -> Event:
        """At the end of a week or a battle. A battle's retired secrets are revealed with it."""
        if battle is None and (week := self._secret_of(None)).has_hidden_rolls and not self._campaign.info.closed:
            self.retire(week)
            return SecretWithheld(label=week.label)
        ended = [self._secret_of(None)] if battle is None else [s for s in self.unrevealed() if s.battle == battle]
        *earlier, last = map(self.publish, ended)
        return last.replace(earlier=tuple(each.secret for each in earlier))

    def publish(self, secret: Secret) -> SecretRevealed:
        self._campaign.update(secret, revealed=True, retired=False)
        self._live.pop(secret.battle, None)
        return SecretRevealed(label=secret.label, secret=secret.secret)

    def retire(self, secret: Secret) -> None:
        self._campaign.update(secret, retired=True)
        self._live.pop(secret.battle, None)

    def _secret(self) -> Secret:
        return self._secret_of(self.battle)

    def _lasting(self) -> Secret:
        """A campaign begun in format 1 or 2 has no secret of its own. It uses its season's, or commits to one now."""
        if CAMPAIGN not in self._live:
            self._find_live()
        if CAMPAIGN not in self._live and SEASON not in self._live:
            self._emit(self.commit(CAMPAIGN_LABEL, CAMPAIGN))
        return self._secret_of(CAMPAIGN if CAMPAIGN in self._live else SEASON)

    def _secret_of(self, battle: int | None) -> Secret:
        if battle not in self._live:
            self._find_live()
        return self._campaign.get(Secret, self._live[battle])

    def _find_live(self) -> None:
        self._live = {secret.battle: secret.id for secret in self.live()}
