"""The choices for any device, made from what it says of itself."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.core.choices import Choice, Item, submenu
from rules.core.grouping import grouped
from rules.core.ships import Ship
from rules.core.state import View
from rules.fullthrust.choices.chooser import Chooser
from rules.fullthrust.choices.placing import place_menus
from rules.fullthrust.devices.device import Device, Setting
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip


def device_items(chooser: Chooser, device: Device, order: FullThrustOrder) -> Iterator[Item]:
    """One item at most: the choice itself where there is only one, and otherwise a menu. It is added to `order`."""
    if not device.is_aboard(chooser.view, chooser.ship):
        return
    offers = _Offers(chooser, device, FullThrustOrder() if device.alone else order)
    if device.target or len(offers.settings) > 1 or len(offers.tags) > 1:
        yield from submenu(device.label, offers.all, device.effect)
    else:
        yield from offers.all()


def _settings(view: View, device: Device, id: int) -> list[Setting]:
    return list(device.settings(view, view.get(Ship, id)))


class _Offers:
    def __init__(self, chooser: Chooser, device: Device, order: FullThrustOrder) -> None:
        self._chooser, self._device, self._order = chooser, device, order
        self.settings = chooser.view.cached(_settings, device, chooser.ship.id)
        systems = chooser.ft_ship.design.systems if device.by_mount else ()
        self.tags = [system.tag for system in systems if system.type in device.types]

    def all(self) -> Iterator[Item]:
        yield from self._with(())
        for tag in self.tags if len(self.tags) > 1 else ():
            yield from submenu(f"{self._chooser.ft_ship.system(tag).label} alone", partial(self._with, (tag,)))

    def _with(self, tags: tuple[str, ...]) -> Iterator[Item]:
        chooser, device = self._chooser, self._device
        if not device.target:
            for heading, settings in grouped(self.settings, lambda setting: setting.heading).items():
                items = partial(self._set, tags, settings)
                yield from submenu(heading, items) if heading else items()
            return
        by_hand = partial(place_menus, chooser, device, tags, self._offer)
        if device.target == "any":
            yield from by_hand()
            return
        targets = chooser.enemies if device.target == "enemy" else [*chooser.friends, chooser.ship]
        for target in targets:
            use = device.use(ship=target.id, tags=tags)
            yield from self._offer(f"{device.label} {target.name}", use, chooser.about(target))
        if device.places:
            yield from submenu("Place it yourself", by_hand, "by a ship, and then nudge it")
        if device.aims_with(chooser.view, chooser.ship):
            yield from submenu("Aim at a system", partial(self._targets_to_aim_at, tags, targets))

    def _set(self, tags: tuple[str, ...], settings: Sequence[Setting]) -> Iterator[Choice]:
        for setting in settings:
            use = self._device.use(tags=tags, text=setting.text)
            yield from self._offer(
                setting.label or self._device.label, use, setting.detail or self._device.effect, setting
            )

    def _targets_to_aim_at(self, tags: tuple[str, ...], targets: Sequence[Ship]) -> Iterator[Item]:
        for target in targets:
            aims = partial(self._aims, self._device.use(ship=target.id, tags=tags))
            yield from submenu(f"Of {target.name}", aims, self._chooser.about(target), stays=True)

    def _aims(self, use: DeviceOrder) -> Iterator[Choice]:
        """Each is added to those picked before, or taken out of them."""
        so_far = next((each.systems for each in self._order.uses if each.replace(systems=()) == use), ())
        for system in self._chooser.view.get(FullThrustShip, use.ship or 0).working():
            picked = system.tag in so_far
            systems = tuple(tag for tag in so_far if tag != system.tag) if picked else (*so_far, system.tag)
            yield from self._offer(system.label, use.replace(systems=systems), "aimed at; pick again to undo" * picked)

    def _offer(self, label: str, use: DeviceOrder, detail: str, setting: Setting | None = None) -> Iterator[Choice]:
        order = self._order
        if use not in order.uses:
            order = order.replace(uses=(*(each for each in order.uses if not self._device.displaces(use, each)), use))
        if setting and setting.move:
            order = order.replace(move=setting.move)
        return self._chooser.offer(label, order, detail, lambda each: use in each.uses)
