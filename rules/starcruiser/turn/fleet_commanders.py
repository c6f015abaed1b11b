"""Fleet commanders, who may pick a squadron in place of a draw."""

from rules.battle.battle import Battle
from rules.core.draft import Draft
from rules.core.ships import Ship
from rules.core.state import Campaign
from rules.starcruiser.events import SquadronPicked
from rules.starcruiser.ship import StarCruiserShip
from rules.starcruiser.turn.chit_draw import Cup


def flagship(campaign: Campaign, cup: Cup, side: int) -> StarCruiserShip | None:
    """The ship of a side's fleet commander, if the battle is large enough to have them."""
    ships = (
        campaign.get(StarCruiserShip, id)
        for squadron in cup.squadrons
        if squadron.side == side
        for id in squadron.ships
    )
    best = max(ships, key=lambda sc_ship: (sc_ship.fleet_rating, sc_ship.rating), default=None)
    return best if cup.has_fleet_commanders else None


def picks_left(campaign: Campaign, cup: Cup, side: int) -> int:
    """A side that names no fleet commander, or lost its flagship in an earlier turn, has one of the lowest rating."""
    sc_ship = flagship(campaign, cup, side)
    if sc_ship is None:
        return 0
    ship, turn = campaign.get(Ship, sc_ship.id), campaign.get(Battle, cup.id).turn
    rating = max(1, sc_ship.fleet_rating) if ship.active else int(ship.fell_on_turn != turn)
    return max(0, rating - cup.picks.count(side))


def pick_squadron(draft: Draft, cup: Cup, chosen: int) -> Cup:
    """In place of a draw. No chit leaves the cup."""
    squadron = cup.squadrons[chosen]
    draft.emit(SquadronPicked(side=squadron.side, side_name=draft.side_name(squadron.side), squadron=squadron.name))
    return draft.put(cup.replace(acted=(*cup.acted, chosen), picks=(*cup.picks, squadron.side)))
