"""What fire is likely to do, and what that is worth in the score."""

from functools import cache

from rules.battle.battle import ships_in
from rules.battle.objectives.score import DAMAGE_SHARE, shares, worth_of
from rules.core.ships import Ship
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.crew_quality import BEST_CQ
from rules.starcruiser.design import Gun, Ordnance
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of

TURNS_TO_WAKE_A_STEP = 2


class HexOdds:
    """Targets are taken to be end on, as they are when they close or run."""

    def __init__(self, now: HexSituation) -> None:
        self._turn, self._tables = now.battle.turn, tables_of(now.view)
        ships = ships_in(now.view, now.battle)
        self.ships = {ship.id: now.view.get(StarCruiserShip, ship.id) for ship in ships}
        self.worth = worth_of(now.battle, ships)
        for goal in (goal for goal in now.goals if goal.do in ("attack", "protect", "leave", "land")):
            for id, share in shares(now.view.each(Ship, goal.ships)).items():
                self.worth[id] += goal.worth * share
        self._chance = cache(self._chance_at)

    def _chance_at(self, modifier: int) -> float:
        return max(0, self._tables.die + 1 - self._tables.need(modifier)) / self._tables.die

    def cq(self, id: int) -> int:
        """An enemy Kafer's is a guess."""
        ship = self.ships[id]
        woken = (self._turn - 1) // TURNS_TO_WAKE_A_STEP if ship.masked and ship.design.kafer else 0
        return min(BEST_CQ, ship.cq + woken)

    def _shot(self, damage: int, bonus: int, target: int) -> float:
        design = self.ships[target].design
        pierces = 1 - min(design.armour, self._tables.die - 1) / self._tables.die
        return damage * self._chance(bonus + design.profile[0] - design.screens) * pierces

    def gun(self, firer: int, gun: Gun, target: int, apart: int) -> float:
        if (shot := long_shot(gun.damage, apart)) is None:
            return 0
        return self._shot(shot[0], self._aim(firer, gun) + shot[1], target)

    def _aim(self, firer: int, gun: Gun) -> int:
        return self.cq(firer) + self.ships[firer].design.targeting + gun.accuracy

    def missile(self, firer: int, type: Ordnance, target: int, weak: bool = False) -> float:
        """Of one that is not shot down."""
        return type.shots * self._shot(type.damage, self.cq(firer) - weak + type.accuracy, target)

    def shot_down(self, firer: int, type: Ordnance) -> float:
        """How many missiles a ship's guns stop in a turn."""
        return sum(self._chance(self._aim(firer, gun) + type.profile[0]) for gun in self.ships[firer].design.gun)

    def points(self, target: int, damage: float) -> float:
        """What comes with the ship's loss is counted more and more as that nears."""
        ship = self.ships[target]
        share = min(1, damage / ship.hull_left)
        hull = share * ship.hull_left / ship.design.hull
        return self.worth[target] * (DAMAGE_SHARE * hull + (1 - DAMAGE_SHARE) * share * (1 + share) / 2)
