"""What a reflex field does to the beams that hit it."""

from collections.abc import Sequence
from itertools import zip_longest
from math import ceil

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.referee_events import ReflexFieldRolled
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.stats import weapon_stats
from rules.fullthrust.weapons.weapon import Score, hit_of

FIELD = "reflex-field"


def reflected(damage: int, die: int) -> tuple[int, int]:
    """What the target takes and what the firer takes. Halves round up."""
    target, firer = weapon_stats(FIELD)["halves"][die - 1]
    return ceil(damage * target / 2), ceil(damage * firer / 2)


def reflect(draft: Draft, hit: Hit, scores: Sequence[Score]) -> list[Hit]:
    """`scores` are the parts of the hit that beams did. It rolls once for each attacking ship."""
    ft_ship, beams = draft.get(FullThrustShip, hit.ship), sum(score.damage for score in scores)
    if not beams or not ft_ship.active(FIELD) or ft_ship.active("virus-attack"):
        return [hit]
    ship = draft.get(Ship, hit.ship)
    die = draft.dice.die(f"reflex field: {ship.name}")
    taken, returned = reflected(beams, die)
    draft.emit(ReflexFieldRolled(ship=ship.ref, firer=hit.by, die=die, beams=beams, taken=taken, returned=returned))
    part = hit_of(hit.ship, ship.id, scores)
    pierce = hit.pierce - part.pierce + part.pierce * taken // beams
    deeper = (all - own + own * taken // beams for all, own in zip_longest(hit.deeper, part.deeper, fillvalue=0))
    deep = hit.deep - part.deep + part.deep * taken // beams
    kept = hit.replace(points=hit.points - beams + taken, pierce=pierce, deep=deep, deeper=tuple(deeper))
    return [kept, Hit(ship=hit.by or 0, by=ship.id, points=returned, told=True, cause="a reflex field")]
