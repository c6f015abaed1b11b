"""The computer's orders. It has only its side's view, so it knows no more than a player does."""

from rules.core.ships import Ship
from rules.core.state import View
from rules.fasa.ai.fleet import FleetPicture
from rules.fasa.ai.levels import FasaAdmiral, FasaCaptain, cadets_order
from rules.fasa.ai.situation import FasaSituation
from rules.fasa.order import FasaFireOrder, FasaOrder, order_of


def computers_order(view: View, ship: Ship) -> FasaOrder:
    """Only an admiral's ships share out their targets. The others each take the nearest."""
    level = view.options.computer
    fleet = view.cached(FleetPicture, ship.battle or 0, level == "admiral")
    if ship.id not in fleet.targets:
        return FasaOrder()
    situation = FasaSituation(view, ship, fleet)
    if view.players(ship.side):
        return _standing_in(situation)
    if level == "cadet":
        return cadets_order(situation)
    return (FasaAdmiral if level == "admiral" else FasaCaptain)(situation).order()


def _standing_in(situation: FasaSituation) -> FasaOrder:
    """A player's ship keeps its intent, and its power, since an order for power would stand after this turn."""
    intent = order_of(situation.view, situation.ship).intent or situation.to_goal or situation.keeping(situation.range)
    return FasaOrder(intent=intent, fire=(FasaFireOrder(target=situation.target.id), FasaFireOrder()))
