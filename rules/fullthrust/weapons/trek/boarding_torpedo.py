"""Boarding torpedoes: a hit marks a hull box, and lands the marines that the round carries."""

from collections.abc import Iterable
from math import ceil

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.boarding.parties import land
from rules.fullthrust.design.systems import Edition, System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import TOLERANCE
from rules.fullthrust.weapons.k_gun import BANDS
from rules.fullthrust.weapons.weapon import Burst, Die, Score, ShotConditions, Weapon


def _rounds(ft_ship: FullThrustShip) -> list[str]:
    """A magazine's tag for each round in it."""
    return [store.tag for store in ft_ship.working("boarding-magazine") for _ in range(ft_ship.left_in(store))]


class BoardingTorpedo(Weapon):
    channel = "torpedoes"
    worth_of_a_mark = 1.5

    def reach(self, edition: Edition, grade: int) -> float:
        return float(BANDS * self.numbers["band"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        band = max(1, ceil((aim.distance - TOLERANCE) / self.numbers["band"]))
        return Score(deep=1, marks=self.numbers["parties"]) if aim.modified(face) > band else Score()

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon | None:
        """The last rounds go to the first launchers."""
        return self if system in ft_ship.working(system.type)[: len(_rounds(ft_ship))] else None

    def worth_spending(self, aim: ShotConditions, dice: int) -> bool:
        return (self.needs(aim) or 6) <= 4

    def afterwards(self, draft: Draft, ship: Ship, tag: str, target: Ship, burst: Burst) -> Iterable[Hit]:
        ft_ship = draft.get(FullThrustShip, ship.id)
        draft.update(ft_ship, drawn=(*ft_ship.drawn, *_rounds(ft_ship)[:1]))
        land(draft, ship, target, [None] * sum(score.marks for score in burst.scores))
        return ()
