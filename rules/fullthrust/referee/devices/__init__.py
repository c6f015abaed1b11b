"""Every device, and working those on a ship's sheet. A new one is a module here, listed below."""

from collections.abc import Iterator
from dataclasses import replace

from rules.battle.calls import Sheet
from rules.battle.game import Hit
from rules.core.draft import Draft
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.fullthrust.referee.devices import mining, missions, nova, pilotage, reflex, salvoes, stealth, towing, wave
from rules.fullthrust.referee.devices.device import WITH_THE_MOVE, Device, Job, Moment
from rules.fullthrust.referee.orders import ShipOrder, Use, order_of

ALL: tuple[Device, ...] = (
    nova.NovaCannon(),
    wave.WaveGun(),
    reflex.ReflexField(),
    wave.Charge(),
    salvoes.Salvoes(),
    missions.Attack(),
    missions.Swarm(),
    missions.Escort(),
    missions.Intercept(),
    missions.Return(),
    missions.Mode(),
    mining.Minelayer(),
    mining.Minesweeper(),
    stealth.Cloak(),
    stealth.Uncloak(),
    stealth.Jammer(),
    stealth.Scanner(),
    pilotage.Orbit(),
    pilotage.TakeOff(),
    pilotage.Arrival(),
    towing.Tow(),
    towing.Release(),
)
DEVICES = {word: device for device in ALL for word in device.words}


def job_for(draft: Draft, ship: Ship, order: ShipOrder, use: Use, moment: Moment = "prepare") -> Job:
    return Job(draft, ship, order, use, DEVICES[use.word].types, moved=moment == "after-move")


def _can(device: Device, job: Job) -> bool:
    try:
        device.check(job)
    except Refusal:
        return False
    return True


def work_devices(draft: Draft, ship: Ship, moment: Moment, extra: tuple[Use, ...] = ()) -> Iterator[Hit]:
    """A use that has become impossible since it was ordered is trimmed or struck out, and the side is told."""
    for use in (*order_of(draft, ship).uses, *extra):
        device, order = DEVICES[use.word], order_of(draft, ship)
        if moment not in device.moments or not draft.get(Ship, ship.id).active:
            continue
        job = job_for(draft, ship, order, use, moment)
        try:
            if moment == device.moments[0] or moment in WITH_THE_MOVE:
                device.check(job)
        except Refusal as refusal:
            able = tuple(tag for tag in use.tags if _can(device, replace(job, use=use.but(tags=(tag,)))))
            if able:
                draft.tell(f"{ship.name} could `{use.word}` only in part. {refusal}", ship.ref, side=ship.side)
                uses = tuple(other.but(tags=able) if other == use else other for other in order.uses)
                draft.update(draft.get(Sheet, ship.id), order=order.but(uses=uses))
                yield from device.work(replace(job, use=use.but(tags=able)), moment) or ()
            elif use not in extra:
                draft.update(draft.get(Sheet, ship.id), order=order.without(use))
                draft.tell(f"{ship.name} could not `{use.word}`. {refusal}", ship.ref, side=ship.side)
        else:
            yield from device.work(job, moment) or ()
