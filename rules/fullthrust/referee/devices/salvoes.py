"""Salvo missiles. They are aimed at where their target will be if it holds on, and strike next turn."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.chart import Point
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.words import listed
from rules.fullthrust.referee.craft.craft import expected_place, launch
from rules.fullthrust.referee.devices.device import Device, Job, Moment
from rules.fullthrust.referee.geometry import arc_of, bearing, within
from rules.fullthrust.referee.gunnery import Gunner
from rules.fullthrust.referee.orders import ShipOrder, Use
from rules.fullthrust.referee.surroundings import ground_of, pulls
from rules.fullthrust.referee.theatre import Position
from rules.fullthrust.referee.weapons.weapon import numbers
from rules.fullthrust.systems import System
from rules.fullthrust.vessel import Effect, Vessel

LAUNCHER = "salvo-launcher"


def _store_for(vessel: Vessel, launcher: System) -> System | None:
    """A rack is its own store. Our ruling is that a launcher may draw on any working magazine."""
    if launcher.type != LAUNCHER:
        return launcher
    return next((store for store in vessel.working("magazine", "extended-magazine") if vessel.left_in(store)), None)


def _aim_point(gunner: Gunner, launcher: System, target: Ship) -> Point | None:
    store, here = _store_for(gunner.vessel, launcher), gunner.position
    if store is None or gunner.why_unseen(target):
        return None
    reach = numbers("salvo")["extended-reach" if store.type.startswith("extended") else "reach"]
    reach /= 2 if pulls(ground_of(gunner.campaign, gunner.ship)) else 1
    there = gunner.campaign.get(Position, target.id)
    point = expected_place(there)
    in_arc = arc_of(bearing(here.at, here.course, point), gunner.vessel.design.edition) in set(launcher.arcs) - {"A"}
    return point if in_arc and not there.hidden_by and within(dist(here.at, point), reach) else None


class Salvoes(Device):
    words = ("salvo",)
    types = (LAUNCHER, "salvo-rack", "extended-salvo-rack")
    fired = True
    target = "enemy"
    moments = ("fire",)
    at_will = True

    def check(self, job: Job) -> None:
        job.needs_weapons()
        if not job.gunner.firecons:
            raise Refusal(f"{job.ship.name} has no working fire control to launch a salvo with.")
        if hindrance := job.gunner.why_unseen(job.target):
            raise Refusal(hindrance)
        unable = [launcher.tag for launcher in job.systems() if not _aim_point(job.gunner, launcher, job.target)]
        if unable and (job.use.tags or len(unable) == len(job.systems())):
            raise Refusal(
                f"{listed(unable)} cannot put a salvo where {job.target.name} will be: that is out of arc or range, "
                "or there is no salvo left."
            )

    def work(self, job: Job, moment: Moment) -> None:
        fired = []
        for launcher in job.systems():
            point, store = _aim_point(job.gunner, launcher, job.target), _store_for(job.vessel, launcher)
            if point and store and not any(effect.system == launcher.tag for effect in job.vessel.active(LAUNCHER)):
                vessel = job.vessel.having(Effect(id=LAUNCHER, text="Launched a salvo", turns=1, system=launcher.tag))
                gone = {"drawn": (*vessel.drawn, store.tag)} if store.load else {"spent": (*vessel.spent, store.tag)}
                job.draft.put(vessel.but(**gone))
                launch(job.draft, job.ship, launcher.tag, "salvo", "salvo", at=point, trail=(job.position.at,))
                fired.append(launcher.tag)
        if fired:
            job.draft.announce(f"{job.ship.name} launches a salvo from {listed(fired)}.", job.ship.ref)

    def advise(self, gunner: Gunner, enemies: Sequence[Ship], order: ShipOrder) -> Iterable[Use]:
        """At the costliest ship that cannot easily get out of the way."""
        launchers = gunner.vessel.working(*self.types)
        able = [enemy for enemy in enemies if any(_aim_point(gunner, launcher, enemy) for launcher in launchers)]
        afloat = [enemy for enemy in able if not gunner.campaign.get(Vessel, enemy.id).design.base]
        best = max(
            afloat, key=lambda enemy: enemy.points / (2 + gunner.campaign.get(Vessel, enemy.id).thrust), default=None
        )
        return [self.use(ship=best.id)] if best else []
