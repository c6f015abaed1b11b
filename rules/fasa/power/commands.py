"""The sealed orders that share out a ship's power."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar, Literal

from rules.battle.battle import Battle, is_refereed
from rules.battle.orders.calls import SavedOrder
from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.events import Audience
from rules.core.names import choose, fold, quoted
from rules.core.options import Options
from rules.core.refusal import Refusal
from rules.core.ships import Ship, notify_owner, own_ships
from rules.core.state import Campaign
from rules.fasa.arcs import SIDES, require_side
from rules.fasa.commands import FasaCommand, SealedRefusal, side_and_author
from rules.fasa.design.design import Mount
from rules.fasa.house_rules import has_kinshaya_shields, rule_for, switch_of
from rules.fasa.order import order_of
from rules.fasa.phases import ALLOCATION, Phases, current_phase, fighting, record_action
from rules.fasa.power import allocation
from rules.fasa.power.events import AllocationChangedForOwner, PowerAllocated, PowerSealed
from rules.fasa.power.state import Allocation, Arming, Mode, Power, PowerOrder
from rules.fasa.shields import primary_of, raised_by
from rules.fasa.ship import FasaShip, Six, by_side, six

MODES: dict[str, Mode] = {
    "normal": "normal",
    "single": "normal",
    "spread": "spread",
    "double": "double",
    "f": "f",
    "p": "p",
    "s": "s",
    "a": "a",
    "forward": "f",
    "port": "p",
    "starboard": "s",
    "aft": "a",
}
_NOTHING = ("none", "off", "0")


def parse_shields(typed: str, fasa_ship: FasaShip) -> Six:
    """Six numbers, one for all the sides that work, or pairs such as `2:4`."""
    text = re.sub(r" ?[:=] ?", ":", fold(typed)).strip(" ,;()")
    parts = re.split(r"[\s,;/]+", "0" if text in _NOTHING else text)
    if all(re.fullmatch(r"[0-9]{1,3}", part) for part in parts) and len(parts) in (1, len(SIDES)):
        return by_side(map(int, parts)) if parts[1:] else allocation.working(fasa_ship, six(int(parts[0])))
    pairs = {int(part[0]): int(part[2:]) for part in parts if re.fullmatch(r"[0-9]:[0-9]{1,3}", part)}
    if len(pairs) < len(parts):
        raise Refusal(
            f"{quoted(typed)} will not do for `shields`. Give the power for sides 1 to 6, `2 4 2 0 0 0`; "
            "one number for them all; or each side once with its power, `1:2 2:4`."
        )
    for side in pairs:
        require_side(side)
    return by_side(pairs.get(side, 0) for side in SIDES)


def arming(options: Options, fasa_ship: FasaShip, mount: Mount, power: int | None, mode: str | None) -> Arming:
    """A power of 0 disarms it. One that only two shots could hold is a double charge."""
    most, modes = fasa_ship.most_power(mount), allocation.modes_of(options, mount)
    if power == 0:
        return Arming(tag=mount.tag, power=0)
    if hindrance := allocation.why_not_armed(options, fasa_ship, mount):
        subject = f"{mount.tag} is " * (not fasa_ship.works(mount))
        raise Refusal(f"{mount.tag} cannot be armed: {subject}{allocation.IDLE_CAUSES[hindrance]}.")
    setting = choose(mode, MODES, "weapon mode") if mode else modes[0]
    if power and most < power <= 2 * most and not power % 2 and "double" in modes and (setting == "double" or not mode):
        power, setting = power // 2, "double"
    if setting not in modes:
        off = mount.module and not rule_for(options, mount)
        because = f" The option `{switch_of(mount.module)}` is off." if mount.module and off else ""
        raise Refusal(f"{mount.tag} can be set to {listed(modes, 'or')}, not {setting}.{because}")
    least = allocation.least_power(options, fasa_ship, mount)
    if power is not None and not least <= power <= most:
        repaired = ", as it has been repaired" * (most < mount.power)
        span = f"{least} to {most}" if least < most else str(most)
        raise Refusal(f"{mount.tag} takes {span} power{repaired}, not {power}.")
    return Arming(tag=mount.tag, power=power or most, mode=setting)


def _fit_to_arm(options: Options, fasa_ship: FasaShip, typed: str, power: int | None) -> list[Mount]:
    """Of several weapons named at once, those that are out of action are passed over."""
    mounts = fasa_ship.design.mounts_named(typed)
    return [
        mount for mount in mounts if power == 0 or not allocation.why_not_armed(options, fasa_ship, mount)
    ] or mounts


def parse_weapons(options: Options, fasa_ship: FasaShip, typed: str) -> Iterator[Arming]:
    """`B1 B2 4, T1 spread`: weapons, each lot with a power and a mode if they are not the usual."""
    for lot in re.split(r"[,;|\n]+", re.sub(r"[:=]", " ", typed)) if fold(typed) not in _NOTHING else ():
        words = [word for word in fold(lot).split() if word not in ("at", "arc")]
        numbers = [word for word in words if re.fullmatch(r"[0-9]{1,4}", word)]
        modes = [word for word in words if word in MODES]
        names = [word for word in words if word not in numbers + modes]
        if numbers[1:] or modes[1:] or (words and not names):
            raise Refusal(f"{quoted(lot)} needs weapons, then one power and one mode at most: `B1 B2 4, T1 spread`.")
        if names:
            power = int(numbers[0]) if numbers else None
            for mount in _fit_to_arm(options, fasa_ship, " ".join(names), power):
                yield arming(options, fasa_ship, mount, power, modes[0] if modes else None)


def rearmed(fasa_ship: FasaShip, plan: Allocation, changes: Sequence[Arming]) -> Allocation:
    by_tag = {each.tag: each for each in (*plan.weapons, *changes)}
    in_order = (by_tag.get(mount.tag) for mount in fasa_ship.design.mounts)
    return plan.replace(weapons=tuple(each for each in in_order if each and each.power))


def _require_unlocked(draft: Draft, power: Power, changes: Sequence[Arming]) -> None:
    """Where others are armed with it, the receipt says so instead."""
    turn = current_phase(draft).allocating_for
    if changes and all(each.power and (each.tag, turn) in power.locked for each in changes):
        tags = listed(each.tag for each in changes)
        raise SealedRefusal(f"{tags} cannot be armed in turn {turn}, after a double charge. Turn {turn + 1} is free.")


def yet_to_allocate(campaign: Campaign, phases: Phases) -> list[Ship]:
    """The ships that have had no order in this turn's power allocation, which anyone may know."""
    at_table = not campaign.get(Battle, phases.id).refereed
    ships = fighting(campaign, phases.id) if at_table and phases.phase == ALLOCATION else []
    return [ship for ship in ships if not phases.times(ship.id, "allocated")]


