"""What would make a legal design useless."""

from collections.abc import Iterator

from rules.core.english import count, listed
from rules.fullthrust.defences.stealth import FIELD, MOST_STEALTH
from rules.fullthrust.design.carried_craft import usual_craft
from rules.fullthrust.design.design import FullThrustDesign, design_rules
from rules.fullthrust.design.systems import System, fire_controls_among, with_variants
from rules.fullthrust.design.turrets import turrets_among
from rules.fullthrust.weapons.registry import WEAPONS


def warnings_about(design: FullThrustDesign) -> Iterator[str]:
    systems = design.systems
    weapons = [system for system in systems if system.spec.role == "weapon" or system.type in WEAPONS]
    if not (design.thrust or design.base):
        yield "It has no drive, so it cannot turn or change speed."
    if not (weapons or design.merchant or design.carries):
        yield "It has no weapon."
    yield from _fire_controls(weapons, fire_controls_among(systems))
    for system in systems:
        cost = system.spec.cost(design.edition)
        if system.spec.feeds and not any(each.load for each in systems if each.spec.feeds == system.spec.feeds):
            yield "Its launchers have nothing to launch."
        elif (cost and cost.each and not system.load) or (usual_craft(system.type) and not system.fighters):
            yield f"A {system.name.lower()} holds nothing."
        if system.arcs == ("A",):
            yield f"A {system.name} covers only the aft arc, where nothing may fire."
        if system.spec.links and not any(_is_linked(each) for each in systems):
            yield f"Its {system.name} has no point defence to direct."
    if len({system.turret for system in systems} - {0}) < len(turrets_among(systems)):
        yield "A turret houses nothing. Change a gun to put it in."
    if design.stealth + sum(system.type == FIELD for system in systems) > MOST_STEALTH:
        yield f"Stealth gives level {MOST_STEALTH} at most, so the rest is only a spare."
    most = design_rules(design.edition).most_screens
    if sum(system.type in with_variants(("screen",)) for system in systems) > most:
        yield f"Screens give level {most} at most, so the rest are only spares."


def _is_linked(system: System) -> bool:
    return bool(system.spec.point_defence and system.spec.point_defence.covers == "linked")


def _fire_controls(weapons: list[System], fitted: int) -> Iterator[str]:
    aimed = [each for each in weapons if each.spec.needs_fire_control and (each.type in WEAPONS or each.arcs)]
    channels = {WEAPONS[each.type].channel: each.name for each in aimed if each.type in WEAPONS}
    if aimed and not fitted:
        yield "It has no fire control, so it cannot aim at a ship."
    elif len(channels) > fitted:
        yield (
            f"Its {listed(channels.values())} need {count(len(channels), 'fire control')} to fire together, "
            f"and it has {fitted}."
        )
