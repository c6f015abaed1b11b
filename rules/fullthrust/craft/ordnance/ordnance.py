"""What every sort of placed ordnance can tell the referee."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft, enemies_in_sight
from rules.fullthrust.sensors.lock_on import lock_range
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position


class PlacedOrdnance(ABC):
    """A device launches it as a craft of the sort `salvo`, with this `type`."""

    type: str
    shot_at_as = "salvo"
    """Its column in point defence's tables of kills."""
    drawn_as = "salvo"
    """Its sort of token on the map."""
    rerolled_at = True
    """Whether a Fleet Book defence's 6 rolls again."""
    danger = 3.5
    """Of each point of its strength, when point defence is shared out. A fighter is 0.8."""

    @property
    def locks_on(self) -> bool:
        """Whether it must find its target, so that ECM can shake it off."""
        return type(self).targets is PlacedOrdnance.targets

    @abstractmethod
    def reach(self, craft: Craft) -> float:
        """How near a ship must be, which the map shows."""

    def reach_against(self, draft: Draft, craft: Craft, there: Position) -> float:
        """No more than its `reach`, and before the ship's defences."""
        return self.reach(craft)

    def detail(self, craft: Craft) -> str:
        return self.type.replace("-", " ")

    def most_kills(self, craft: Craft) -> int:
        return craft.strength

    def targets(self, draft: Draft, craft: Craft) -> Sequence[Ship]:
        """The nearest enemy that it can lock on to, whoever it was meant for."""
        for ship, there in enemies_in_sight(draft, craft):
            if not within(distance := dist(craft.at, there.at), self.reach(craft)):
                break
            if within(distance, lock_range(draft, ship, self.reach_against(draft, craft, there), missile=True)):
                return [ship]
        return []

    @abstractmethod
    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterable[Hit]:
        """After point defence, even with no target. It is then gone, unless this gives it a later `since`."""