def _save(draft: Draft, ship: Ship, fasa_ship: FasaShip, plan: Allocation, lenient: bool = False) -> None:
    """`lenient` lets a plan stay over its budget, on the way down."""
    phases, power = current_phase(draft), draft.get(Power, ship.id)
    budget, spent = (
        allocation.available(fasa_ship, power),
        allocation.workable(draft.options, fasa_ship, power, plan, phases),
    )
    if spent.cost > budget and not lenient:
        raise SealedRefusal(
            f"{ship.name} would use {spent.cost} of its {budget} power in turn {phases.allocating_for} "
            f"({allocation.shares_shown(spent)}), which is {spent.cost - budget} too much."
        )
    draft.update(power, plan=plan)
    if is_refereed(draft, ship):
        draft.update(power, ordered=PowerOrder.exactly(plan))
        if saved := draft.find(SavedOrder, ship.id):
            draft.update(saved, order=order_of(draft, ship).replace(power=None))
    elif phases.phase == ALLOCATION and not phases.times(ship.id, "allocated"):
        record_action(draft, ship.id, "allocated")
        if all(other.side != ship.side for other in yet_to_allocate(draft, current_phase(draft))):
            draft.emit(PowerSealed(side=ship.side, side_name=draft.side_name(ship.side), turn=phases.turn))
    draft.emit(_receipt(draft, ship, plan, spent, side_and_author(draft, ship)))
    notify_owner(draft, ship, AllocationChangedForOwner(ship=ship.ref, by=draft.author.name))


def receipt(draft: Draft, ship: Ship, plan: Allocation, audience: Audience) -> PowerAllocated:
    """For an allocation that is about to be carried out."""
    fasa_ship, power = draft.get(FasaShip, ship.id), draft.get(Power, ship.id)
    return _receipt(draft, ship, plan, allocation.trimmed(plan, allocation.available(fasa_ship, power)), audience)


def _receipt(draft: Draft, ship: Ship, plan: Allocation, spent: Allocation, audience: Audience) -> PowerAllocated:
    phases, fasa_ship, power = current_phase(draft), draft.get(FasaShip, ship.id), draft.get(Power, ship.id)
    mounts = (fasa_ship.design.mount(each.tag) for each in plan.weapons)
    idle = {m.tag: why for m in mounts if (why := allocation.why_idle(draft.options, fasa_ship, power, phases, m))}
    return PowerAllocated(
        audience=audience,
        ship=ship.ref,
        turn=phases.allocating_for,
        budget=allocation.available(fasa_ship, power),
        shares=tuple(spent.shares.items()),
        movement_points=tuple(fasa_ship.design.movement_by_phase(spent.movement)),
        shield_points=raised_by(fasa_ship, spent),
        primary=spent.primary,
        armed=allocation.armed_alike(fasa_ship.design, spent.weapons),
        idle=tuple((why, tuple(tags)) for why, tags in fasa_ship.design.tags_by(idle).items()),
    )


