"""FASA's menus in the console, with the smaller ones: sensors, repairs, shield flips and perks."""

from collections.abc import Iterable, Iterator
from functools import partial

from rules.battle.battle import Battle
from rules.battle.officers.choices import table_choices
from rules.battle.tabletop_choices import Offer, TabletopChoices, TabletopQuestion, may_order, with_items
from rules.core.choices import Choice, Menu
from rules.core.english import or_less
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.arcs import SIDES
from rules.fasa.charts.charts import charts_of
from rules.fasa.choices.fire import fire_choices, hit_choices, shield_label, targets_of
from rules.fasa.choices.power import PowerChoices
from rules.fasa.crew_efficiency import PickPerk, has_perk, may_pick, perks_open
from rules.fasa.damage_control import Repair, repairs_open
from rules.fasa.fire.commands import lost_this_phase
from rules.fasa.house_rules import has_kinshaya_shields
from rules.fasa.officers.crew import OFFICERS
from rules.fasa.options import FasaOptions
from rules.fasa.phases import PHASES, Phases
from rules.fasa.power.commands import Allocate, yet_to_allocate
from rules.fasa.power.state import Power
from rules.fasa.sensors import HELD_LOCK, LOCKS_ON, Detect, LockSensors, questions
from rules.fasa.shields import FlipShields
from rules.fasa.ship import BOXES, FasaShip, Perk

PERK_EFFECTS: dict[Perk, str] = {
    "sensors": "+1 to lock sensors, and a second question each phase",
    "repairs": "+1 to repair rolls",
    "gunnery": "+1 to hit",
    "cloak-detection": "+1 to find a cloaked ship",
    "target-selection": "may aim at a system, where aiming takes a perk",
}


class FasaTabletop(TabletopChoices):
    hit_question = "On which shield"

    def for_battle(self, view: View, battle: Battle) -> Iterator[Choice]:
        """`all` is the ships that the reader owns, in any battle."""
        owing = yet_to_allocate(view, view.get(Phases, battle.id))
        if any(ship.owner == view.user for ship in owing):
            yield Choice("Keep power as it is", Allocate(ship="all"))

    def for_ship(self, view: View, ship: Ship) -> Iterator[Menu]:
        if not may_order(view, ship):
            return
        phases, known = view.get(Phases, ship.battle or 0), view.find(Power, ship.id) is not None
        if known and phases.phase and (ship.active or lost_this_phase(view, ship)):
            yield Menu("Fire", partial(fire_choices, view, ship))
        if ship.active:
            if known:
                yield Menu(f"Power for turn {phases.allocating_for}", lambda: PowerChoices(view, ship).all())
            yield Menu(
                "Sensors, repairs and officers" if ship.berths else "Sensors and repairs",
                lambda: (
                    *_sensors(view, ship, phases),
                    *_repairs(view, ship, phases),
                    *table_choices(OFFICERS, view, ship),
                ),
            )
            yield Menu("Flip shields", partial(_flips, view, ship, phases))

    def hits(self, view: View, ship: Ship) -> Iterable[Offer]:
        return hit_choices(view, ship)

    def decisions(self, view: View, ship: Ship) -> Iterator[TabletopQuestion]:
        crew = view.get(FasaShip, ship.id).crew
        if ship.battle is None and view.options.of(FasaOptions).crew_campaign and may_pick(crew):
            pick = PickPerk(ship=f"#{ship.id}")
            perks = [
                Choice(perk.replace("-", " ").capitalize(), pick.replace(perk=perk), PERK_EFFECTS[perk])
                for perk in perks_open(crew)
            ]
            yield TabletopQuestion(
                f"A perk for {ship.name}",
                lambda: (
                    [Choice("Roll for it", pick)] if view.options.of(FasaOptions).perk_selection == "roll" else perks
                ),
                f"Its crew is at {crew.efficiency}% efficiency. The perk is free, and waits until you take it.",
                question="Which perk",
            )


