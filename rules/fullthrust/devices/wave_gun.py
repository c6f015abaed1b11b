"""The wave gun: charged a die at a time, and dangerous to its own ship while it holds a charge."""

from collections.abc import Iterable, Iterator, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.craft.craft import launch
from rules.fullthrust.devices.device import Device, DeviceContext, Moment, Upkeep
from rules.fullthrust.devices.events import WaveGunCharged
from rules.fullthrust.devices.nova_cannon import blast_is_worth_it
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden
from rules.fullthrust.weapons.stats import weapon_stats


def _is_charged(ft_ship: FullThrustShip, tag: str) -> bool:
    return bool(dict(ft_ship.charges).get(tag, 0) >= weapon_stats("wave-gun")["charged-at"])


def _set_charge(draft: Draft, ship: Ship, tag: str, charge: int) -> None:
    ft_ship = draft.get(FullThrustShip, ship.id)
    draft.update(
        ft_ship, charges=tuple((gun, held) for gun, held in {**dict(ft_ship.charges), tag: charge}.items() if held)
    )


class Backlash(Upkeep):
    """A gun that has been knocked out lets its charge go inside the ship."""

    def work(self, draft: Draft, ship: Ship) -> Iterator[Hit]:
        ft_ship = draft.get(FullThrustShip, ship.id)
        for tag, charge in ft_ship.charges:
            if not ft_ship.works(tag):
                _set_charge(draft, ship, tag, 0)
                yield Hit(
                    ship=ship.id, by=None, points=charge, pierce=charge, deep=charge, cause="its wave gun's charge"
                )


class ChargeWaveGun(Device):
    words = ("charge",)
    label = "Charge the wave gun"
    effect = "one die a turn"
    types = ("wave-gun",)
    moments = ("before-move",)

    def check(self, context: DeviceContext) -> None:
        if all(_is_charged(context.ft_ship, gun.tag) for gun in context.systems()):
            raise Refusal(f"The wave gun of {context.ship.name} is already charged. `wave` fires it.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        for gun in (gun for gun in context.systems() if not _is_charged(context.ft_ship, gun.tag)):
            with sealed_if_hidden(context.draft, context.ship.id):
                die = context.draft.dice.die(f"charge: {context.ship.name} {gun.tag}")
                total = dict(context.ft_ship.charges).get(gun.tag, 0) + die
                _set_charge(context.draft, context.ship, gun.tag, total)
                need = weapon_stats("wave-gun")["charged-at"]
                context.draft.emit(WaveGunCharged(ship=context.ship.ref, tag=gun.tag, die=die, charge=total, need=need))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [self.use()]


class WaveGun(Device):
    words = ("wave",)
    label = "Fire the wave gun"
    effect = "dead ahead; no other weapons or forward screens"
    types = ("wave-gun",)
    fired = True
    moments = ("prepare", "fire")

    def check(self, context: DeviceContext) -> None:
        context.needs_weapons()
        if not any(_is_charged(context.ft_ship, gun.tag) for gun in context.systems()):
            held = max((charge for _, charge in context.ft_ship.charges), default=0)
            raise Refusal(
                f"The wave gun holds {held} of the {weapon_stats('wave-gun')['charged-at']} it needs: `charge` it."
            )

    def work(self, context: DeviceContext, moment: Moment) -> None:
        if moment == "prepare":
            context.for_this_turn("wave-gun", "Firing its wave gun: no other weapons, and no screens forward")
            return
        charged = [gun for gun in context.systems() if _is_charged(context.ft_ship, gun.tag)]
        for gun in charged:
            _set_charge(context.draft, context.ship, gun.tag, 0)
            launch(context.draft, context.ship, gun.tag, "blast", gun.type)
        context.has_fired("wave-gun", (gun.tag for gun in charged))

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [self.use()] if blast_is_worth_it(solver, "wave-gun") else []
