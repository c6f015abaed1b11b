"""What a reflex field does to the beams that hit it."""

from math import ceil

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.referee_events import ReflexFieldRolled
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.stats import weapon_stats

FIELD = "reflex-field"


def reflected(damage: int, die: int) -> tuple[int, int]:
    """What the target takes and what the firer takes. Halves round up."""
    target, firer = weapon_stats(FIELD)["halves"][die - 1]
    return ceil(damage * target / 2), ceil(damage * firer / 2)


def reflect(draft: Draft, hit: Hit, soft: int, pierce: int) -> list[Hit]:
    """`soft` and `pierce` are the parts of the hit that beams did. It rolls once for each attacking ship."""
    ft_ship, beams = draft.get(FullThrustShip, hit.ship), soft + pierce
    if not beams or not ft_ship.active(FIELD) or ft_ship.active("virus-attack"):
        return [hit]
    ship = draft.get(Ship, hit.ship)
    die = draft.dice.die(f"reflex field: {ship.name}")
    taken, returned = reflected(beams, die)
    draft.emit(ReflexFieldRolled(ship=ship.ref, firer=hit.by, die=die, beams=beams, taken=taken, returned=returned))
    kept = hit.replace(points=hit.points - beams + taken, pierce=hit.pierce - pierce + pierce * taken // beams)
    return [kept, Hit(ship=hit.by or 0, by=ship.id, points=returned, told=True, cause="a reflex field")]
