"""Groups that screen a ship: they keep beside it, and each must be met before others can attack it."""

from collections.abc import Iterator, Mapping, Sequence
from math import dist

from rules.core.ships import Ship
from rules.core.state import Campaign, View
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.craft.fighter_types import fighter_rules, fighter_type_of
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position, is_on_the_table


def charge_of(campaign: Campaign, group: Craft) -> tuple[Ship, Position] | None:
    """The friend that it was sent to, or once that is gone its own ship. It never follows one that is cloaked."""
    charge = campaign.get(Ship, (group.mission.ship if group.mission else None) or group.mother)
    charge = charge if charge.active else campaign.get(Ship, group.mother)
    position = View(campaign, 0, None).find(Position, charge.id) if charge.active else None
    return (charge, position) if position else None


def screened_by(campaign: Campaign, group: Craft) -> Ship | None:
    charge = charge_of(campaign, group) if group.task == "screen" else None
    beside = charge and within(dist(group.at, charge[1].at), fighter_rules()["beside"])
    return charge[0] if charge and beside and is_on_the_table(campaign, charge[0]) else None


def meetings(
    campaign: Campaign, screens: Sequence[Craft], attackers: Sequence[Craft], prey: Mapping[int, Ship]
) -> Iterator[tuple[Craft, Craft]]:
    """Each screening group with the attacker that must meet it. The best dogfighters go, and spare the rest."""

    def skill(group: Craft) -> tuple[bool, int, int]:
        fit = fighter_type_of(campaign, group)
        return not fit.poor_dogfighter, fit.against_fighters, group.strength

    free = sorted(attackers, key=skill, reverse=True) if screens else []
    for screen in screens:
        charge = screened_by(campaign, screen)
        if attacker := next((group for group in free if prey[group.id] == charge), None):
            free.remove(attacker)
            yield screen, attacker
