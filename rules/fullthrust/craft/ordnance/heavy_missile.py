"""Heavy and antimatter missiles, which are placed as a salvo is."""

from collections.abc import Iterator, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.ordnance.ordnance import PlacedOrdnance
from rules.fullthrust.damage.antimatter import DICE, blast
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import half_piercing

HEAVY = "heavy-missile"
ANTIMATTER = "antimatter-missile"


class HeavyMissile(PlacedOrdnance):
    type = HEAVY
    shot_at_as = "missile"
    rerolled_at = False
    danger = 5

    def reach(self, craft: Craft) -> float:
        return float(weapon_stats("salvo")["strikes-within"])

    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterator[Hit]:
        for target in () if kills else targets:
            run = AttackRun(draft, craft, target)
            dice = [run.die() for _ in range(catalogue()[HEAVY].numbers["dice"])]
            yield run.hit("missile", dice, [half_piercing(sum(run.warhead(dice)))])


class AntimatterMissile(HeavyMissile):
    """It bursts on its prey, and each hit on it takes off a die and an MU."""

    type = ANTIMATTER

    def most_kills(self, craft: Craft) -> int:
        return DICE

    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterator[Hit]:
        for target in targets:
            for ship, dice in blast(draft, target, DICE - kills):
                run = AttackRun(draft, craft, ship)
                faces = [run.die() for _ in range(dice)]
                yield run.hit("bolt", faces, [half_piercing(sum(max(0, face - run.screens) for face in faces))])
