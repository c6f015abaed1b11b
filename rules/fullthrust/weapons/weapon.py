"""What every weapon can tell the referee."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.table.geometry import within

FACES = range(1, 7)


class ShotConditions(NamedTuple):
    """All that one die depends on."""

    edition: Edition
    distance: float
    screens: int = 0
    modifier: int = 0
    buried: bool = False
    """The target is a base, whose planet stops all that armour can."""

    def modified(self, face: int) -> int:
        return max(1, min(6, face + self.modifier))


class Score(NamedTuple):
    """What one die does."""

    soft: int = 0
    """Damage that armour can stop."""
    pierce: int = 0
    again: bool = False
    """It earns a re-roll, which ignores screens and armour."""
    knocks_out: bool = False


@dataclass(frozen=True)
class Burst:
    """One weapon's dice, and what they did."""

    faces: tuple[int, ...]
    extra: tuple[int, ...]
    """Re-rolls, or a torpedo's damage dice."""
    scores: tuple[Score, ...]
    burns_out: bool = False


class Weapon(ABC):
    channel = "beams"
    """Weapons of one channel share a fire control when they fire at one target."""
    screened = False
    aims_at_systems = False
    only_at_bases = False
    pure_energy = False
    """Gravity does not halve its range."""

    @abstractmethod
    def reach(self, edition: Edition, grade: int) -> float:
        """`grade` is a beam's class, and 0 for anything else."""

    def dice(self, aim: ShotConditions, grade: int) -> int:
        """How many it throws at this distance; 0 beyond its reach."""
        return int(within(aim.distance, self.reach(aim.edition, grade)))

    @abstractmethod
    def throw(self, aim: ShotConditions, dice: int, die: Callable[[], int]) -> Burst: ...

    @abstractmethod
    def chances(self, aim: ShotConditions) -> list[tuple[float, Score]]:
        """All that one die can do, each with its probability."""

    @abstractmethod
    def needs(self, aim: ShotConditions) -> int | None:
        """The least face that does anything."""


class ScoredByFace(Weapon):
    """The usual sort, where a die's own face settles what it does."""

    @abstractmethod
    def score(self, aim: ShotConditions, face: int) -> Score: ...

    def throw(self, aim: ShotConditions, dice: int, die: Callable[[], int]) -> Burst:
        faces = tuple(die() for _ in range(dice))
        return Burst(faces, (), tuple(self.score(aim, face) for face in faces))

    def chances(self, aim: ShotConditions) -> list[tuple[float, Score]]:
        return [(1 / 6, self.score(aim, face)) for face in FACES]

    def needs(self, aim: ShotConditions) -> int | None:
        return next((face for face in FACES if self.score(aim, face) != Score()), None)
