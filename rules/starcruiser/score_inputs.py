"""What the score needs to know of each ship."""

from rules.battle.battle import Battle, ships_in, sides_fighting
from rules.battle.objectives.scoring import ShipReading
from rules.battle.teams import is_enemy
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.records import HexPosition, contacts_of
from rules.starcruiser.ship import StarCruiserShip


def readings(campaign: Campaign, battle: Battle) -> list[ShipReading]:
    """A ship counts as seen once every enemy that still fights has it identified, since its scoring is then public."""
    plots = (contacts_of(campaign, battle.id, side) for side in sides_fighting(campaign, battle))
    seen = {plot.side: {contact.ship for contact in plot.contacts if not contact.lost_on} for plot in plots}

    def is_seen(ship: Ship) -> bool:
        enemies = [ids for side, ids in seen.items() if is_enemy(campaign, ship, side)]
        return bool(enemies) and all(ship.id in ids for ids in enemies)

    return [_reading(campaign, ship, is_seen(ship)) for ship in ships_in(campaign, battle)]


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
        present=not position.aboard,
        seen=seen,
    )
