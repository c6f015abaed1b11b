"""Power: the presets, and figures that fix one share while the preset fills the rest."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from math import ceil

from rules.core.choices import Choice, Item, Menu, dotted, submenu
from rules.core.refusal import Refusal
from rules.fasa import arcs
from rules.fasa.choices.fire import ARC_NAMES, shield_label
from rules.fasa.choices.refereed.chooser import FasaChooser, offer_to_all
from rules.fasa.choices.refereed.summary import next_plan, power_words, shares_words
from rules.fasa.choices.refereed.systems import system_menus
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import has_kinshaya_shields
from rules.fasa.phases import ALLOCATION
from rules.fasa.power import allocation
from rules.fasa.power.commands import with_shields
from rules.fasa.power.readings import power_picture
from rules.fasa.power.state import Allocation, Arming, PowerOrder, Preset
from rules.fasa.shields import primary_and_flanks
from rules.fasa.ship import Six, six, with_side

PRESETS: dict[Preset, str] = {
    "attack": "weapons first",
    "defend": "shields first",
    "run": "movement first",
    "cloak": "unseen, but cannot fire",
}


def _later(chooser: FasaChooser) -> str:
    return "for next turn" * (chooser.forecast.phases.phase != ALLOCATION)


def _presets(chooser: FasaChooser) -> Iterator[Choice]:
    for preset in PRESETS:
        power = PowerOrder(preset=preset)
        chosen = chooser.forecast.power_order == power
        yield from chooser.offer(preset.capitalize(), chooser.order.replace(power=power), shares_words, chosen)


def power_menu(chooser: FasaChooser) -> Menu:
    def items() -> Iterator[Item]:
        yield from _presets(chooser)
        yield Menu(
            "Tune power",
            _Tuning(chooser).items,
            "each shield and weapon; spreads",
            stays_open=True,
            picture=lambda: power_picture(chooser.forecast, next_plan(chooser.forecast)),
        )
        yield from system_menus(chooser)

    return Menu("Power and repairs", items, dotted(power_words(chooser.forecast.power_order), _later(chooser)))


def fleet_power_choices(fleet: Sequence[FasaChooser]) -> Iterator[Choice]:
    for preset, detail in PRESETS.items():
        power = PowerOrder(preset=preset)
        able = (each for each in fleet if preset != "cloak" or each.fasa_ship.design.cloak)
        yield from offer_to_all(
            fleet,
            f"All {preset}",
            partial(lambda power, each: each.order.replace(power=power), power),
            dotted(detail, _later(fleet[0])),
            chosen=all(each.forecast.power_order == power for each in able),
        )


@dataclass(frozen=True)
class _Tuning:
    chooser: FasaChooser

    @cached_property
    def _plan(self) -> Allocation:
        return next_plan(self.chooser.forecast)

    @cached_property
    def _standing(self) -> PowerOrder:
        chooser = self.chooser
        return allocation.still_possible(chooser.view.options, chooser.fasa_ship, chooser.forecast.power_order)

    def items(self) -> Iterator[Item]:
        fasa_ship, options = self.chooser.fasa_ship, self.chooser.view.options
        yield from submenu("Movement", self._movement, f"now {self._plan.movement} power")
        yield from self._globe_shields() if has_kinshaya_shields(options, fasa_ship.design) else self._shields()
        usable = [each for each in fasa_ship.design.mounts if not allocation.why_not_armed(options, fasa_ship, each)]
        for bank in dict.fromkeys(mount.bank for mount in usable if self._standing.preset != "cloak"):
            mounts = [mount for mount in usable if mount.bank == bank]
            power = sum(each.cost for each in self._plan.weapons if each.tag in {mount.tag for mount in mounts})
            modes = "/".join(mode for mode in allocation.modes_of(options, mounts[0]) if mode in ("spread", "double"))
            detail = dotted(f"now {power} power", arcs.shown(mounts[0].arcs), modes and f"can {modes}")
            yield from submenu(f"{bank} {mounts[0].name}", partial(self._weapon, mounts), detail)
        yield from _presets(self.chooser)

    def _offer(self, label: str, effect: str, chosen: bool, **figures: object) -> Iterator[Choice]:
        order = self.chooser.order.replace(power=self._standing.replace(**figures))
        return self.chooser.offer(label, order, lambda forecast: dotted(effect, shares_words(forecast)), chosen)

    def _movement(self) -> Iterator[Choice]:
        design, now = self.chooser.fasa_ship.design, self._standing.movement
        cost, points = design.movement_ratio
        yield from self._offer("As its move needs", "", now is None, movement=None)
        for power in dict.fromkeys(
            ceil(n * cost / points) for n in range(self.chooser.forecast.planner.budget * points // cost + 1)
        ):
            moves = "/".join(map(str, design.movement_by_phase(power)))
            yield from self._offer(f"{power} power", f"moves {moves}", power == now, movement=power)

    def _shielded(self, label: str, shields: Six, effect: str = "") -> Iterator[Choice]:
        chooser = self.chooser
        try:
            plan = with_shields(chooser.view.options, chooser.ship, chooser.fasa_ship, Allocation(), shields)
        except Refusal:
            return
        yield from self._offer(label, effect, shields == self._plan.shields, shields=shields, primary=plan.primary)

    def _levels(self, side: int | None) -> Iterator[Choice]:
        fasa_ship = self.chooser.fasa_ship
        for power in reversed(range(fasa_ship.design.most_shield_power + 1)):
            shields = allocation.working(fasa_ship, with_side(self._plan.shields, side, power) if side else six(power))
            yield from self._shielded(f"{fasa_ship.design.shield_points(power)} points", shields)

    def _shields(self) -> Iterator[Menu]:
        fasa_ship = self.chooser.fasa_ship
        sides = list(filter(fasa_ship.can_raise, arcs.SIDES))
        for side in sides:
            now = f"now {fasa_ship.design.shield_points(self._plan.shields[side - 1])} points"
            yield from submenu(shield_label(side), partial(self._levels, side), now)
        if sides:
            yield from submenu("All shields", partial(self._levels, None), "the same on each side")

    def _globe_shields(self) -> Iterator[Menu]:
        fasa_ship, primary = self.chooser.fasa_ship, self._plan.primary or 2
        flank, middle = self._plan.shields[arcs.flanks(primary)[0] - 1], self._plan.shields[primary - 1]
        points, levels = fasa_ship.design.shield_points, range(fasa_ship.design.most_shield_power, 0, -1)

        def three(label: str, side: int, each: int, centre: int) -> Iterator[Choice]:
            each = max(1, each) * all(map(fasa_ship.can_raise, arcs.flanks(side)))
            return self._shielded(label, primary_and_flanks(side, each, max(1, centre)))

        def sides() -> Iterator[Choice]:
            return (choice for side in arcs.SIDES for choice in three(shield_label(side), side, flank, middle))

        def middles() -> Iterator[Choice]:
            yield from (
                choice for power in levels for choice in three(f"{points(power)} points", primary, flank, power)
            )
            yield from self._shielded("No shields", six(0))

        def flanks() -> Iterator[Choice]:
            return (choice for power in levels for choice in three(f"{points(power)} points", primary, power, middle))

        yield from submenu("Primary side", sides, f"now {arcs.SIDE_NAMES[primary]}")
        yield from submenu("Primary shield", middles, f"now {points(middle)} points")
        if all(map(fasa_ship.can_raise, arcs.flanks(primary))):
            yield from submenu("Flank shields", flanks, f"now {points(flank)} points each")

    def _weapon(self, mounts: Sequence[Mount]) -> Iterator[Item]:
        """The other weapons are fixed as they stand."""
        fasa_ship, options = self.chooser.fasa_ship, self.chooser.view.options
        tags = {mount.tag for mount in mounts}
        weapons = self._plan.weapons if self._standing.weapons is None else self._standing.weapons
        others = tuple(each for each in weapons if each.tag not in tags)
        strongest = max(mounts, key=fasa_ship.most_power)
        least = allocation.least_power(options, fasa_ship, strongest)
        for mode in allocation.modes_of(options, strongest):
            for power in range(fasa_ship.most_power(strongest), least - 1, -1):
                armed = [Arming(tag=m.tag, power=min(power, fasa_ship.most_power(m)), mode=mode) for m in mounts]
                setting = f", {ARC_NAMES.get(mode, mode).lower()}" * (mode != "normal")
                label = f"{power} power{' each' * bool(mounts[1:])}{setting}"
                yield from self._offer(label, "", all(each in weapons for each in armed), weapons=(*armed, *others))
        yield from self._offer("Off", "", others == weapons, weapons=others)
        for mount in mounts if mounts[1:] else ():
            yield from submenu(f"{mount.tag} alone", partial(self._weapon, [mount]))
