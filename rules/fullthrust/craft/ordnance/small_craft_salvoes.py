"""The salvoes of missile fighters and missile gunboats, which fly straight at one ship."""

from collections.abc import Sequence

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import Craft, target_in_sight
from rules.fullthrust.craft.ordnance.salvo import MOST_IN_A_SALVO, Salvo


class SmallCraftSalvo(Salvo):
    """Its strength is how many missiles it has. Each that it lacks takes one off the die."""

    type = "small-craft-salvo"
    danger = 0.6

    def targets(self, draft: Draft, craft: Craft) -> Sequence[Ship]:
        return target_in_sight(draft, craft)

    def most_kills(self, craft: Craft) -> int:
        return craft.strength

    def on_target(self, craft: Craft, die: int) -> int:
        return max(0, die - (MOST_IN_A_SALVO - craft.strength))
