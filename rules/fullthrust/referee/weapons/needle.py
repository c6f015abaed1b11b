"""Needle beams: one die at one named system, whatever the screens."""

from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.weapons.weapon import Aim, Score, ScoredByFace
from rules.fullthrust.systems import Edition


class Needle(ScoredByFace):
    channel = "needles"
    aims_at_systems = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("needle-beam")["reach"][edition])

    def score(self, aim: Aim, face: int) -> Score:
        rules, shown = numbers("needle-beam"), aim.modified(face)
        pierces = shown >= rules["pierces-on"].get(aim.edition, 7)
        return Score(pierce=int(pierces), knocks_out=shown >= rules["knocks-out-on"])
