"""What the score needs to know of each ship."""

from rules.battle.battle import Battle, ships_in
from rules.battle.objectives.scoring import ShipReading
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.records import HexPosition, contacts_of
from rules.starcruiser.ship import StarCruiserShip


def readings(campaign: Campaign, battle: Battle) -> list[ShipReading]:
    contacts = (contact for side in battle.sides for contact in contacts_of(campaign, battle.id, side).contacts)
    seen = {contact.ship for contact in contacts if not contact.lost_on}
    return [_reading(campaign, ship, ship.id in seen) for ship in ships_in(campaign, battle)]


def _reading(campaign: Campaign, ship: Ship, seen: bool) -> ShipReading:
    """A gun that is knocked out may be repaired."""
    sc_ship, position = campaign.get(StarCruiserShip, ship.id), campaign.get(HexPosition, ship.id)
    design = sc_ship.design
    missiles = [type for type in design.ordnance if type.shots]
    in_flight = any(design.carried(remote.type).shots for remote in position.remotes)
    return ShipReading(
        ship=ship,
        hull_left=sc_ship.hull_left,
        full_hull=design.hull,
        at=position.at,
        speed=position.speed,
        warship=bool(design.gun or missiles),
        armed=bool(design.gun) or in_flight or any(map(position.left, missiles)),
        seen=seen,
    )
