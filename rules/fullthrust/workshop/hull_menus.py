"""Changing the ship itself: its mass, thrust, hull and armour, and what sort of ship it is."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import zip_longest

from rules.core.choices import Choice, Item, submenu
from rules.core.english import signed
from rules.fullthrust.design.construction import STREAMLINING, DesignChoices, percent
from rules.fullthrust.workshop.offers import Offers
from rules.fullthrust.workshop.refits import MOST_THRUST, smallest, with_mass

STEPS = (1, 2, 5, 10, -1, -2, -5, -10)
TOWS = (0, 10, 20, 30, 40, 50, 60, 80, 100, 150, 200, 300)


def hull_menus(offers: Offers) -> Iterator[Item]:
    plan = offers.plan
    yield from submenu("Mass", partial(_masses, offers), str(plan.mass), stays=True)
    if plan.power:
        yield from submenu("Power", partial(_powers, offers), str(plan.power), stays=True)
    else:
        yield from submenu("Thrust", partial(_thrusts, offers), str(plan.thrust))
    if not plan.second:
        yield from submenu("Hull", partial(_hulls, offers), str(plan.hull), stays=True)
        yield from submenu("Armour", partial(_armours, offers), "/".join(map(str, plan.layers)) or "none", stays=True)
    if least := smallest(plan):
        yield from offers.of("Trim the spare mass", least) if least.mass < plan.mass else ()
    yield from offers.of("Take out the FTL drive" if plan.ftl else "Fit an FTL drive", replace(plan, ftl=not plan.ftl))
    yield from submenu("Merchant, tug and more", partial(_sorts, offers))


def _masses(offers: Offers) -> Iterator[Choice]:
    for step in (*STEPS[:4], 50, *STEPS[4:], -50):
        if (mass := offers.plan.mass + step) > 0:
            yield from offers.of(f"Mass {signed(step)}", with_mass(offers.plan, mass), grows=False)


def _thrusts(offers: Offers) -> Iterator[Choice]:
    for thrust in range(MOST_THRUST + 1):
        yield from offers.of(f"Thrust {thrust}", replace(offers.plan, thrust=thrust))


def _powers(offers: Offers) -> Iterator[Choice]:
    for step in STEPS:
        if (power := offers.plan.power + step) > 0:
            yield from offers.of(f"Power {signed(step)}", replace(offers.plan, power=power))


def _hulls(offers: Offers) -> Iterator[Choice]:
    for step in STEPS:
        if (hull := offers.plan.hull + step) >= percent(10, offers.plan.mass):
            yield from offers.of(f"Hull {signed(step)}", replace(offers.plan, hull=hull))


def _armours(offers: Offers) -> Iterator[Choice]:
    """Steps change the outer layer."""
    plan = offers.plan
    layers = list(zip_longest(plan.layers, plan.regenerating, fillvalue=0))
    (outer, regenerating), *inner = layers or [(0, 0)]
    for step in STEPS:
        if (boxes := outer + step) >= 0:
            layer = boxes, boxes if 0 < regenerating == outer else min(regenerating, boxes)
            yield from offers.of(f"Armour {signed(step)}", _armoured(plan, layer, *inner), "outer layer" * bool(inner))
    if layers:
        yield from offers.of("Another layer", _armoured(plan, (1, 0), *layers), "one box, outside the rest")
        yield from offers.of("Regenerating armour", replace(plan, regenerating=plan.layers), "lost boxes regrow on 5+")
        yield from offers.of("Plain armour", replace(plan, regenerating=()))


def _armoured(plan: DesignChoices, *layers: tuple[int, int]) -> DesignChoices:
    """Each layer is its boxes, and how many of them regenerate."""
    regenerating = tuple(some for boxes, some in layers if boxes)
    return replace(
        plan, layers=tuple(boxes for boxes, _ in layers if boxes), regenerating=regenerating * any(regenerating)
    )


def _stealth_hulls(offers: Offers) -> Iterator[Choice]:
    for level, note in enumerate(("", "enemy ranges shrink by a sixth", "by a third; it aims only to 24 MU")):
        label = f"Stealth hull {level}" if level else "No stealth hull"
        yield from offers.of(label, replace(offers.plan, stealth=level), note)


def _sorts(offers: Offers) -> Iterator[Item]:
    plan = offers.plan
    yield from offers.of("A warship" if plan.merchant else "A merchant", replace(plan, merchant=not plan.merchant))
    for sort in STREAMLINING:
        label = f"{sort.replace('none', 'no').capitalize()} streamlining"
        yield from offers.of(label, replace(plan, streamlining=sort))
    yield from submenu("A tug", partial(_tows, offers), f"tows mass {plan.tows}" * bool(plan.tows))
    if plan.second:
        return
    if plan.thrust or plan.advanced_drive:
        label = "A standard drive" if plan.advanced_drive else "An advanced drive"
        yield from offers.of(label, replace(plan, advanced_drive=not plan.advanced_drive))
    yield from _stealth_hulls(offers)
    if plan.flawed:
        yield from offers.of("A sound design", replace(plan, flawed=False))
    else:
        yield from offers.of("A flawed design", replace(plan, flawed=True), "systems fail sooner")
    if plan.base:
        yield from offers.of("A ship", replace(plan, base=False))
    else:
        yield from offers.of("A base", replace(plan, base=True, thrust=0, ftl=False, tows=0), "on a planet, no drives")


def _tows(offers: Offers) -> Iterator[Choice]:
    for mass in TOWS:
        yield from offers.of(f"Tows mass {mass}" if mass else "Tows nothing", replace(offers.plan, tows=mass))
