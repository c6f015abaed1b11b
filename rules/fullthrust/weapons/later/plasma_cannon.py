"""Plasma cannon: each die does its face, less 2 and the screen level."""

from rules.fullthrust.weapons.trek.class_beam import ClassBeam
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions


def plasma_score(aim: ShotConditions, face: int) -> Score:
    return Score(soft=max(0, aim.modified(face) - 2 - aim.screens), again=face == 6 and aim.rerolls)


class PlasmaCannon(ClassBeam):
    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        return plasma_score(aim, face)
