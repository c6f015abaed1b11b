"""What every sort of placed ordnance can tell the referee."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft, enemies_in_sight
from rules.fullthrust.table.geometry import within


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

    @abstractmethod
    def reach(self, craft: Craft) -> float:
        """How near a ship must be, which the map shows."""

    def detail(self, craft: Craft) -> str:
        return self.type.replace("-", " ")

    def most_kills(self, craft: Craft) -> int:
        return craft.strength

    def targets(self, draft: Draft, craft: Craft) -> Sequence[Ship]:
        """The nearest enemy, whoever it was meant for."""
        nearest = enemies_in_sight(draft, craft)[:1]
        return [ship for ship, there in nearest if within(dist(craft.at, there.at), self.reach(craft))]

    @abstractmethod
    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterable[Hit]:
        """After point defence, even with no target. It is then gone, unless this gives it a later `since`."""
