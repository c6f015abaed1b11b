"""The computer's orders. It has only its side's view, so it knows no more than a player does."""

from rules.battle.battle import Battle
from rules.core.ships import Ship
from rules.core.state import View
from rules.starcruiser.ai.admiral import HexAdmiral
from rules.starcruiser.ai.captain import HexCadet, HexCaptain
from rules.starcruiser.ai.hangar import hangar_order
from rules.starcruiser.ai.situation import HexSituation
from rules.starcruiser.orders.model import StarCruiserOrder, order_of

LEVELS: dict[str, type[HexCaptain | HexAdmiral]] = {"cadet": HexCadet, "captain": HexCaptain, "admiral": HexAdmiral}


class StarCruiserAI:
    def __init__(self, view: View, battle: Battle, ship: Ship) -> None:
        self._situation = HexSituation(view, battle, ship)

    def order(self) -> StarCruiserOrder:
        """A player's ship keeps its intent, and is never left to a cadet."""
        now = self._situation
        level = now.view.options.computer
        order = hangar_order(now) or LEVELS["captain" if now.stands_in and level == "cadet" else level](now).order()
        return order.replace(intent=order_of(now.view, now.ship).intent or order.intent)
