"""The wave gun: charged a die at a time, and dangerous to its own ship while it holds a charge."""

from collections.abc import Iterable, Iterator, Sequence

from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.events import Throw
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.referee.craft.craft import launch
from rules.fullthrust.referee.devices.device import Device, Job, Moment
from rules.fullthrust.referee.devices.nova import blast_is_worth_it
from rules.fullthrust.referee.gunnery import Gunner
from rules.fullthrust.referee.numbers import numbers
from rules.fullthrust.referee.orders import ShipOrder, Use
from rules.fullthrust.vessel import Vessel, discreetly


def _is_charged(vessel: Vessel, tag: str) -> bool:
    return bool(dict(vessel.charges).get(tag, 0) >= numbers("wave-gun")["charged-at"])


def _set_charge(draft: Draft, ship: Ship, tag: str, charge: int) -> None:
    vessel = draft.get(Vessel, ship.id)
    draft.update(
        vessel, charges=tuple((gun, held) for gun, held in {**dict(vessel.charges), tag: charge}.items() if held)
    )


def backlash(draft: Draft, ship: Ship) -> Iterator[Hit]:
    """A gun that has been knocked out lets its charge go inside the ship."""
    vessel = draft.get(Vessel, ship.id)
    for tag, charge in vessel.charges:
        if not vessel.works(tag):
            _set_charge(draft, ship, tag, 0)
            yield Hit(ship=ship.id, by=None, points=charge, pierce=charge, cause="its wave gun's charge")


class Charge(Device):
    words = ("charge",)
    types = ("wave-gun",)
    moments = ("before-move",)

    def check(self, job: Job) -> None:
        if all(_is_charged(job.vessel, gun.tag) for gun in job.systems()):
            raise Refusal(f"The wave gun of {job.ship.name} is already charged. `wave` fires it.")

    def work(self, job: Job, moment: Moment) -> None:
        for gun in (gun for gun in job.systems() if not _is_charged(job.vessel, gun.tag)):
            with discreetly(job.draft, job.ship.id):
                die = job.draft.dice.die(f"charge: {job.ship.name} {gun.tag}")
                total = dict(job.vessel.charges).get(gun.tag, 0) + die
                _set_charge(job.draft, job.ship, gun.tag, total)
                result = f"{total} of the {numbers('wave-gun')['charged-at']} that it needs"
                job.draft.emit(Throw(subject=job.ship.ref, what=f"charges {gun.tag}", die=die, result=result))

    def advise(self, gunner: Gunner, enemies: Sequence[Ship], order: ShipOrder) -> Iterable[Use]:
        return [self.use()]


class WaveGun(Device):
    words = ("wave",)
    types = ("wave-gun",)
    fired = True
    moments = ("prepare", "fire")

    def check(self, job: Job) -> None:
        job.needs_weapons()
        if not any(_is_charged(job.vessel, gun.tag) for gun in job.systems()):
            held = max((charge for _, charge in job.vessel.charges), default=0)
            raise Refusal(
                f"The wave gun holds {held} of the {numbers('wave-gun')['charged-at']} it needs: `charge` it."
            )

    def work(self, job: Job, moment: Moment) -> None:
        if moment == "prepare":
            job.for_this_turn("wave-gun", "Firing its wave gun: no other weapons, and no screens forward")
            return
        for gun in (gun for gun in job.systems() if _is_charged(job.vessel, gun.tag)):
            _set_charge(job.draft, job.ship, gun.tag, 0)
            launch(job.draft, job.ship, gun.tag, "blast", gun.type)
        job.has_fired("fires its wave gun")

    def advise(self, gunner: Gunner, enemies: Sequence[Ship], order: ShipOrder) -> Iterable[Use]:
        return [self.use()] if blast_is_worth_it(gunner, "wave-gun") else []
