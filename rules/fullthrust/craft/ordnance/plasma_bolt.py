"""A plasma bolt, which bursts on every ship near it, of any side, with a die for each point of its strength."""

from collections.abc import Iterator, Sequence
from math import dist

from rules.battle.battle import Battle
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.craft.attack_runs import AttackRun
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.ordnance.ordnance import PlacedOrdnance
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.sensors.cloaking import expose
from rules.fullthrust.table.geometry import in_the_way, within
from rules.fullthrust.table.positions import BattleTable, Position, on_the_table
from rules.fullthrust.weapons.beam import Beam
from rules.fullthrust.weapons.weapon import FACES, Score

BOLT = "plasma-bolt"
BLAST: float = catalogue()["plasma-bolt-1"].numbers["blast"]
_ENERGY = Beam()


def damage_of(face: int, screens: int) -> int:
    """One screen cancels a 6, and two a 5 as well."""
    return face if face <= 6 - min(2, screens) else 0


def expected_damage(strength: int, screens: int) -> float:
    return strength * sum(damage_of(face, screens) for face in FACES) / 6


def _caught(draft: Draft, bolt: Craft) -> Iterator[tuple[Ship, Position]]:
    bodies = draft.get(BattleTable, bolt.battle).bodies
    for ship in on_the_table(draft, draft.get(Battle, bolt.battle)):
        there = draft.get(Position, ship.id)
        if within(dist(bolt.at, there.at), BLAST) and not in_the_way(bodies, (bolt.at, there.at)):
            yield ship, there


class PlasmaBolt(PlacedOrdnance):
    type = BOLT
    shot_at_as = drawn_as = "bolt"
    rerolled_at = False
    danger = 0.7

    def reach(self, craft: Craft) -> float:
        return BLAST

    def detail(self, craft: Craft) -> str:
        return f"plasma bolt, strength {craft.strength}"

    def targets(self, draft: Draft, craft: Craft) -> Sequence[Ship]:
        """A cloaked ship is burnt too, but no defence may give it away beforehand."""
        return [ship for ship, there in _caught(draft, craft) if not there.hidden_by]

    def strike(self, draft: Draft, craft: Craft, targets: Sequence[Ship], kills: int) -> Iterator[Hit]:
        for ship, _ in list(_caught(draft, craft)) if kills < craft.strength else ():
            expose(draft, ship)
            run = AttackRun(draft, craft, ship)
            faces, screens = [run.die() for _ in range(craft.strength - kills)], run.aim(_ENERGY).screens
            yield run.hit("bolt", faces, [Score(soft=damage_of(face, screens)) for face in faces])
