"""Scrambling: a Fleet Book carrier's hurried launch at fighters that have just closed on it."""

from collections.abc import Iterable, Sequence
from math import dist

from rules.battle.battle import battle_of
from rules.battle.game import Hit
from rules.battle.teams import is_enemy
from rules.core.refusal import Refusal
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft, CraftMission, craft_in
from rules.fullthrust.craft.events import Scrambled
from rules.fullthrust.craft.fighter_bays import groups_of, launches_a_turn, take_off
from rules.fullthrust.craft.fighter_types import fighter_rules
from rules.fullthrust.design.systems import Edition
from rules.fullthrust.devices.craft_orders import BAYS
from rules.fullthrust.devices.device import Device, DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, FullThrustOrder
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.geometry import within
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.restrictions import why_no_launch

WRECKS_ON, LATE_ON = 1, 4
_GROUPS_BY_FACE = (0, 0, 0, 1, 1, 2)


def _ready(campaign: Campaign, ship: Ship, tags: Sequence[str] = ()) -> list[Craft]:
    ft_ship, turn = campaign.get(FullThrustShip, ship.id), battle_of(campaign, ship).turn
    named = (group for group in groups_of(campaign, ship) if group.tag in tags or not tags)
    return [g for g in named if g.aboard and g.fresh and g.since <= turn and ft_ship.works(g.tag)]


def _why_not(campaign: Campaign, ship: Ship, tags: Sequence[str] = ()) -> str | None:
    ft_ship, here = campaign.get(FullThrustShip, ship.id), campaign.get(Position, ship.id)
    if ft_ship.design.edition is not Edition.FLEET_BOOK:
        return "only Fleet Book ships do"
    if not (_ready(campaign, ship, tags) and launches_a_turn(ft_ship)):
        return "it has no such group ready to launch"
    if not here.steady:
        return "it did not hold course and speed last turn"
    groups = craft_in(campaign, ship.battle, "fighters")
    near = (group for group in groups if within(dist(group.at, here.at), fighter_rules()["reach"]))
    if not any(is_enemy(campaign, ship, group.side) and group.attacked != ship.id for group in near):
        return "no enemy fighters have just closed on it"
    return why_no_launch(campaign, ship)


class Scramble(Device):
    words = ("scramble",)
    effect = "5+ launches a screen in time; 1 wrecks a bay"
    types = BAYS
    by_mount = False
    moments = ("fire",)

    def check(self, context: DeviceContext) -> None:
        if cause := _why_not(context.draft, context.ship, context.use.tags):
            raise Refusal(f"{context.ship.name} cannot scramble: {cause}.")

    def work(self, context: DeviceContext, moment: Moment) -> Iterable[Hit]:
        draft, ship = context.draft, context.ship
        ready, die = _ready(draft, ship, context.use.tags), draft.dice.die(f"scramble: {ship.name}")
        groups = ready[: min(_GROUPS_BY_FACE[die - 1], launches_a_turn(context.ft_ship))]
        tags, wrecked = tuple(group.tag for group in groups), ready[0].tag if die == WRECKS_ON else None
        draft.emit(Scrambled(ship=ship.ref, die=die, tags=tags, late=die == LATE_ON, wrecked=wrecked))
        for group in groups:
            group = draft.update(group, mission=CraftMission(task="screen", ship=ship.id), scrambling=die == LATE_ON)
            if die != LATE_ON:
                take_off(draft, ship, [group], context.position.at)
        return [Hit(ship=ship.id, by=None, points=0, aimed=(wrecked,), cause="a failed scramble")] if wrecked else []

    def advise(self, solver: FireSolver, enemies: Sequence[Ship], order: FullThrustOrder) -> Iterable[DeviceOrder]:
        return [] if _why_not(solver.campaign, solver.ship) else [self.use()]
