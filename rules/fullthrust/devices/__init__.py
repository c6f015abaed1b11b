"""Every device, and working those in a ship's orders. A new one is a module here or in a subfolder."""

from collections.abc import Iterator
from dataclasses import replace

from rules.battle.game import Hit
from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.events import Audience
from rules.core.modules import classes_in
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.devices.device import WITH_THE_MOVE, Device, DeviceContext, Moment, Upkeep
from rules.fullthrust.devices.events import DeviceOrderTrimmed
from rules.fullthrust.order import DeviceOrder, FullThrustOrder, order_of

_FIRST = (
    "power",
    *("nova", "wave", "reflex", "charge", "salvo", "attack", "swarm", "escort", "screen", "intercept"),
    *("place", "return", "scramble", "tactics", "mode"),
    *("lay", "sweep", "cloak", "uncloak", "ecm", "scan", "orbit", "take off", "arrive", "tow", "release"),
)
"""The order of menus and of the computer's uses. Any other device follows these, by module."""
ALL = tuple(
    sorted(
        (each() for each in classes_in(__name__, Device)),
        key=lambda device: (*_FIRST, device.words[0]).index(device.words[0]),
    )
)
UPKEEP = tuple(each() for each in classes_in(__name__, Upkeep))
DEVICES = {word: device for device in ALL for word in device.words}


def context_for(
    draft: Draft, ship: Ship, order: FullThrustOrder, use: DeviceOrder, moment: Moment = "prepare"
) -> DeviceContext:
    return DeviceContext(draft, ship, order, use, DEVICES[use.word].types, moved=moment == "after-move")


def after_standing_uses(draft: Draft, ship: Ship, order: FullThrustOrder) -> FullThrustOrder:
    """Work the devices that act as soon as they are ordered, or refuse. Returns the rest of the order."""
    for use in (use for use in order.uses if use.word in DEVICES and DEVICES[use.word].standing):
        context = context_for(draft, ship, order, use)
        DEVICES[use.word].check(context)
        DEVICES[use.word].work(context, "prepare")
        order = order.without(use)
    return order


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
