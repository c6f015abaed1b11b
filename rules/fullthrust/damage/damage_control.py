"""Damage control at the end of a turn. The parties take the gravest jobs first, unless the orders name others."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import cycle, islice

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.design.systems import Edition, with_variants
from rules.fullthrust.referee_events import RepairRoll, RepairsTried
from rules.fullthrust.ship import AFFLICTIONS, Alert, FullThrustShip
from rules.officers.cultures import ref
from rules.officers.officer import BridgePost, at_post

REPAIRS_ON = 6
MIRACLE_ON = 5
MOST_PARTIES_TO_A_JOB = 3
WORTH_OF_AN_AFFLICTION = 7
CREW = ("damage-control", "marines")
REPELLING = "repelling-boarders"


def _mendable(ft_ship: FullThrustShip, job: str) -> int:
    """How many repairs the job can take. A drive may have one hit from a needle and another that is not."""
    return (
        len(ft_ship.active(job)) if job in AFFLICTIONS else ft_ship.lost.count(job) - ft_ship.beyond_repair.count(job)
    )


def jobs_of(ft_ship: FullThrustShip) -> list[str]:
    """All that can be repaired, the gravest first. Lost parties and needle-beam kills cannot."""
    systems = [ft_ship.system(tag) for tag in dict.fromkeys(ft_ship.lost) if _mendable(ft_ship, tag) > 0]
    blind = not ft_ship.working("fire-control")
    worths = {
        s.tag: s.spec.worth + 4 * (blind and s.type in with_variants(("fire-control",)))
        for s in systems
        if s.type not in CREW
    }
    worths |= {job: WORTH_OF_AN_AFFLICTION for job in AFFLICTIONS if ft_ship.active(job)}
    return sorted(worths, key=lambda job: -worths[job])


def _assign(ft_ship: FullThrustShip, ordered: Sequence[str]) -> Iterator[tuple[str, int]]:
    """Second-edition parties each roll, so they spread out. Fleet Book ones help each other, so they gather."""
    jobs = jobs_of(ft_ship)
    first = [job for job in ordered if job in jobs]
    if ft_ship.design.edition is Edition.SECOND:
        yield from Counter(islice(cycle(first or jobs), ft_ship.parties)).items()
        return
    left = ft_ship.parties
    for job in dict.fromkeys([*first, *jobs]):
        if parties := min(left, MOST_PARTIES_TO_A_JOB):
            yield job, parties
            left -= parties


def control_damage(draft: Draft, ship: Ship, ordered: Sequence[str]) -> None:
    ft_ship, jobs = draft.get(FullThrustShip, ship.id), []
    if (ft_ship.alert is Alert.WHITE and not ft_ship.cold) or ft_ship.active(REPELLING):
        return
    second = ft_ship.design.edition is Edition.SECOND
    for job, parties in list(_assign(ft_ship, ordered)):
        need = REPAIRS_ON if second else REPAIRS_ON + 1 - parties
        need = min(need, MIRACLE_ON) if ft_ship.active("miracle-worker") else need
        dice = tuple(draft.dice.die(f"repair: {ship.name} {job}") for _ in range(parties if second else 1))
        successes = sum(die >= need for die in dice)
        for _ in range(min(successes, _mendable(ft_ship, job))):
            ft_ship = ft_ship.rid_of(job) if job in AFFLICTIONS else ft_ship.mend(job)
        jobs.append(RepairRoll(system=job, dice=dice, need=need, done=successes > 0))
    if jobs:
        draft.put(ft_ship)
        engineer = at_post(draft, ship.id, BridgePost.ENGINEER)
        chief = ref(draft, engineer) if engineer and engineer.on_duty else None
        draft.emit(RepairsTried(ship=ship.ref, engineer=chief, jobs=tuple(jobs)))
