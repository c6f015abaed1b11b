"""The reflex field, which may throw beam damage back. It is secret until the ship is shot at."""

from collections.abc import Iterable, Sequence
from math import ceil

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import DieCheck
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.weapons.stats import weapon_stats

FIELD = "reflex-field"
OUTGUNNED = 1.5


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
    result = f"of {beams} beam damage it takes {taken}, and the firer {returned}"
    draft.emit(DieCheck(subject=ship.ref, what="has its reflex field up", die=die, result=result))
    kept = hit.replace(points=hit.points - beams + taken, pierce=hit.pierce - pierce + pierce * taken // beams)
    return [kept, Hit(ship=hit.by or 0, by=ship.id, points=returned, told=True, cause="a reflex field")]


class ReflexField(Device):
    words = ("reflex",)
    types = (FIELD,)
    moments = ("prepare",)

    def check(self, context: DeviceContext) -> None:
        context.systems()
        if context.ft_ship.active("nova-cannon") or context.ft_ship.active("wave-gun"):
            raise Refusal(f"{context.ship.name} cannot fire with its reflex field up.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        context.for_this_turn(FIELD, "Reflex field up: it cannot fire, launch or recover", secret=True)

    def advise(self, gunner: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        threats = (FireSolver(gunner.campaign, enemy).shots(gunner.ship) for enemy in enemies)
        incoming = sum(shot.expected for shots in threats for shot in shots if shot.battery.weapon.screened)
        outgoing = max((sum(shot.expected for shot in gunner.shots(enemy)) for enemy in enemies), default=0)
        return [self.use()] if incoming > OUTGUNNED * outgoing + 1 else []
