"""Raising shields, and the Kinshaya's three: a primary and two equal flanks, which can be flipped to any side."""

import re
from collections.abc import Sequence
from typing import ClassVar, Literal

from rules.core.draft import Draft
from rules.core.english import listed
from rules.core.names import quoted
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.arcs import SIDES, flanks, require_side
from rules.fasa.commands import FasaCommand, SealedRefusal, side_and_author
from rules.fasa.events import FlipOrdered, ShieldsFlipped
from rules.fasa.house_rules import has_kinshaya_shields, require_kinshaya_shields
from rules.fasa.options import FasaOptions
from rules.fasa.phases import PHASES, current_phase
from rules.fasa.power.state import Allocation, Flip, Power
from rules.fasa.ship import FasaShip, Six, by_side, six, with_side


def shown(shields: Sequence[int]) -> str:
    return " ".join(map(str, shields))


def primary_and_flanks(primary: int, flank: int, middle: int) -> Six:
    left, right = flanks(primary)
    return with_side(with_side(with_side(six(0), left, flank), right, flank), primary, middle)


def primary_of(ship: Ship, fasa_ship: FasaShip, power: Six) -> int | None:
    """The primary side of a Kinshaya allocation, which is refused unless it has one."""
    powered = [side for side in SIDES if power[side - 1]]
    if not powered:
        return None
    fits = [side for side in SIDES if power == primary_and_flanks(side, power[flanks(side)[0] - 1], power[side - 1])]
    if not fits:
        raise Refusal(
            f"{ship.name} is Kinshaya: it powers one primary side and its two flanks, the flanks equally. "
            f"`{shown(power)}` does not; `2 4 2 0 0 0` does."
        )
    if not fasa_ship.can_raise(fits[0]):
        raise Refusal(f"Shield {fits[0]} of {ship.name} is out, so it cannot be the primary.")
    if len(powered) == 1 and all(map(fasa_ship.can_raise, flanks(fits[0]))):
        raise Refusal(
            f"A Kinshaya primary is powered alone only when a flank's generator is out. "
            f"Give sides {listed(map(str, flanks(fits[0])))} at least 1 each."
        )
    return fits[0]


def set_out(fasa_ship: FasaShip, primary: int, flank: int, middle: int) -> Six:
    """With a flank out the other is empty too, and the primary gets what it can hold of their points."""
    if not fasa_ship.can_raise(primary):
        return six(0)
    if not all(map(fasa_ship.can_raise, flanks(primary))):
        flank, middle = 0, middle + 2 * flank
    return primary_and_flanks(
        primary, min(flank, fasa_ship.design.shield_max), min(middle, fasa_ship.design.shield_max)
    )


def raised_by(fasa_ship: FasaShip, plan: Allocation) -> Six:
    points = by_side(map(fasa_ship.design.shield_points, plan.shields))
    return evened(fasa_ship, points, plan.primary) if plan.primary else points


def evened(fasa_ship: FasaShip, shields: Six, primary: int) -> Six:
    """The flanks share what they have in whole points of power, and the primary takes what is over."""
    left, right = (shields[side - 1] for side in flanks(primary))
    ratio = fasa_ship.design.shield_ratio
    each = left if left == right else (left + right) // (2 * ratio) * ratio
    if not fasa_ship.can_raise(primary):
        return primary_and_flanks(primary, each * all(map(fasa_ship.can_raise, flanks(primary))), 0)
    return set_out(fasa_ship, primary, each, shields[primary - 1] + left + right - 2 * each)


