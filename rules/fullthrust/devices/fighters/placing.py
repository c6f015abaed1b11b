"""Placing fighters by hand, for one move."""

from collections.abc import Iterable

from rules.battle.maps.map_view import Token
from rules.core.refusal import Refusal
from rules.fullthrust.craft.craft import Craft, CraftMission, Placement
from rules.fullthrust.craft.dogfights import speed_of
from rules.fullthrust.craft.fighter_bays import groups_of
from rules.fullthrust.craft.flight import towards
from rules.fullthrust.craft.tokens import planned_token
from rules.fullthrust.devices.craft_orders import GroupOrder
from rules.fullthrust.devices.device import DeviceContext, Moment
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import DeviceOrder, order_of
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import flown
from rules.fullthrust.table.positions import Position
from rules.fullthrust.table.spots import Spot


class PlaceFighters(GroupOrder):
    """A group keeps its mission, and takes it up again next turn. One with none waits where it is put."""

    words = ("place",)
    label = "Place fighters"
    effect = "steer them yourself this turn"
    target = "any"
    places = True

    def fit(self, context: DeviceContext, group: Craft) -> bool:
        return group.fresh or not group.aboard

    def check(self, context: DeviceContext) -> None:
        super().check(context)
        there = context.solver.campaign.find(Position, context.target.id)
        if not (there and context.target.active) or there.hidden_by or there.returns_on:
            raise Refusal(f"Fighters cannot be placed by {context.target.name}, which is not in plain sight.")

    def work(self, context: DeviceContext, moment: Moment) -> None:
        placement = Placement(ship=context.target.id, spot=context.use.text)
        for group in self.chosen(context):
            waits = group.fresh and group.task in (None, "return")
            mission = CraftMission(task="wait") if waits else group.mission
            context.draft.update(group, placement=placement, mission=mission)

    def placed(self, solver: FireSolver, use: DeviceOrder) -> Iterable[Token]:
        view, ship = solver.campaign, solver.ship
        path = flown(view, solver.position, order_of(view, ship).move or HOLD).path
        deck = (path[0][0] + path[-1][0]) / 2, (path[0][1] + path[-1][1]) / 2
        for group in groups_of(view, ship):
            named = (group.tag in use.tags or not use.tags) and (group.fresh or not group.aboard)
            if named and (there := view.find(Position, use.ship)):
                start, goal = deck if group.aboard else group.at, Spot.read(use.text).point(view, path[0], there)
                end = towards(start, goal, speed_of(view, group))
                yield planned_token(view, ship, group.tag, "fighters", start, end)
