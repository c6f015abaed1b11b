"""Every device, and working those in a ship's orders. A new one is a module here, listed below."""

from collections.abc import Iterator
from dataclasses import replace

from rules.battle.game import Hit
from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices import (
    cloak,
    craft_orders,
    ecm,
    minelaying,
    nova_cannon,
    orbit_and_ftl_entry,
    reflex_field,
    salvo_missiles,
    scanner,
    towing,
    wave_gun,
)
from rules.fullthrust.devices.device import WITH_THE_MOVE, Device, DeviceContext, Moment
from rules.fullthrust.devices.events import DeviceOrderTrimmed
from rules.fullthrust.order import DeviceOrder, FullThrustOrder, order_of

ALL: tuple[Device, ...] = (
    nova_cannon.NovaCannon(),
    wave_gun.WaveGun(),
    reflex_field.ReflexField(),
    wave_gun.ChargeWaveGun(),
    salvo_missiles.Salvoes(),
    craft_orders.CraftAttack(),
    craft_orders.Swarm(),
    craft_orders.Escort(),
    craft_orders.Intercept(),
    craft_orders.Return(),
    craft_orders.Mode(),
    minelaying.Minelayer(),
    minelaying.Minesweeper(),
    cloak.Cloak(),
    cloak.Uncloak(),
    ecm.Jammer(),
    scanner.Scanner(),
    orbit_and_ftl_entry.Orbit(),
    orbit_and_ftl_entry.TakeOff(),
    orbit_and_ftl_entry.Arrival(),
    towing.Tow(),
    towing.Release(),
)
DEVICES = {word: device for device in ALL for word in device.words}


def context_for(
    draft: Draft, ship: Ship, order: FullThrustOrder, use: DeviceOrder, moment: Moment = "prepare"
) -> DeviceContext:
    return DeviceContext(draft, ship, order, use, DEVICES[use.word].types, moved=moment == "after-move")


def _can(device: Device, context: DeviceContext) -> bool:
    try:
        device.check(context)
    except Refusal:
        return False
    return True


def work_devices(draft: Draft, ship: Ship, moment: Moment, extra: tuple[DeviceOrder, ...] = ()) -> Iterator[Hit]:
    """A use that has become impossible since it was ordered is trimmed or struck out, and the side is told."""
    for use in (*order_of(draft, ship).uses, *extra):
        device, order = DEVICES[use.word], order_of(draft, ship)
        if moment not in device.moments or not draft.get(Ship, ship.id).active:
            continue
        context = context_for(draft, ship, order, use, moment)
        try:
            if moment == device.moments[0] or moment in WITH_THE_MOVE:
                device.check(context)
        except Refusal as refusal:
            able = tuple(tag for tag in use.tags if _can(device, replace(context, use=use.replace(tags=(tag,)))))
            own_side = Audience(sides=(ship.side,))
            trimmed = DeviceOrderTrimmed(
                ship=ship.ref, word=use.word, in_part=bool(able), refusal=str(refusal), audience=own_side
            )
            if able:
                draft.emit(trimmed)
                uses = tuple(other.replace(tags=able) if other == use else other for other in order.uses)
                draft.update(draft.get(SavedOrder, ship.id), order=order.replace(uses=uses))
                yield from device.work(replace(context, use=use.replace(tags=able)), moment) or ()
            elif use not in extra:
                draft.update(draft.get(SavedOrder, ship.id), order=order.without(use))
                draft.emit(trimmed)
        else:
            yield from device.work(context, moment) or ()
