"""A week's repairs. On a star map every crew mends its own systems, and hull boxes cost supply at a yard."""

from collections.abc import Iterator, Sequence

from rules.campaign.games import game_of
from rules.campaign.news import News, RepairUnpaid, ShipRepaired, SystemsRepaired
from rules.campaign.starmap.map import on_the_map
from rules.campaign.starmap.records import ShipLocation, SideHoldings
from rules.campaign.starmap.season_rules import rules_on_the_map
from rules.core.draft import Draft
from rules.core.ships import Ship


def repair_ships(draft: Draft, ships: Sequence[Ship], docked: Sequence[Ship]) -> Iterator[News]:
    """`ships` are all of a side's that no battle holds, and `docked` those of them whose duty is repair."""
    if mended := [ship.ref for ship in ships if on_the_map(draft, ship) and game_of(ship).repair_systems(draft, ship)]:
        yield SystemsRepaired(ships=tuple(mended))
    for ship in docked:
        game = game_of(ship)
        if on_the_map(draft, ship):
            yield _buy_hull_boxes(draft, ship)
        elif game.needs_repair(draft, ship):
            game.repair(draft, ship)
            yield ShipRepaired(ship=ship.ref, condition=game.condition(draft, ship))


def _buy_hull_boxes(draft: Draft, ship: Ship) -> News:
    """As many as the side can pay for."""
    game, holdings = game_of(ship), draft.get(SideHoldings, ship.side)
    yard, price = draft.get(ShipLocation, ship.id).system, rules_on_the_map(draft).supply_per_box
    boxes = min(game.hull_damage(draft, ship), holdings.supply // price)
    if not boxes:
        return RepairUnpaid(ship=ship.ref, yard=yard, price=price)
    draft.update(holdings, supply=holdings.supply - boxes * price)
    game.repair_hull(draft, ship, boxes)
    return ShipRepaired(ship=ship.ref, condition=game.condition(draft, ship), yard=yard, supply=boxes * price)
