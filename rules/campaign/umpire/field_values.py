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
    admiralty = view.find(SideHoldings, side.id)
    return values | {"supply": admiralty.supply} if admiralty and view.side == side.id else values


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
    if (vessel := view.find(FullThrustShip, ship.id)) and vessel.known >= Scan.DAMAGE:
        armour = vessel.design.armour - vessel.armour_lost
        values |= {"damage": vessel.damage, "hull": vessel.hull_left, "armour": armour}
    if cruiser := view.find(StarCruiserShip, ship.id):
        values |= _cruiser(cruiser)
    if bridge := view.find(HexPosition, ship.id):
        values |= _bridge(bridge)
    if starship := view.find(FasaShip, ship.id):
        values |= _starship(starship)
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


def _starship(starship: FasaShip) -> Values:
    crew = starship.crew
    harmed = [*dict(starship.weapons), *(track.system for track in starship.tracks), *starship.grids_out]
    return {
        "damage": starship.damage,
        "warp": starship.warp,
        "impulse": starship.impulse,
        "armour": starship.armour,
        "mended": [f"{system} damaged" for system in harmed] or "nothing damaged",
        "casualties": f"{crew.casualties:g}",
        "perks": crew.perks,
        "efficiency": crew.efficiency,
        "starting-efficiency": crew.start,
        "captain": crew.captain,
        "tactical": crew.tactical,
    }
