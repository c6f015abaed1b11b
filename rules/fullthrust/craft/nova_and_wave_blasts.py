"""The nova cannon's and the wave gun's blasts, which hit friend and foe alike."""

from collections.abc import Iterator, Sequence
from math import cos, dist, radians

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.battle.maps.map_view import Point
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft, craft_in
from rules.fullthrust.craft.events import CraftLost
from rules.fullthrust.craft.fighter_bays import lose
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.geometry import TOLERANCE, ahead, bearing, in_the_way, passes_within, within
from rules.fullthrust.table.positions import BattleTable, Position
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Score

Stretch = Sequence[int]


def stretches(type: str, age: int) -> list[Stretch]:
    """A nova's blast covers one each turn. A wave covers all of its own at once."""
    every: list[Stretch] = weapon_stats(type)["stretches"]
    return every[age : age + 1] if weapon_stats(type).get("disc") else [] if age else every


def dice_on(origin: Point, course: int, type: str, age: int, at: Point) -> int:
    """A disc reaches a little past each end of its stretch. A wave's stretches are range bands, and do not."""
    along = dist(origin, at) * cos(radians(bearing(origin, course, at)))
    for start, end, width, dice in stretches(type, age):
        in_band = weapon_stats(type).get("disc") or (within(start, along) and within(along, end))
        if in_band and passes_within(
            (ahead(origin, course, start), ahead(origin, course, end)), at, width / 2 + 2 * TOLERANCE
        ):
            return dice
    return 0


def blast_hits(draft: Draft, battle: Battle, ships: Sequence[Ship]) -> Iterator[Hit]:
    bodies = draft.get(BattleTable, battle.id).bodies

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
                run = AttackRun(draft, blast, ship)
                faces = [run.die() for _ in range(dice)]
                yield run.hit("blast", faces, [Score(deep=sum(faces))])
        for craft in craft_in(draft, battle.id, "fighters", "missile", "mine"):
            if dice_at(blast, craft.at):
                draft.emit(CraftLost(craft=craft.ref(draft), cause="blast", blast=blast.ref(draft)))
                lose(draft, craft, craft.strength)
