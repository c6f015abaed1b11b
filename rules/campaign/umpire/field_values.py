"""The present value of each field that `/umpire set` corrects, as one view shows it. None is a sealed value."""

from rules.campaign.starmap.records import SideHoldings
from rules.core.participants import Player, Side
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.ship import FasaShip
from rules.fullthrust.ship import FullThrustShip, Scan
from rules.officers.cultures import culture_of
from rules.officers.officer import Officer
from rules.starcruiser.records import HexPosition
from rules.starcruiser.ship import StarCruiserShip

Values = dict[str, object]


def value_of(view: View, target: Ship | Side | Officer, field: str) -> str | None:
    if isinstance(target, Side):
        values = _side(view, view.get(Side, target.id))
    elif isinstance(target, Officer):
        values = _officer(view, officer) if (officer := view.find(Officer, target.id)) else {}
    else:
        values = _ship(view, ship) if (ship := view.find(Ship, target.id)) else {}
    if field not in values:
        return None
    value = values[field]
    shown = ", ".join(map(str, value)) if isinstance(value, tuple | list) else "" if value is None else str(value)
    return shown or "none"


def _side(view: View, side: Side) -> Values:
    values: Values = {name.replace("_", "-"): value for name, value in side}
    holdings = view.find(SideHoldings, side.id)
    return values | {"supply": holdings.supply} if holdings and view.side == side.id else values


def _officer(view: View, officer: Officer) -> Values:
    return {**dict(officer), "rank": culture_of(view, officer.side).rank_title(officer.rank), "field": officer.fields}


def _ship(view: View, ship: Ship) -> Values:
    owner = view.find(Player, ship.owner)
    values: Values = {
        "pool": ship.pool,
        "points": ship.pool,
        "owner": owner and owner.name,
        "side": view.side_name(ship.side),
        "state": ship.state,
    }
    if (ft_ship := view.find(FullThrustShip, ship.id)) and ft_ship.known >= Scan.DAMAGE:
        armour = ft_ship.design.armour - ft_ship.armour_lost
        values |= {"damage": ft_ship.damage, "hull": ft_ship.hull_left, "armour": armour}
    if cruiser := view.find(StarCruiserShip, ship.id):
        values |= _cruiser(cruiser)
    if bridge := view.find(HexPosition, ship.id):
        values |= _bridge(bridge)
    if fasa_ship := view.find(FasaShip, ship.id):
        values |= _fasa_ship(fasa_ship)
    return values


def _cruiser(cruiser: StarCruiserShip) -> Values:
    values: Values = {
        "damage": cruiser.damage,
        "squadron": cruiser.squadron,
        "rating": cruiser.rating,
        "fleet-rating": cruiser.fleet_rating,
    }
    return values if cruiser.masked else values | {"cq": cruiser.cq}


def _bridge(bridge: HexPosition) -> Values:
    return {
        "hex": bridge.at,
        "course": bridge.course,
        "speed": bridge.speed,
        "knocked-out": bridge.lost,
        "fired": bridge.fired,
        "flights": [remote.tag for remote in bridge.remotes],
        "flight": [f"{remote.tag} {remote.count} {remote.type} {remote.at}" for remote in bridge.remotes],
        "launched": bridge.launched,
    }


def _fasa_ship(fasa_ship: FasaShip) -> Values:
    crew = fasa_ship.crew
    harmed = [*dict(fasa_ship.weapons), *(track.system for track in fasa_ship.tracks), *fasa_ship.grids_out]
    return {
        "damage": fasa_ship.damage,
        "warp": fasa_ship.warp,
        "impulse": fasa_ship.impulse,
        "armour": fasa_ship.armour,
        "mended": [f"{system} damaged" for system in harmed] or "nothing damaged",
        "casualties": f"{crew.casualties:g}",
        "perks": crew.perks,
        "efficiency": crew.efficiency,
        "starting-efficiency": crew.start,
        "captain": crew.captain,
        "tactical": crew.tactical,
    }
