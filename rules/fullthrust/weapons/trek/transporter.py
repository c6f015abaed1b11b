"""Transporters: beam dice that do no damage, each hit of which lands a party."""

from collections.abc import Iterable

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.boarding.parties import land, parties_to_send, send
from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.trek.class_beam import ClassBeam
from rules.fullthrust.weapons.weapon import Burst, Die, Score, ShotConditions, Weapon

RAIDING = "raiding"


class Transporter(ClassBeam):
    worth_of_a_mark = 1.5
    sends_crew = True

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return Score(marks=beam_score(aim, face).soft)

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon | None:
        raiding = any(effect.system == system.tag for effect in ft_ship.active(RAIDING))
        return self if parties_to_send(ft_ship) and not raiding else None

    def afterwards(self, draft: Draft, ship: Ship, tag: str, target: Ship, burst: Burst) -> Iterable[Hit]:
        if hits := sum(score.marks for score in burst.scores):
            land(draft, ship, target, send(draft, ship, hits))
        return ()
