"""A salvo of missiles: a die says how many are on target, and each that gets through does a die of damage."""

from collections.abc import Iterator, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.ordnance.ordnance import PlacedOrdnance
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import half_piercing

MOST_IN_A_SALVO = 6


class Salvo(PlacedOrdnance):
    type = "salvo"

    def reach(self, craft: Craft) -> float:
        return float(weapon_stats("salvo")["strikes-within"])

    def reach_against(self, draft: Draft, craft: Craft, there: Position) -> float:
        """An option shortens it against a vector ship."""
        return draft.options.of(FullThrustOptions).vector_salvoes if there.vector else self.reach(craft)

    def most_kills(self, craft: Craft) -> int:
        return MOST_IN_A_SALVO

    def on_target(self, craft: Craft, die: int) -> int:
        return die

    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterator[Hit]:
        for target in targets:
            run = AttackRun(draft, craft, target)
            on_target = self.on_target(craft, run.die())
            dice = [run.die() for _ in range(max(0, on_target - kills))]
            yield run.hit("salvo", dice, [half_piercing(sum(run.warhead(dice)))], on_target=on_target)
