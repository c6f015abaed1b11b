"""Pod launchers: a lance that pierces, or a leech that goes on eating. Its row gives the interceptor pod."""

from collections.abc import Iterable
from functools import cache
from math import ceil

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.design.systems import Edition, System, catalogue
from rules.fullthrust.savasku.events import LeechAttached
from rules.fullthrust.ship import LEECH, Effect, FullThrustShip
from rules.fullthrust.table.geometry import TOLERANCE
from rules.fullthrust.weapons.weapon import Burst, Die, Score, ShotConditions, Weapon

LAUNCHER = "pod-launcher"
LANCE = "lance"
WORTH_FIRING_ON = 4


class PodLauncher(Weapon):
    worth_of_a_mark = 4.0

    def reach(self, edition: Edition, grade: int) -> float:
        return float(self.numbers["bands"] * self.numbers["band"])

    def power_for(self, aim: ShotConditions) -> int:
        return catalogue()[LAUNCHER].power

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        if aim.modified(face) < 2 + max(1, ceil((aim.distance - TOLERANCE) / self.numbers["band"])):
            return Score()
        if self.numbers.get("pod") == LANCE:
            return Score(piercing=(die(),))
        return Score(soft=self.numbers[LEECH], marks=int(not aim.buried))

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon | None:
        """A ship never fires its last box."""
        if ft_ship.attack_power < system.spec.power or ft_ship.hull_left <= system.spec.biomass:
            return None
        return loaded_with(ft_ship.setting(system.tag) or LEECH, 3 * ft_ship.hull_left <= ft_ship.design.hull)

    def worth_spending(self, aim: ShotConditions, dice: int) -> bool:
        return (self.needs(aim) or 6) <= WORTH_FIRING_ON and not self.numbers.get("starved")

    def boosted(self, aim: ShotConditions, dice: int) -> tuple[ShotConditions, int]:
        return aim._replace(modifier=aim.modifier + 1), dice

    def afterwards(self, draft: Draft, ship: Ship, tag: str, target: Ship, burst: Burst) -> Iterable[Hit]:
        if any(score.marks for score in burst.scores):
            text = f"Leech: {self.numbers[LEECH]} damage a turn, until it is repaired"
            leech = Effect(id=LEECH, text=text, starts_in=1, ship=ship.id)
            draft.put(draft.get(FullThrustShip, target.id).having(leech))
            draft.emit(LeechAttached(ship=ship.ref, target=target.ref))
        return ()


@cache
def loaded_with(pod: str, starved: bool = False) -> PodLauncher:
    return PodLauncher(catalogue()[LAUNCHER].numbers | {"pod": pod, "starved": starved})
