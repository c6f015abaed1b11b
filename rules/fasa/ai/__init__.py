"""The computer's orders. It has only its side's view, so it knows no more than a player does."""

from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.ai.fleet import FleetPicture
from rules.fasa.ai.levels import FasaAdmiral, FasaCaptain, cadets_order
from rules.fasa.ai.stance import Stance
from rules.fasa.order import FasaFireOrder, FasaOrder, order_of


def computers_order(view: View, ship: Ship) -> FasaOrder:
    """Only an admiral's ships share out their targets. The others each take the nearest."""
    level = view.options.computer
    fleet = view.cached(FleetPicture, ship.battle or 0, level == "admiral")
    if ship.id not in fleet.targets:
        return FasaOrder()
    stance = Stance(view, ship, fleet)
    if view.players(ship.side):
        return _standing_in(stance)
    if level == "cadet":
        return cadets_order(stance)
    return (FasaAdmiral if level == "admiral" else FasaCaptain)(stance).order()


def _standing_in(stance: Stance) -> FasaOrder:
    """A player's ship keeps its intent, and its power, since an order for power would stand after this turn."""
    intent = order_of(stance.view, stance.ship).intent or stance.to_goal or stance.keeping(stance.range)
    return FasaOrder(intent=intent, fire=(FasaFireOrder(target=stance.target.id), FasaFireOrder()))
