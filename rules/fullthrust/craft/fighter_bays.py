"""Fighter groups aboard: launching, landing, re-arming and loss."""

from math import dist

from rules.battle.battle import Battle, battle_of, ships_in
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_of, launch
from rules.fullthrust.craft.events import CraftLaunched, GroupRecovered
from rules.fullthrust.craft.fighter_types import fighter_type_of, fighter_types
from rules.fullthrust.design.systems import Edition, with_variants
from rules.fullthrust.savasku.drones import absorb
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, has_significant_gravity
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import why_no_launch

CARRIER_BAYS = 3
"""Our ruling: a ship with this many bays is a carrier, and launches two groups a turn."""


def embark(draft: Draft, battle: Battle) -> None:
    for ship in ships_in(draft, battle):
        ft_ship = draft.get(FullThrustShip, ship.id)
        for bay in ft_ship.design.systems:
            if bay.type == "fighter-bay" and bay.fighters and bay.tag not in ft_ship.groups_lost:
                fit = fighter_types(bay.fighters, ft_ship.design.edition)
                state = {
                    "aboard": True,
                    "at": (0, 0),
                    "course": 12,
                    "strength": fit.strength,
                    "endurance": fit.endurance,
                }
                launch(draft, ship, bay.tag, "fighters", bay.fighters, **state)


def groups_of(campaign: Campaign, ship: Ship) -> list[Craft]:
    lost = campaign.get(FullThrustShip, ship.id).groups_lost
    return [group for group in craft_of(campaign, ship, "fighters") if group.tag not in lost]


def waiting_to_launch(campaign: Campaign, ship: Ship) -> list[Craft]:
    ft_ship, turn = campaign.get(FullThrustShip, ship.id), battle_of(campaign, ship).turn
    sent = (g for g in groups_of(campaign, ship) if g.aboard and g.task not in (None, "return"))
    return [group for group in sent if group.since <= turn and ft_ship.works(group.tag)]


def launch_groups(draft: Draft, ship: Ship) -> list[Craft]:
    """For a ship that has held its course and speed. They appear half-way along its move."""
    ft_ship, position = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id)
    if why_no_launch(draft, ship):
        return []
    carrier = sum(system.type in with_variants(("fighter-bay",)) for system in ft_ship.design.systems) >= CARRIER_BAYS
    ground, at = ground_of(draft, ship), position.halfway
    climb = has_significant_gravity(ground) + bool(ground and ground.atmosphere)
    groups = [
        draft.update(
            group,
            aboard=False,
            at=at,
            course=position.facing,
            trail=(),
            endurance=max(0, group.endurance - climb),
            since=0,
        )
        for group in waiting_to_launch(draft, ship)[: 1 + carrier]
    ]
    if groups:
        draft.update(ft_ship, launched=(*ft_ship.launched, *(group.tag for group in groups)))
        draft.emit(CraftLaunched(ship=ship.ref, what="fighters", tags=tuple(group.tag for group in groups)))
    return groups


def recover_a_group(draft: Draft, ship: Ship, turn: int) -> None:
    """For a ship that has held its course and speed: one group that has come home, into its own bay."""
    ft_ship, at = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id).at
    home = [
        group
        for group in groups_of(draft, ship)
        if not group.aboard and group.task == "return" and group.mode == "F"
        if within(dist(group.at, at), 0) and ft_ship.works(group.tag)
    ]
    if not home or why_no_launch(draft, ship):
        return
    if ft_ship.design.power:
        absorb(draft, ship, home[0])
        return
    group, fit = home[0], fighter_type_of(draft, home[0])
    ready, endurance, die = turn + 1, fit.endurance, None
    if fit.edition is Edition.FLEET_BOOK:
        die = draft.dice.die(f"re-arming: {group.name(draft)}")
        ready, endurance = ready + (die < 6), 0 if die == 1 else endurance
    draft.update(group, aboard=True, at=(0, 0), trail=(), mission=None, since=ready, endurance=endurance)
    draft.update(ft_ship, launched=tuple(tag for tag in ft_ship.launched if tag != group.tag))
    draft.emit(GroupRecovered(ship=ship.ref, tag=group.tag, die=die, ready_in=ready if endurance else None))


def lose(draft: Draft, craft: Craft, kills: int) -> int:
    """Returns how many are left."""
    craft = draft.get(Craft, craft.id)
    if kills < craft.strength:
        return draft.update(craft, strength=craft.strength - kills).strength
    draft.drop(Craft, craft.id)
    if craft.sort == "fighters":
        ft_ship = draft.get(FullThrustShip, craft.mother)
        out = tuple(tag for tag in ft_ship.launched if tag != craft.tag)
        draft.update(ft_ship, groups_lost=(*ft_ship.groups_lost, craft.tag), launched=out)
    return 0
