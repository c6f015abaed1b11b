"""The nova cannon's and the wave gun's blasts, which hit friend and foe alike."""

from collections.abc import Iterator, Sequence
from math import cos, dist, radians

from rules.battle.battle import Battle
from rules.battle.chart import Point
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.referee.cloaking import expose
from rules.fullthrust.referee.craft.craft import Craft, craft_in
from rules.fullthrust.referee.craft.hangars import lose
from rules.fullthrust.referee.craft.strikes import Run
from rules.fullthrust.referee.geometry import TOLERANCE, ahead, bearing, in_the_way, passes_within, within
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.theatre import Position, Theatre

Stretch = Sequence[int]


def stretches(type: str, age: int) -> list[Stretch]:
    """A nova's blast covers one each turn. A wave covers all of its own at once."""
    every: list[Stretch] = numbers(type)["stretches"]
    return every[age : age + 1] if numbers(type).get("disc") else [] if age else every


def dice_on(origin: Point, course: int, type: str, age: int, at: Point) -> int:
    """A disc reaches a little past each end of its stretch. A wave's stretches are range bands, and do not."""
    along = dist(origin, at) * cos(radians(bearing(origin, course, at)))
    for start, end, width, dice in stretches(type, age):
        in_band = numbers(type).get("disc") or (within(start, along) and within(along, end))
        if in_band and passes_within(
            (ahead(origin, course, start), ahead(origin, course, end)), at, width / 2 + 2 * TOLERANCE
        ):
            return dice
    return 0


def sweep(draft: Draft, battle: Battle, ships: Sequence[Ship]) -> Iterator[Hit]:
    bodies = draft.get(Theatre, battle.id).bodies

    def dice_at(blast: Craft, at: Point) -> int:
        sheltered = in_the_way(bodies, (blast.at, at))
        return 0 if sheltered else dice_on(blast.at, blast.course, blast.type, battle.turn - blast.since, at)

    for blast in craft_in(draft, battle.id, "blast"):
        if not stretches(blast.type, battle.turn - blast.since):
            draft.drop(Craft, blast.id)
            continue
        for ship in ships:
            at = draft.get(Position, ship.id).at
            own = ship.id == blast.mother and dist(at, blast.at) < TOLERANCE
            if not own and (dice := dice_at(blast, at)):
                expose(draft, ship)
                run = Run(draft, blast, ship)
                faces = [run.die() for _ in range(dice)]
                run.tell("sweeps over", faces, f"{sum(faces)} damage")
                yield run.hit(sum(faces), sum(faces))
        for craft in craft_in(draft, battle.id, "fighters", "missile", "mine"):
            if dice_at(blast, craft.at):
                draft.announce(f"{craft.name(draft)} is caught in the blast of {blast.name(draft)}, and destroyed.")
                lose(draft, craft, craft.strength)
