"""Gravitic guns: beam dice with no re-roll, whose hits do more to a fast ship."""

from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.table.positions import Position
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.trek.class_beam import ClassBeam
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions


class GraviticGun(ClassBeam):
    weighs_each_target = True
    ignores_holofields = True

    def reads(self, campaign: Campaign, target: Ship) -> int:
        """The damage of a hit."""
        steps = campaign.get(Position, target.id).velocity // self.numbers["velocity-step"]
        return int(min(self.numbers["most"], steps))

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return Score(soft=beam_score(aim, face).soft * max(1, aim.reading))