def _sensors(view: View, ship: Ship, phases: Phases) -> Iterator[Offer]:
    fasa_ship = view.get(FasaShip, ship.id)
    perk = has_perk(view, fasa_ship, "sensors")
    may_scan = not (fasa_ship.track("sensors").out or phases.times(ship.id, "scanned"))
    may_ask = phases.times(ship.id, "asked") <= perk
    for target in targets_of(view, ship) if phases.phase else ():
        theirs, lock = view.get(FasaShip, target.id), LockSensors(ship=f"#{ship.id}", target=f"#{target.id}")
        locked = fasa_ship.lock is not None and fasa_ship.lock.target == target.id
        detail = "the lock holds" if locked else f"locks on {or_less(LOCKS_ON + perk)}"
        if theirs.cloaked:
            if may_scan:
                bands = partial(_searches, view, fasa_ship, target, phases)
                yield TabletopQuestion(
                    f"Search for {target.name}", bands, "it is cloaked", question="How far, and did it move"
                )
        elif may_ask and (locked or may_scan):
            yield TabletopQuestion(
                f"Scan {target.name}", partial(_questions, lock, theirs), detail, question="Ask about"
            )
        elif may_scan and not locked:
            yield Choice(f"Lock on {target.name}", lock, detail)


def _questions(lock: LockSensors, target: FasaShip) -> Iterator[Choice]:
    banks = {mount.bank: mount.name for mount in target.design.mounts}
    for question in questions(target):
        yield Choice(f"Its {question.replace('-', ' ')}", lock.replace(question=question), banks.get(question, ""))


def _searches(view: View, fasa_ship: FasaShip, target: Ship, phases: Phases) -> Iterator[Choice]:
    held = fasa_ship.lock is not None and (fasa_ship.lock.target, fasa_ship.lock.tick) == (target.id, phases.tick - 1)
    bonus = HELD_LOCK * held + has_perk(view, fasa_ship, "cloak-detection")
    for band in charts_of(view).cloak:
        for how, need in (("moving", band.moving + bonus), ("still", band.still + bonus)):
            search = Detect(ship=f"#{fasa_ship.id}", target=f"#{target.id}", range=band.up_to, moving=how == "moving")
            yield Choice(
                f"Up to {band.up_to} hexes, {how}", search, f"found on {or_less(need)}" if need else "no chance"
            )


def _repairs(view: View, ship: Ship, phases: Phases) -> Iterator[Choice]:
    fasa_ship = view.get(FasaShip, ship.id)
    for system in () if phases.times(ship.id, "repaired", all_turn=True) else repairs_open(fasa_ship):
        boxes = max(1, fasa_ship.track(system).boxes)
        if boxes < BOXES and (need := charts_of(view).repair_need(boxes)):
            detail = f"on {or_less(need + has_perk(view, fasa_ship, 'repairs'))}; one roll a turn"
            yield Choice(f"Repair {system.replace('-', ' ')}", Repair(ship=f"#{ship.id}", system=system), detail)


def _flips(view: View, ship: Ship, phases: Phases) -> Iterator[Menu]:
    fasa_ship, power = view.get(FasaShip, ship.id), view.find(Power, ship.id)
    if power is None or not has_kinshaya_shields(view.options, fasa_ship.design):
        return

    def sides(ahead: bool) -> Iterator[Choice]:
        for side in filter(fasa_ship.can_raise, SIDES):
            flip = FlipShields(ship=f"#{ship.id}", side=side, ahead=ahead)
            yield Choice(shield_label(side), flip, "the primary now" * (side == power.primary))

    in_time = phases.phase > 1 and not phases.times(ship.id, "engaged") and power.flipped_at != phases.tick
    if in_time and power.primary and sum(power.shields) > 1:
        yield from with_items(TabletopQuestion("Flip now", partial(sides, False), question="The new primary"))
    if phases.phase < PHASES:
        label = f"Flip as phase {max(2, phases.phase + 1)} begins"
        yield from with_items(TabletopQuestion(label, partial(sides, True), question="The new primary"))
