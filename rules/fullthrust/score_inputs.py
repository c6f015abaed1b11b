"""What the score needs to know of each ship."""

from rules.battle.battle import Battle, ships_in
from rules.battle.objectives.scoring import ShipReading
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fullthrust.craft.craft import Craft
from rules.fullthrust.design.systems import System
from rules.fullthrust.ship import FullThrustShip
from rules.fullthrust.table.positions import Position


def readings(campaign: Campaign, battle: Battle) -> list[ShipReading]:
    with_craft = {craft.side for craft in campaign.all(Craft) if craft.battle == battle.id and not craft.aboard}
    return [_reading(campaign, ship, ship.side in with_craft) for ship in ships_in(campaign, battle)]


def _reading(campaign: Campaign, ship: Ship, has_craft_out: bool) -> ShipReading:
    ft_ship, position = campaign.get(FullThrustShip, ship.id), campaign.get(Position, ship.id)
    weapons = [system for system in ft_ship.design.systems if system.spec.role == "weapon" or system.fighters]
    return ShipReading(
        ship=ship,
        hull_left=ft_ship.hull_left,
        full_hull=ft_ship.design.hull,
        at=position.at,
        speed=position.velocity,
        warship=bool(weapons),
        armed=has_craft_out or any(_may_fire_again(ft_ship, weapon) for weapon in weapons),
        present=position.returns_on is None and not position.hidden_by,
        ground=position.surface,
    )


def _may_fire_again(ft_ship: FullThrustShip, weapon: System) -> bool:
    """An officer may mend what no damage control party is left to."""
    return weapon.tag not in (*ft_ship.spent, *ft_ship.beyond_repair, *ft_ship.groups_lost)
