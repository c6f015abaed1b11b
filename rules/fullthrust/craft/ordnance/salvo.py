"""A salvo of missiles: a die says how many are on target, and each that gets through does a die of damage."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft, enemies_in_sight
from rules.fullthrust.craft.ordnance.ordnance import PlacedOrdnance
from rules.fullthrust.options import FullThrustOptions
from rules.fullthrust.table.geometry import within
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import half_piercing

MOST_IN_A_SALVO = 6


class Salvo(PlacedOrdnance):
    type = "salvo"

    def reach(self, craft: Craft) -> float:
        return float(weapon_stats("salvo")["strikes-within"])

    def targets(self, draft: Draft, craft: Craft) -> Sequence[Ship]:
        """The nearest enemy in its reach, which an option shortens against a vector ship."""
        reaches = self.reach(craft), draft.options.of(FullThrustOptions).vector_salvoes
        enemies = enemies_in_sight(draft, craft)
        return [ship for ship, there in enemies if within(dist(craft.at, there.at), reaches[there.vector])][:1]

    def most_kills(self, craft: Craft) -> int:
        return MOST_IN_A_SALVO

    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterator[Hit]:
        for target in targets:
            run = AttackRun(draft, craft, target)
            on_target = run.die()
            dice = [run.die() for _ in range(max(0, on_target - kills))]
            yield run.hit("salvo", dice, [half_piercing(sum(run.warhead(dice)))], on_target=on_target)
