"""Reading a battle's map from its records."""

from collections.abc import Iterator, Sequence

from rules.battle.battle import Battle, ships_in
from rules.battle.events import MapShown
from rules.battle.maps.map_view import AbsentShip, FireArc, MapShip, MapView, PlannedMove, ShipRemark
from rules.battle.objectives.goals import zones_of
from rules.battle.orders.calls import SavedOrder
from rules.battle.teams import team_of
from rules.core.participants import Side
from rules.core.ships import Ship, labels_in
from rules.core.state import Campaign, View
from rules.fullthrust.craft.tokens import tokens
from rules.fullthrust.devices import DEVICES
from rules.fullthrust.fire.solutions import FireSolver
from rules.fullthrust.order import FullThrustOrder, order_of
from rules.fullthrust.ship import CLOAK, Alert, FullThrustShip
from rules.fullthrust.table.movement import HOLD
from rules.fullthrust.table.orbit_and_landing import flown, holding_on
from rules.fullthrust.table.positions import BattleTable, Position, is_adrift

_BERTHS_BY_SIZE = (0, 3, 4, 5)


def _marks(campaign: Campaign, battle: Battle) -> Iterator[MapShip]:
    """A wreck is shown for the turn in which it was made."""
    for label, ship in labels_in(campaign, battle.id).items():
        position, ft_ship, side = (
            campaign.find(Position, ship.id),
            campaign.get(FullThrustShip, ship.id),
            battle.sides.index(ship.side),
        )
        if position is None:
            continue
        drifting = is_adrift(ship) and campaign.get(BattleTable, battle.id).edges.hold(position.at)
        if position.returns_on is None and (
            ship.active or drifting or (not ship.afloat and ship.fell_on_turn == battle.turn)
        ):
            yield MapShip(
                ship=ship.ref,
                tag=label,
                side=side,
                size=_BERTHS_BY_SIZE.index(ship.berths) if ft_ship.known else 1,
                base=ft_ship.design.base,
                cloaked=bool(position.hidden_by or ft_ship.active(CLOAK)),
                alert=ft_ship.alert.value,
                towed_by=position.towed_by,
                remarks=tuple(remarks_on(campaign, position)),
                at=position.at,
                facing=position.facing,
                course=position.course,
                velocity=position.velocity,
                state=ship.state,
                condition=ft_ship.condition,
                hull=ft_ship.hull_left / ft_ship.design.hull,
                trail=() if position.hidden_by else position.trail,
                holds_to=holding_on(campaign, position) if ship.active and not position.towed_by else None,
            )


def remarks_on(campaign: Campaign, position: Position) -> Iterator[ShipRemark]:
    if campaign.get(FullThrustShip, position.id).active(CLOAK):
        yield ShipRemark(what="cloaked")
    if position.orbit:
        yield ShipRemark(what="in-orbit", name=position.orbit)
    if position.surface:
        yield ShipRemark(what="landed", name=position.surface)
    if tug := campaign.find(Ship, position.towed_by):
        yield ShipRemark(what="towed", name=tug.name)
    if position.vector and campaign.get(Ship, position.id).afloat:
        yield ShipRemark(what="vector", name=str(position.facing))
    if position.rolled and campaign.get(Ship, position.id).afloat:
        yield ShipRemark(what="rolled")
    if position.jumps_on:
        yield ShipRemark(what="jumping")
    if (alert := campaign.get(FullThrustShip, position.id).alert) is not Alert.RED:
        yield ShipRemark(what="alert", name=alert.value)


def _absent(view: View, battle: Battle) -> Iterator[AbsentShip]:
    for ship in (ship for ship in ships_in(view, battle) if ship.active):
        position = view.find(Position, ship.id)
        if position is None:
            cloaked = view.get(FullThrustShip, ship.id).active(CLOAK)
            yield AbsentShip(name=ship.name, why="cloaked" if cloaked else "arriving")
        elif position.returns_on:
            yield AbsentShip(name=ship.name, why="off-the-table", returns_on=position.returns_on)


def map_event(campaign: Campaign, battle: Battle, moment: str) -> MapShown:
    """As a view shows it, or for anything else as an onlooker sees it."""
    campaign = campaign if isinstance(campaign, View) else View(campaign, 0, None)
    battle_table, sides = campaign.get(BattleTable, battle.id), [campaign.side_name(side) for side in battle.sides]
    teams = tuple(team_of(campaign, battle.id, side)[0] for side in battle.sides)
    map_view = MapView(
        title=f"{battle.name}: {moment}",
        sides=tuple(sides),
        colours=tuple([side.id for side in campaign.all(Side)].index(side) for side in battle.sides),
        teams=() if teams == battle.sides else teams,
        edges=battle_table.edges,
        marks=tuple(_marks(campaign, battle)),
        bodies=battle_table.bodies,
        zones=zones_of(campaign, battle),
        tokens=tuple(tokens(campaign, battle)),
        fire=battle_table.fire,
        absent=tuple(_absent(campaign, battle)),
    )
    return MapShown(chart=map_view)


def map_with_orders(view: View, battle: Battle, ships: Sequence[Ship]) -> MapView:
    """The map as it stands, with the orders that the reader may see for these ships."""
    plots = tuple(
        planned_move(view, ship, order_of(view, ship))
        for ship in ships
        if ship.active and view.find(SavedOrder, ship.id)
    )
    map_view = map_event(view, battle, f"orders for turn {battle.turn}").chart
    return map_view.replace(plots=plots, fire=(), marks=tuple(mark.replace(trail=()) for mark in map_view.marks))


def planned_move(view: View, ship: Ship, order: FullThrustOrder) -> PlannedMove:
    """An order, saved or not, as the map shows it."""
    solver = FireSolver(view, ship)
    position, move, edition = solver.position, order.move or HOLD, solver.ft_ship.design.edition
    (path, end), width = flown(view, position, move), 360 / len(edition.arcs)
    sectors = []
    for n, arc in enumerate(edition.arcs):
        reaches = [battery.weapon.reach(edition, battery.grade) for battery in solver.batteries if arc in battery.arcs]
        middle = ((-n if position.rolled != move.roll else n) * width + 180) % 360 - 180
        sectors += [FireArc(start=middle - width / 2, end=middle + width / 2, reach=max(reaches))] if reaches else []
    return PlannedMove(
        ship=ship.id,
        path=path,
        facing=end.facing,
        course=end.course,
        velocity=end.velocity,
        sectors=tuple(sectors),
        placed=tuple(token for use in order.uses for token in DEVICES[use.word].placed(solver, use)),
        targets=tuple(there.at for volley in order.volleys if (there := view.find(Position, volley.target))),
    )
