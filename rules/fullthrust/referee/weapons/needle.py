"""Needle beams: one die at one named system, whatever the screens."""

from collections.abc import Callable

from rules.fullthrust.referee.geometry import within
from rules.fullthrust.referee.weapons.weapon import FACES, Aim, Score, Throw, Weapon, numbers
from rules.fullthrust.systems import Edition


def _score(aim: Aim, face: int) -> Score:
    rules, shown = numbers("needle-beam"), aim.modified(face)
    return Score(
        pierce=int(shown >= rules["pierces-on"].get(aim.edition, 7)), knocks_out=shown >= rules["knocks-out-on"]
    )


class Needle(Weapon):
    channel = "needles"
    aims_at_systems = True

    def reach(self, edition: Edition, grade: int) -> float:
        return float(numbers("needle-beam")["reach"][edition])

    def dice(self, aim: Aim, grade: int) -> int:
        return int(within(aim.distance, self.reach(aim.edition, grade)))

    def throw(self, aim: Aim, dice: int, die: Callable[[], int]) -> Throw:
        faces = tuple(die() for _ in range(dice))
        return Throw(faces, (), tuple(_score(aim, face) for face in faces))

    def chances(self, aim: Aim) -> list[tuple[float, Score]]:
        return [(1 / 6, _score(aim, face)) for face in FACES]

    def needs(self, aim: Aim) -> int | None:
        return next((face for face in FACES if _score(aim, face) != Score()), None)