def _moved(fasa_ship: FasaShip, shields: Six, was: int, flip: Flip) -> Six:
    """A split that no longer adds up, since it was ordered ahead, gives way to the old one."""
    total, ratio = sum(shields), fasa_ship.design.shield_ratio
    if flip.split and 2 * flip.split[0] + flip.split[1] == total:
        return set_out(fasa_ship, flip.primary, *flip.split)
    each = min(shields[side - 1] for side in flanks(was))
    if not each:  # a primary may not stand alone between flanks that work
        each = ratio if total > 2 * ratio else min(1, total // 2)
    return set_out(fasa_ship, flip.primary, each, total - 2 * each)


def _too_few(fasa_ship: FasaShip, power: Power, flip: Flip) -> bool:
    return sum(power.shields) == 1 and all(map(fasa_ship.can_raise, flanks(flip.primary)))


def flipped(fasa_ship: FasaShip, power: Power, flip: Flip, tick: int) -> Power:
    if power.primary is None or not fasa_ship.can_raise(flip.primary) or _too_few(fasa_ship, power, flip):
        return power
    shields, raised = (_moved(fasa_ship, points, power.primary, flip) for points in (power.shields, power.raised))
    return power.replace(shields=shields, raised=raised, primary=flip.primary, flipped_at=tick)


def between_phases(draft: Draft, fasa_ship: FasaShip, power: Power) -> Power:
    """At the start of phases 2 and 3: any refresh, then the flanks even out, then a flip that was ordered ahead."""
    if draft.options.of(FasaOptions).shield_refresh == "phase":
        power = power.replace(shields=power.raised)
    if power.primary and has_kinshaya_shields(draft.options, fasa_ship.design):
        power = power.replace(shields=evened(fasa_ship, power.shields, power.primary))
        power = flipped(fasa_ship, power, power.next_flip, current_phase(draft).tick) if power.next_flip else power
    return power.replace(next_flip=None)


def parse_split(typed: str) -> tuple[int, int]:
    numbers: Sequence[str] = re.split(r"[\s,/]+", typed.strip(" ()"))
    if len(numbers) != 3 or not all(re.fullmatch(r"[0-9]{1,3}", number) for number in numbers):
        raise Refusal(f"{quoted(typed)} is not a split. Give the points on flank, primary and flank: `4 9 4`.")
    if int(numbers[0]) != int(numbers[2]):
        raise Refusal(f"The flanks must be equal, and {numbers[0]} is not {numbers[2]}.")
    if not int(numbers[0]):
        raise Refusal("A primary stands alone only when a flank's generator is out, which needs no `split`.")
    return int(numbers[0]), int(numbers[1])


class FlipShields(FasaCommand):
    kind: Literal["flip-shields"] = "flip-shields"
    sealed: ClassVar[bool] = True
    refereed_as: ClassVar[str | None] = "flip to 5"
    side: int
    split: str | None = None
    ahead: bool = False

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        require_kinshaya_shields(draft.options, ship, fasa_ship.design)
        require_side(self.side)
        if not fasa_ship.can_raise(self.side):
            raise Refusal(f"Shield {self.side} of {ship.name} is out, so it cannot be the primary.")
        flip = Flip(primary=self.side, split=parse_split(self.split) if self.split else None)
        (self._order_ahead if self.ahead else self._flip_now)(draft, ship, fasa_ship, flip)

    def _order_ahead(self, draft: Draft, ship: Ship, fasa_ship: FasaShip, flip: Flip) -> None:
        phases = current_phase(draft)
        if phases.phase == PHASES:
            raise Refusal("This is phase 3, and no flip follows it. `/fasa allocate` sets next turn's primary.")
        draft.update(draft.get(Power, ship.id), next_flip=flip)
        audience, phase = side_and_author(draft, ship), max(2, phases.phase + 1)
        draft.emit(FlipOrdered(audience=audience, ship=ship.ref, primary=flip.primary, phase=phase))

    def _flip_now(self, draft: Draft, ship: Ship, fasa_ship: FasaShip, flip: Flip) -> None:
        phases, power = current_phase(draft), draft.get(Power, ship.id)
        later = " Add `ahead:True` to order the next one." * (phases.phase < PHASES)
        if phases.phase < 2:
            raise Refusal(f"Shields flip at the start of phases 2 and 3, and it is {phases.shown}.{later}")
        if phases.times(ship.id, "engaged"):
            raise Refusal(f"{ship.name} has fired or been fired on in phase {phases.phase}: too late to flip.{later}")
        if power.flipped_at == phases.tick:
            raise SealedRefusal(f"{ship.name} has already flipped in phase {phases.phase}.{later}")
        if power.primary is None or not any(power.shields):
            raise SealedRefusal(f"{ship.name} has no shield points to flip.")
        if _too_few(fasa_ship, power, flip):
            raise SealedRefusal(f"{ship.name} has 1 shield point, and the flanks of shield {flip.primary} need 1 each.")
        if flip.split and (total := 2 * flip.split[0] + flip.split[1]) != sum(power.shields):
            raise SealedRefusal(f"That split has {total} points, and {ship.name} has {sum(power.shields)} to place.")
        after = draft.put(flipped(fasa_ship, power, flip, phases.tick))
        draft.emit(
            ShieldsFlipped(
                audience=side_and_author(draft, ship),
                ship=ship.ref,
                primary=flip.primary,
                shield_points=after.shields,
                lost=sum(power.shields) - sum(after.shields),
                shield_max=fasa_ship.design.shield_max,
            )
        )
