"""Fusion arrays: a die to hit, and then as many beam dice as it needed to show."""

from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import combinations_with_replacement
from math import factorial, prod

from rules.fullthrust.design.systems import Edition, System, catalogue
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.beam import beam_score
from rules.fullthrust.weapons.weapon import FACES, Die, Score, ShotConditions, Weapon

FUSION = "fusion-array"
BANDS = 6


class FusionArray(Weapon):
    channel = "torpedoes"
    weighs_each_target = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(BANDS * self.numbers["band"])

    def score(self, aim: ShotConditions, face: int, die: Die) -> Score:
        if aim.is_reroll:
            return beam_score(aim, face)
        return _burst(aim, [die() for _ in range(self._beam_dice(aim, face))])

    def outcomes(self, aim: ShotConditions, face: int) -> Iterable[tuple[float, Score]]:
        """Six dice have too many runs to try each."""
        if aim.is_reroll:
            return super().outcomes(aim, face)
        return _bursts(
            ShotConditions(aim.edition, 0, hardening=aim.hardening, rerolls=aim.rerolls), self._beam_dice(aim, face)
        )

    def rerolled(self, aim: ShotConditions) -> ShotConditions:
        return ShotConditions(aim.edition, 0, is_reroll=True)

    def mounted(self, ft_ship: FullThrustShip, system: System) -> Weapon | None:
        if any(effect.system == system.tag for effect in ft_ship.active(FUSION)):
            return None
        return _set_to(ft_ship.setting(system.tag) or self.numbers["setting"])

    def boosted(self, aim: ShotConditions, dice: int) -> tuple[ShotConditions, int]:
        return aim._replace(modifier=aim.modifier + 1), dice

    def _beam_dice(self, aim: ShotConditions, face: int) -> int:
        band = min(BANDS, aim.band(self.numbers["band"]))
        need = band if self.numbers["setting"] == "flare" else BANDS + 1 - band
        return need if aim.modified(face) >= need else 0


def _burst(aim: ShotConditions, faces: Iterable[int]) -> Score:
    """Only advanced screens count, and a modifier is spent on the die to hit."""
    scores = [beam_score(aim._replace(screens=aim.hardening, modifier=0), face) for face in faces]
    return Score(soft=sum(score.soft for score in scores), again=sum(score.again for score in scores))


@cache
def _bursts(aim: ShotConditions, dice: int) -> list[tuple[float, Score]]:
    chances: dict[Score, float] = {}
    for faces in combinations_with_replacement(FACES, dice):
        runs = factorial(dice) / prod(map(factorial, Counter(faces).values()))
        score = _burst(aim, faces)
        chances[score] = chances.get(score, 0) + runs / 6**dice
    return [(chance, score) for score, chance in chances.items()]


@cache
def _set_to(setting: str) -> FusionArray:
    return FusionArray(catalogue()[FUSION].numbers | {"setting": setting})
