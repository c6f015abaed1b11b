"""A campaign's dice: one secret for each week and each battle, and a record of every roll."""

from collections.abc import Callable, Sequence
from typing import ClassVar, Literal, TypeVar

from pydantic import Field

from rules.core import dice
from rules.core.dice import Expression, Roll
from rules.core.events import SecretCommitted, SecretRevealed
from rules.core.model import Record
from rules.core.state import Ledger

Entropy = Callable[[int], bytes]
"""Gives 32 fresh bytes for the secret with this id."""

OPEN = "open"
HIDDEN = "side-"
NO_SIDE = 0
"""Rolls hidden for this are seen by nobody until their secret is revealed."""
T = TypeVar("T")


class Secret(Record):
    kind: Literal["secret"] = "secret"
    undoable: ClassVar[bool] = False
    label: str
    battle: int | None
    """None for a week's. A season's has a number below 0."""
    secret: str = Field(pattern="^[0-9a-f]{64}$", repr=False)
    revealed: bool = False
    counts: tuple[tuple[str, int], ...] = ()
    """How many rolls each stream has made."""

    def seen_by(self, side: int | None) -> bool:
        return self.revealed

    @property
    def commitment(self) -> str:
        return dice.commitment(bytes.fromhex(self.secret))


def hidden_stream(side: int | None) -> str:
    return f"{HIDDEN}{side}"


class Roller:
    def __init__(self, ledger: Ledger, entropy: Entropy) -> None:
        self._ledger = ledger
        self._entropy = entropy
        self._live: dict[int | None, int] = {}
        self.battle: int | None = None
        """Whose secret is rolling: a battle's, or with None the week's."""
        self.thrown: tuple[int, ...] = ()
        """Dice from a real table, which are used up before any is rolled."""
        self.hidden_for: int | None = None
        """While set, every roll goes to this side's hidden stream."""
        self.rolls: list[Roll] = []

    def die(self, why: str, sides: int = 6) -> int:
        if not self.thrown:
            return self.draw(sides, why)
        value, self.thrown = self.thrown[0], self.thrown[1:]
        self.rolls.append(Roll(sides=sides, value=value, why=why, typed=True))
        return value

    def draw(self, sides: int, why: str, stream: str = OPEN, hidden_for: int | None = None) -> int:
        """A roll that is always the bot's own."""
        hidden_for = self.hidden_for if hidden_for is None else hidden_for
        stream = stream if hidden_for is None else hidden_stream(hidden_for)
        secret = self._secret()
        counts = dict(secret.counts)
        n = counts.get(stream, 0)
        self._ledger.put(secret.but(counts=tuple({**counts, stream: n + 1}.items())))
        value = dice.roll(bytes.fromhex(secret.secret), stream, n, sides)
        self.rolls.append(
            Roll(secret=secret.id, stream=stream, n=n, sides=sides, value=value, why=why, hidden_for=hidden_for)
        )
        return value

    def pick(self, items: Sequence[T], why: str, hidden_for: int | None = None) -> T:
        """Draw one of those left, by rolling for it."""
        return items[self.draw(len(items), why, hidden_for=hidden_for) - 1]

    def total(self, expression: Expression, why: str, stream: str = OPEN) -> tuple[tuple[int, ...], int]:
        """The faces rolled, and their sum with the constant."""
        faces = tuple(
            self.draw(sides, why, stream) * (1 if number > 0 else -1)
            for number, sides in expression.groups
            for _ in range(abs(number))
        )
        return faces, sum(faces) + expression.constant

    def whim(self, items: Sequence[T], about: str) -> T:
        """A choice that decides nothing, such as a name. It is no roll, and goes on no record."""
        return items[dice.roll(bytes.fromhex(self._secret().secret), f"whim:{about}", 0, len(items)) - 1]

    def live(self) -> list[Secret]:
        return [secret for secret in self._ledger.all(Secret) if not secret.revealed]

    def commit(self, label: str, battle: int | None = None) -> SecretCommitted:
        id = self._ledger.new_id()
        secret = self._ledger.put(Secret(id=id, label=label, battle=battle, secret=self._entropy(id).hex()))
        self._live[battle] = id
        return SecretCommitted(label=label, commitment=secret.commitment)

    def reveal(self, battle: int | None = None) -> SecretRevealed:
        secret = self._ledger.update(self._ledger.get(Secret, self._live_id(battle)), revealed=True)
        del self._live[battle]
        return SecretRevealed(label=secret.label, secret=secret.secret)

    def _secret(self) -> Secret:
        return self._ledger.get(Secret, self._live_id(self.battle))

    def _live_id(self, battle: int | None) -> int:
        if battle not in self._live:
            self._live = {secret.battle: secret.id for secret in self.live()}
        return self._live[battle]
