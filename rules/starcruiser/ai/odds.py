"""What fire is likely to do, and what that is worth in the score."""

from functools import cache
from math import exp, tanh

from rules.battle.battle import ships_in
from rules.battle.objectives.score import DAMAGE_SHARE, FLEET_WORTH, shares, worth_of
from rules.battle.objectives.scoresheet import last_turn
from rules.core.ships import Ship
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.combat.long_range_fire import long_shot
from rules.starcruiser.crew_quality import BEST_CQ
from rules.starcruiser.design import Gun, Ordnance, by_aspect
from rules.starcruiser.sectors import SECTORS
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.tables import tables_of

TURNS_TO_WAKE_A_STEP = 2
SILENCING = 1
"""What it is worth to silence a fleet's guns early in a battle, against the score for destroying it."""
TURNS_TO_DECIDE = 6


class HexOdds:
    """Unless told otherwise, targets are end on, as they are when they close or run."""

    def __init__(self, now: HexSituation) -> None:
        self._turn, self._tables = now.battle.turn, tables_of(now.view)
        ships = ships_in(now.view, now.battle)
        self.ships = {ship.id: now.view.get(StarCruiserShip, ship.id) for ship in ships}
        self.worth = worth_of(now.battle, ships)
        for goal in (goal for goal in now.goals if goal.do in ("attack", "protect", "leave", "land")):
            for id, share in shares(now.view.each(Ship, goal.ships)).items():
                self.worth[id] += goal.worth * share
        self._chance = cache(self._chance_at)
        self.gun = cache(self._gun)
        firepower = {id: self._firepower(ship) for id, ship in self.ships.items()}
        left = min(1, (last_turn(now.view, now.battle) - self._turn) / TURNS_TO_DECIDE)
        each = left * SILENCING * FLEET_WORTH * len(now.battle.sides) / (sum(firepower.values()) or 1)
        self._silenced = {id: each * power for id, power in firepower.items()}
        """What it is worth that a ship fires no more."""

    def _firepower(self, ship: StarCruiserShip) -> float:
        """The mean damage of its guns in a turn. One that does not fire astern or abeam bears less often."""
        return sum(
            gun.damage * self._chance(self._aim(ship.id, gun)) * (1 + len(gun.sectors) / len(SECTORS)) / 2
            for gun in ship.design.gun
        )

    def _chance_at(self, modifier: int) -> float:
        return max(0, self._tables.die + 1 - self._tables.need(modifier)) / self._tables.die

    def cq(self, id: int) -> int:
        """An enemy Kafer's is a guess."""
        ship = self.ships[id]
        woken = (self._turn - 1) // TURNS_TO_WAKE_A_STEP if ship.masked and ship.design.kafer else 0
        return min(BEST_CQ, ship.cq + woken)

    def _shot(self, damage: int, bonus: int, target: int, sector: int) -> float:
        design = self.ships[target].design
        pierces = 1 - min(design.armour, self._tables.die - 1) / self._tables.die
        return damage * self._chance(bonus + by_aspect(design.profile, sector) - design.screens) * pierces

    def _gun(self, firer: int, tag: str, target: int, apart: int, sector: int = 1) -> float:
        """`sector` is the target's, that the shot comes from."""
        gun = self.ships[firer].design.guns[tag]
        if (shot := long_shot(gun.damage, apart)) is None:
            return 0
        return self._shot(shot[0], self._aim(firer, gun) + shot[1], target, sector)

    def _aim(self, firer: int, gun: Gun) -> int:
        return self.cq(firer) + self.ships[firer].design.targeting + gun.accuracy

    def missile(self, firer: int, type: Ordnance, target: int, weak: bool = False, sector: int = 1) -> float:
        """Of one that is not shot down."""
        return type.shots * self._shot(type.damage, self.cq(firer) - weak + type.accuracy, target, sector)

    def shot_down(self, firer: int, type: Ordnance) -> float:
        """How many missiles a ship's guns stop in a turn."""
        return sum(self._chance(self._aim(firer, gun) + type.profile[0]) for gun in self.ships[firer].design.gun)

    def points(self, target: int, damage: float) -> float:
        """For this mean damage. What comes with the ship's loss counts more as that nears, and is never certain."""
        ship = self.ships[target]
        share = damage / (ship.hull_left + 1)
        hull = tanh(damage / ship.hull_left) * ship.hull_left / ship.design.hull
        loss = (1 - DAMAGE_SHARE) * self.worth[target] + self._silenced[target]
        return self.worth[target] * DAMAGE_SHARE * hull + loss * (1 - exp(-share * (1 + share) / 2))
