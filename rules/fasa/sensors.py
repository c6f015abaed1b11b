"""Sensor locks, the questions that they earn, and finding a cloaked ship."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from rules.core.draft import Draft
from rules.core.english import count, listed
from rules.core.events import Audience
from rules.core.names import keyword
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fasa.arcs import SIDES
from rules.fasa.charts.charts import charts_of
from rules.fasa.commands import FasaCommand, roll_under, side_and_author, with_dice
from rules.fasa.crew_efficiency import has_perk
from rules.fasa.events import Attempt, SensorAnswer, SensorQuestionAnswered, SensorQuestionAsked
from rules.fasa.fire.commands import enemy_named
from rules.fasa.phases import current_phase, in_a_phase, record_action
from rules.fasa.power.state import Power
from rules.fasa.ship import FasaShip, Lock, generator

LOCKS_ON = 6
HELD_LOCK = 3


def questions(fasa_ship: FasaShip) -> Iterator[str]:
    """Damage and casualties need no question, since every hit is public."""
    yield from ("power", "movement", "shields", "weapons", "settings", *map(generator, SIDES))
    yield from dict.fromkeys(mount.bank for mount in fasa_ship.design.mounts)


def answer(fasa_ship: FasaShip, power: Power, question: str) -> SensorAnswer:
    blank = SensorAnswer(question=question)
    if question == "power":
        return blank.replace(shares=tuple(power.spent.shares.items()))
    if question == "movement":
        return blank.replace(numbers=tuple(fasa_ship.design.movement_by_phase(power.spent.movement)))
    if question == "shields":
        return blank.replace(numbers=tuple(side for side in SIDES if power.shields[side - 1]))
    if question == "weapons":
        return blank.replace(weapons=tuple(charge.tag for charge in power.charges))
    if question == "settings":
        return blank.replace(settings=tuple((c.tag, c.mode) for c in power.charges if c.mode != "normal"))
    if question.startswith("shield-"):
        return blank.replace(numbers=(power.shields[int(question[-1]) - 1],))
    return blank.replace(charges=tuple(c for c in power.charges if fasa_ship.design.mount(c.tag).bank == question))


def _require_a_scan(draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
    if fasa_ship.track("sensors").out:
        raise Refusal(f"The sensors of {ship.name} are out. `/fasa repair` may mend them.")
    if current_phase(draft).times(ship.id, "scanned"):
        raise Refusal(f"{ship.name} has made its one sensor roll for phase {current_phase(draft).phase}.")


def roll_for_lock(draft: Draft, ship: Ship, target: Ship) -> bool:
    fasa_ship, attempt = draft.get(FasaShip, ship.id), Attempt(purpose="sensor-lock", name=target.name)
    need = LOCKS_ON + has_perk(draft, fasa_ship, "sensors")
    locked = roll_under(draft, ship, attempt, f"sensors on {target.name}", need)
    draft.update(fasa_ship, lock=Lock(target=target.id, tick=current_phase(draft).tick) if locked else None)
    return locked


def ask(draft: Draft, ship: Ship, target: Ship, question: str, audience: Audience | None = None) -> None:
    """The answer is for the ship's side, unless another audience is given."""
    phases = current_phase(draft)
    draft.emit(
        SensorQuestionAsked(ship=ship.ref, target=target.ref),
        SensorQuestionAnswered(
            audience=audience or Audience(sides=(ship.side,)),
            ship=ship.ref,
            target_name=target.name,
            turn=phases.turn,
            phase=phases.phase,
            answer=answer(draft.get(FasaShip, target.id), draft.get(Power, target.id), question),
        ),
    )


def search_need(draft: Draft, fasa_ship: FasaShip, target: int, hexes: int, moving: bool) -> int:
    """The highest roll that finds a cloaked ship. Beyond the cloak table, none does."""
    band = next((band for band in charts_of(draft).cloak if hexes <= band.up_to), None)
    if band is None:
        return 0
    lock = fasa_ship.lock
    held = lock is not None and (lock.target, lock.tick) == (target, current_phase(draft).tick - 1)
    return (band.moving if moving else band.still) + HELD_LOCK * held + has_perk(draft, fasa_ship, "cloak-detection")


class LockSensors(FasaCommand):
    """A lock holds until the ship scans another, its sensors or bridge are hit, or the target cloaks."""

    kind: Literal["lock-sensors"] = "lock-sensors"
    sealed: ClassVar[bool] = True
    refereed_as: ClassVar[str | None] = "scan Name"
    target: str
    question: str | None = None
    dice: str | None = None

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        target, phases = enemy_named(draft, ship, self.target), in_a_phase(draft, "sensors lock")
        target_ship = draft.get(FasaShip, target.id)
        if target_ship.cloaked:
            raise Refusal(f"{target.name} is cloaked, and answers no questions. `/fasa detect` may find it.")
        question = keyword(self.question, questions(target_ship), "sensor question") if self.question else None
        perk = has_perk(draft, fasa_ship, "sensors")
        left = 1 + perk - phases.times(ship.id, "asked")
        if question and left < 1:
            raise Refusal(f"{ship.name} has asked its {count(1 + perk, 'question')} for phase {phases.phase}.")
        with with_dice(draft, self.dice):
            if not (fasa_ship.lock and fasa_ship.lock.target == target.id):
                _require_a_scan(draft, ship, fasa_ship)
                record_action(draft, ship.id, "scanned")
                roll_for_lock(draft, ship, target)
            elif question is None:
                some = listed(list(questions(target_ship))[:6], "or")
                raise Refusal(f"{ship.name} already has a lock on {target.name}. Ask a `question`: {some}.")
            if question and draft.get(FasaShip, ship.id).lock:
                record_action(draft, ship.id, "asked")
                ask(draft, ship, target, question, side_and_author(draft, ship))


class Detect(FasaCommand):
    kind: Literal["detect"] = "detect"
    refereed_as: ClassVar[str | None] = "search forward"
    target: str
    range: int
    moving: bool = True
    dice: str | None = None

    def give(self, draft: Draft, ship: Ship, fasa_ship: FasaShip) -> None:
        target, phases = enemy_named(draft, ship, self.target), in_a_phase(draft, "sensors search")
        if not draft.get(FasaShip, target.id).cloaked:
            raise Refusal(f"{target.name} is not cloaked. `/fasa lock` scans it.")
        _require_a_scan(draft, ship, fasa_ship)
        if not 0 <= self.range <= (furthest := charts_of(draft).cloak[-1].up_to):
            raise Refusal(f"A cloaked ship can be found at 0 to {furthest} hexes, not {self.range}.")
        need = search_need(draft, fasa_ship, target.id, self.range, self.moving)
        record_action(draft, ship.id, "scanned")
        with with_dice(draft, self.dice):
            attempt = Attempt(purpose="cloak-search", name=target.name, range=self.range, moving=self.moving)
            why = f"search for {target.name}, {'moving' if self.moving else 'still'} at range {self.range}"
            found = roll_under(draft, ship, attempt, why, need)
        draft.update(fasa_ship, lock=Lock(target=target.id, tick=phases.tick, moving=self.moving) if found else None)
