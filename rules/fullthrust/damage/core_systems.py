"""Core systems: what the loss of the bridge, life support or the power core does."""

from rules.battle.awards import wreck
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.damage.explosions import roll_to_explode
from rules.fullthrust.design.systems import System
from rules.fullthrust.events import (
    CoreSystemHit,
)
from rules.fullthrust.ship import Effect, FullThrustShip

BRIDGE_LOST_FOR_GOOD_ON = 6
POWER_CORE_BLOWS_ON = 5
CONSEQUENCES = {
    "power-core": "at each turn's end a 5 or 6 destroys the ship, unless it is repaired, dumped or abandoned",
    "life-support": "unless it is repaired, the ship becomes a hulk",
    "bridge": "it coasts, and cannot fire, launch or use point defence",
}


def lose_core_system(draft: Draft, ship: Ship, system: System, by: int | None) -> None:
    die = None if system.type == "power-core" else draft.dice.die(f"{system.name.lower()}: {ship.name}")
    for_good = system.type == "bridge" and die == BRIDGE_LOST_FOR_GOOD_ON
    turns = None if for_good else die
    draft.emit(CoreSystemHit(ship=ship.ref, system=system.type, name=system.name, die=die, turns=turns))
    effect = Effect(id=system.type, text=f"{system.name} hit: {CONSEQUENCES[system.type]}", turns=turns, ship=by)
    ft_ship = draft.put(draft.get(FullThrustShip, ship.id).having(effect))
    if for_good:
        draft.update(ft_ship, beyond_repair=(*ft_ship.beyond_repair, system.tag))


def roll_for_power_core(draft: Draft, ship: Ship, ft_ship: FullThrustShip) -> None:
    """At the end of a turn."""
    for effect in ft_ship.active("power-core"):
        if roll_to_explode(draft, ship, "power-core", "power core", POWER_CORE_BLOWS_ON):
            wreck(draft, ship, exploded=False, by=effect.ship)
