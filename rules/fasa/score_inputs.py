"""What an objective reads from each FASA ship."""

from rules.battle.battle import Battle, ships_in
from rules.battle.maps.hexes import distance
from rules.battle.objectives.scoring import ShipReading
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.fasa.movement.positions import FasaPosition
from rules.fasa.ship import FasaShip


def readings(campaign: Campaign, battle: Battle) -> list[ShipReading]:
    return [_reading(campaign, ship) for ship in ships_in(campaign, battle)]


def _reading(campaign: Campaign, ship: Ship) -> ShipReading:
    """Its speed is the hexes that it moved in the last phase."""
    fasa_ship, position = campaign.get(FasaShip, ship.id), campaign.get(FasaPosition, ship.id)
    mounts = [mount for mount in fasa_ship.design.mounts if mount.module != "edt"]
    return ShipReading(
        ship=ship,
        hull_left=fasa_ship.superstructure,
        full_hull=fasa_ship.design.superstructure,
        at=position.at,
        speed=distance(position.came_from or position.at, position.at),
        warship=bool(mounts),
        armed=any(fasa_ship.state_of(mount) != "inoperable" for mount in mounts),
        present=not position.hidden,
        seen=not position.hidden,
    )
