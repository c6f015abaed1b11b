"""Damage control at the end of a turn. The parties take the gravest jobs first, unless the sheet names others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.referee_events import RepairRoll, RepairsTried
from rules.fullthrust.ship import BREACH, Alert, FullThrustShip
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, at_post

REPAIRS_ON = 6
MIRACLE_ON = 5
MOST_PARTIES_TO_A_JOB = 3
WORTH_OF_A_BREACH = 7


def _mendable(vessel: FullThrustShip, job: str) -> int:
    """How many repairs the job can take. A drive may have one hit from a needle and another that is not."""
    return len(vessel.active(job)) if job == BREACH else vessel.lost.count(job) - vessel.beyond_repair.count(job)


def jobs_of(vessel: FullThrustShip) -> list[str]:
    """All that can be repaired, the gravest first. Lost parties and needle-beam kills cannot."""
    systems = [vessel.system(tag) for tag in dict.fromkeys(vessel.lost) if _mendable(vessel, tag) > 0]
    blind = not vessel.working("fire-control")
    worths = {
        s.tag: s.spec.worth + 4 * (blind and s.type == "fire-control") for s in systems if s.type != "damage-control"
    }
    worths |= {BREACH: WORTH_OF_A_BREACH} if vessel.active(BREACH) else {}
    return sorted(worths, key=lambda job: -worths[job])


def _assign(vessel: FullThrustShip, ordered: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Second-edition parties each roll, so they spread out. Fleet Book ones help each other, so they gather."""
    jobs = jobs_of(vessel)
    first = [job for job in ordered if job in jobs]
    if vessel.design.edition is Edition.SECOND:
        yield from Counter(islice(cycle(first or jobs), vessel.parties)).items()
        return
    left = vessel.parties
    for job in dict.fromkeys([*first, *jobs]):
        if parties := min(left, MOST_PARTIES_TO_A_JOB):
            yield job, parties
            left -= parties


def control_damage(draft: Draft, ship: Ship, ordered: Sequence[str]) -> None:
    vessel, jobs = draft.get(FullThrustShip, ship.id), []
    if vessel.alert is Alert.WHITE and not vessel.cold:
        return
    second = vessel.design.edition is Edition.SECOND
    for job, parties in list(_assign(vessel, ordered)):
        need = REPAIRS_ON if second else REPAIRS_ON + 1 - parties
        need = min(need, MIRACLE_ON) if vessel.active("miracle-worker") else need
        dice = tuple(draft.dice.die(f"repair: {ship.name} {job}") for _ in range(parties if second else 1))
        successes = sum(die >= need for die in dice)
        for _ in range(min(successes, _mendable(vessel, job))):
            vessel = vessel.with_a_breach_mended() if job == BREACH else vessel.mend(job)
        jobs.append(RepairRoll(system=job, dice=dice, need=need, done=successes > 0))
    if jobs:
        draft.put(vessel)
        engineer = at_post(draft, ship.id, BridgePost.ENGINEER)
        chief = ref(draft, engineer) if engineer and engineer.on_duty else None
        draft.emit(RepairsTried(ship=ship.ref, engineer=chief, jobs=tuple(jobs)))
