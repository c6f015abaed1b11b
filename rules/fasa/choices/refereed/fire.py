"""Fire orders, for one ship or a fleet: the target, the condition and the aim."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial

from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.fasa import arcs
from rules.fasa.choices.fire import shield_label
from rules.fasa.choices.refereed.chooser import NEAREST, FasaChooser, away, enemies_of_fleet, offer_to_all
from rules.fasa.choices.refereed.sensors import sensor_menus
from rules.fasa.choices.refereed.summary import fire_words, one_fire_order, prospects, system_words
from rules.fasa.fire.called_shots import SYSTEMS
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.options import FasaOptions
from rules.fasa.order import FasaFireOrder, FasaOrder, When, condition_shown
from rules.fasa.orders.forecast import TurnForecast
from rules.fasa.phases import PHASES
from rules.fasa.ship import FasaShip

RANGES = (*range(1, 13), 14, 16, 20)
ConditionOffer = Callable[[str, When, int | None, str], Iterator[Choice]]


def _conditions(offer: ConditionOffer, phase: int) -> Iterator[Item]:
    def ranges() -> Iterator[Choice]:
        return (choice for most in RANGES for choice in offer(f"Within {most}", "within", most, ""))

    def sides() -> Iterator[Choice]:
        return (
            choice for side in arcs.SIDES for choice in offer(shield_label(side), "shield-down", side, "if it falls")
        )

    yield from offer("Best chance", "best", None, "the phase that promises most")
    yield from offer("First chance", "first", None, "as soon as it can hit")
    yield Menu("Within a range", ranges)
    yield from offer("When its shield is down", "shield-down", None, "if the one facing you falls")
    yield Menu("When one shield is down", sides)
    for later in range(phase + 1, PHASES + 1):
        yield from offer(f"In phase {later}", "phase", later, "")


def _in_force(order: FasaOrder, tags: tuple[str, ...] = ()) -> FasaFireOrder:
    """What these weapons are to do now. With none named, what the weapons that have no order of their own do."""
    return next(iter(order.fire_for(tags[0] if tags else "")), FasaFireOrder()).replace(weapons=tags)


def _with(order: FasaOrder, fire: FasaFireOrder) -> FasaOrder:
    return order.replace(fire=(), hold_fire=False) if fire == FasaFireOrder() else order.aimed(fire)


def _at(target: int | None, tags: tuple[str, ...], chooser: FasaChooser) -> FasaOrder:
    """The condition stays."""
    was = _in_force(chooser.order, tags)
    return _with(chooser.order, was.replace(target=target, aim=was.aim if was.target == target else None))


def _changed(order: FasaOrder, tags: tuple[str, ...], **changes: object) -> FasaOrder:
    """With no weapon named, those that have orders of their own keep them."""
    fire = _in_force(order, tags).replace(**changes)
    if tags or not (own := tuple(each for each in order.fire if each.weapons)):
        return _with(order, fire)
    return order.replace(fire=(*own, fire), hold_fire=False)


def _holding(chooser: FasaChooser) -> FasaOrder:
    return chooser.order.replace(fire=(), hold_fire=True)


@dataclass(frozen=True)
class _Battery:
    """Some of a ship's weapons, or with no tags all of them."""

    chooser: FasaChooser
    tags: tuple[str, ...] = ()

    @cached_property
    def fire(self) -> FasaFireOrder:
        return _in_force(self.chooser.order, self.tags)

    def items(self) -> Iterator[Item]:
        chooser, enemies = self.chooser, self.chooser.enemies
        yield from chooser.offer("Fire at will", _at(None, self.tags, chooser), partial(self._after, "nearest first"))
        yield from self._targets(enemies[:NEAREST], likely=True)
        yield from submenu("Fire at another", partial(self._targets, enemies[NEAREST:], likely=False))
        when = partial(_conditions, self._condition, chooser.forecast.phases.phase)
        yield Menu("When to fire", when, f"now {condition_shown(self.fire) or 'best chance'}")
        if self.fire.target and chooser.view.options.of(FasaOptions).targeting != "off":
            yield from submenu("Aim at a system", partial(self._aims, self.fire.target), "a called shot")

    def _after(self, words: str, forecast: TurnForecast) -> str:
        return dotted(words, prospects(forecast))

    def _targets(self, enemies: Sequence[FasaPosition], likely: bool) -> Iterator[Choice]:
        chooser = self.chooser
        for enemy in enemies:
            label, order, gap = (
                f"Fire at {chooser.name(enemy.id)}",
                _at(enemy.id, self.tags, chooser),
                away([chooser], enemy),
            )
            yield from chooser.offer(label, order, partial(self._after, gap) if likely and not enemy.hidden else gap)

    def _condition(self, label: str, when: When, number: int | None, detail: str) -> Iterator[Choice]:
        order = _changed(self.chooser.order, self.tags, when=when, number=number)
        return self.chooser.offer(label, order, partial(self._after, detail))

    def _aims(self, target: int) -> Iterator[Choice]:
        chooser = self.chooser
        banks = {mount.bank: mount for mount in reversed(chooser.view.get(FasaShip, target).design.mounts)}
        for system in SYSTEMS:
            yield from chooser.offer(f"Aim at {system_words(system)}", _changed(chooser.order, self.tags, aim=system))
        for bank, mount in reversed(banks.items()):
            yield from chooser.offer(f"Aim at {bank}", _changed(chooser.order, self.tags, aim=mount.tag), mount.name)
        if self.fire.aim:
            yield from chooser.offer("Do not aim", _changed(chooser.order, self.tags, aim=None))


