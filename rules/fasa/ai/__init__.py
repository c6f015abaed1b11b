"""The computer's orders. It has only its side's view, so it knows no more than a player does."""

from rules.battle.orders.intents import Intent
from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.movement.positions import FasaPosition, known_enemies
from rules.fasa.order import FasaOrder, order_of


def computers_order(view: View, ship: Ship) -> FasaOrder:
    """A player's ship keeps its intent. Any other closes on the nearest enemy, and fires at will."""
    if view.players(ship.side) and (intent := order_of(view, ship).intent):
        return FasaOrder(intent=intent)
    nearest = known_enemies(view, ship.battle).nearest(view.get(FasaPosition, ship.id).at)
    return FasaOrder(intent=Intent(goal="close-on", ship=nearest[0].id) if nearest else None)
