"""The tests that EMP projectors force: a die for each hit, on one system at a time."""

from collections.abc import Sequence

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.design.systems import System, catalogue
from rules.fullthrust.events import SystemDie, ThresholdRolled
from rules.fullthrust.ship import FullThrustShip

FEW_FIRE_CONTROLS = 2


def roll(draft: Draft, ship: Ship, aims: Sequence[str | None], need: int) -> list[str]:
    """The systems that fail. A test that has no aim, or whose system has gone, falls on the best that is left."""
    ft_ship, dice, failed = draft.get(FullThrustShip, ship.id), [], []
    for aim in sorted(aims, key=lambda aim: aim is None):
        if not (tag := aim if aim and ft_ship.works(aim) else _best(ft_ship)):
            break
        dice.append(SystemDie(system=tag, die=draft.dice.die(f"threshold: {ship.name} {tag}")))
        if dice[-1].die >= need:
            failed.append(tag)
            ft_ship = ft_ship.knock_out(tag)
    if dice:
        draft.emit(ThresholdRolled(ship=ship.ref, cause="emp", rows=(), need=need, dice=tuple(dice)))
    return failed


def _best(ft_ship: FullThrustShip) -> str | None:
    firecons = ft_ship.working("fire-control")

    def worth(system: System) -> tuple[bool, int]:
        return system in firecons and len(firecons) <= FEW_FIRE_CONTROLS, system.spec.worth

    best = max(ft_ship.working(*catalogue()["emp-1"].numbers["disables"]), key=worth, default=None)
    return best.tag if best else None
