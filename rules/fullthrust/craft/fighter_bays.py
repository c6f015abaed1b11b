"""Fighter groups aboard: launching, landing, re-arming and loss."""

from collections.abc import Sequence
from math import dist

from rules.battle.battle import Battle, battle_of, ships_in
from rules.battle.maps.map_view import Point
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_of, launch
from rules.fullthrust.craft.events import CraftLaunched, GroupRecovered
from rules.fullthrust.craft.fighter_types import fighter_type_of, fighter_types
from rules.fullthrust.craft.pilots import roll_pilots
from rules.fullthrust.design.systems import Edition, with_variants
from rules.fullthrust.savasku.drones import absorb
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.atmosphere_gravity_and_dust import ground_of, has_significant_gravity
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import why_no_launch

CARRIER_BAYS = 3
"""Our ruling: a ship with this many bays is a carrier, and launches two groups a turn."""
TUBE, CATAPULT = "launch-tube", "catapult"
_ROLES: dict[str | None, str] = {
    "attack": "attack",
    "escort": "interceptor",
    "intercept": "interceptor",
    "screen": "interceptor",
}
"""Our ruling: a multi-role group is armed for the mission that it launches on."""


def embark(draft: Draft, battle: Battle) -> None:
    for ship in ships_in(draft, battle):
        ft_ship = draft.get(FullThrustShip, ship.id)
        for bay in ft_ship.design.systems:
            if bay.known and bay.fighters and bay.tag not in ft_ship.groups_lost:
                fit = fighter_types(bay.fighters, ft_ship.design.edition)
                state = {
                    "aboard": True,
                    "at": (0, 0),
                    "course": 12,
                    "strength": fit.strength,
                    "endurance": fit.endurance,
                }
                roll_pilots(draft, launch(draft, ship, bay.tag, "fighters", bay.fighters, **state))


def groups_of(campaign: Campaign, ship: Ship) -> list[Craft]:
    lost = campaign.get(FullThrustShip, ship.id).groups_lost
    return [group for group in craft_of(campaign, ship, "fighters") if group.tag not in lost]


def waiting_to_launch(campaign: Campaign, ship: Ship) -> list[Craft]:
    ft_ship, turn = campaign.get(FullThrustShip, ship.id), battle_of(campaign, ship).turn
    sent = (g for g in groups_of(campaign, ship) if g.aboard and g.task not in (None, "return"))
    return [group for group in sent if group.since <= turn and ft_ship.works(group.tag)]


def _is_a_rack(ft_ship: FullThrustShip, tag: str) -> bool:
    return bool(ft_ship.system(tag).spec.numbers.get("rack"))


def _has_tubes(ft_ship: FullThrustShip) -> bool:
    return any(system.type in with_variants((TUBE,)) for system in ft_ship.design.systems)


def launches_a_turn(ft_ship: FullThrustShip) -> int:
    """From its bays. A ship that was built with launch tubes uses only those."""
    if _has_tubes(ft_ship):
        return len(ft_ship.working(TUBE))
    return 1 + (sum(s.type in with_variants(("fighter-bay",)) for s in ft_ship.design.systems) >= CARRIER_BAYS)


def _jumps_in(campaign: Campaign, group: Craft) -> bool:
    return fighter_type_of(campaign, group).ftl and not group.has_flown


def next_to_launch(campaign: Campaign, ship: Ship, steady: bool, recovered: int = 0) -> list[Craft]:
    """Under thrust only catapults launch. A rack needs no tube, and an FTL group's first flight no launch."""
    if not (waiting := waiting_to_launch(campaign, ship)):
        return []
    ft_ship = campaign.get(FullThrustShip, ship.id)
    free = [g for g in waiting if _jumps_in(campaign, g) or (steady and _is_a_rack(ft_ship, g.tag))]
    housed = [group for group in waiting if group not in free and not _is_a_rack(ft_ship, group.tag)]
    most = launches_a_turn(ft_ship) - recovered * _has_tubes(ft_ship) if steady else len(ft_ship.working(CATAPULT))
    return [*housed[: max(0, most)], *free]


def must_hold_to_launch(campaign: Campaign, ship: Ship, groups: Sequence[Craft]) -> bool:
    ft_ship = campaign.get(FullThrustShip, ship.id)
    launched = (group for group in groups if not _jumps_in(campaign, group))
    return any(_is_a_rack(ft_ship, group.tag) or not ft_ship.working(CATAPULT) for group in launched)


def launch_groups(draft: Draft, ship: Ship, recovered: int) -> list[Craft]:
    """They appear half-way along its move."""
    position = draft.get(Position, ship.id)
    groups = next_to_launch(draft, ship, position.steady, recovered)
    return take_off(draft, ship, groups, position.halfway) if groups and not why_no_launch(draft, ship) else []


def take_off(draft: Draft, ship: Ship, groups: Sequence[Craft], at: Point) -> list[Craft]:
    ft_ship, ground, tags = draft.get(FullThrustShip, ship.id), ground_of(draft, ship), [g.tag for g in groups]
    climb = has_significant_gravity(ground) + bool(ground and ground.atmosphere)
    draft.update(ft_ship, launched=(*ft_ship.launched, *tags))
    draft.emit(CraftLaunched(ship=ship.ref, what="fighters", tags=tuple(tags)))
    return [
        draft.update(
            group,
            aboard=False,
            at=at,
            course=draft.get(Position, ship.id).facing,
            trail=(),
            endurance=max(0, group.endurance - climb - _jumps_in(draft, group)),
            since=0,
            role=_ROLES.get(group.task, "") * fighter_type_of(draft, group).multi_role,
            has_flown=True,
            scrambling=False,
        )
        for group in groups
    ]


def recover_groups(draft: Draft, ship: Ship, turn: int) -> int:
    """A ship that has held its course and speed takes in one that has come home, or one for each tube."""
    ft_ship, position = draft.get(FullThrustShip, ship.id), draft.get(Position, ship.id)
    if not (position.steady and ft_ship.launched):
        return 0
    home = [
        group
        for group in groups_of(draft, ship)
        if not group.aboard and group.task == "return" and group.mode == "F"
        if within(dist(group.at, position.at), 0) and ft_ship.works(group.tag)
    ]
    if not home or why_no_launch(draft, ship):
        return 0
    home = home[: launches_a_turn(ft_ship) if _has_tubes(ft_ship) else 1]
    for group in home:
        if ft_ship.design.power:
            absorb(draft, ship, group)
        else:
            _recover(draft, ship, group, turn)
    return len(home)


def _recover(draft: Draft, ship: Ship, group: Craft, turn: int) -> None:
    """Into its own bay. A rack cannot re-arm it."""
    ft_ship, fit = draft.get(FullThrustShip, ship.id), fighter_type_of(draft, group)
    ready, endurance, die = turn + 1, fit.endurance, None
    if _is_a_rack(ft_ship, group.tag):
        endurance = group.endurance
    elif fit.edition is Edition.FLEET_BOOK:
        die = draft.dice.die(f"re-arming: {group.name(draft)}")
        ready, endurance = ready + (die < 6), 0 if die == 1 else endurance
    draft.update(group, aboard=True, at=(0, 0), trail=(), mission=None, since=ready, endurance=endurance, role="")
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
