"""All that a turn did to one ship, and its sentence."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.messages.markdown import plain
from rules.core.english import count, listed
from rules.core.events import Ref
from rules.core.ships import State

HEAVY = 0.25
"""The share of a hull that it takes to be hit hard, and that a crippled ship has left."""
_FALLS = {
    State.DESTROYED: "is destroyed",
    State.EXPLODED: "explodes",
    State.SURRENDERED: "surrenders",
    State.HULK: "is a drifting hulk",
    State.WITHDRAWN: "withdraws",
}
_BY = {State.DESTROYED: "by", State.EXPLODED: "under fire from", State.SURRENDERED: "to"}
_CRIPPLED = ("is crippled by", "is left burning by", "is all but wrecked by")
_HIT_HARD = ("is hit hard by", "is battered by", "is mauled by")
_HIT = ("is hit by", "takes a hit from", "is struck by")
_LAST_BLOWS = ("lands the last blow", "finishes it", "makes the kill")


class ShotFrom(NamedTuple):
    gunner: Ref | None
    range: str


@dataclass
class ShipNews:
    """Names of systems and attackers are not yet escaped."""

    ship: Ref
    hull_left: int = 0
    hull: int = 0
    """0 until it takes damage."""
    hull_name: str = "hull"
    hits: list[int] = field(default_factory=list)
    """The damage of each."""
    attackers: Counter[str] = field(default_factory=Counter)
    """The damage from each."""
    shots: dict[str, ShotFrom] = field(default_factory=dict)
    """By the name of the ship that fired."""
    lost: dict[str, str] = field(default_factory=dict)
    """Such as `its drive`, by the system's tag."""
    power_lost: int = 0
    stopped: int = 0
    """The damage that its defences kept out."""
    dead: list[Ref] = field(default_factory=list)
    injured: dict[int, Ref] = field(default_factory=dict)
    fell: State | None = None
    victor: Ref | None = None
    boarded: bool = False

    @property
    def damage(self) -> int:
        return sum(self.hits)

    @property
    def harmed(self) -> bool:
        return bool(self.damage or self.lost or self.power_lost)

    @property
    def share(self) -> float:
        return self.damage / self.hull if self.hull else 0

    def lead(self, is_headline: bool) -> str:
        if self.boarded:
            return f"{plain(self.ship)} is captured."
        if self.fell:
            how = "" if is_headline else _BY.get(self.fell)
            victor = f" {how} {plain(self.victor)}" if how and self.victor else ""
            return f"{plain(self.ship)} {_FALLS[self.fell]}{victor}."
        if self.stopped and not self.harmed:
            return f"{plain(self.ship)} is hit, but nothing gets through."
        clauses = [self._hit()] if self.damage or self.power_lost or (self.lost and self.attackers) else []
        losses = [f"{self.power_lost} power"] * bool(self.power_lost) + ([self._systems()] if self.lost else [])
        if losses:
            clauses.append(f"loses {(', ' if ' and ' in losses[-1] else ' and ').join(losses)}")
        return f"{plain(self.ship)} {' and '.join(clauses) or 'has casualties'}."

    def more(self, is_headline: bool) -> str:
        """Who did it, and to whom. Only a headline has room for a gunner, or for the injured."""
        sentences = [self._credit()] if is_headline else []
        if self.dead:
            sentences.append(_officers(self.dead, "killed"))
        elif self.injured and not self.fell and (is_headline or not self.damage):
            sentences.append(_officers(list(self.injured.values()), "injured"))
        return " ".join(filter(None, sentences))

    def _varied(self, wordings: Sequence[str]) -> str:
        """Chosen by what everyone can see, so that it tells nothing and is the same each time."""
        return wordings[(len(self.ship.name) + self.damage + self.hull_left // 2) % len(wordings)]

    def _hit(self) -> str:
        hull = f" ({self.hull_name} {self.hull_left}/{self.hull})" * bool(self.damage)
        if not self.attackers:
            return f"is damaged{hull}"
        names = [plain(name) for name, _ in self.attackers.most_common()]
        verbs = _CRIPPLED if self.hull_left <= HEAVY * self.hull else _HIT_HARD if self.share >= HEAVY else _HIT
        who = listed(names) if len(names) < 3 else f"{names[0]} and {len(names) - 1} others"
        return f"{self._varied(verbs)} {who}{hull}"

    def _systems(self) -> str:
        first, *others = sorted(self.lost.values(), key=lambda name: "drive" not in name)
        if len(others) == 1 and others != [first]:
            return plain(f"{first} and {others[0]}")
        return plain(first) + (f" and {count(len(others), 'more system')}" if others else "")

    def _credit(self) -> str:
        if self.boarded:
            return ""  # the game tells who took it
        if self.fell is State.SURRENDERED and self.victor:
            return f"It strikes to {plain(self.victor)}."
        if self.fell and self.victor:
            shot = self.shots.get(self.victor.name)
            gunner = f"{plain(shot.gunner)} of " if shot and shot.gunner else ""
            return f"{gunner}{plain(self.victor)} {self._varied(_LAST_BLOWS)}{f' at {shot.range}' if shot else ''}."
        for name, damage in self.attackers.most_common(1) if not self.fell else ():
            if (shot := self.shots.get(name)) and shot.gunner and damage > 1:
                return f"{plain(shot.gunner)} scores {damage} damage at {shot.range}."
        return ""


def _officers(officers: Sequence[Ref], fate: str) -> str:
    names = listed(map(plain, officers), most=1 if len(officers) > 2 else 2)
    return f"{names} {'are' if officers[1:] else 'is'} {fate}."