def fire_menu(chooser: FasaChooser) -> Menu:
    def items() -> Iterator[Item]:
        mounts = chooser.fasa_ship.design.mounts
        if mounts:
            yield from _Battery(chooser).items()
        if mounts[1:]:
            yield Menu(
                "Weapon by weapon", partial(_weapons, chooser), "a target and a moment for each", stays_open=True
            )
        yield from sensor_menus(chooser)
        if mounts:
            yield from chooser.offer("Hold fire", _holding(chooser))

    return Menu("Fire and sensors", items, fire_words(chooser.forecast))


def _weapons(chooser: FasaChooser) -> Iterator[Item]:
    """Each bank, and then each weapon of one."""
    order, mounts = chooser.order, chooser.fasa_ship.design.mounts
    lots = {mount.bank: tuple(each for each in mounts if each.bank == mount.bank) for mount in mounts}
    armed = {charge.tag for charge in chooser.forecast.power.charges}
    for label, lot in (lots | {mount.tag: (mount,) for mount in mounts}).items():
        tags = tuple(mount.tag for mount in lot)
        own = next((fire for fire in order.fire if tags[0] in fire.weapons), None)
        now = one_fire_order(chooser.forecast, own.replace(weapons=())) if own else None
        detail = dotted(now, lot[0].name, arcs.shown(lot[0].arcs), "not armed" * armed.isdisjoint(tags))
        yield Menu(label, partial(_weapon, chooser, tags), detail)
    if own_orders := tuple(fire for fire in order.fire if fire.weapons):
        yield from chooser.offer("The rest fire at will", order.replace(fire=own_orders, hold_fire=False))
        yield from chooser.offer("The rest hold fire", order.replace(fire=own_orders, hold_fire=True))


def _weapon(chooser: FasaChooser, tags: tuple[str, ...]) -> Iterator[Item]:
    yield from _Battery(chooser, tags).items()
    if any(set(tags) & set(fire.weapons) for fire in chooser.order.fire):
        order = chooser.order.aimed(FasaFireOrder(weapons=tags))
        yield from chooser.offer("Fire with the rest", order.replace(fire=order.fire[:-1]))


def fleet_fire_choices(fleet: Sequence[FasaChooser]) -> Iterator[Item]:
    def targets(enemies: Sequence[FasaPosition]) -> Iterator[Choice]:
        for enemy in enemies:
            label = f"All fire at {fleet[0].name(enemy.id)}"
            yield from offer_to_all(fleet, label, partial(_at, enemy.id, ()), away(fleet, enemy))

    def condition(label: str, when: When, number: int | None, detail: str) -> Iterator[Choice]:
        return offer_to_all(fleet, label, lambda each: _changed(each.order, (), when=when, number=number), detail)

    enemies = enemies_of_fleet(fleet)
    yield from targets(enemies[:NEAREST])
    yield from submenu("All fire at another", partial(targets, enemies[NEAREST:]))
    yield from offer_to_all(fleet, "All fire at will", partial(_at, None, ()), "each at the nearest")
    yield Menu("When to fire", partial(_conditions, condition, fleet[0].forecast.phases.phase), "for every ship")
    yield from offer_to_all(fleet, "All hold fire", _holding)
