"""Damage control: one roll a turn."""

from typing import ClassVar, Literal

from rules.core.draft import Draft
from rules.core.english import count
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.charts.charts import charts_of
from rules.fasa.commands import FasaCommand, roll_under, with_dice
from rules.fasa.crew_efficiency import has_perk
from rules.fasa.events import Attempt
from rules.fasa.phases import current_phase, record_action
from rules.fasa.power.state import Power
from rules.fasa.ship import BOXES, FasaShip


def repairs_open(fasa_ship: FasaShip) -> dict[str, FasaShip]:
    """Each system that can be worked on, with the ship as it would be once that is mended."""
    mended = {track.system: fasa_ship.with_track(track.replace(out=False)) for track in fasa_ship.tracks if track.out}
    for grid in fasa_ship.grids_out:
        mended[grid] = fasa_ship.replace(grids_out=tuple(other for other in fasa_ship.grids_out if other != grid))
    for mount in fasa_ship.design.mounts:
        if fasa_ship.state_of(mount) == "damaged":
            mended[mount.tag] = fasa_ship.with_weapon(mount, "repaired")
    if fasa_ship.warp_lost and not fasa_ship.pods_gone:
        mended["warp"] = fasa_ship.replace(warp_lost=fasa_ship.warp_lost - 1)
    if fasa_ship.impulse_lost:
        mended["impulse"] = fasa_ship.replace(impulse_lost=fasa_ship.impulse_lost - 1)
    return mended


class Repair(FasaCommand):
    kind: Literal["fasa-repair"] = "fasa-repair"
    refereed_as: ClassVar[str | None] = "repair sensors"
    system: str
    dice: str | None = None

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        if not (mended := repairs_open(fasa_ship)):
            raise Refusal(f"{ship.name} has nothing that can be repaired in battle.")
        system = keyword(self.system, mended, f"damaged system of {ship.name}")
        if current_phase(draft).times(ship.id, "repaired", all_turn=True):
            raise Refusal(f"{ship.name} has made its one repair roll for turn {current_phase(draft).turn}.")
        if not _need(draft, fasa_ship, system):
            boxes = count(max(1, fasa_ship.track(system).boxes), "box", "boxes")
            raise Refusal(f"With {boxes} marked, {system} is past repair in this battle.")
        record_action(draft, ship.id, "repaired")
        with with_dice(draft, self.dice):
            _roll(draft, ship, system, mended[system])


def _need(draft: Draft, fasa_ship: FasaShip, system: str) -> int:
    """0 for a system that is past repair."""
    boxes = max(1, fasa_ship.track(system).boxes)
    need = charts_of(draft).repair_need(boxes) if boxes < BOXES else 0
    return need and need + has_perk(draft, fasa_ship, "repairs")


def _roll(draft: Draft, ship: Ship, system: str, mended: FasaShip) -> None:
    need = _need(draft, draft.get(FasaShip, ship.id), system)
    if roll_under(draft, ship, Attempt(purpose="repair", item=system), f"repair of {system}", need):
        draft.put(mended)
        _empty(draft, ship, system)


def roll_for_repair(draft: Draft, ship: Ship, first: str | None) -> None:
    """A refereed turn's roll: for the system ordered, or else grids, generators, weapons, sensors and then engines."""
    fasa_ship = draft.get(FasaShip, ship.id)
    mended = repairs_open(fasa_ship)

    def rank(system: str) -> tuple[bool, ...]:
        return system != first, system not in fasa_ship.grids_out, system in ("warp", "impulse"), system == "sensors"

    if system := min((each for each in mended if _need(draft, fasa_ship, each)), key=rank, default=None):
        _roll(draft, ship, system, mended[system])


def _empty(draft: Draft, ship: Ship, tag: str) -> None:
    """A weapon keeps its charge for the phase in which it is hit, but may not carry it through a repair."""
    power = draft.get(Power, ship.id)
    if charge := power.charge(tag):
        draft.put(power.with_charge(charge.replace(left=0)))