def checked_movement(ship: Ship, fasa_ship: FasaShip, power: int) -> int:
    if power < 0:
        raise Refusal(f"`movement` is an amount of power, 0 or more, not {power}.")
    if power and not fasa_ship.can_manoeuvre:
        raise Refusal(f"The manoeuvre grid of {ship.name} is out. `/fasa repair` may mend it.")
    return power


def with_shields(options: Options, ship: Ship, fasa_ship: FasaShip, plan: Allocation, power: Six) -> Allocation:
    design = fasa_ship.design
    for side, given in enumerate(power, 1):
        if given and not fasa_ship.can_raise(side):
            raise Refusal(f"Shield {side} of {ship.name} is out, and takes no power. `/fasa repair` may mend it.")
        if given > design.most_shield_power:
            raise Refusal(
                f"A shield of {ship.name} holds {design.shield_max} points, which takes "
                f"{design.most_shield_power} power at 1/{design.shield_ratio}. Side {side} was given {given}."
            )
    kinshaya = has_kinshaya_shields(options, design)
    return plan.replace(shields=power, primary=primary_of(ship, fasa_ship, power) if kinshaya else None)


class Allocate(FasaCommand):
    """What is left out stays as it was."""

    kind: Literal["allocate"] = "allocate"
    sealed: ClassVar[bool] = True
    movement: int | None = None
    shields: str | None = None
    weapons: str | None = None
    cloak: bool | None = None

    def apply(self, draft: Draft) -> None:
        if fold(self.ship) != "all":
            super().apply(draft)
            return
        ships = [ship for ship in own_ships(draft, self.ship) if ship.active and draft.find(Power, ship.id)]
        if not ships:
            raise Refusal("None of your ships is fighting in a FASA battle.")
        for ship in ships:
            self.replace(ship=f"#{ship.id}").apply(draft)
        if len({ship.battle for ship in ships}) > 1:
            draft.enter(None)

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        power = draft.get(Power, ship.id)
        plan = power.standing
        if (self.movement, self.shields, self.weapons, self.cloak) == (None,) * 4:
            budget = allocation.available(fasa_ship, power)
            _save(
                draft,
                ship,
                fasa_ship,
                power.plan or allocation.usual_plan(draft.options, fasa_ship, budget),
                lenient=True,
            )
            return
        if self.movement is not None:
            plan = plan.replace(movement=checked_movement(ship, fasa_ship, self.movement))
        if self.shields is not None:
            plan = with_shields(draft.options, ship, fasa_ship, plan, parse_shields(self.shields, fasa_ship))
        if self.cloak is not None:
            if self.cloak and not fasa_ship.design.cloak:
                raise Refusal(f"{ship.name} has no cloak.")
            plan = plan.replace(cloak=fasa_ship.design.cloak * self.cloak)
        if self.weapons is not None:
            changes = list(parse_weapons(draft.options, fasa_ship, self.weapons))
            plan = rearmed(fasa_ship, plan.replace(weapons=()), changes)
        _save(draft, ship, fasa_ship, plan)


class Arm(FasaCommand):
    """A new mode keeps the weapon's power, and a new power keeps its spread or its declared arc."""

    kind: Literal["arm"] = "arm"
    sealed: ClassVar[bool] = True
    weapon: str
    power: int | None = None
    mode: str | None = None

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        power = draft.get(Power, ship.id)
        mounts = _fit_to_arm(draft.options, fasa_ship, self.weapon, self.power)
        changes = [self._changed(draft.options, fasa_ship, mount, power.standing) for mount in mounts]
        _require_unlocked(draft, power, changes)
        plan = rearmed(fasa_ship, power.standing, changes)
        _save(draft, ship, fasa_ship, plan, lenient=plan.cost < power.standing.cost)

    def _changed(self, options: Options, fasa_ship: FasaShip, mount: Mount, plan: Allocation) -> Arming:
        power, mode = self.power, self.mode
        if was := next((each for each in plan.weapons if each.tag == mount.tag), None):
            if mode and power is None:
                power = max(
                    allocation.least_power(options, fasa_ship, mount), min(was.power, fasa_ship.most_power(mount))
                )
            if not mode and was.mode not in ("normal", "double") and was.mode in allocation.modes_of(options, mount):
                mode = was.mode
        return arming(options, fasa_ship, mount, power, mode)
