"""How a fleet comes to a battle: its formation, speed and line of approach."""

from typing import Literal

from rules.battle.setup import Start, abreast
from rules.core.model import Frozen

Formation = Literal["line", "wedge", "column"]
Speed = Literal["slow", "cruising", "fast"]
Flank = Literal["port", "centre", "starboard"]
SHIPS_TO_A_RANK = 9
SHIPS_TO_A_COLUMN = 4


class Deployment(Frozen):
    formation: Formation = "line"
    speed: Speed = "cruising"
    flank: Flank = "centre"

    @property
    def to_starboard(self) -> int:
        return {"port": -1, "centre": 0, "starboard": 1}[self.flank]

    def station(self, number: int) -> tuple[int, int]:
        """How many places a fleet's ship is to starboard of its first, and how many astern."""
        if self.formation == "column":
            file, rank = divmod(number, SHIPS_TO_A_COLUMN)
            return abreast(file), rank
        rank, file = divmod(number, SHIPS_TO_A_RANK)
        return abreast(file), rank + abs(abreast(file)) * (self.formation == "wedge")


class Deployable(Frozen):
    """Kept with the place of a ship that nobody has placed, until its first orders are carried out."""

    side: int
    start: Start
    """Its side's."""
    number: int
    """Its place in the fleet, from 0."""
    usual: Start
    """Where it begins if no choice is made."""
    chosen: Deployment | None = None
