"""A living ship's repairs, which its repair pool pays for."""

from collections.abc import Collection, Sequence

from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.fullthrust.damage.damage_control import MIRACLE_ON, MOST_PARTIES_TO_A_JOB, REPAIRS_ON, jobs_of
from rules.fullthrust.design.construction import mass_of_node
from rules.fullthrust.design.power import sharing_rules
from rules.fullthrust.referee_events import RepairRoll, RepairsTried
from rules.fullthrust.ship import AFFLICTIONS, FullThrustShip

LEAST_WORTH = 2
SPARE_BIOMASS = 3
"""Unless it is told to, a ship regrows nothing of less worth, and never spends its last few boxes."""


def funded(
    ft_ship: FullThrustShip, ordered: Sequence[str], power: int, only_ordered: bool = False, but: Collection[str] = ()
) -> dict[str, int]:
    """The jobs that this much power pays for, with what each takes: those ordered, and then the gravest."""
    jobs, paid, biomass = jobs_of(ft_ship), {}, ft_ship.hull_left
    for job in dict.fromkeys([*(job for job in ordered if job in jobs), *([] if only_ordered else jobs)]):
        if job in but:
            continue
        if job in AFFLICTIONS:
            cost = min(power, MOST_PARTIES_TO_A_JOB)
        else:
            system = ft_ship.system(job)
            cost = mass_of_node(ft_ship.design, system)
            wanted = biomass > 1 if job in ordered else biomass > SPARE_BIOMASS and system.spec.worth >= LEAST_WORTH
            cost *= wanted and cost <= power
            biomass -= bool(cost)
        if cost:
            paid[job], power = cost, power - cost
    return paid


def regrow(draft: Draft, ship: Ship, ordered: Sequence[str]) -> None:
    """Against a leech or a breach, each point of power is a damage control party."""
    ft_ship, rolls = draft.get(FullThrustShip, ship.id), []
    for job, power in funded(ft_ship, ordered, ft_ship.pools.repair if ft_ship.pools else 0).items():
        need = REPAIRS_ON + 1 - power if job in AFFLICTIONS else sharing_rules().repairs_on
        need = min(need, MIRACLE_ON) if ft_ship.active("miracle-worker") else need
        die = draft.dice.die(f"repair: {ship.name} {job}")
        if die >= need:
            ft_ship = ft_ship.rid_of(job) if job in AFFLICTIONS else ft_ship.mend(job).consuming(1)
        rolls.append(RepairRoll(system=job, dice=(die,), need=need, done=die >= need))
    if rolls:
        draft.put(ft_ship)
        draft.emit(RepairsTried(ship=ship.ref, engineer=None, jobs=tuple(rolls)))
