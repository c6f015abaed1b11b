"""Sensor locks, the questions that they earn, and finding a cloaked ship."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.core.draft import Draft
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.words import count, listed
from rules.fasa import plans
from rules.fasa.arcs import SIDES
from rules.fasa.bridge import ShipOrder, confide, roll_under, with_dice
from rules.fasa.charts import charts_of
from rules.fasa.efficiency import has_perk
from rules.fasa.firing import enemy_named
from rules.fasa.phases import in_a_phase, note, now
from rules.fasa.power import Power
from rules.fasa.starship import Lock, Starship, generator

LOCKS_ON = 6
HELD_LOCK = 3


def questions(starship: Starship) -> Iterator[str]:
    """Damage and casualties need no question, since every hit is public."""
    yield from ("power", "movement", "shields", "weapons", "settings", *map(generator, SIDES))
    yield from dict.fromkeys(mount.bank for mount in starship.design.mounts)


def answer(starship: Starship, power: Power, question: str) -> str:
    if question == "power":
        return f"its power went to {plans.shares_shown(power.spent)}"
    if question == "movement":
        points = starship.design.movement_by_phase(power.spent.movement)
        return f"its movement points by phase are {'/'.join(map(str, points))}"
    if question == "shields":
        return f"shields up: {listed(str(side) for side in SIDES if power.shields[side - 1]) or 'none'}"
    if question == "weapons":
        return f"weapons armed: {listed(charge.tag for charge in power.charges) or 'none'}"
    if question == "settings":
        special = [f"{c.tag} {c.mode if c.mode[1:] else f'arc {c.mode}'}" for c in power.charges if c.mode != "normal"]
        return f"special settings: {listed(special) or 'none'}"
    if question.startswith("shield-"):
        return f"shield {question[-1]} has {count(power.shields[int(question[-1]) - 1], 'point')}"
    charges = [c for c in power.charges if starship.design.mount(c.tag).bank == question]
    held = (f"{charge.tag} holds {charge.left} power, armed {plans.setting_shown(charge)}" for charge in charges)
    return "; ".join(held) or f"{question} is not armed"


def _require_a_scan(draft: Draft, ship: Ship, starship: Starship) -> None:
    if starship.track("sensors").out:
        raise Refusal(f"The sensors of {ship.name} are out. `/fasa repair` may mend them.")
    if now(draft).times(ship.id, "scanned"):
        raise Refusal(f"{ship.name} has made its one sensor roll for phase {now(draft).phase}.")


class LockSensors(ShipOrder):
    """A lock holds until the ship scans another, its sensors or bridge are hit, or the target cloaks."""

    kind: Literal["lock-sensors"] = "lock-sensors"
    sealed: ClassVar[bool] = True
    target: str
    question: str | None = None
    dice: str | None = None

    def give(self, draft: Draft, ship: Ship, starship: Starship) -> None:
        target, phases = enemy_named(draft, ship, self.target), in_a_phase(draft, "sensors lock")
        quarry = draft.get(Starship, target.id)
        if quarry.cloaked:
            raise Refusal(f"{target.name} is cloaked, and answers no questions. `/fasa detect` may find it.")
        question = keyword(self.question, questions(quarry), "sensor question") if self.question else None
        perk = has_perk(draft, starship, "sensors")
        left = 1 + perk - phases.times(ship.id, "asked")
        if question and left < 1:
            raise Refusal(f"{ship.name} has asked its {count(1 + perk, 'question')} for phase {phases.phase}.")
        with with_dice(draft, self.dice):
            if not (starship.lock and starship.lock.target == target.id):
                self._roll(draft, ship, starship, target, LOCKS_ON + perk)
            elif question is None:
                some = listed(list(questions(quarry))[:6], "or")
                raise Refusal(f"{ship.name} already has a lock on {target.name}. Ask a `question`: {some}.")
            if question and draft.get(Starship, ship.id).lock:
                note(draft, ship.id, "asked")
                draft.announce(f"{ship.name} scans {target.name}.", ship.ref, target.ref)
                confide(
                    draft,
                    ship,
                    f"{target.name}, {phases.shown}: {answer(quarry, draft.get(Power, target.id), question)}.",
                )

    def _roll(self, draft: Draft, ship: Ship, starship: Starship, target: Ship, need: int) -> None:
        _require_a_scan(draft, ship, starship)
        note(draft, ship.id, "scanned")
        locked = roll_under(draft, ship, f"sensors on {target.name}", need, ("locked", "no lock"))
        draft.update(starship, lock=Lock(target=target.id, tick=now(draft).tick) if locked else None)


class Detect(ShipOrder):
    kind: Literal["detect"] = "detect"
    target: str
    range: int
    moving: bool = True
    dice: str | None = None

    def give(self, draft: Draft, ship: Ship, starship: Starship) -> None:
        target, phases = enemy_named(draft, ship, self.target), in_a_phase(draft, "sensors search")
        if not draft.get(Starship, target.id).cloaked:
            raise Refusal(f"{target.name} is not cloaked. `/fasa lock` scans it.")
        _require_a_scan(draft, ship, starship)
        bands = charts_of(draft).cloak
        band = next((band for band in bands if self.range <= band.up_to), None)
        if band is None or self.range < 0:
            raise Refusal(f"A cloaked ship can be found at 0 to {bands[-1].up_to} hexes, not {self.range}.")
        held = starship.lock is not None and (starship.lock.target, starship.lock.tick) == (target.id, phases.tick - 1)
        need = band.moving if self.moving else band.still
        need += HELD_LOCK * held + has_perk(draft, starship, "cloak-detection")
        note(draft, ship.id, "scanned")
        with with_dice(draft, self.dice):
            what = f"search for {target.name}, {'moving' if self.moving else 'still'} at range {self.range}"
            found = roll_under(draft, ship, what, need, ("found, and open to fire in this phase", "nothing"))
        draft.update(starship, lock=Lock(target=target.id, tick=phases.tick, moving=self.moving) if found else None)
