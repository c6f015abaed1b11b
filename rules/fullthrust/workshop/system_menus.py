"""Adding, removing and changing systems. What is offered comes from their rows."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

from rules.core.choices import Choice, Item, dotted, submenu
from rules.fullthrust.design.carried_craft import GUNBOAT_RACK, refits, usual_craft
from rules.fullthrust.design.limits import legal_arcs, magazines_for
from rules.fullthrust.design.systems import System, catalogue
from rules.fullthrust.design.turrets import TURRET, fits_a_turret, taken_out, turrets_among
from rules.fullthrust.workshop.offers import Entry, Offers, listed_or_filed
from rules.fullthrust.workshop.refits import added, new_system, removed, swapped
from rules.fullthrust.workshop.system_groups import group_menus

MOST_FIRST = 15
LOADS = (0, 1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 50, 60, 80, 100, 150, 200)


def _named(system: System) -> str:
    return f"{system.name} ({system.details})" if system.details else system.name


def additions(offers: Offers) -> Iterator[Item]:
    """First the common systems and the others that it has aboard, and then menus of the rest."""
    plan = offers.plan
    specs = {
        type: spec for type, spec in catalogue().items() if spec.cost(plan.edition) and spec.living == bool(plan.power)
    }

    def addition(type: str) -> Iterator[Choice]:
        system = new_system(type, plan.edition)
        wanted = added(plan, system)
        extra = (f"with a {each.name.lower()}" for each in wanted.systems[len(plan.systems) + 1 :])
        return offers.of(f"Add {system.name}", wanted, dotted(system.details, *extra))

    aboard = (system.type for system in plan.systems)
    common = [type for type, spec in specs.items() if spec.common or spec.living][:MOST_FIRST]
    for type in list(dict.fromkeys([*common, *aboard]))[:MOST_FIRST]:
        yield from addition(type)
    yield from group_menus((type for type in specs if type not in common), addition)


def removals(offers: Offers) -> Iterator[Item]:
    fitted = Counter(offers.plan.systems)

    def removal(system: System) -> Iterator[Choice]:
        wanted = removed(offers.plan, system)
        also = fitted - Counter([system, *wanted.systems]) if system.type != TURRET else ()
        note = dotted(f"one of {fitted[system]}" * (fitted[system] > 1), *(f"and {each.name.lower()}" for each in also))
        return offers.of(f"Remove {_named(system)}", wanted, note)

    return listed_or_filed("Remove", [(_named(system), partial(removal, system)) for system in fitted])


def changes(offers: Offers) -> Iterator[Item]:
    entries: list[Entry] = [
        (
            _named(system),
            partial(submenu, _named(system), partial(_changes_to, offers, system), f"one of {n}" * (n > 1)),
        )
        for system, n in Counter(offers.plan.systems).items()
    ]
    return listed_or_filed("Change", entries)


def _changes_to(offers: Offers, system: System) -> Iterator[Item]:
    plan, cost = offers.plan, system.spec.cost(offers.plan.edition)

    def change(label: str, **fields: object) -> Iterator[Choice]:
        return offers.of(label, swapped(plan, system, system.replace(**fields)))

    def arcs(aft: bool) -> Iterator[Choice]:
        """The narrowest first, and of those the nearest the bow."""
        for each in sorted(legal_arcs(system.type, plan.edition), key=lambda each: (len(each), "F" not in each)):
            all_round = len(each) == len(plan.edition.arcs)
            if each and ("A" in each and not all_round) == aft:
                yield from change("All round" if all_round else " ".join(each), arcs=each)

    for number in range(1, len(turrets_among(plan.systems)) + 1) if fits_a_turret(system) else ():
        yield from change(f"Put in turret {number}", turret=number)
    if system.turret:
        yield from offers.of("Take out of its turret", swapped(plan, system, taken_out(system)))
        return
    yield from arcs(aft=False)
    yield from submenu("Arcs that take in the aft", partial(arcs, aft=True))
    for load in LOADS if cost and cost.each else ():
        yield from change(f"Holds {load}", load=load)
    for type in magazines_for(system.spec.feeds) if system.spec.feeds else ():
        other = System.of(type).replace(load=system.load)
        yield from offers.of(f"Swap for {other.name}", swapped(plan, system, other))
    if usual_craft(system.type):
        for label, group in refits(system.type, system.fighters, plan.edition):
            yield from change(label, fighters=group)
        yield from change("No gunboats" if system.type == GUNBOAT_RACK else "No fighters", fighters=None)
