"""What every weapon can tell the referee."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import chain, repeat
from math import ceil
from typing import Any, NamedTuple

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.design.systems import Edition, System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import TOLERANCE, within

Die = Callable[[], int]
FACES = range(1, 7)


class ShotConditions(NamedTuple):
    """All that one die depends on."""

    edition: Edition
    distance: float
    screens: int = 0
    modifier: int = 0
    buried: bool = False
    """The target is a base, whose planet stops all that armour can."""
    hardening: int = 0
    """The level of any defence that weakens damage dice, for the weapons that heed it."""
    rerolls: bool = True
    fewer_dice: int = 0
    reading: int = 0
    """What the weapon `reads` of its target."""
    is_reroll: bool = False
    """Set by a weapon whose re-rolls are not dice of its own sort."""

    def band(self, width: float) -> int:
        """Which range band of this width the target is in, from 1."""
        return max(1, ceil((self.distance - TOLERANCE) / width))

    def modified(self, face: int) -> int:
        return max(1, min(6, face + self.modifier))

    def rounded(self) -> "ShotConditions":
        """Every band ends on a whole MU, so this changes no die, and keeps caches small."""
        return self._replace(distance=ceil(self.distance - TOLERANCE))


class Score(NamedTuple):
    """What one die does."""

    soft: int = 0
    """Damage to the outer layer of armour."""
    pierce: int = 0
    """Damage to the next layer."""
    again: int = 0
    """The re-rolls that it earns, which ignore screens and land a layer deeper."""
    knocks_out: bool = False
    deep: int = 0
    """Damage that passes all armour."""
    piercing: tuple[int, ...] = ()
    """Hits that each leave a point on every layer, and the rest on the hull."""
    marks: int = 0
    """Hits that do no damage, for `Weapon.afterwards`."""
    depth: int = 0
    """How many re-rolls led to it."""

    @property
    def damage(self) -> int:
        return self.soft + self.pierce + self.deep + sum(self.piercing)


def smaller_die(face: int, sides: int) -> int:
    """A d3 is half a d6, rounded up."""
    return ceil(face * sides / 6)


def half_piercing(*hits: int) -> Score:
    """Half of each hit, rounded down, passes the outer layer."""
    return Score(soft=sum(hit - hit // 2 for hit in hits), pierce=sum(hit // 2 for hit in hits))


def hit_of(target: int, by: int, scores: Sequence[Score]) -> Hit:
    by_depth: Counter[int] = Counter()
    for score in scores:
        by_depth[score.depth] += score.soft
        by_depth[score.depth + 1] += score.pierce
    deep = sum(score.deep for score in scores)
    return Hit(
        ship=target,
        by=by,
        points=sum(score.damage for score in scores),
        pierce=by_depth.total() - by_depth[0] + deep,
        deep=deep,
        deeper=tuple(by_depth[depth] for depth in range(2, max(+by_depth, default=0) + 1)),
        piercing=tuple(hit for score in scores for hit in score.piercing),
        told=True,
    )


@dataclass(frozen=True)
class Burst:
    """One weapon's dice, and what they did."""

    faces: tuple[int, ...]
    extra: tuple[int, ...]
    """Damage dice and re-rolls."""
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
    pooled = False
    """Each mount can throw all the dice that the ship's attack power buys, so together they throw no more."""
    worth_of_a_mark = 0.0
    """In boxes of damage, for choosing targets."""
    sends_crew = False
    """A player's ship then fires it only if it is named, or an officer is to lead boarders."""
    ignores_holofields = False
    cone = 0
    """Degrees across the bow, if it is narrower than an arc."""
    weighs_each_target = False
    """Whether it may do better against a further ship in the same arc, with the same defences."""

    def __init__(self, numbers: Mapping[str, Any] | None = None) -> None:
        self.numbers = numbers or {}

    @abstractmethod
    def reach(self, edition: Edition, grade: int) -> float:
        """`grade` is a beam's class, and 0 for anything else."""

    def dice(self, aim: ShotConditions, grade: int) -> int:
        """How many it throws at this distance; 0 beyond its reach."""
        return int(within(aim.distance, self.reach(aim.edition, grade)))

    @abstractmethod
    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        """What a die that shows this face does. It may throw a few more with `die`, such as for damage."""

    def mounted(self, ft_ship: FullThrustShip, system: System) -> "Weapon | None":
        """The weapon as this mount now fires, or None if it cannot. Like mounts must give the same object."""
        return self

    def reads(self, campaign: Campaign, target: Ship) -> int:
        """Whatever else of the target's its dice depend on, such as its speed. Only if it `weighs_each_target`."""
        return 0

    def may_aim_at(self, system: System) -> bool:
        return self.aims_at_systems

    def holds_back(self, campaign: Campaign, ship: Ship, target: int) -> bool:
        """Whether the shot would endanger its own side, and so is made only if the weapon is named."""
        return False

    def power_for(self, aim: ShotConditions) -> int:
        """The attack power that one die takes."""
        return 0

    def worth_spending(self, aim: ShotConditions, dice: int) -> bool:
        """Whether a ship that fires at will should use up a one-shot weapon or a round on this."""
        return True

    def boosted(self, aim: ShotConditions, dice: int) -> tuple[ShotConditions, int]:
        """With an officer's boost, if its row allows one."""
        return aim, dice + 1

    def afterwards(self, draft: Draft, ship: Ship, tag: str, target: Ship, burst: Burst) -> Iterable[Hit]:
        """Whatever else a shot does, such as use up a round or land a party."""
        return ()

    def rerolled(self, aim: ShotConditions) -> ShotConditions:
        return aim._replace(screens=0)

    def throw(self, aim: ShotConditions, dice: int, die: Die) -> Burst:
        faces, extra = tuple(die() for _ in range(dice)), []

        def another() -> int:
            extra.append(die())
            return extra[-1]

        scores = [self.score(aim, face, another) for face in faces]
        latest, depth = scores, 0
        while owed := sum(score.again for score in latest):
            depth += 1
            latest = [self.score(self.rerolled(aim), another(), another)._replace(depth=depth) for _ in range(owed)]
            scores += latest
        return Burst(faces, tuple(extra), tuple(scores))

    def outcomes(self, aim: ShotConditions, face: int) -> Iterable[tuple[float, Score]]:
        """All that this face can do, each with its probability."""
        return _every_way(partial(self.score, aim, face))

    def chances(self, aim: ShotConditions) -> Sequence[tuple[float, Score]]:
        """All that one die can do, each with its probability."""
        return [(chance / 6, score) for face in _by_face(self, aim.rounded()) for score, chance in face.items()]

    def needs(self, aim: ShotConditions) -> int | None:
        """The least face that can do anything."""
        faces = zip(FACES, _by_face(self, aim.rounded()), strict=True)
        return next((face for face, scores in faces if set(scores) != {Score()}), None)


@lru_cache(maxsize=4096)
def _by_face(weapon: Weapon, aim: ShotConditions) -> list[dict[Score, float]]:
    found: list[dict[Score, float]] = [{} for _ in FACES]
    for face, scores in zip(FACES, found, strict=True):
        for chance, score in weapon.outcomes(aim, face):
            scores[score] = scores.get(score, 0) + chance
    return found


def _every_way(score: Callable[[Die], Score], thrown: tuple[int, ...] = ()) -> Iterator[tuple[float, Score]]:
    """Tries it with every run of dice that it asks for."""
    unthrown = iter([1])
    result = score(chain(thrown, unthrown, repeat(1)).__next__)
    if any(unthrown):
        yield 6.0 ** -len(thrown), result
    else:
        for face in FACES:
            yield from _every_way(score, (*thrown, face))
