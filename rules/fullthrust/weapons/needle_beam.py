"""Needle beams: one die at one named system, whatever the screens."""

from rules.fullthrust.design.systems import Edition
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Die, Score, ShotConditions, Weapon


class Needle(Weapon):
    channel = "needles"
    aims_at_systems = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(weapon_stats("needle-beam")["reach"][edition])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        rules, shown = weapon_stats("needle-beam"), aim.modified(face)
        pierces = shown >= rules["pierces-on"].get(aim.edition, 7)
        return Score(deep=int(pierces), knocks_out=shown >= rules["knocks-out-on"])
