"""Drones: fighters that a womb grows from its ship's biomass, and takes back when they come home."""

from rules.battle.battle import battle_of
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, craft_of, launch
from rules.fullthrust.craft.fighter_types import fighter_types
from rules.fullthrust.design.power import WOMB
from rules.fullthrust.design.systems import catalogue
from rules.fullthrust.order import FullThrustOrder
from rules.fullthrust.savasku.events import BiomassChanged
from rules.fullthrust.ship import FullThrustShip, sealed_if_hidden

GROW = "grow drones"
COST = catalogue()[WOMB].numbers


def empty_wombs(campaign: Campaign, ship: Ship) -> list[str]:
    """A womb has one group at a time, in it or out."""
    ft_ship = campaign.get(FullThrustShip, ship.id)
    full = {group.tag for group in craft_of(campaign, ship, "fighters")}
    return [womb.tag for womb in ft_ship.working(WOMB) if womb.tag not in full]


def wombs_to_fill(campaign: Campaign, ship: Ship, order: FullThrustOrder) -> list[str]:
    """Those named, or else the first that is empty."""
    uses = [use for use in order.uses if use.word == GROW]
    empty = empty_wombs(campaign, ship) if uses else []
    return list(dict.fromkeys(tag for use in uses for tag in use.tags or empty[:1] if tag in empty))


def grow(draft: Draft, ship: Ship, tag: str) -> None:
    """The group can launch from the next turn."""
    ft_ship = draft.get(FullThrustShip, ship.id)
    pools, fit = ft_ship.pools, fighter_types("standard", ft_ship.design.edition)
    assert pools
    ft_ship = draft.update(
        ft_ship,
        consumed=ft_ship.consumed + COST["biomass"],
        pools=pools.replace(repair=pools.repair - COST["power"]),
        groups_lost=tuple(each for each in ft_ship.groups_lost if each != tag),
    )
    state = {"strength": fit.strength, "endurance": fit.endurance, "since": battle_of(draft, ship).turn + 1}
    launch(draft, ship, tag, "fighters", "standard", aboard=True, at=(0, 0), course=12, **state)
    with sealed_if_hidden(draft, ship.id):
        draft.emit(BiomassChanged(ship=ship.ref, spent=COST["biomass"], hull_left=ft_ship.hull_left, cause="grown"))


def reabsorbed(ft_ship: FullThrustShip, group: Craft) -> FullThrustShip:
    launched = tuple(tag for tag in ft_ship.launched if tag != group.tag)
    return ft_ship.consuming(-group.strength).replace(launched=launched)


def absorb(draft: Draft, ship: Ship, group: Craft) -> None:
    ft_ship = draft.put(reabsorbed(draft.get(FullThrustShip, ship.id), group))
    draft.drop(Craft, group.id)
    with sealed_if_hidden(draft, ship.id):
        draft.emit(BiomassChanged(ship=ship.ref, spent=-group.strength, hull_left=ft_ship.hull_left, cause="absorbed"))


def take_back(draft: Draft, group: Craft) -> None:
    """As a battle ends, for any group."""
    ft_ship = draft.find(FullThrustShip, group.mother)
    if ft_ship and ft_ship.consumed and group.sort == "fighters" and draft.get(Ship, group.mother).afloat:
        draft.put(reabsorbed(ft_ship, group) if ft_ship.hull_left else ft_ship)
